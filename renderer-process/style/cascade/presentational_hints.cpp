#include "renderer-process/style/cascade/presentational_hints.h"

#include <fmt/core.h>

#include <charconv>

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// "50%", "50" or "50 and anything".
std::string dimension_hint(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  return std::string(digits) + (text.substr(digits.size()).starts_with('%') ? "%" : "px");
}

std::string color_hint(std::string_view text) {
  const bool lacks_hash =
      text.size() == 6 && text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  return (lacks_hash ? "#" : "") + std::string(text);
}

std::string verbatim_hint(std::string_view text) {
  return std::string(text);
}

std::string image_hint(std::string_view text) {
  return "url(" + css_string(text) + ')';
}

std::string block_alignment_hint(std::string_view text) {
  const std::string side = to_ascii_lower(text);
  return side == "justify" ? side : "-webkit-" + (side == "middle" ? "center" : side);
}

std::string font_size_hint(std::string_view text) {
  constexpr std::array kSizes{"x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"};
  constexpr int kUsual = 3;
  const bool is_relative = text.starts_with('+') || text.starts_with('-');
  std::int16_t size = 0;
  if (std::from_chars(text.begin() + (text.starts_with('+') ? 1 : 0), text.end(), size).ec != std::errc())
    return {};
  return kSizes[std::clamp<int>(is_relative ? kUsual + size : size, 1, kSizes.size()) - 1];
}

struct HintRule {
  const dom::Name& attribute;
  std::string_view tags;
  std::string_view property;
  std::string (*convert)(std::string_view);
};

constexpr HintRule kHintRules[] = {
    {"width"_name, "img iframe table td th col colgroup hr video embed object", "width", dimension_hint},
    {"height"_name, "img iframe table td th tr video embed object", "height", dimension_hint},
    {"hspace"_name, "img", "margin-inline", dimension_hint},
    {"vspace"_name, "img", "margin-block", dimension_hint},
    {"border"_name, "img table", "border-width", dimension_hint},
    {"cellspacing"_name, "table", "border-spacing", dimension_hint},
    {"marginwidth"_name, "body", "margin-inline", dimension_hint},
    {"marginheight"_name, "body", "margin-block", dimension_hint},
    {"bgcolor"_name, "body table thead tbody tfoot tr td th", "background-color", color_hint},
    {"background"_name, "body table tr td th", "background-image", image_hint},
    {"text"_name, "body", "color", color_hint},
    {"color"_name, "font hr", "color", color_hint},
    {"face"_name, "font", "font-family", verbatim_hint},
    {"size"_name, "font", "font-size", font_size_hint},
    {"valign"_name, "thead tbody tfoot tr td th", "vertical-align", verbatim_hint},
    {"align"_name, "div p thead tbody tfoot tr td th caption", "text-align", block_alignment_hint},
    {"align"_name, "h1 h2 h3 h4 h5 h6", "text-align", verbatim_hint},
    {"clear"_name, "br", "clear",
     [](std::string_view side) { return std::string(equals_ignoring_case(side, "all") ? "both" : side); }},
    {"type"_name, "ol ul li", "list-style-type", [](std::string_view type) {
       return std::string(type == "a"   ? "lower-alpha"
                          : type == "A" ? "upper-alpha"
                          : type == "i" ? "lower-roman"
                          : type == "I" ? "upper-roman"
                                        : type);
     }}};

void add_hints_from_table(const dom::Element& cell, std::vector<Hint>& hints) {
  const dom::Element* table = cell.parent_element();
  while (table != nullptr && !table->is_html("table"_name)) {
    table = table->parent_element();
  }
  if (table == nullptr) return;
  if (const std::optional<int> padding = count_in_attribute(*table, "cellpadding")) {
    hints.push_back({"padding", fmt::format("{}px", *padding)});
  }
  if (table->has_attribute("border"_name) && count_in_attribute(*table, "border") != 0)
    hints.push_back({"border", "1px inset gray"});
}

}  // namespace

std::optional<int> count_in_attribute(const dom::Element& element, std::string_view name) {
  std::string_view text = trim(element.attribute_or_empty(dom::Name(name)));
  if (text.starts_with('+')) text.remove_prefix(1);
  int count = -1;
  std::from_chars(text.begin(), text.end(), count);
  return count >= 0 ? std::optional(count) : std::nullopt;
}

std::vector<Hint> presentational_hints(const dom::Element& element) {
  if (element.is_svg()) return presentation_attributes(element);
  std::vector<Hint> hints;
  if (element.is_html("td"_name) || element.is_html("th"_name)) add_hints_from_table(element, hints);
  for (const dom::Attribute& attribute : element.attributes()) {
    for (const HintRule& rule : kHintRules) {
      if (rule.attribute != attribute.name ||
          std::ranges::count(split(rule.tags), element.local_name().view()) == 0)
        continue;
      hints.push_back({rule.property, rule.convert(trim(attribute.value))});
    }
  }
  // The ratio reserves the image's space until it has loaded.
  if (element.is_html("img"_name) && element.has_attribute("width"_name) &&
      element.has_attribute("height"_name)) {
    hints.push_back(
        {"aspect-ratio", fmt::format("auto {} / {}", count_in_attribute(element, "width").value_or(0),
                                     count_in_attribute(element, "height").value_or(0))});
  }
  return hints;
}

}  // namespace bulkhead::style
