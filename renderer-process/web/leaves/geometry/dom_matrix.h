// Matrices for scripts: https://drafts.fxtf.org/geometry/#DOMMatrix
#pragma once

#include <array>
#include <optional>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/idl.h"
#include "renderer-process/web/leaves/geometry/matrix.h"

namespace bulkhead::web {

// https://drafts.fxtf.org/geometry/#dommatrixinit-dictionary
struct DomMatrix2dInit {
  void declare(js::Members& members);

  // Throws a TypeError if two names for one element disagree.
  Affine to_affine() const;

  std::array<std::optional<double>, 6> letters;    // `a` to `f`.
  std::array<std::optional<double>, 16> elements;  // `m11` to `m44`.
};

struct DomMatrixInit : DomMatrix2dInit {
  void declare(js::Members& members);

  // Throws a TypeError if the members disagree.
  Matrix to_matrix() const;

  std::optional<bool> is_2d;
};

struct DomMatrix : js::Cell {
  static inline js::Interface own_interface{"DOMMatrixReadOnly", nullptr};
  static inline js::Interface writable_interface{"DOMMatrix", &own_interface};

  static js::Root<DomMatrix> writable(const Matrix& matrix) {
    return js::make<DomMatrix>(writable_interface, matrix);
  }
  static js::Root<DomMatrix> writable(const Affine& affine) { return writable(Matrix::of(affine)); }

  DomMatrix(const js::Interface& matrix_kind, const Matrix& matrix) : kind(matrix_kind), value(matrix) {}

  const js::Interface& interface() const override { return kind; }

  // After a script has changed `value`. For a matrix that reflects an attribute.
  virtual void changed() {}

  const js::Interface& kind;
  Matrix value;
};

}  // namespace bulkhead::web
