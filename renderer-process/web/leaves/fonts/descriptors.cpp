#include "renderer-process/web/leaves/fonts/descriptors.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/web/leaves/fonts/css_font.h"

namespace bulkhead::web {
namespace {

using style::Token;
using style::Tokens;
using Text = std::optional<std::string>;

constexpr char32_t kLastCodePoint = 0x10ffff;

std::optional<float> read_percentage(Tokens value) {
  const bool is_one = value.size() == 1 && value[0].kind == Token::Kind::percentage && value[0].number >= 0;
  return is_one ? std::optional(static_cast<float>(std::min(value[0].number, 1e6))) : std::nullopt;
}

std::optional<float> read_one_weight(Tokens value) {
  if (is_keyword(value, "bolder") || is_keyword(value, "lighter")) return std::nullopt;
  return style::font_weight(value, {});
}

std::optional<float> read_one_stretch(Tokens value) {
  return value[0].kind == Token::Kind::identifier ? stretch_named(value[0].text) : read_percentage(value);
}

template <std::optional<text::Range<float>> text::FaceTraits::* range,
          std::optional<float> (*read_end)(Tokens)>
Text read_range(Tokens value, FaceSettings& settings) {
  if (is_keyword(value, "auto")) {
    (settings.traits.*range).reset();
    return "auto";
  }
  if (value.empty() || value.size() > 2) return std::nullopt;
  const std::optional<float> first = read_end(value.first(1));
  const std::optional<float> last = read_end(value.last(1));
  if (!first || !last) return std::nullopt;
  settings.traits.*range = {std::min(*first, *last), std::max(*first, *last)};
  return style::canonical_text(value);
}

template <std::optional<float> text::FaceTraits::* share>
Text read_override(Tokens value, FaceSettings& settings) {
  const std::optional<float> percent = read_percentage(value);
  if (!percent && !is_keyword(value, "normal")) return std::nullopt;
  settings.traits.*share = percent ? std::optional(*percent / 100) : std::nullopt;
  return style::canonical_text(value);
}

Text read_size_adjust(Tokens value, FaceSettings& settings) {
  const std::optional<float> percent = read_percentage(value);
  if (!percent) return std::nullopt;
  settings.traits.size_adjust = *percent / 100;
  return style::canonical_text(value);
}

Text read_style(Tokens value, FaceSettings& settings) {
  const auto is_angle = [](const Token& token) { return style::degrees({&token, 1}, {}).has_value(); };
  const bool is_upright = is_keyword(value, "normal") || is_keyword(value, "auto");
  const bool is_oblique = !value.empty() && value.size() <= 3 && value[0].is_keyword("oblique") &&
                          std::ranges::all_of(value.subspan(1), is_angle);
  if (!is_upright && !is_oblique && !is_keyword(value, "italic")) return std::nullopt;
  // A range of slants that starts at zero serves upright text too.
  settings.traits.is_italic = !is_upright && (value.size() == 1 || value[1].number != 0);
  return style::canonical_text(value);
}

Text read_display(Tokens value, FaceSettings& settings) {
  constexpr std::array<std::string_view, 5> kNames{"auto", "block", "swap", "fallback", "optional"};
  const auto* name = std::ranges::find_if(kNames, [&](auto each) { return is_keyword(value, each); });
  if (name == kNames.end()) return std::nullopt;
  settings.display = static_cast<FontDisplay>(name - kNames.begin());
  return std::string(*name);
}

// The standard has dropped this descriptor, but FontFace still has the attribute.
Text read_variant(Tokens value, FaceSettings& /*settings*/) {
  const auto is_word = [](const Token& token) { return token.kind == Token::Kind::identifier; };
  if (value.empty() || !std::ranges::all_of(value, is_word)) return std::nullopt;
  return style::canonical_text(value);
}

template <std::string text::FaceTraits::* list, style::Parser<style::FontSettings> parse>
Text read_settings(Tokens value, FaceSettings& settings) {
  const std::optional<style::FontSettings> parsed = parse(value, {});
  if (!parsed) return std::nullopt;
  settings.traits.*list = style::to_harfbuzz(*parsed);
  return style::canonical_text(value);
}

std::optional<char32_t> read_code_point(std::string digits, char wildcard_as) {
  constexpr std::size_t kMostDigits = 6;
  std::ranges::replace(digits, '?', wildcard_as);
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
  const bool is_whole = error == std::errc() && end == digits.data() + digits.size();
  return is_whole && digits.size() <= kMostDigits ? std::optional<char32_t>(value) : std::nullopt;
}

// "U+26", "U+0-7F" or "U+4??": https://drafts.csswg.org/css-syntax/#urange
std::optional<text::Range<char32_t>> read_code_points(Tokens value) {
  std::string written;
  for (const Token& token : value) {
    written += (token.follows_space && !written.empty() ? " " : "") + to_ascii_lower(token.spelling);
  }
  if (!written.starts_with("u+")) return std::nullopt;
  const std::size_t dash = written.find('-');
  const std::size_t wildcard = written.find('?');
  if (wildcard != std::string::npos &&
      (dash != std::string::npos || written.find_first_not_of('?', wildcard) != std::string::npos))
    return std::nullopt;
  const std::optional<char32_t> first = read_code_point(written.substr(0, dash).substr(2), '0');
  const std::optional<char32_t> last =
      read_code_point(written.substr(dash == std::string::npos ? 2 : dash + 1), 'f');
  if (!first || !last || *first > *last || *first > kLastCodePoint) return std::nullopt;
  return text::Range<char32_t>{*first, std::min(*last, kLastCodePoint)};
}

Text read_unicode_range(Tokens value, FaceSettings& settings) {
  std::vector<text::Range<char32_t>> ranges;
  std::string css;
  for (const Tokens part : style::split_at(value, ',')) {
    const std::optional<text::Range<char32_t>> range = read_code_points(part);
    if (!range) return std::nullopt;
    css += fmt::format("{}U+{:X}", ranges.empty() ? "" : ", ", std::uint32_t{range->first});
    if (range->last != range->first) css += fmt::format("-{:X}", std::uint32_t{range->last});
    ranges.push_back(*range);
  }
  settings.traits.characters = std::move(ranges);
  return css;
}

// Whether a `format()` or a `tech()` lets the font be tried.
bool is_supported(const Token& hint) {
  const auto passes = [&](const Token& name) {
    if (name.is_delimiter(',')) return hint.is_function("tech");
    if (hint.is_function("tech")) return is_one_of(name.text, "variations features-opentype features-aat");
    return is_one_of(name.text,
                     "woff2 woff truetype opentype collection woff2-variations woff-variations "
                     "truetype-variations opentype-variations");
  };
  return hint.is_function("format") ? std::ranges::any_of(hint.children, passes)
                                    : hint.is_function("tech") && std::ranges::all_of(hint.children, passes);
}

}  // namespace

using text::FaceTraits;

const std::array<Descriptor, kDescriptorCount> kDescriptors{{
    {"ascent-override", "ascentOverride", "normal", read_override<&FaceTraits::ascent>},
    {"descent-override", "descentOverride", "normal", read_override<&FaceTraits::descent>},
    {"font-display", "display", "auto", read_display},
    {"font-feature-settings", "featureSettings", "normal",
     read_settings<&FaceTraits::features, style::font_features>},
    {"line-gap-override", "lineGapOverride", "normal", read_override<&FaceTraits::line_gap>},
    {"size-adjust", "sizeAdjust", "100%", read_size_adjust},
    {"font-stretch", "stretch", "normal", read_range<&FaceTraits::stretch, read_one_stretch>},
    {"font-style", "style", "normal", read_style},
    {"unicode-range", "unicodeRange", "U+0-10FFFF", read_unicode_range},
    {"font-variant", "variant", "normal", read_variant},
    {"font-variation-settings", "variationSettings", "normal",
     read_settings<&FaceTraits::variations, style::font_variations>},
    {"font-weight", "weight", "normal", read_range<&FaceTraits::weight, read_one_weight>},
}};

// https://drafts.csswg.org/css-fonts/#font-face-src-parsing
std::optional<std::vector<FontSource>> parse_font_sources(std::string_view css) {
  const std::vector<Token> tokens = style::tokenize(css);
  std::vector<FontSource> sources;
  bool has_any = false;
  for (const Tokens entry : style::split_at(tokens, ',')) {
    if (entry.empty()) continue;
    const bool is_local = entry.size() == 1 && entry[0].is_function("local");
    const Text name = is_local ? style::font_family(entry[0].children, {}) : style::url_in(entry[0]);
    has_any |= name.has_value();
    if (name && std::ranges::all_of(entry.subspan(1), is_supported)) sources.push_back({*name, is_local});
  }
  return has_any ? std::optional(std::move(sources)) : std::nullopt;
}

}  // namespace bulkhead::web
