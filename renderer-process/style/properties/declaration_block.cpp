#include "renderer-process/style/properties/declaration_block.h"

#include "common/text.h"
#include "renderer-process/style/syntax/scanner.h"

namespace bulkhead::style {
namespace {

constexpr std::string_view kPagePropertyFamilies =
    "background border color counter direction font height letter line-height margin max min outline padding "
    "text visibility white-space width word";

bool spoils_value(const Token& token) {
  return token.kind == Token::Kind::bad || token.is_delimiter(')') || token.is_delimiter(']') ||
         token.is_delimiter('}');
}

// As it was written, where spelling_of() would part tokens with an empty comment.
std::string text_of_descriptor(Tokens value) {
  std::string text;
  for (const Token& token : value) {
    text += (token.follows_space && !text.empty() ? " " : "") + spelling_of({&token, 1});
  }
  return text;
}

// https://quirks.spec.whatwg.org/#the-hashless-hex-color-quirk
bool takes_hashless_colors(std::string_view property) {
  return property == "color" || property == "background-color" ||
         (property.starts_with("border-") && property.ends_with("-color"));
}

std::vector<Token> with_hashes(std::vector<Token> tokens) {
  for (Token& token : tokens) {
    std::string digits = token.spelling;
    if (token.kind != Token::Kind::identifier && digits.size() < 6) digits.insert(0, 6 - digits.size(), '0');
    if (token.spelling.empty() || (digits.size() != 3 && digits.size() != 6) ||
        digits.find_first_not_of("0123456789abcdefABCDEF") != std::string::npos)
      continue;
    token = {.kind = Token::Kind::hash,
             .follows_space = token.follows_space,
             .text = digits,
             .spelling = '#' + digits};
  }
  return tokens;
}

// Gives `px` to each number. That is valid for zero, and in quirks mode for any number.
std::vector<Token> with_units(std::vector<Token> tokens, bool any_number) {
  for (Token& token : tokens) {
    if (token.kind != Token::Kind::number || (token.number != 0 && !any_number)) continue;
    token.kind = Token::Kind::dimension;
    token.text = "px";
    token.spelling += token.text;
  }
  return tokens;
}

std::string_view specified_text(const Declaration& declaration) {
  if (declaration.waiting_shorthand != nullptr) return {};
  if (declaration.id == PropertyId::custom || declaration.has_variables) return declaration.value;
  if (declaration.serialized_value.empty()) {
    const Property& property = property_of(declaration.id);
    std::vector<Token> value = tokenize(declaration.value);
    if (property.takes_lengths) value = with_units(std::move(value), false);
    declaration.serialized_value = dom::Name(canonical_text(value, !property.takes_any_name));
  }
  return declaration.serialized_value;
}

// "" unless the declarations can be written as that one shorthand.
std::string shorthand_text(const Shorthand& shorthand, const std::vector<const Declaration*>& parts) {
  if (parts.size() != shorthand.longhands.size()) return {};
  const Declaration& first = *parts[0];
  const auto all = [&](auto test) { return std::ranges::all_of(parts, test); };
  if (!all([&](auto* part) { return part->is_important == first.is_important; })) return {};
  if (!all([](auto* part) { return !part->has_variables && part->keyword == CssWideKeyword::none; })) {
    const bool are_one = all([&](auto* part) { return part->value == first.value; });
    const bool is_whole = !first.has_variables || first.waiting_shorthand == &shorthand;
    return std::string(are_one && is_whole ? first.value.view() : "");
  }
  LonghandTexts texts;
  for (const Declaration* part : parts) {
    texts.emplace_back(specified_text(*part));
  }
  return shorthand.grammar.join(texts);
}

std::string_view longhand_text(const Declaration& declaration) {
  const bool was_left_out = declaration.id != PropertyId::custom && declaration.value.empty();
  return was_left_out ? "initial" : specified_text(declaration);
}

}  // namespace

CssWideKeyword css_wide_keyword(Tokens value) {
  if (is_keyword(value, "initial")) return CssWideKeyword::initial;
  if (is_keyword(value, "inherit")) return CssWideKeyword::inherit;
  if (is_keyword(value, "revert")) return CssWideKeyword::revert;
  // A departure: `revert-layer` should roll back only as far as the layer before.
  if (is_keyword(value, "unset") || is_keyword(value, "revert-layer")) return CssWideKeyword::unset;
  return CssWideKeyword::none;
}

bool DeclarationBlock::add(Tokens declaration) {
  if (declaration.size() < 2 || declaration[0].kind != Token::Kind::identifier ||
      !declaration[1].is_delimiter(':'))
    return false;
  Tokens value = declaration.subspan(2);
  const bool is_important =
      value.size() >= 2 && value[value.size() - 2].is_delimiter('!') && value.back().is_keyword("important");
  if (is_important) value = value.first(value.size() - 2);

  std::vector<Declaration> longhands = expand(declaration[0].text, value, is_important);
  for (Declaration& added : longhands) {
    if (const auto earlier = find_same_property(added); earlier != declarations_.end()) {
      if (earlier->is_important && !is_important) continue;
      declarations_.erase(earlier);
    }
    append(std::move(added));
  }
  return !longhands.empty();
}

void DeclarationBlock::add_all(std::string_view css) {
  Scanner scanner(css, Scanner::Contents::declarations_and_rules);
  while (const std::optional<Statement> statement = scanner.next()) {
    if (statement->is_declaration()) add(tokenize(statement->prelude));
  }
  declarations_.shrink_to_fit();
}

bool DeclarationBlock::set(std::string_view name, Tokens value, bool is_important) {
  std::vector<Declaration> longhands = expand(name, value, is_important);
  for (Declaration& added : longhands) {
    if (const auto earlier = find_same_property(added); earlier != declarations_.end()) {
      *earlier = std::move(added);
    } else {
      append(std::move(added));
    }
  }
  return !longhands.empty();
}

void DeclarationBlock::clear() {
  declarations_.clear();
  longhands_.reset();
}

void DeclarationBlock::append(Declaration declaration) {
  if (declaration.id != PropertyId::custom) longhands_.set(index_of(declaration.id));
  declarations_.push_back(std::move(declaration));
}

std::vector<Declaration>::iterator DeclarationBlock::find_same_property(const Declaration& declaration) {
  if (declaration.id == PropertyId::custom)
    return std::ranges::find(declarations_, declaration.custom_name, &Declaration::custom_name);
  return has(declaration.id) ? std::ranges::find(declarations_, declaration.id, &Declaration::id)
                             : declarations_.end();
}

// `name` is in lower case.
bool DeclarationBlock::is_descriptor(std::string_view name) const {
  const std::string_view names = holder_ == Holder::font_face       ? kFontFaceDescriptors
                                 : holder_ == Holder::property_rule ? "syntax inherits initial-value"
                                 : holder_ == Holder::page          ? "size"
                                                                    : "";
  return !names.empty() && std::ranges::count(split(names), name) > 0;
}

// https://drafts.csswg.org/css-animations/#keyframes, and
// https://drafts.csswg.org/css-page/#page-property-list
bool DeclarationBlock::admits(const Property& property) const {
  const auto begins_name = [&](std::string_view start) { return property.name.starts_with(start); };
  if (holder_ == Holder::element) return true;
  if (holder_ == Holder::keyframe)
    return !begins_name("animation-") || property.id == PropertyId::animation_timing_function;
  return holder_ == Holder::page && std::ranges::any_of(split(kPagePropertyFamilies), begins_name);
}

// Nothing if the name or the value is invalid.
std::vector<Declaration> DeclarationBlock::expand(std::string_view name, Tokens value,
                                                  bool is_important) const {
  const auto ends_it = [](const Token& token) { return token.is_delimiter(';') || token.is_delimiter('!'); };
  if (contains_token(value, spoils_value) || std::ranges::any_of(value, ends_it)) return {};
  Declaration whole{
      .is_important = is_important,
      .has_variables = contains_token(value, [](const Token& token) { return token.is_function("var"); }),
      .keyword = css_wide_keyword(value)};
  if (is_custom_property(name)) {
    whole.custom_name = dom::Name(name);
    whole.value = dom::Name(spelling_of(value));
    return {whole};
  }

  const std::string lower_name = to_ascii_lower(name);
  if (is_descriptor(lower_name)) {
    if (is_important || (value.empty() && lower_name != "initial-value")) return {};
    // The tokens of a range such as U+4e00-9FFF look like numbers, which must not be tidied.
    const bool is_verbatim = lower_name == "unicode-range" || holder_ == Holder::property_rule;
    return {{.custom_name = dom::Name(lower_name),
             .value = dom::Name(is_verbatim ? text_of_descriptor(value) : canonical_text(value, false))}};
  }
  const Property* property = find_property(lower_name);
  const Shorthand* shorthand = property == nullptr ? find_shorthand(lower_name) : nullptr;
  if (property == nullptr && shorthand == nullptr) return {};
  using LonghandSpan = std::span<const Property* const>;
  const LonghandSpan longhands = property != nullptr ? LonghandSpan(&property, 1) : shorthand->longhands;

  if (!admits(*longhands[0]) || (is_important && holder_ == Holder::keyframe)) return {};

  std::optional<Expansion> shares;
  if (whole.has_variables || whole.keyword != CssWideKeyword::none) {
    whole.value = dom::Name(spelling_of(value));
    if (whole.has_variables) whole.waiting_shorthand = shorthand;
  } else {
    std::vector<Token> forgiven;
    if (is_in_quirks_mode_ && longhands[0]->takes_lengths)
      value = forgiven = with_units({value.begin(), value.end()}, true);
    if (is_in_quirks_mode_ && takes_hashless_colors(name))
      value = forgiven = with_hashes({value.begin(), value.end()});
    if (shorthand != nullptr) shares = shorthand->expand(value);
    if (shorthand != nullptr ? !shares : !property->accepts(value)) return {};
    if (!shares) whole.value = dom::Name(spelling_of(value));
  }

  std::vector<Declaration> result(longhands.size(), whole);
  for (std::size_t at = 0; at < longhands.size(); ++at) {
    result[at].id = longhands[at]->id;
    if (!shares) continue;
    result[at].value = dom::Name(spelling_of((*shares)[at]));
    result[at].keyword = css_wide_keyword((*shares)[at]);
  }
  return result;
}

DeclarationBlock::Found DeclarationBlock::find_longhands(std::span<const Property* const> longhands) const {
  Found found;
  for (const Property* longhand : longhands) {
    if (has(longhand->id))
      found.push_back(&*std::ranges::find(declarations_, longhand->id, &Declaration::id));
  }
  return found;
}

DeclarationBlock::Found DeclarationBlock::find_all(std::string_view name) const {
  const std::string lower_name = is_custom_property(name) ? std::string(name) : to_ascii_lower(name);
  if (is_custom_property(name) || is_descriptor(lower_name)) {
    const auto found = std::ranges::find(declarations_, lower_name, &Declaration::name);
    return found == declarations_.end() ? Found() : Found{&*found};
  }
  if (const Property* property = find_property(lower_name)) return find_longhands({&property, 1});
  const Shorthand* shorthand = find_shorthand(lower_name);
  return shorthand == nullptr ? Found() : find_longhands(shorthand->longhands);
}

bool DeclarationBlock::remove(std::string_view name) {
  Found found = find_all(name);
  std::ranges::sort(found, std::greater());
  for (const Declaration* declaration : found) {
    if (declaration->id != PropertyId::custom) longhands_.reset(index_of(declaration->id));
    declarations_.erase(declarations_.begin() + (declaration - declarations_.data()));
  }
  return !found.empty();
}

std::string DeclarationBlock::value_of(std::string_view name) const {
  const Found found = find_all(name);
  if (found.empty()) return {};
  const Shorthand* shorthand = find_shorthand(to_ascii_lower(name));
  return shorthand != nullptr ? shorthand_text(*shorthand, found) : std::string(longhand_text(*found[0]));
}

bool DeclarationBlock::is_important(std::string_view name) const {
  const Found found = find_all(name);
  return !found.empty() && std::ranges::all_of(found, &Declaration::is_important);
}

// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
std::string DeclarationBlock::text() const {
  std::string css;
  PropertySet unwritten = longhands_;
  const auto write = [&](std::string_view name, std::string_view value, bool is_important) {
    if (!css.empty()) css += ' ';
    css.append(name).append(": ").append(value).append(is_important ? " !important;" : ";");
  };
  const auto write_as_shorthand = [&](const Declaration& declaration) {
    for (const Shorthand* shorthand : shorthands_of(declaration.id)) {
      const bool may_serve = !shorthand->is_alias || declaration.waiting_shorthand == shorthand;
      if (!may_serve || (unwritten & shorthand->longhand_set) != shorthand->longhand_set) continue;
      const std::string value = shorthand_text(*shorthand, find_longhands(shorthand->longhands));
      if (value.empty()) continue;
      write(shorthand->name, value, declaration.is_important);
      unwritten &= ~shorthand->longhand_set;
      return true;
    }
    return false;
  };
  for (const Declaration& declaration : declarations_) {
    if (declaration.id != PropertyId::custom) {
      if (!unwritten[index_of(declaration.id)] || write_as_shorthand(declaration)) continue;
      unwritten.reset(index_of(declaration.id));
    }
    write(declaration.name(), longhand_text(declaration), declaration.is_important);
  }
  return css;
}

}  // namespace bulkhead::style
