#include "renderer-process/style/properties/declaration_block.h"

#include "common/text.h"
#include "renderer-process/style/properties/specified_text.h"
#include "renderer-process/style/syntax/scanner.h"
#include "renderer-process/style/values/serialization.h"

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

// As in Chromium, some longhands that their shorthand left out are written as "initial", not as that value.
bool is_left_out_as_initial(const Declaration& declaration) {
  constexpr std::string_view kFamilies[] = {"background", "list-style", "mask", "outline", "text-decoration"};
  return declaration.id != PropertyId::custom && declaration.value.empty() &&
         std::ranges::any_of(kFamilies,
                             [&](std::string_view family) { return declaration.name().starts_with(family); });
}

std::string_view longhand_text(const Declaration& declaration) {
  if (declaration.waiting_shorthand != nullptr) return {};
  if (declaration.id == PropertyId::custom || declaration.has_variables) return declaration.value;
  if (is_left_out_as_initial(declaration)) return "initial";
  if (declaration.serialized_value.empty()) {
    const Property& property = property_of(declaration.id);
    declaration.serialized_value =
        declaration.keyword != CssWideKeyword::none
            ? declaration.value.to_ascii_lower()
            : dom::Name(specified_text(
                  property, declaration.value.empty() ? property.initial : tokenize(declaration.value)));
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
    const bool is_whole = !first.has_variables || first.waiting_shorthand == &shorthand || parts.size() == 1;
    const bool is_share =
        first.waiting_shorthand != nullptr && first.waiting_shorthand->longhands != shorthand.longhands;
    return std::string(are_one && is_whole && !is_share ? first.value.view() : "");
  }
  LonghandTexts texts;
  for (const Declaration* part : parts) {
    texts.emplace_back(is_left_out_as_initial(*part) ? "" : longhand_text(*part));
  }
  return shorthand.grammar.join(texts);
}

bool is_substitution(const Token& token) {
  return token.is_function("var") || token.is_function("env");
}

}  // namespace

std::string_view Declaration::name() const {
  if (id == PropertyId::custom) return custom_name;
  if (!is_logical) return property_of(id).name;
  const auto is_its_name = [](const Shorthand* each) {
    return each->is_logical && each->longhands.size() == 1;
  };
  return (*std::ranges::find_if(shorthands_of(id), is_its_name))->name;
}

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
    const auto earlier = find_same_property(added);
    // It moves to the end if a later logical declaration could beat a physical one, or the reverse.
    const auto is_rival = [&](const Declaration& later) {
      return later.is_logical != added.is_logical && added.id != PropertyId::custom &&
             (later.id == added.id || later.id == mirror_of(added.id));
    };
    if (earlier != declarations_.end() && std::none_of(earlier, declarations_.end(), is_rival)) {
      *earlier = std::move(added);
      continue;
    }
    if (earlier != declarations_.end()) declarations_.erase(earlier);
    append(std::move(added));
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
  if (!has(declaration.id)) return declarations_.end();
  return std::ranges::find_if(declarations_, [&](const Declaration& each) {
    return each.id == declaration.id && each.is_logical == declaration.is_logical;
  });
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
  Declaration whole{.is_important = is_important,
                    .has_variables = contains_token(value, is_substitution),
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

  whole.is_logical = shorthand != nullptr && shorthand->is_logical;
  if (!admits(*longhands[0]) || (is_important && holder_ == Holder::keyframe)) return {};

  std::optional<Expansion> shares;
  if (whole.has_variables || whole.keyword != CssWideKeyword::none) {
    whole.value = dom::Name(spelling_of(value));
    if (whole.has_variables && longhands.size() > 1) whole.waiting_shorthand = shorthand;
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

DeclarationBlock::Found DeclarationBlock::find_longhands(std::span<const Property* const> longhands,
                                                         bool is_logical) const {
  Found found;
  for (const Property* longhand : longhands) {
    if (!has(longhand->id)) continue;
    const auto declared = std::ranges::find_if(declarations_, [&](const Declaration& each) {
      return each.id == longhand->id && each.is_logical == is_logical;
    });
    if (declared != declarations_.end()) found.push_back(&*declared);
  }
  return found;
}

DeclarationBlock::Found DeclarationBlock::find_all(std::string_view name) const {
  const std::string lower_name = is_custom_property(name) ? std::string(name) : to_ascii_lower(name);
  if (is_custom_property(name) || is_descriptor(lower_name)) {
    const auto found = std::ranges::find(declarations_, lower_name, &Declaration::name);
    return found == declarations_.end() ? Found() : Found{&*found};
  }
  if (const Property* property = find_property(lower_name)) return find_longhands({&property, 1}, false);
  const Shorthand* shorthand = find_shorthand(lower_name);
  return shorthand == nullptr ? Found() : find_longhands(shorthand->longhands, shorthand->is_logical);
}

bool DeclarationBlock::remove(std::string_view name) {
  Found found = find_all(name);
  std::ranges::sort(found, std::greater());
  for (const Declaration* declaration : found) {
    const PropertyId id = declaration->id;
    declarations_.erase(declarations_.begin() + (declaration - declarations_.data()));
    if (id != PropertyId::custom)
      longhands_[index_of(id)] = std::ranges::count(declarations_, id, &Declaration::id) > 0;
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

// The largest shorthand that can stand for `first` and for others that are yet to be written, and its value.
const Shorthand* DeclarationBlock::shorthand_for(const Declaration& first,
                                                 const std::vector<bool>& is_written,
                                                 std::string& value) const {
  for (const Shorthand* shorthand : shorthands_of(first.id)) {
    const bool may_serve = shorthand->is_logical == first.is_logical &&
                           (!shorthand->is_alias || first.waiting_shorthand == shorthand);
    if (!may_serve || (longhands_ & shorthand->longhand_set) != shorthand->longhand_set) continue;
    const Found parts = find_longhands(shorthand->longhands, first.is_logical);
    const auto was_written = [&](const Declaration* part) { return is_written[part - declarations_.data()]; };
    if (std::ranges::any_of(parts, was_written)) continue;
    // Moving a declaration past a rival would change which of them wins.
    const auto is_rival = [&](const Declaration& between) {
      return between.is_logical != first.is_logical && between.id != PropertyId::custom &&
             (shorthand->longhand_set[index_of(between.id)] ||
              shorthand->longhand_set[index_of(mirror_of(between.id))]);
    };
    if (std::any_of(&first, std::ranges::max(parts), is_rival)) continue;
    value = shorthand_text(*shorthand, parts);
    if (!value.empty()) return shorthand;
  }
  return nullptr;
}

// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
std::string DeclarationBlock::text() const {
  std::string css;
  std::vector<bool> is_written(declarations_.size());
  const auto write = [&](std::string_view name, std::string_view value, bool is_important) {
    if (!css.empty()) css += ' ';
    css.append(name).append(": ").append(value).append(is_important ? " !important;" : ";");
  };
  for (std::size_t at = 0; at < declarations_.size(); ++at) {
    const Declaration& declaration = declarations_[at];
    if (is_written[at]) continue;
    std::string value;
    if (declaration.id == PropertyId::custom) {
      write(css_identifier(declaration.name()), declaration.value, declaration.is_important);
    } else if (const Shorthand* shorthand = shorthand_for(declaration, is_written, value)) {
      write(shorthand->name, value, declaration.is_important);
      for (const Declaration* part : find_longhands(shorthand->longhands, declaration.is_logical)) {
        is_written[part - declarations_.data()] = true;
      }
    } else {
      write(declaration.name(), longhand_text(declaration), declaration.is_important);
    }
    is_written[at] = true;
  }
  return css;
}

}  // namespace bulkhead::style
