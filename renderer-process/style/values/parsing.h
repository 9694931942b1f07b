// From tokens to computed values. There is no form in between: a declaration keeps its text, which is
// parsed for each distinct style that uses it. Every parser takes all of its tokens, or gives nothing.
#pragma once

#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>

#include <optional>
#include <string>
#include <vector>

#include "common/url/url.h"
#include "renderer-process/style/syntax/token.h"
#include "renderer-process/style/values/values.h"
#include "renderer-process/text/font.h"

namespace bulkhead::style {

inline constexpr float kMediumFontSize = 16;

// What relative values are relative to. The defaults serve to check that a value is valid.
struct ValueContext {
  FontSize font_size{kMediumFontSize, kMediumFontSize, true};  // The parent's, until the element has its own.
  float root_font_size = kMediumFontSize;
  text::Font* font = nullptr;
  float parent_font_weight = 400;
  Size viewport;
  const Url* base_url = nullptr;
  std::optional<Size> container;  // For the `cq` units, which otherwise measure the viewport.

  // These too are the parent's until the element has its own.
  display::Color current_color{.alpha = 1};
  LineHeight line_height;
};

template <typename T>
using Parser = std::optional<T>(Tokens tokens, const ValueContext& context);

// Writes a value as it was specified, in the standard's form:
// https://drafts.csswg.org/cssom/#serialize-a-css-value
std::string canonical_text(Tokens tokens, bool names_are_keywords = true);

// The same, with absolute lengths, colours and URLs.
std::string computed_text(Tokens tokens, const ValueContext& context);

std::string keyword_of_enumerator(std::string name);

template <typename Enum>
const std::vector<std::string>& keywords_of() {
  static const std::vector<std::string> keywords = [] {
    std::vector<std::string> all;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
        [&](auto enumerator) { all.push_back(keyword_of_enumerator(enumerator.name)); });
    return all;
  }();
  return keywords;
}

std::optional<std::size_t> find_keyword(Tokens tokens, const std::vector<std::string>& keywords);

template <typename Enum>
std::optional<Enum> keyword(Tokens tokens, const ValueContext& /*context*/ = {}) {
  const std::optional<std::size_t> index = find_keyword(tokens, keywords_of<Enum>());
  return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
}

template <auto parse>
using ParsedBy = typename decltype(parse(Tokens(), ValueContext()))::value_type;

template <auto parse>
std::optional<std::vector<ParsedBy<parse>>> parse_items(const std::vector<Tokens>& parts,
                                                        const ValueContext& context) {
  std::vector<ParsedBy<parse>> items;
  for (const Tokens part : parts) {
    auto item = parse(part, context);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return items;
}

template <auto parse>
std::optional<List<ParsedBy<parse>>> parse_each(const std::vector<Tokens>& parts, Tokens all,
                                                const ValueContext& context) {
  auto items = parse_items<parse>(parts, context);
  if (!items) return std::nullopt;
  return List(std::move(*items), canonical_text(all, false));
}

template <auto parse>
std::optional<List<ParsedBy<parse>>> comma_list(Tokens tokens, const ValueContext& context) {
  return parse_each<parse>(split_at(tokens, ','), tokens, context);
}

template <auto parse>
std::optional<List<ParsedBy<parse>>> space_list(Tokens tokens, const ValueContext& context) {
  return tokens.empty() ? std::nullopt : parse_each<parse>(each_alone(tokens), tokens, context);
}

// `none` is the type's default value, such as an empty list.
template <auto parse>
std::optional<ParsedBy<parse>> or_none(Tokens tokens, const ValueContext& context) {
  return is_keyword(tokens, "none") ? ParsedBy<parse>() : parse(tokens, context);
}

template <auto parse>
std::optional<std::optional<ParsedBy<parse>>> or_auto(Tokens tokens, const ValueContext& context) {
  using Inner = std::optional<ParsedBy<parse>>;
  if (is_keyword(tokens, "auto")) return std::optional<Inner>(std::in_place);
  const Inner value = parse(tokens, context);
  return value ? std::optional<Inner>(value) : std::nullopt;
}

// A length, or one of the keywords that may stand for it.
template <Parser<Length> parse, LengthKind... keywords>
std::optional<Length> length_or(Tokens tokens, const ValueContext& context) {
  const std::optional<LengthKind> kind = keyword<LengthKind>(tokens);
  return kind && ((*kind == keywords) || ...) ? Length{*kind} : parse(tokens, context);
}

// numbers.cpp. All of these take calc().
Parser<float> number, positive_number, fraction, degrees;
Parser<int> integer;
Parser<Seconds> seconds, positive_seconds;
Parser<Length> length, positive_length;  // With percentages.
Parser<Length> pixels, positive_pixels;  // Without.

// colors.cpp
Parser<Color> color;

// images.cpp
Parser<Image> image;
Parser<List<Image>> images, one_image;
Parser<LengthPair> position, background_size, radius, border_spacing;
Parser<Shadow> shadow;
Parser<Repeat> background_repeat;
std::optional<std::string> url_in(const Token& token);

// typography.cpp
Parser<std::string> font_family;
Parser<List<std::string>> font_families;
std::string font_families_text(Tokens families);
Parser<FontSize> font_size;
Parser<float> font_weight;
Parser<LineHeight> line_height;
Parser<VerticalAlign> vertical_align;
Parser<ListStyleType> list_style_type;
Parser<List<ContentPart>> content;
Parser<List<CounterChange>> counter_changes;

// font_settings.cpp
Parser<Length> font_stretch;
Parser<FontSettings> font_features, font_variations, font_variant_ligatures, font_variant_numeric;
std::string to_harfbuzz(const FontSettings& settings);  // As text::FontDescription holds them.

// boxes.cpp
Parser<Display> display_type;
Parser<Cursor> cursor;
Parser<Length> border_width;
Parser<Alignment> alignment;
Parser<std::optional<int>> line_count;
Parser<std::string> container_name;
Parser<AspectRatio> aspect_ratio;
Parser<List<Length>> clip_rectangle;
Parser<List<GridTrack>> grid_tracks;
Parser<GridLine> grid_line;
Parser<std::vector<std::string>> grid_area_row;

// motion.cpp
Parser<TransformStep> transform_function;
Parser<List<TransformStep>> translation, rotation, scaling;
Parser<Easing> easing;
Parser<List<Easing>> easings;
Parser<std::string> custom_name;
Parser<float> iteration_count;

}  // namespace bulkhead::style
