// Computed values as getComputedStyle() gives them: https://drafts.csswg.org/cssom/#serializing-css-values
#pragma once

#include <string>

#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {

std::string css_string(std::string_view text);
std::string css_identifier(std::string_view name);

std::string to_css(float number);
std::string to_css(int number);
std::string to_css(const Length& length);
std::string to_css(const LengthPair& pair);
std::string to_css(const Color& color);
std::string to_css(const FontSize& size);
std::string to_css(const LineHeight& height);
std::string to_css(const VerticalAlign& align);
std::string to_css(const ListStyleType& type);
std::string to_css(const AspectRatio& ratio);
std::string to_css(const GridLine& line);
std::string to_css(const Shadow& shadow);
std::string to_css(const Seconds& time);
std::string to_css(const Affine& matrix);
std::string to_css(const List<TransformStep>& steps);  // As `transform` takes them.

inline std::string pixels_text(float px) {
  return to_css(px) + "px";
}

template <typename Enum>
  requires std::is_enum_v<Enum>
std::string to_css(Enum value) {
  return keywords_of<Enum>()[static_cast<std::size_t>(value)];
}

template <typename T>
std::string to_css(const std::optional<T>& value) {
  return value ? to_css(*value) : "auto";
}

// Shadows, times and positions are written from their computed values. Any other list is written as
// specified.
template <typename T>
std::string to_css(const List<T>& list) {
  if constexpr (std::is_same_v<T, Shadow> || std::is_same_v<T, Seconds> || std::is_same_v<T, LengthPair>) {
    std::string text;
    for (const T& item : list.items()) {
      text += (text.empty() ? "" : ", ") + to_css(item);
    }
    if (!text.empty()) return text;
  }
  return std::string(list.text());
}

}  // namespace bulkhead::style
