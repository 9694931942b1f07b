// An outline made of lines and cubic curves, as SVG, canvas and `clip-path` describe one. It is a plain
// value.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/geometry.h"

namespace bulkhead::path {

// A detailed map has a few hundred thousand. Segments past the limit are left out.
inline constexpr std::size_t kMostSegments = std::size_t{1} << 21;

enum class FillRule : std::uint8_t { nonzero, evenodd };

// An ellipse's part, from the angle `start` through `sweep`. Angles are in radians, and clockwise.
struct Arc {
  Point center;
  Size radii;
  double rotation = 0;
  double start = 0;
  double sweep = 0;
};

class Path {
 public:
  // An arc becomes several curves. All but its last are an `arc_part`, whose end is not a vertex of the path.
  enum class Verb : std::uint8_t { move, line, curve, arc_part, close };

  struct Segment {
    bool is_curve() const { return verb == Verb::curve || verb == Verb::arc_part; }

    Verb verb = Verb::move;
    Point from;
    Point control1;  // The control points of a straight segment are its ends.
    Point control2;
    Point to;
  };

  bool operator==(const Path&) const = default;
  bool empty() const { return verbs_.empty(); }
  bool is_full() const { return verbs_.size() >= kMostSegments; }
  std::size_t size() const { return verbs_.size(); }
  std::size_t bytes() const { return verbs_.capacity() + points_.capacity() * sizeof(Point); }
  Point current_point() const { return current_; }

  // On an empty path, a segment starts at its own first point. After close(), it starts a new subpath where
  // the closed one began.
  void move_to(Point to);
  void line_to(Point to);
  void quadratic_to(Point control, Point to);
  void cubic_to(Point control1, Point control2, Point to);
  void close();

  // A line joins the current point to the arc's start. The sweep is cut to one turn.
  void add_arc(const Arc& arc);
  // https://svgwg.org/svg2-draft/paths.html#PathDataEllipticalArcCommands
  void arc_to(Size radii, double rotation_degrees, bool is_large, bool is_clockwise, Point to);

  // Each of these adds a closed, clockwise subpath. Radii go clockwise from the top left, and must fit.
  void add_rect(const Rect& rect);
  void add_rounded_rect(const Rect& rect, std::span<const Size, 4> radii);
  void add_ellipse(Point center, Size radii);

  void add_path(const Path& other, const Affine& transform = {});  // `other` may be this path.
  void transform(const Affine& matrix);

  void for_each_segment(const auto& visit) const {
    const Point* next = points_.data();
    Point start;
    Point at;
    for (const Verb verb : verbs_) {
      Segment segment{verb, at, at, start, start};
      if (segment.is_curve()) {
        segment = {verb, at, next[0], next[1], next[2]};
        next += 3;
      } else if (verb != Verb::close) {
        segment.control2 = segment.to = *next++;
      }
      at = segment.to;
      if (verb == Verb::move) start = at;
      visit(segment);
    }
  }

 private:
  void add(Verb verb, std::initializer_list<Point> points);
  void add_curves(const Arc& arc);

  std::vector<Verb> verbs_;
  std::vector<Point> points_;
  Point start_;  // Of the last subpath.
  Point current_;
};

}  // namespace bulkhead::path
