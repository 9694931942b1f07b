#include "renderer-process/web/leaves/geometry/dom_matrix.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/typed_arrays.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/geometry/clone_numbers.h"
#include "renderer-process/web/leaves/geometry/dom_point.h"
#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {
namespace {

using OptionalNumber = std::optional<double>;
using MatrixSource = std::optional<std::variant<std::string, std::vector<double>>>;
using MatrixBinder = js::Binder<DomMatrix>;

// The name that older libraries know it by.
js::Interface legacy_matrix_constructor{"WebKitCSSMatrix", &DomMatrix::writable_interface};

constexpr std::array<const char*, 6> kLetterNames{"a", "b", "c", "d", "e", "f"};
constexpr std::array<const char*, 16> kElementNames{"m11", "m12", "m13", "m14", "m21", "m22", "m23", "m24",
                                                    "m31", "m32", "m33", "m34", "m41", "m42", "m43", "m44"};

Matrix matrix_of_numbers(std::span<const double> all) {
  if (all.size() == kLetterNames.size()) return Matrix::of({all[0], all[1], all[2], all[3], all[4], all[5]});
  if (all.size() != kElementNames.size()) throw js::type_error("a matrix needs 6 or 16 numbers");
  Matrix matrix{.is_2d = false};
  std::ranges::copy(all, matrix.elements.begin());
  return matrix;
}

Matrix matrix_of_css(const std::string& css) {
  if (GlobalScope::current().interface().name != "Window")
    throw js::type_error("a matrix can be made of a string only in a window");
  const std::optional<Matrix> matrix = Matrix::parse(css);
  if (!matrix) throw js::dom_exception("SyntaxError", "that is not a transform list with absolute lengths");
  return *matrix;
}

Matrix matrix_of_source(const MatrixSource& source) {
  if (!source) return {};
  const auto* css = std::get_if<std::string>(&*source);
  return css != nullptr ? matrix_of_css(*css) : matrix_of_numbers(std::get<1>(*source));
}

template <typename Element>
Matrix matrix_of_array(const js::Value& array, js::ArrayType type) {
  if (js::array_type(array) != type) throw js::type_error("the argument is not a typed array of that type");
  const std::string bytes = *js::bytes_of(array);
  std::vector<Element> numbers(bytes.size() / sizeof(Element));
  bytes.copy(reinterpret_cast<char*>(numbers.data()), bytes.size());
  return matrix_of_numbers(std::vector<double>(numbers.begin(), numbers.end()));
}

template <typename Element>
js::Value array_of_matrix(const Matrix& matrix, js::ArrayType type) {
  const std::vector<Element> numbers(matrix.elements.begin(), matrix.elements.end());
  const js::Value array = js::make_typed_array(type, numbers.size());
  std::ranges::copy(std::as_bytes(std::span(numbers)), std::as_writable_bytes(js::view_bytes(array)).begin());
  return array;
}

std::string matrix_to_string(DomMatrix& matrix) {
  std::string text = matrix.value.is_2d ? "matrix(" : "matrix3d(";
  for (std::size_t at = 0; at < kElementNames.size(); ++at) {
    const double element = matrix.value.elements[at];
    if (!std::isfinite(element))
      throw js::dom_exception("InvalidStateError", "the matrix has an element that is not finite");
    if (matrix.value.is_2d && std::ranges::count(Matrix::kAffineElements, at) == 0) continue;
    text += (at == 0 ? "" : ", ") + js::to_js(element).to_string();
  }
  return text + ')';
}

js::Value matrix_to_json(DomMatrix& matrix) {
  const js::Value object = js::Value::object();
  for (std::size_t at = 0; at < kLetterNames.size(); ++at) {
    object.set(kLetterNames[at], js::to_js(matrix.value.elements[Matrix::kAffineElements[at]]));
  }
  for (std::size_t at = 0; at < kElementNames.size(); ++at) {
    object.set(kElementNames[at], js::to_js(matrix.value.elements[at]));
  }
  object.set("is2D", js::to_js(matrix.value.is_2d));
  object.set("isIdentity", js::to_js(matrix.value.is_identity()));
  return object;
}

// What each transforming method multiplies a matrix by.

Matrix translate_step(OptionalNumber x, OptionalNumber y, OptionalNumber z) {
  return Matrix::translation(x.value_or(0), y.value_or(0), z.value_or(0));
}

Matrix scale_step(OptionalNumber x, OptionalNumber y, OptionalNumber z, OptionalNumber origin_x,
                  OptionalNumber origin_y, OptionalNumber origin_z) {
  return translate_step(origin_x, origin_y, origin_z) *
         Matrix::scaling(x.value_or(1), y.value_or(x.value_or(1)), z.value_or(1)) *
         Matrix::translation(-origin_x.value_or(0), -origin_y.value_or(0), -origin_z.value_or(0));
}

Matrix scale_3d_step(OptionalNumber scale, OptionalNumber x, OptionalNumber y, OptionalNumber z) {
  return scale_step(scale, scale, scale, x, y, z);
}

Matrix rotate_step(OptionalNumber x, OptionalNumber y, OptionalNumber z) {
  if (!y && !z) return Matrix::rotation(0, 0, 1, x.value_or(0));
  Matrix step = Matrix::rotation(0, 0, 1, z.value_or(0));
  if (y.value_or(0) != 0) step = step * Matrix::rotation(0, 1, 0, *y);
  return x.value_or(0) != 0 ? step * Matrix::rotation(1, 0, 0, *x) : step;
}

Matrix rotate_from_vector_step(OptionalNumber x, OptionalNumber y) {
  if (x.value_or(0) == 0 && y.value_or(0) == 0) return {};
  return Matrix::rotation(0, 0, 1, std::atan2(y.value_or(0), x.value_or(0)) * 180 / std::numbers::pi);
}

Matrix rotate_axis_angle_step(OptionalNumber x, OptionalNumber y, OptionalNumber z, OptionalNumber degrees) {
  return Matrix::rotation(x.value_or(0), y.value_or(0), z.value_or(0), degrees.value_or(0));
}

Matrix skew_x_step(OptionalNumber degrees) {
  return Matrix::skew(degrees.value_or(0), 0);
}

Matrix skew_y_step(OptionalNumber degrees) {
  return Matrix::skew(0, degrees.value_or(0));
}

Matrix multiply_step(const DomMatrixInit& other) {
  return other.to_matrix();
}

DomMatrix* assign(DomMatrix& matrix, const Matrix& value) {
  matrix.value = value;
  matrix.changed();
  return &matrix;
}

// Binds the method that gives a new matrix, and its twin that changes the matrix itself.
template <typename... Parameters>
void bind_step(const std::string& name, Matrix (*step)(Parameters...)) {
  MatrixBinder(kWeb).method(name, [step](DomMatrix& matrix, Parameters... arguments) {
    return DomMatrix::writable(matrix.value * step(arguments...));
  });
  MatrixBinder(DomMatrix::writable_interface, kWeb)
      .method(name + "Self", [step](DomMatrix& matrix, Parameters... arguments) {
        return assign(matrix, matrix.value * step(arguments...));
      });
}

void bind_element(const char* name, std::size_t index) {
  const auto get = [index](DomMatrix& matrix) { return matrix.value.elements[index]; };
  MatrixBinder(kWeb).getter(name, get);
  MatrixBinder(DomMatrix::writable_interface, kWeb)
      .attribute(name, get, [index](DomMatrix& matrix, double element) {
        matrix.value.elements[index] = element;
        matrix.value.is_2d &= matrix.value.is_flat();
        matrix.changed();
      });
}

void bind_matrix_makers(js::Interface& kind) {
  const auto make = [&kind](const Matrix& matrix) { return js::make<DomMatrix>(kind, matrix); };
  MatrixBinder(kind, kWeb)
      .constructor([make](const MatrixSource& source) { return make(matrix_of_source(source)); })
      .cloneable(
          [](const DomMatrix& matrix) {
            const Matrix& value = matrix.value;
            const Matrix kept = value.is_2d ? Matrix::of(value.to_affine()) : value;
            return js::CloneFields{save_numbers(kept.elements), kept.is_2d ? "2d" : ""};
          },
          [make](const js::CloneFields& fields) {
            return make({revive_numbers<16>(fields[0]), !fields[1].empty()});
          })
      .static_method("fromMatrix", [make](const DomMatrixInit& other) { return make(other.to_matrix()); })
      .static_method("fromFloat32Array",
                     [make](const js::Any& array) {
                       return make(matrix_of_array<float>(array, js::ArrayType::float32));
                     })
      .static_method("fromFloat64Array", [make](const js::Any& array) {
        return make(matrix_of_array<double>(array, js::ArrayType::float64));
      });
}

}  // namespace

void DomMatrix2dInit::declare(js::Members& members) {
  for (std::size_t at = 0; at < letters.size(); ++at) {
    members({{kLetterNames[at], letters[at]}});
  }
  for (const std::size_t at : Matrix::kAffineElements) {
    members({{kElementNames[at], elements[at]}});
  }
}

// https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup-2d
Affine DomMatrix2dInit::to_affine() const {
  Matrix matrix;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    const std::size_t index = Matrix::kAffineElements[at];
    const OptionalNumber& letter = letters[at];
    const OptionalNumber& element = elements[index];
    if (letter && element && *letter != *element && !(std::isnan(*letter) && std::isnan(*element)))
      throw js::type_error(fmt::format("{} and {} differ", kLetterNames[at], kElementNames[index]));
    matrix.elements[index] = element.value_or(letter.value_or(matrix.elements[index]));
  }
  return matrix.to_affine();
}

void DomMatrixInit::declare(js::Members& members) {
  DomMatrix2dInit::declare(members);
  members({{"is2D", is_2d}});
  for (std::size_t at = 0; at < elements.size(); ++at) {
    if (std::ranges::count(Matrix::kAffineElements, at) == 0) members({{kElementNames[at], elements[at]}});
  }
}

// https://drafts.fxtf.org/geometry/#matrix-validate-and-fixup
Matrix DomMatrixInit::to_matrix() const {
  Matrix matrix = Matrix::of(to_affine());
  for (std::size_t at = 0; at < elements.size(); ++at) {
    matrix.elements[at] = elements[at].value_or(matrix.elements[at]);
  }
  matrix.is_2d = is_2d.value_or(matrix.is_flat());
  if (!matrix.is_2d) return matrix;
  if (!matrix.is_flat()) throw js::type_error("is2D is true, but the matrix has depth");
  return Matrix::of(matrix.to_affine());
}

void bind_dom_matrix() {
  MatrixBinder(legacy_matrix_constructor, kWindow)
      .kind(js::Interface::Kind::factory)
      .constructor([](const MatrixSource& source) { return DomMatrix::writable(matrix_of_source(source)); });
  bind_matrix_makers(DomMatrix::own_interface);
  bind_matrix_makers(DomMatrix::writable_interface);
  for (std::size_t at = 0; at < kLetterNames.size(); ++at) {
    bind_element(kLetterNames[at], Matrix::kAffineElements[at]);
  }
  for (std::size_t at = 0; at < kElementNames.size(); ++at) {
    bind_element(kElementNames[at], at);
  }
  bind_step("translate", translate_step);
  bind_step("scale", scale_step);
  bind_step("scale3d", scale_3d_step);
  bind_step("rotate", rotate_step);
  bind_step("rotateFromVector", rotate_from_vector_step);
  bind_step("rotateAxisAngle", rotate_axis_angle_step);
  bind_step("skewX", skew_x_step);
  bind_step("skewY", skew_y_step);
  bind_step("multiply", multiply_step);

  MatrixBinder(kWeb)
      .getter("is2D", [](DomMatrix& matrix) { return matrix.value.is_2d; })
      .getter("isIdentity", [](DomMatrix& matrix) { return matrix.value.is_identity(); })
      .method("scaleNonUniform",
              [](DomMatrix& matrix, OptionalNumber x, OptionalNumber y) {
                return DomMatrix::writable(matrix.value * Matrix::scaling(x.value_or(1), y.value_or(1), 1));
              })
      .method("flipX",
              [](DomMatrix& matrix) { return DomMatrix::writable(matrix.value * Matrix::scaling(-1, 1, 1)); })
      .method("flipY",
              [](DomMatrix& matrix) { return DomMatrix::writable(matrix.value * Matrix::scaling(1, -1, 1)); })
      .method("inverse", [](DomMatrix& matrix) { return DomMatrix::writable(matrix.value.inverse()); })
      .method("transformPoint",
              [](DomMatrix& matrix, const DomPointInit& point) {
                return DomPoint::writable(matrix.value.map(point.coordinates()));
              })
      .method("toFloat32Array",
              [](DomMatrix& matrix) { return array_of_matrix<float>(matrix.value, js::ArrayType::float32); })
      .method("toFloat64Array",
              [](DomMatrix& matrix) { return array_of_matrix<double>(matrix.value, js::ArrayType::float64); })
      .method("toJSON", matrix_to_json)
      .only_in(kWindow)
      .method("toString", matrix_to_string);
  MatrixBinder(DomMatrix::writable_interface, kWeb)
      .method("preMultiplySelf",
              [](DomMatrix& matrix, const DomMatrixInit& other) {
                return assign(matrix, other.to_matrix() * matrix.value);
              })
      .method("invertSelf", [](DomMatrix& matrix) { return assign(matrix, matrix.value.inverse()); })
      .only_in(kWindow)
      .method("setMatrixValue",
              [](DomMatrix& matrix, const std::string& css) { return assign(matrix, matrix_of_css(css)); });
}

}  // namespace bulkhead::web
