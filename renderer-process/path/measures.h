// What can be asked of a path: its bounds, its length, the points along it, and the points inside it.
#pragma once

#include <cstdint>
#include <vector>

#include "renderer-process/path/path.h"

namespace bulkhead::path {

enum class LineCap : std::uint8_t { butt, round, square };
enum class LineJoin : std::uint8_t { miter, round, bevel };

struct Stroke {
  bool operator==(const Stroke&) const = default;

  // How far from the path it may draw.
  float reach() const;

  float width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  float miter_limit = 4;
  std::vector<float> dashes;  // None is negative. Empty for a solid line.
  float dash_offset = 0;
};

// Around the outline itself, and not its control points. It may have no width or no height.
Rect bounds_of(const Path& path);

double length_of(const Path& path);

struct PointOnPath {
  Point point;
  float radians = 0;  // The direction of the path there.
};

// A distance beyond either end gives that end.
PointOnPath point_at(const Path& path, double distance);

// Where each segment ends, and the first begins: https://svgwg.org/svg2-draft/painting.html#RenderingMarkers
std::vector<PointOnPath> vertices_of(const Path& path);

// A point on the outline is inside.
bool fill_contains(const Path& path, FillRule rule, Point point);

// Every join counts as round, and the gaps between dashes as part of the line.
bool stroke_contains(const Path& path, const Stroke& stroke, Point point);

}  // namespace bulkhead::path
