// Points, rectangles and transforms in CSS pixels, with y growing downwards. They are plain values.
#pragma once

#include <algorithm>
#include <optional>

namespace bulkhead {

struct Point {
  float x = 0;
  float y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator-() const { return {-x, -y}; }
};

struct Size {
  float width = 0;
  float height = 0;

  bool operator==(const Size&) const = default;
};

// A thickness on each side, such as a box's padding.
struct Edges {
  float top = 0;
  float right = 0;
  float bottom = 0;
  float left = 0;

  bool operator==(const Edges&) const = default;
  Edges operator+(const Edges& other) const {
    return {top + other.top, right + other.right, bottom + other.bottom, left + other.left};
  }
  float horizontal() const { return left + right; }
  float vertical() const { return top + bottom; }
};

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static Rect at(Point origin, Size size) { return {origin.x, origin.y, size.width, size.height}; }
  static Rect between(float left, float top, float right, float bottom) {
    return {left, top, std::max(right - left, 0.0F), std::max(bottom - top, 0.0F)};
  }

  bool operator==(const Rect&) const = default;
  Point origin() const { return {x, y}; }
  Size size() const { return {width, height}; }
  float right() const { return x + width; }
  float bottom() const { return y + height; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  bool is_empty() const { return !(width > 0 && height > 0); }
  bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  bool intersects(const Rect& other) const { return !intersection(other).is_empty(); }

  Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  Rect inset(const Edges& by) const {
    return between(x + by.left, y + by.top, right() - by.right, bottom() - by.bottom);
  }
  Rect outset(float by) const { return inset({-by, -by, -by, -by}); }
  Rect intersection(const Rect& other) const {
    return between(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                   std::min(bottom(), other.bottom()));
  }

  // The smallest rectangle around both. An empty one adds nothing.
  Rect united(const Rect& other) const;
};

// A 2D transform, with the fields of CSS's matrix(): x' = a x + c y + e, and y' = b x + d y + f.
struct Affine {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;

  static Affine translation(Point by) { return {.e = by.x, .f = by.y}; }

  bool operator==(const Affine&) const = default;
  bool is_translation() const { return a == 1 && b == 0 && c == 0 && d == 1; }

  // Applies `inner` first.
  Affine operator*(const Affine& inner) const;
  std::optional<Affine> inverse() const;

  Point map(Point point) const;
  Rect map(const Rect& rect) const;  // The bounding box of the result.
};

}  // namespace bulkhead
