#include "renderer-process/svg/attributes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/text.h"
#include "renderer-process/dom/namespace.h"
#include "renderer-process/path/path_data.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::svg {
namespace {

constexpr auto kUnitNames = std::to_array<std::string_view>(
    {"?", "", "%", "em", "ex", "px", "cm", "mm", "in", "pt", "pc", "rem", "ch"});

struct TransformSyntax {
  std::string_view name;
  std::size_t fewest;
  std::size_t most;  // It takes one number of arguments or the other.
};

constexpr auto kTransformSyntax = std::to_array<TransformSyntax>({{"?", 0, 0},
                                                                  {"matrix", 6, 6},
                                                                  {"translate", 1, 2},
                                                                  {"scale", 1, 2},
                                                                  {"rotate", 1, 3},
                                                                  {"skewX", 1, 1},
                                                                  {"skewY", 1, 1}});

constexpr auto kAlignments =
    std::to_array<std::string_view>({"?", "none", "xMinYMin", "xMidYMin", "xMaxYMin", "xMinYMid", "xMidYMid",
                                     "xMaxYMid", "xMinYMax", "xMidYMax", "xMaxYMax"});

std::optional<Transform> take_transform(path::NumberScanner& scanner) {
  const auto* syntax = std::find_if(kTransformSyntax.begin() + 1, kTransformSyntax.end(),
                                    [&](const TransformSyntax& each) { return scanner.take(each.name); });
  if (syntax == kTransformSyntax.end() || !scanner.take("(")) return std::nullopt;
  Transform transform{static_cast<Transform::Kind>(syntax - kTransformSyntax.begin()), {}};
  std::size_t count = 0;
  while (const std::optional<float> number = count < syntax->most ? scanner.number() : std::nullopt) {
    transform.arguments[count++] = *number;
  }
  if ((count != syntax->fewest && count != syntax->most) || !scanner.take(")")) return std::nullopt;
  if (transform.kind == Transform::Kind::scale && count == 1) transform.arguments[1] = transform.arguments[0];
  scanner.take(",");
  return transform;
}

float pixels_per_unit(Unit unit, const style::ComputedStyle& style) {
  constexpr float kInch = 96;
  switch (unit) {
    case Unit::em:
      return style.font_size.px;
    case Unit::ex:
      return style.font->metrics().x_height;
    case Unit::ch:
      return style.font->width_of("0");
    case Unit::rem:
      return style::kMediumFontSize;
    case Unit::cm:
      return kInch / 2.54F;
    case Unit::mm:
      return kInch / 25.4F;
    case Unit::in:
      return kInch;
    case Unit::pt:
      return kInch / 72;
    case Unit::pc:
      return kInch / 6;
    default:
      return 1;
  }
}

}  // namespace

std::optional<Length> Length::parse(std::string_view text) {
  path::NumberScanner scanner(text);
  const std::optional<float> number = scanner.number();
  if (!number) return std::nullopt;
  const auto* unit = std::find_if(kUnitNames.begin() + 1, kUnitNames.end(), [&](std::string_view name) {
    return equals_ignoring_case(trim(scanner.rest()), name);
  });
  if (unit == kUnitNames.end()) return std::nullopt;
  return Length{*number, static_cast<Unit>(unit - kUnitNames.begin())};
}

std::vector<Length> Length::parse_list(std::string_view text) {
  std::vector<Length> lengths;
  for (const std::string_view part : split(text, ", \t\n\f\r")) {
    const std::optional<Length> length = parse(part);
    if (!length) return {};
    lengths.push_back(*length);
  }
  return lengths;
}

std::string Length::text() const {
  return fmt::format("{:g}{}", number, kUnitNames[static_cast<std::size_t>(unit)]);
}

float Lengths::base(Axis axis) const {
  if (axis == Axis::diagonal)
    return std::hypot(viewport.width, viewport.height) / std::numbers::sqrt2_v<float>;
  return axis == Axis::x ? viewport.width : viewport.height;
}

float Lengths::resolve(const Length& length, Axis axis) const {
  const float pixels = length.unit == Unit::percent ? length.number * base(axis) / 100
                                                    : length.number * pixels_per_unit(length.unit, style);
  return std::clamp(pixels, -style::kLongestLength, style::kLongestLength);
}

std::optional<float> Lengths::read(const dom::Element& element, const dom::Name& name, Axis axis) const {
  const dom::Name* text = element.attribute(name);
  const std::optional<Length> length = text == nullptr ? std::nullopt : Length::parse(*text);
  return length ? std::optional(resolve(*length, axis)) : std::nullopt;
}

Point Lengths::read_point(const dom::Element& element, const dom::Name& x, const dom::Name& y) const {
  return {read(element, x, Axis::x).value_or(0), read(element, y, Axis::y).value_or(0)};
}

std::vector<float> parse_numbers(std::string_view text) {
  std::vector<float> numbers;
  path::NumberScanner scanner(text);
  while (const std::optional<float> number = scanner.number()) {
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<float> read_number(const dom::Element& element, const dom::Name& name) {
  path::NumberScanner scanner(element.attribute_or_empty(name));
  const std::optional<float> number = scanner.number();
  return number && scanner.take("%") ? std::optional(*number / 100) : number;
}

Transform Transform::of(const Affine& matrix) {
  Transform transform;
  std::ranges::transform(std::array{matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f},
                         transform.arguments.begin(), [](double entry) { return static_cast<float>(entry); });
  return transform;
}

std::vector<Transform> Transform::parse_list(std::string_view text) {
  std::vector<Transform> list;
  for (path::NumberScanner scanner(text); !scanner.at_end();) {
    const std::optional<Transform> transform = take_transform(scanner);
    if (!transform) return {};
    list.push_back(*transform);
  }
  return list;
}

Affine Transform::matrix() const {
  const auto& [a, b, c, d, e, f] = arguments;
  const double radians = a * std::numbers::pi / 180;
  switch (kind) {
    case Kind::translate:
      return Affine::translation({a, b});
    case Kind::scale:
      return {.a = a, .d = b};
    case Kind::rotate:
      return Affine::translation({b, c}) *
             Affine{std::cos(radians), std::sin(radians), -std::sin(radians), std::cos(radians)} *
             Affine::translation({-b, -c});
    case Kind::skew_x:
      return {.c = std::tan(radians)};
    case Kind::skew_y:
      return {.b = std::tan(radians)};
    default:
      return {a, b, c, d, e, f};
  }
}

std::string Transform::text() const {
  const TransformSyntax& syntax = kTransformSyntax[static_cast<std::size_t>(kind)];
  const bool turns_about_origin = kind == Kind::rotate && arguments[1] == 0 && arguments[2] == 0;
  std::string written(syntax.name);
  for (std::size_t index = 0; index < (turns_about_origin ? syntax.fewest : syntax.most); ++index) {
    written += fmt::format("{}{:g}", index == 0 ? '(' : ' ', arguments[index]);
  }
  return written + ')';
}

Affine parse_transform(std::string_view text) {
  Affine matrix;
  for (const Transform& transform : Transform::parse_list(text)) {
    matrix = matrix * transform.matrix();
  }
  return matrix;
}

AspectRatio AspectRatio::parse(std::string_view text) {
  const std::vector<std::string_view> words = split(text);
  const auto* found =
      words.empty() ? kAlignments.end() : std::find(kAlignments.begin() + 1, kAlignments.end(), words[0]);
  if (found == kAlignments.end()) return {};
  return {static_cast<std::uint8_t>(found - kAlignments.begin()), words.back() == "slice"};
}

std::string AspectRatio::text() const {
  return fmt::format("{} {}", kAlignments[alignment], slices ? "slice" : "meet");
}

Affine AspectRatio::fit(const Rect& view_box, const Rect& viewport) const {
  if (view_box.is_empty()) return {.a = 0, .d = 0};
  double scale_x = static_cast<double>(viewport.width) / view_box.width;
  double scale_y = static_cast<double>(viewport.height) / view_box.height;
  const int place = std::max(alignment - 2, 0);
  if (alignment > 1) scale_x = scale_y = slices ? std::max(scale_x, scale_y) : std::min(scale_x, scale_y);
  const int column = place % 3;
  const int row = place / 3;
  return {scale_x,
          0,
          0,
          scale_y,
          viewport.x - view_box.x * scale_x + (viewport.width - view_box.width * scale_x) * column / 2,
          viewport.y - view_box.y * scale_y + (viewport.height - view_box.height * scale_y) * row / 2};
}

std::optional<Rect> parse_view_box(std::string_view text) {
  const std::vector<float> numbers = parse_numbers(text);
  if (numbers.size() != 4 || numbers[2] < 0 || numbers[3] < 0) return std::nullopt;
  return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

std::string_view href_of(const dom::Element& element) {
  const dom::Attribute* found = element.find_attribute("", "href");
  if (found == nullptr) found = element.find_attribute(dom::kXlinkNamespace, "href");
  return found == nullptr ? "" : trim(found->value);
}

}  // namespace bulkhead::svg
