#include "renderer-process/web/leaves/fonts/css_font.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::web {
namespace {

constexpr int kNormalWeight = 400;
constexpr int kBoldWeight = 700;

// The style, the variant, the weight and the stretch come before the size, in any order.
enum class Prefix { normal, style, variant, weight, stretch };
constexpr std::size_t kMostPrefixes = 4;

bool is_generic_family(std::string_view name) {
  return is_one_of(name, "serif sans-serif monospace cursive fantasy system-ui");
}

std::optional<Prefix> read_prefix(const style::Token& token, const style::ValueContext& context,
                                  CssFont& font) {
  if (token.is_keyword("normal")) return Prefix::normal;
  if (token.is_keyword("italic") || token.is_keyword("oblique")) {
    font.description.is_italic = true;
    return Prefix::style;
  }
  if (token.is_keyword("small-caps")) {
    font.has_small_caps = true;
    return Prefix::variant;
  }
  if (const std::optional<float> weight = style::font_weight({&token, 1}, context)) {
    font.description.weight = static_cast<int>(*weight);
    return Prefix::weight;
  }
  const std::optional<float> stretch =
      token.kind == style::Token::Kind::identifier ? stretch_named(token.text) : std::nullopt;
  if (!stretch) return std::nullopt;
  font.description.stretch = *stretch;
  return Prefix::stretch;
}

bool read_families(style::Tokens tokens, std::vector<std::string>& families) {
  families.clear();
  for (const style::Tokens part : style::split_at(tokens, ',')) {
    const std::optional<std::string> family = style::font_family(part, {});
    if (!family) return false;
    const bool is_keyword = part[0].kind == style::Token::Kind::identifier;
    if (is_keyword && is_one_of(*family, "inherit initial unset revert revert-layer default")) return false;
    families.push_back(is_keyword && is_generic_family(*family) ? to_ascii_lower(*family) : *family);
  }
  return true;
}

std::string family_to_css(const std::string& family) {
  const bool is_identifier =
      !family.empty() && !is_ascii_digit(family[0]) && std::ranges::all_of(family, style::is_name_character);
  return is_identifier ? family : style::css_string(family);
}

}  // namespace

bool is_one_of(std::string_view name, std::string_view names) {
  return std::ranges::count(split(names), to_ascii_lower(name)) != 0;
}

std::optional<float> stretch_named(std::string_view keyword) {
  for (const auto& [name, percent] : text::kStretches) {
    if (equals_ignoring_case(name, keyword)) return percent;
  }
  return std::nullopt;
}

std::optional<CssFont> CssFont::parse(std::string_view css, const style::ValueContext& context) {
  if (is_one_of(trim(css), "caption icon menu message-box small-caption status-bar"))
    return CssFont{{{"Arial"}, style::kMediumFontSize}};

  const std::vector<style::Token> tokens = style::tokenize(css);
  style::Tokens rest = tokens;
  CssFont font;
  std::vector<Prefix> prefixes;
  for (; !rest.empty() && prefixes.size() < kMostPrefixes; rest = rest.subspan(1)) {
    const std::optional<Prefix> prefix = read_prefix(rest[0], context, font);
    if (!prefix) break;
    if (prefix != Prefix::normal && std::ranges::count(prefixes, *prefix) != 0) return std::nullopt;
    prefixes.push_back(*prefix);
  }
  const std::optional<style::FontSize> size =
      rest.empty() ? std::nullopt : style::font_size(rest.first(1), context);
  if (!size) return std::nullopt;
  font.description.size = size->px;
  const bool has_line_height = rest.size() > 2 && rest[1].is_delimiter('/');
  if (has_line_height && !style::line_height(rest.subspan(2, 1), context)) return std::nullopt;
  if (!read_families(rest.subspan(has_line_height ? 3 : 1), font.description.families)) return std::nullopt;
  return font;
}

std::string CssFont::serialize() const {
  std::string css = description.is_italic ? "italic " : "";
  if (description.weight != kNormalWeight)
    css += description.weight == kBoldWeight ? "bold " : std::to_string(description.weight) + ' ';
  if (has_small_caps) css += "small-caps ";
  css += style::pixels_text(description.size);
  for (const std::string& family : description.families) {
    css += (&family == description.families.data() ? " " : ", ") + family_to_css(family);
  }
  return css;
}

}  // namespace bulkhead::web
