// The values that choose among a font's widths, features and axes: https://drafts.csswg.org/css-fonts/

#include <fmt/core.h>

#include <algorithm>

#include "common/text.h"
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

// A keyword of a `font-variant-*` property. A value has at most one from each group.
struct Variant {
  std::string_view keyword;
  int group;
  std::string_view features;
  float value = 1;
};

constexpr Variant kLigatureVariants[] = {{"common-ligatures", 0, "liga clig"},
                                         {"no-common-ligatures", 0, "liga clig", 0},
                                         {"discretionary-ligatures", 1, "dlig"},
                                         {"no-discretionary-ligatures", 1, "dlig", 0},
                                         {"historical-ligatures", 2, "hlig"},
                                         {"no-historical-ligatures", 2, "hlig", 0},
                                         {"contextual", 3, "calt"},
                                         {"no-contextual", 3, "calt", 0}};

constexpr Variant kNumericVariants[] = {
    {"lining-nums", 0, "lnum"},  {"oldstyle-nums", 0, "onum"},      {"proportional-nums", 1, "pnum"},
    {"tabular-nums", 1, "tnum"}, {"diagonal-fractions", 2, "frac"}, {"stacked-fractions", 2, "afrc"},
    {"ordinal", 3, "ordn"},      {"slashed-zero", 4, "zero"}};

std::optional<FontSettings> read_variants(Tokens tokens, std::span<const Variant> variants) {
  if (is_keyword(tokens, "normal")) return FontSettings({}, "normal");
  std::vector<FontSetting> settings;
  std::vector<int> groups;
  std::string text;
  for (const Variant& variant : variants) {
    const auto is_named = [&](const Token& token) { return token.is_keyword(variant.keyword); };
    if (std::ranges::none_of(tokens, is_named) || std::ranges::count(groups, variant.group) != 0) continue;
    groups.push_back(variant.group);
    text += fmt::format("{}{}", text.empty() ? "" : " ", variant.keyword);
    for (const std::string_view tag : split(variant.features)) {
      settings.push_back({std::string(tag), variant.value});
    }
  }
  if (tokens.empty() || groups.size() != tokens.size()) return std::nullopt;
  return FontSettings(std::move(settings), std::move(text));
}

}  // namespace

std::optional<FontSettings> font_variant_ligatures(Tokens tokens, const ValueContext& /*context*/) {
  if (is_keyword(tokens, "none"))
    return FontSettings({{"liga"}, {"clig"}, {"dlig"}, {"hlig"}, {"calt"}}, "none");
  return read_variants(tokens, kLigatureVariants);
}

std::optional<FontSettings> font_variant_numeric(Tokens tokens, const ValueContext& /*context*/) {
  return read_variants(tokens, kNumericVariants);
}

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
