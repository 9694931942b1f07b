// The arithmetic behind DOMMatrix: https://drafts.fxtf.org/geometry/#matrix. It is a plain value.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "common/geometry.h"

namespace bulkhead::web {

struct Matrix {
  using Vector = std::array<double, 4>;  // x, y, z and w.

  // Where `a` to `f` are among the elements.
  static constexpr std::array<std::size_t, 6> kAffineElements{0, 1, 4, 5, 12, 13};

  static Matrix of(const Affine& affine);
  static Matrix translation(double x, double y, double z);
  static Matrix scaling(double x, double y, double z);
  static Matrix rotation(double x, double y, double z, double degrees);  // Around that axis.
  static Matrix skew(double x_degrees, double y_degrees);

  // A CSS transform list whose lengths are all absolute:
  // https://drafts.fxtf.org/geometry/#parse-a-string-into-an-abstract-matrix
  static std::optional<Matrix> parse(std::string_view css);

  Affine to_affine() const;
  bool is_identity() const { return elements == Matrix().elements; }

  // Whether the elements other than `a` to `f` are those of the identity.
  bool is_flat() const;

  // Applies `inner` first.
  Matrix operator*(const Matrix& inner) const;
  Vector map(const Vector& point) const;

  // All NaN if there is none.
  Matrix inverse() const;

  // m11, m12 and so on to m44, which is column by column.
  std::array<double, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  bool is_2d = true;
};

}  // namespace bulkhead::web
