#include "renderer-process/style/properties/declaration_block.h"

#include <fmt/core.h>

#include <set>

#include "common/text.h"

namespace bulkhead::style {
namespace {

std::shared_ptr<const std::vector<Token>> share(Tokens tokens) {
  return std::make_shared<std::vector<Token>>(tokens.begin(), tokens.end());
}

bool spoils_value(const Token& token) {
  return token.kind == Token::Kind::bad || token.is_delimiter(')') || token.is_delimiter(']') ||
         token.is_delimiter('}');
}

// Whether a number in this value is a length that lacks its unit.
bool takes_lengths(const Property& property) {
  static const std::vector<Token> a_length = tokenize("1px");
  static const std::vector<Token> two_lengths = tokenize("1px 1px");
  return property.id != PropertyId::line_height &&
         (property.accepts(a_length) || property.accepts(two_lengths));
}

// Writes each such number with its unit. That is valid for zero, and in quirks mode for any.
std::vector<Token> with_units(Tokens value, bool any_number) {
  std::vector<Token> tokens(value.begin(), value.end());
  for (Token& token : tokens) {
    if (token.kind != Token::Kind::number || (token.number != 0 && !any_number)) continue;
    token.kind = Token::Kind::dimension;
    token.text = "px";
  }
  return tokens;
}

std::string specified_text(const Declaration& declaration) {
  if (declaration.waiting_shorthand != nullptr) return {};
  if (declaration.id == PropertyId::custom || declaration.has_variables)
    return spelling_of(*declaration.value);
  static const std::vector<Token> any_word = tokenize("-x-any-word");
  const Property& property = property_of(declaration.id);
  const Tokens value = *declaration.value;
  return canonical_text(takes_lengths(property) ? with_units(value, false) : value,
                        !property.accepts(any_word));
}

// "" unless the declarations can be written as that one shorthand.
std::string shorthand_text(const Shorthand& shorthand, const std::vector<const Declaration*>& parts) {
  if (parts.size() != shorthand.longhands.size()) return {};
  const Declaration& first = *parts[0];
  const auto all = [&](auto test) { return std::ranges::all_of(parts, test); };
  if (!all([&](auto* part) { return part->is_important == first.is_important; })) return {};
  if (!all([](auto* part) { return !part->has_variables && !is_universal_keyword(*part->value); })) {
    const bool are_one = all([&](auto* part) { return *part->value == *first.value; });
    return are_one && (!first.has_variables || first.waiting_shorthand == &shorthand)
               ? spelling_of(*first.value)
               : "";
  }
  LonghandTexts texts;
  for (const Declaration* part : parts) {
    texts.push_back(specified_text(*part));
  }
  return shorthand.grammar.join(texts);
}

std::string longhand_text(const Declaration& declaration) {
  const bool was_left_out = declaration.id != PropertyId::custom && declaration.value->empty();
  return was_left_out ? "initial" : specified_text(declaration);
}

}  // namespace

bool is_universal_keyword(Tokens value) {
  return is_keyword(value, "inherit") || is_keyword(value, "initial") || is_keyword(value, "unset") ||
         is_keyword(value, "revert") || is_keyword(value, "revert-layer");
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
    const auto earlier = std::ranges::find(declarations_, added.name(), &Declaration::name);
    if (earlier != declarations_.end()) {
      if (earlier->is_important && !is_important) continue;
      declarations_.erase(earlier);
    }
    declarations_.push_back(std::move(added));
  }
  return !longhands.empty();
}

void DeclarationBlock::add_all(std::string_view css) {
  const std::vector<Token> tokens = tokenize(css);
  for (const Tokens declaration : split_at(tokens, ';')) {
    add(declaration);
  }
}

bool DeclarationBlock::set(std::string_view name, Tokens value, bool is_important) {
  std::vector<Declaration> longhands = expand(name, value, is_important);
  for (Declaration& added : longhands) {
    const auto earlier = std::ranges::find(declarations_, added.name(), &Declaration::name);
    (earlier == declarations_.end() ? declarations_.emplace_back() : *earlier) = std::move(added);
  }
  return !longhands.empty();
}

// Nothing if the name or the value is invalid.
std::vector<Declaration> DeclarationBlock::expand(std::string_view name, Tokens value,
                                                  bool is_important) const {
  const auto ends_it = [](const Token& token) { return token.is_delimiter(';') || token.is_delimiter('!'); };
  if (contains_token(value, spoils_value) || std::ranges::any_of(value, ends_it)) return {};
  const bool has_variables =
      contains_token(value, [](const Token& token) { return token.is_function("var"); });
  if (is_custom_property(name))
    return {{PropertyId::custom, is_important, has_variables, std::string(name), share(value)}};

  const std::string lower_name = to_ascii_lower(name);
  const Property* property = find_property(lower_name);
  const Shorthand* shorthand = property == nullptr ? find_shorthand(lower_name) : nullptr;
  if (property == nullptr && shorthand == nullptr) return {};
  const Longhands longhands = property != nullptr ? Longhands{property} : shorthand->longhands;

  std::vector<Declaration> result;
  if (has_variables || is_universal_keyword(value)) {
    const auto whole = share(value);
    for (const Property* each : longhands) {
      result.push_back(
          {each->id, is_important, has_variables, {}, whole, has_variables ? shorthand : nullptr});
    }
    return result;
  }

  const bool is_forgiven = is_in_quirks_mode_ && takes_lengths(*longhands[0]);
  std::vector<Token> tokens = is_forgiven ? with_units(value, true) : std::vector(value.begin(), value.end());
  if (property != nullptr && !property->accepts(tokens)) return {};
  std::optional<Expansion> values =
      property != nullptr ? Expansion{std::move(tokens)} : shorthand->expand(tokens);
  for (std::size_t at = 0; values && at < longhands.size(); ++at) {
    result.push_back({longhands[at]->id,
                      is_important,
                      false,
                      {},
                      std::make_shared<std::vector<Token>>(std::move((*values)[at]))});
  }
  return result;
}

std::vector<const Declaration*> DeclarationBlock::find_all(std::string_view name) const {
  std::vector<const Declaration*> found;
  const auto add_named = [&](std::string_view longhand) {
    const auto at = std::ranges::find(declarations_, longhand, &Declaration::name);
    if (at != declarations_.end()) found.push_back(&*at);
  };
  const std::string key = is_custom_property(name) ? std::string(name) : to_ascii_lower(name);
  add_named(key);
  if (const Shorthand* shorthand = found.empty() ? find_shorthand(key) : nullptr) {
    for (const Property* longhand : shorthand->longhands) {
      add_named(longhand->name);
    }
  }
  return found;
}

bool DeclarationBlock::remove(std::string_view name) {
  std::vector<const Declaration*> found = find_all(name);
  std::ranges::sort(found, std::greater());
  for (const Declaration* declaration : found) {
    declarations_.erase(declarations_.begin() + (declaration - declarations_.data()));
  }
  return !found.empty();
}

std::string DeclarationBlock::value_of(std::string_view name) const {
  const std::vector<const Declaration*> found = find_all(name);
  if (found.empty()) return {};
  const Shorthand* shorthand = find_shorthand(to_ascii_lower(name));
  return shorthand != nullptr ? shorthand_text(*shorthand, found) : longhand_text(*found[0]);
}

bool DeclarationBlock::is_important(std::string_view name) const {
  const std::vector<const Declaration*> found = find_all(name);
  return !found.empty() && std::ranges::all_of(found, &Declaration::is_important);
}

// https://drafts.csswg.org/cssom/#serialize-a-css-declaration-block
std::string DeclarationBlock::text() const {
  std::string css;
  std::set<const Declaration*> written;
  const auto write = [&](const std::string& name, const std::string& value,
                         const std::vector<const Declaration*>& parts) {
    css += fmt::format("{}{}: {}{};", css.empty() ? "" : " ", name, value,
                       parts[0]->is_important ? " !important" : "");
    written.insert(parts.begin(), parts.end());
  };
  for (const Declaration& declaration : declarations_) {
    for (const Shorthand& shorthand : all_shorthands()) {
      const bool may_serve = !shorthand.is_alias || declaration.waiting_shorthand == &shorthand;
      if (!may_serve || std::ranges::count(shorthand.longhands, declaration.id, &Property::id) == 0) continue;
      const std::vector<const Declaration*> parts = find_all(shorthand.name);
      if (std::ranges::any_of(parts, [&](auto* part) { return written.contains(part); })) continue;
      if (const std::string value = shorthand_text(shorthand, parts); !value.empty())
        write(shorthand.name, value, parts);
    }
    if (!written.contains(&declaration))
      write(declaration.name(), longhand_text(declaration), {&declaration});
  }
  return css;
}

}  // namespace bulkhead::style
