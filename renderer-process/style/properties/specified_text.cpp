#include "renderer-process/style/properties/specified_text.h"

#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// The colour, the lengths, and then `inset`.
std::string shadow_text(Tokens shadow) {
  const auto rank = [](const Token& token) {
    return token.is_keyword("inset") ? 2 : length({&token, 1}, {}) ? 1 : 0;
  };
  std::vector<Token> ordered;
  for (const int wanted : {0, 1, 2}) {
    std::ranges::copy_if(shadow, std::back_inserter(ordered),
                         [&](const Token& token) { return rank(token) == wanted; });
  }
  return canonical_text(ordered);
}

// Both coordinates, with the horizontal one first.
std::string position_text(Tokens position) {
  if (position.size() > 2) return canonical_text(position);
  const bool is_swapped =
      position[0].is_keyword("top") || position[0].is_keyword("bottom") ||
      (position.size() == 2 && (position[1].is_keyword("left") || position[1].is_keyword("right")));
  const std::string first = canonical_text(position.first(1));
  const std::string second = position.size() == 2 ? canonical_text(position.last(1)) : "center";
  return is_swapped ? second + ' ' + first : first + ' ' + second;
}

std::string list_text(Tokens list, std::string (*item_text)(Tokens)) {
  std::string text;
  for (const Tokens item : split_at(list, ',')) {
    text += (text.empty() ? "" : ", ") + item_text(item);
  }
  return text;
}

}  // namespace

std::vector<Token> with_units(std::vector<Token> tokens, bool any_number) {
  for (Token& token : tokens) {
    if (token.kind != Token::Kind::number || (token.number != 0 && !any_number)) continue;
    token.kind = Token::Kind::dimension;
    token.text = "px";
    token.spelling += token.text;
  }
  return tokens;
}

std::string specified_text(const Property& property, std::vector<Token> value) {
  if (property.takes_lengths) value = with_units(std::move(value), false);
  if (property.id == PropertyId::font_family) return font_families_text(value);
  if (property.name.ends_with("-shadow")) return list_text(value, shadow_text);
  const bool is_position = property.id == PropertyId::background_position ||
                           property.id == PropertyId::object_position ||
                           property.id == PropertyId::transform_origin;
  return is_position ? list_text(value, position_text) : canonical_text(value, !property.takes_any_name);
}

}  // namespace bulkhead::style
