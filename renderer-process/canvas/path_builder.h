// The methods that build a canvas's path: https://html.spec.whatwg.org/multipage/canvas.html#building-paths
// Their arguments are finite, and no radius is negative. Any thread.
#pragma once

#include <array>

#include "renderer-process/path/path.h"

namespace bulkhead::canvas {

struct Ellipse {
  double x = 0;
  double y = 0;
  double radius_x = 0;
  double radius_y = 0;
  double rotation = 0;
};

class PathBuilder {
 public:
  // Points go through `transform` as they are added.
  PathBuilder(path::Path& path, const Affine& transform) : path_(path), transform_(transform) {}

  void move_to(double x, double y) { path_.move_to(map(x, y)); }
  void line_to(double x, double y) { path_.line_to(map(x, y)); }
  void quadratic_to(double control_x, double control_y, double x, double y);
  void cubic_to(double x1, double y1, double x2, double y2, double x, double y);
  void arc(const Ellipse& ellipse, double start, double end, bool is_counterclockwise);
  void arc_to(double x1, double y1, double x2, double y2, double radius);
  void rect(double x, double y, double width, double height);

  // The radii go clockwise from the corner at `x` and `y`.
  void round_rect(double x, double y, double width, double height, std::array<Size, 4> radii);

 private:
  Point map(double x, double y) const;

  path::Path& path_;
  Affine transform_;
};

}  // namespace bulkhead::canvas
