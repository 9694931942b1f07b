// The values of fonts, lines, lists and generated content.

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// As in Chromium.
constexpr float kLargestFontSize = 10'000;
constexpr float kFontSizeStep = 1.2F;

FontSize scaled_by(const FontSize& parent, float factor) {
  const float unscaled = std::min(parent.unscaled * factor, kLargestFontSize);
  return {unscaled, unscaled, parent.is_from_keyword};
}

std::optional<ContentPart> counter_in_content(const Token& function) {
  const bool is_nested = function.is_function("counters");
  std::vector<Tokens> arguments = split_at(function.children, ',');
  if (!std::ranges::all_of(arguments, [](Tokens each) { return each.size() == 1; })) return std::nullopt;
  const std::size_t required = is_nested ? 2 : 1;
  if (arguments.size() < required) return std::nullopt;
  return ContentPart{is_nested ? ContentPart::Kind::counters : ContentPart::Kind::counter,
                     arguments[0][0].text, is_nested ? arguments[1][0].text : "",
                     arguments.size() > required
                         ? keyword<ListType>(arguments.back()).value_or(ListType::decimal)
                         : ListType::decimal};
}

std::optional<ContentPart> content_part(Tokens tokens, const ValueContext& context) {
  const Token& token = tokens[0];
  if (url_in(token)) return ContentPart{ContentPart::Kind::image, image(tokens, context)->url};
  if (token.kind == Token::Kind::string) return ContentPart{.text = token.text};
  if (token.is_keyword("open-quote")) return ContentPart{.text = "\u201C"};
  if (token.is_keyword("close-quote")) return ContentPart{.text = "\u201D"};
  if (token.is_function("counter") || token.is_function("counters")) return counter_in_content(token);
  if (!token.is_function("attr") || token.children.size() != 1) return std::nullopt;
  return ContentPart{ContentPart::Kind::attribute, to_ascii_lower(token.children[0].text)};
}

}  // namespace

std::optional<std::string> font_family(Tokens tokens, const ValueContext& /*context*/) {
  if (tokens.size() == 1 && tokens[0].kind == Token::Kind::string) return tokens[0].text;
  std::string name;
  for (const Token& word : tokens) {
    if (word.kind != Token::Kind::identifier) return std::nullopt;
    name += name.empty() ? word.text : ' ' + word.text;
  }
  return name.empty() ? std::nullopt : std::optional(name);
}

// A family's name is quoted unless it is one identifier that cannot be taken for a keyword.
std::string font_families_text(Tokens families) {
  constexpr std::string_view kKeywords =
      "serif sans-serif monospace cursive fantasy system-ui math default initial inherit unset revert";
  std::string text;
  for (const Tokens family : split_at(families, ',')) {
    const std::string name = font_family(family, {}).value_or("");
    const bool is_plain = (family.size() == 1 && family[0].kind == Token::Kind::identifier) ||
                          (!name.empty() && css_identifier(name) == name &&
                           std::ranges::count(split(kKeywords), to_ascii_lower(name)) == 0);
    text += (text.empty() ? "" : ", ") + (is_plain ? css_identifier(name) : css_string(name));
  }
  return text;
}

std::optional<List<std::string>> font_families(Tokens tokens, const ValueContext& context) {
  auto names = parse_items<font_family>(split_at(tokens, ','), context);
  return names ? std::optional(List(std::move(*names), font_families_text(tokens))) : std::nullopt;
}

std::optional<FontSize> font_size(Tokens tokens, const ValueContext& context) {
  constexpr std::pair<std::string_view, float> kNamed[] = {
      {"xx-small", 9}, {"x-small", 10}, {"small", 13},    {"medium", 16},
      {"large", 18},   {"x-large", 24}, {"xx-large", 32}, {"xxx-large", 48}};
  for (const auto& [name, size] : kNamed) {
    if (is_keyword(tokens, name)) return FontSize{size, size, true};
  }
  if (is_keyword(tokens, "larger")) return scaled_by(context.font_size, kFontSizeStep);
  if (is_keyword(tokens, "smaller")) return scaled_by(context.font_size, 1 / kFontSizeStep);

  const std::optional<Length> size = positive_length(tokens, context);
  if (!size) return std::nullopt;
  const auto written = static_cast<float>(tokens[0].number);
  if (tokens[0].kind == Token::Kind::percentage) return scaled_by(context.font_size, written / 100);
  if (tokens[0].text == "em") return scaled_by(context.font_size, written);
  const float px = std::clamp(size->resolve(context.font_size.px), 0.0F, kLargestFontSize);
  return FontSize{px, px, false};
}

std::optional<float> font_weight(Tokens tokens, const ValueContext& context) {
  const float parent = context.parent_font_weight;
  if (is_keyword(tokens, "normal")) return 400;
  if (is_keyword(tokens, "bold")) return 700;
  if (is_keyword(tokens, "bolder")) return parent < 350 ? 400 : parent < 550 ? 700 : std::max(parent, 900.0F);
  if (is_keyword(tokens, "lighter"))
    return parent < 550 ? std::min(parent, 100.0F) : parent < 750 ? 400 : 700;
  const std::optional<float> weight = number(tokens, context);
  return weight && *weight >= 1 && *weight <= 1000 ? weight : std::nullopt;
}

std::optional<LineHeight> line_height(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "normal")) return LineHeight();
  if (const std::optional<float> factor = positive_number(tokens, context)) {
    return LineHeight{LineHeight::Kind::factor, *factor};
  }
  const std::optional<Length> height = positive_length(tokens, context);
  if (!height) return std::nullopt;
  return LineHeight{LineHeight::Kind::pixels, height->resolve(context.font_size.px)};
}

std::optional<VerticalAlign> vertical_align(Tokens tokens, const ValueContext& context) {
  if (const std::optional<InlineAlign> named = keyword<InlineAlign>(tokens)) return VerticalAlign{*named};
  const std::optional<Length> raise = length(tokens, context);
  return raise ? std::optional(VerticalAlign{.raise = *raise}) : std::nullopt;
}

std::optional<ListStyleType> list_style_type(Tokens tokens, const ValueContext& /*context*/) {
  if (const std::optional<ListType> named = keyword<ListType>(tokens)) return ListStyleType{*named};
  if (tokens.size() != 1 || tokens[0].kind != Token::Kind::string) return std::nullopt;
  return ListStyleType{ListType::none, tokens[0].text};
}

std::optional<List<ContentPart>> content(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "normal") || is_keyword(tokens, "none")) return List<ContentPart>();
  return space_list<content_part>(split_at(tokens, '/')[0], context);  // What follows is for speech.
}

std::optional<List<CounterChange>> counter_changes(Tokens tokens, const ValueContext& context) {
  std::vector<CounterChange> changes;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::identifier) {
      changes.push_back({token.text});
      continue;
    }
    if (changes.empty() || changes.back().amount) return std::nullopt;
    changes.back().amount = integer({&token, 1}, context);
    if (!changes.back().amount) return std::nullopt;
  }
  return changes.empty() ? std::nullopt : std::optional(List(changes, canonical_text(tokens, false)));
}

}  // namespace bulkhead::style
