#include "renderer-process/web/leaves/geometry/matrix.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace bulkhead::web {
namespace {

constexpr std::size_t kSide = 4;

double radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}

// Exact for right angles, so that a quarter turn gives zeros and ones.
std::pair<double, double> sine_and_cosine(double degrees) {
  const double turned = std::fmod(degrees, 360);
  const double sine = std::sin(radians(turned));
  const double cosine = std::cos(radians(turned));
  if (std::fmod(turned, 90) != 0) return {sine, cosine};
  return {std::round(sine) + 0.0, std::round(cosine) + 0.0};
}

// The signed determinant of what is left without that column and that row.
double cofactor(const Matrix& matrix, std::size_t column, std::size_t row) {
  const auto at = [&](std::size_t x, std::size_t y) {
    return matrix.elements[(x < column ? x : x + 1) * kSide + (y < row ? y : y + 1)];
  };
  const double minor = at(0, 0) * (at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1)) -
                       at(0, 1) * (at(1, 0) * at(2, 2) - at(1, 2) * at(2, 0)) +
                       at(0, 2) * (at(1, 0) * at(2, 1) - at(1, 1) * at(2, 0));
  return (column + row) % 2 == 0 ? minor : -minor;
}

}  // namespace

Matrix Matrix::of(const Affine& affine) {
  return {{affine.a, affine.b, 0, 0, affine.c, affine.d, 0, 0, 0, 0, 1, 0, affine.e, affine.f, 0, 1}};
}

Matrix Matrix::translation(double x, double y, double z) {
  return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1}, z == 0};
}

Matrix Matrix::scaling(double x, double y, double z) {
  return {{x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1}, z == 1};
}

// https://drafts.csswg.org/css-transforms-2/#Rotate3dDefined
Matrix Matrix::rotation(double x, double y, double z, double degrees) {
  const double length = std::hypot(x, y, z);
  if (length == 0) return {};
  const auto [sine, cosine] = sine_and_cosine(degrees);
  x /= length;
  y /= length;
  z /= length;
  if (x == 0 && y == 0) return of({cosine, z * sine, -z * sine + 0.0, cosine, 0, 0});
  const double rest = 1 - cosine;
  return {{cosine + x * x * rest, x * y * rest + z * sine, x * z * rest - y * sine, 0,  //
           x * y * rest - z * sine, cosine + y * y * rest, y * z * rest + x * sine, 0,  //
           x * z * rest + y * sine, y * z * rest - x * sine, cosine + z * z * rest, 0,  //
           0, 0, 0, 1},
          false};
}

Matrix Matrix::skew(double x_degrees, double y_degrees) {
  return of({.b = std::tan(radians(y_degrees)), .c = std::tan(radians(x_degrees))});
}

Affine Matrix::to_affine() const {
  const auto at = [&](std::size_t index) { return elements[kAffineElements[index]]; };
  return {at(0), at(1), at(2), at(3), at(4), at(5)};
}

bool Matrix::is_flat() const {
  Matrix rest = *this;
  for (const std::size_t index : kAffineElements) {
    rest.elements[index] = Matrix().elements[index];
  }
  return rest.is_identity();
}

Matrix Matrix::operator*(const Matrix& inner) const {
  if (is_2d && inner.is_2d) return of(to_affine() * inner.to_affine());
  Matrix product{.is_2d = false};
  for (std::size_t start = 0; start < elements.size(); start += kSide) {
    const double* column = &inner.elements[start];
    std::ranges::copy(map({column[0], column[1], column[2], column[3]}), &product.elements[start]);
  }
  return product;
}

Matrix::Vector Matrix::map(const Vector& point) const {
  Vector mapped{};
  for (std::size_t at = 0; at < elements.size(); ++at) {
    mapped[at % kSide] += elements[at] * point[at / kSide];
  }
  return mapped;
}

Matrix Matrix::inverse() const {
  double determinant = 0;
  for (std::size_t row = 0; row < kSide; ++row) {
    determinant += elements[row] * cofactor(*this, 0, row);
  }
  Matrix result{.is_2d = false};
  if (determinant == 0 || !std::isfinite(determinant)) {
    result.elements.fill(NAN);
    return result;
  }
  for (std::size_t at = 0; at < elements.size(); ++at) {
    // Adding zero turns a negative zero into a plain one.
    result.elements[at] = cofactor(*this, at % kSide, at / kSide) / determinant + 0.0;
  }
  return is_2d ? of(result.to_affine()) : result;
}

}  // namespace bulkhead::web
