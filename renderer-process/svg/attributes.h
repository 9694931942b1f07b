// The values of SVG's attributes that are not CSS properties: lengths, lists, transforms and viewports.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/properties/computed_style.h"

namespace bulkhead::svg {

// https://svgwg.org/svg2-draft/types.html#InterfaceSVGLength. The first ten have the numbers that scripts
// see.
enum class Unit : std::uint8_t { unknown, number, percent, em, ex, px, cm, mm, in, pt, pc, rem, ch };

struct Length {
  static std::optional<Length> parse(std::string_view text);
  static std::vector<Length> parse_list(std::string_view text);

  std::string text() const;

  float number = 0;
  Unit unit = Unit::number;
};

// Which of the viewport's measures a percentage is of.
enum class Axis : std::uint8_t { x, y, diagonal };

// What an element's lengths are relative to.
struct Lengths {
  float base(Axis axis) const;
  float resolve(const Length& length, Axis axis) const;
  float resolve(const style::Length& length, Axis axis) const { return length.resolve(base(axis)); }

  // Nothing if the attribute is absent or invalid.
  std::optional<float> read(const dom::Element& element, const dom::Name& name, Axis axis) const;
  Point read_point(const dom::Element& element, const dom::Name& x, const dom::Name& y) const;

  const style::ComputedStyle& style;
  Size viewport;
};

// Up to the first error.
std::vector<float> parse_numbers(std::string_view text);
std::optional<float> read_number(const dom::Element& element, const dom::Name& name);

// One function of a `transform` attribute: https://drafts.csswg.org/css-transforms/#svg-syntax
struct Transform {
  // These have the numbers that scripts see.
  enum class Kind : std::uint8_t { unknown, matrix, translate, scale, rotate, skew_x, skew_y };

  static Transform of(const Affine& matrix);
  static std::vector<Transform> parse_list(std::string_view text);  // Empty if it has an error.

  Affine matrix() const;
  std::string text() const;

  Kind kind = Kind::matrix;
  std::array<float, 6> arguments = {1, 0, 0, 1, 0, 0};  // Those that were left out have their defaults.
};

Affine parse_transform(std::string_view text);

// https://svgwg.org/svg2-draft/coords.html#PreserveAspectRatioAttribute
struct AspectRatio {
  static AspectRatio parse(std::string_view text);

  std::string text() const;

  // Maps `view_box` into `viewport`.
  Affine fit(const Rect& view_box, const Rect& viewport) const;

  // As scripts number it: 1 is `none`, and then come xMinYMin, xMidYMin and so on, up to 10.
  std::uint8_t alignment = 6;
  bool slices = false;
};

// Nothing if it is invalid or negative.
std::optional<Rect> parse_view_box(std::string_view text);

// From `href`, or else `xlink:href`.
std::string_view href_of(const dom::Element& element);

// Maps the unit square onto a box, for lengths in `objectBoundingBox` units.
inline Affine unit_square_to(const Rect& box) {
  return {box.width, 0, 0, box.height, box.x, box.y};
}

}  // namespace bulkhead::svg
