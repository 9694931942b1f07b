#include "common/geometry.h"

#include <cmath>

namespace bulkhead {

Rect Rect::united(const Rect& other) const {
  if (other.is_empty()) return *this;
  if (is_empty()) return other;
  return between(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                 std::max(bottom(), other.bottom()));
}

Affine Affine::operator*(const Affine& inner) const {
  return {a * inner.a + c * inner.b, b * inner.a + d * inner.b,     a * inner.c + c * inner.d,
          b * inner.c + d * inner.d, a * inner.e + c * inner.f + e, b * inner.e + d * inner.f + f};
}

std::optional<Affine> Affine::inverse() const {
  const double determinant = a * d - b * c;
  if (!std::isnormal(determinant)) return std::nullopt;
  return Affine{d / determinant,
                -b / determinant,
                -c / determinant,
                a / determinant,
                (c * f - d * e) / determinant,
                (b * e - a * f) / determinant};
}

Point Affine::map(Point point) const {
  return {static_cast<float>(a * point.x + c * point.y + e),
          static_cast<float>(b * point.x + d * point.y + f)};
}

Rect Affine::map(const Rect& rect) const {
  if (is_translation()) return Rect::at(map(rect.origin()), rect.size());
  const Point p = map(rect.origin());
  const Point q = map(Point{rect.right(), rect.y});
  const Point r = map(Point{rect.x, rect.bottom()});
  const Point s = map(Point{rect.right(), rect.bottom()});
  const auto [left, right] = std::minmax({p.x, q.x, r.x, s.x});
  const auto [top, bottom] = std::minmax({p.y, q.y, r.y, s.y});
  return Rect::between(left, top, right, bottom);
}

}  // namespace bulkhead
