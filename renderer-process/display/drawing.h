// The things that a display list can draw. They are immutable once made, so any thread may read them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "common/geometry.h"
#include "common/ids.h"
#include "renderer-process/display/image.h"
#include "renderer-process/display/shared.h"
#include "renderer-process/path/measures.h"

struct _cairo_scaled_font;  // NOLINT(readability-identifier-naming): Cairo's name.

namespace bulkhead::display {

// sRGB, not premultiplied.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  float alpha = 0;

  bool operator==(const Color&) const = default;
  bool is_visible() const { return alpha > 0; }
};

inline constexpr Color kBlack{0, 0, 0, 1};
inline constexpr Color kWhite{255, 255, 255, 1};

struct RoundedRect {
  Rect rect;
  std::array<Size, 4> radii = {};  // Clockwise from the top left. Neighbours never overlap.

  bool operator==(const RoundedRect&) const = default;
  bool is_rounded() const { return radii != std::array<Size, 4>{}; }
  bool contains(Point point) const;

  // The inner edge of a border of this thickness. A negative thickness grows the shape.
  RoundedRect inset(const Edges& by) const;
};

using Font = std::shared_ptr<_cairo_scaled_font>;

struct Glyph {
  std::uint32_t index = 0;
  Point position;  // From the run's origin.

  bool operator==(const Glyph&) const = default;
};

struct Fill {
  RoundedRect shape;
  Color color;

  bool operator==(const Fill&) const = default;
};

struct GradientStop {
  float offset = 0;  // From 0 to 1, in order.
  Color color;

  bool operator==(const GradientStop&) const = default;
};

// A linear gradient runs from `start` to `end`. A radial one is an ellipse centred on `start`, whose two
// radii are `end - start`.
struct Gradient {
  RoundedRect shape;
  bool is_radial = false;
  bool repeats = false;
  Point start;
  Point end;
  std::vector<GradientStop> stops;

  bool operator==(const Gradient&) const = default;
};

// The image is scaled to `tile`, and shown only inside `shape`. If it repeats, it tiles all of the shape.
struct Picture {
  RoundedRect shape;
  Rect tile;
  std::shared_ptr<const Image> image;
  bool repeats = false;
  bool is_pixelated = false;  // When it is enlarged, its pixels stay sharp squares.

  bool operator==(const Picture&) const = default;
};

enum class LineStyle : std::uint8_t { solid, dashed, dotted, twin };

struct Border {
  RoundedRect outer;
  Edges widths;
  std::array<Color, 4> colors;  // Top, right, bottom, left.
  std::array<LineStyle, 4> styles = {};

  bool operator==(const Border&) const = default;
};

// https://drafts.csswg.org/css-backgrounds/#box-shadow. It is drawn only outside `box`, or if inset only
// inside.
struct Shadow {
  RoundedRect box;
  Point offset;
  float blur = 0;
  float spread = 0;
  Color color;
  bool is_inset = false;

  bool operator==(const Shadow&) const = default;
};

struct GlyphRun {
  Font font;
  Point origin;  // On the baseline.
  std::vector<Glyph> glyphs;
  Color color;

  bool operator==(const GlyphRun&) const = default;
};

// https://drafts.csswg.org/css-text-decor/#text-shadow-property, for one that is blurred.
struct TextShadow {
  GlyphRun run;
  Rect bounds;
  float blur = 0;

  bool operator==(const TextShadow&) const = default;
};

// A list can be part of another, as a mask or as a pattern's tile. Nothing in such a list scrolls or moves.
struct DisplayList;
bool operator==(const DisplayList& left, const DisplayList& right);

// SVG's gradient: along a line, or from one circle to another.
struct ColorRamp {
  enum class Spread : std::uint8_t { pad, reflect, repeat };

  bool is_radial = false;
  Point start;
  Point end;
  float start_radius = 0;
  float end_radius = 0;
  Spread spread = Spread::pad;
  std::vector<GradientStop> stops;

  bool operator==(const ColorRamp&) const = default;
};

// Repeats the part of its content that lies between the origin and `tile`.
struct Pattern {
  Size tile;
  Shared<DisplayList> content;

  bool operator==(const Pattern&) const = default;
};

struct PaintServer {
  std::variant<ColorRamp, Pattern> source;
  Affine to_shape;

  bool operator==(const PaintServer&) const = default;
};

struct Paint {
  Color color;  // With a server, only its alpha counts.
  Shared<PaintServer> server;

  bool operator==(const Paint&) const = default;
};

// A path or the outlines of glyphs, stroked or else filled. It is never snapped to pixels.
struct Shape {
  Shared<path::Path> path;
  Shared<GlyphRun> glyphs;  // In place of the path.
  Paint paint;
  Shared<path::Stroke> stroke;
  path::FillRule fill_rule = path::FillRule::nonzero;
  bool has_crisp_edges = false;
  bool has_unscaled_stroke = false;  // The stroke's lengths are in pixels, whatever the transforms.

  bool operator==(const Shape&) const = default;
};

// Straight lines through the points, such as a checkbox's tick.
struct Polyline {
  std::vector<Point> points;
  float width = 1;
  Color color;

  bool operator==(const Polyline&) const = default;
};

// The place of a frame that another process draws.
struct RemoteFrame {
  FrameId frame;
  Rect rect;
  bool takes_pointer = true;

  bool operator==(const RemoteFrame&) const = default;
};

// Draws nothing. It marks the place of a frame that is painted in this list.
struct LocalFrame {
  FrameId frame;

  bool operator==(const LocalFrame&) const = default;
};

// Draws nothing. A scroller or a positioned box takes the pointer here, from whatever lies beneath it.
struct PointerTarget {
  bool operator==(const PointerTarget&) const = default;
};

using Drawing = std::variant<Fill, Gradient, Picture, Border, Shadow, GlyphRun, TextShadow, Shape, Polyline,
                             RemoteFrame, LocalFrame, PointerTarget>;

}  // namespace bulkhead::display
