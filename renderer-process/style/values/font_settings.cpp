// The values that choose among a font's widths, features and axes: https://drafts.csswg.org/css-fonts/

#include <fmt/core.h>

#include <algorithm>

#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

bool is_opentype_tag(const Token& token) {
  return token.kind == Token::Kind::string && token.text.size() == 4 &&
         std::ranges::all_of(token.text, [](char c) { return c >= ' ' && c <= '~'; });
}

std::optional<FontSetting> feature_setting(Tokens tokens, const ValueContext& context) {
  if (tokens.empty() || !is_opentype_tag(tokens[0])) return std::nullopt;
  const Tokens rest = tokens.subspan(1);
  if (rest.empty() || is_keyword(rest, "on")) return FontSetting{tokens[0].text, 1};
  const int value = is_keyword(rest, "off") ? 0 : integer(rest, context).value_or(-1);
  return value < 0 ? std::nullopt : std::optional(FontSetting{tokens[0].text, static_cast<float>(value)});
}

std::optional<FontSetting> variation_setting(Tokens tokens, const ValueContext& context) {
  if (tokens.size() != 2 || !is_opentype_tag(tokens[0])) return std::nullopt;
  const std::optional<float> value = number(tokens.subspan(1), context);
  return value ? std::optional(FontSetting{tokens[0].text, *value}) : std::nullopt;
}

}  // namespace

std::optional<Length> font_stretch(Tokens tokens, const ValueContext& /*context*/) {
  for (const auto& [name, percent] : text::kStretches) {
    if (is_keyword(tokens, name)) return Length{.has_percent = true, .percent = percent};
  }
  if (tokens.size() != 1 || tokens[0].kind != Token::Kind::percentage || tokens[0].number < 0)
    return std::nullopt;
  return Length{.has_percent = true,
                .percent = std::min(static_cast<float>(tokens[0].number), kLongestLength)};
}

std::optional<FontSettings> font_features(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "normal")) return FontSettings({}, "normal");
  return comma_list<feature_setting>(tokens, context);
}

std::optional<FontSettings> font_variations(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "normal")) return FontSettings({}, "normal");
  return comma_list<variation_setting>(tokens, context);
}

std::string to_harfbuzz(const FontSettings& settings) {
  std::string list;
  for (const FontSetting& setting : settings.items()) {
    list += fmt::format("{}{}={}", list.empty() ? "" : ",", setting.tag, setting.value);
  }
  return list;
}

}  // namespace bulkhead::style
