#include "renderer-process/style/properties/registered_properties.h"

#include <cmath>

#include "common/text.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

using Text = std::optional<std::string>;

template <auto parse>
Text serialized(Tokens value, const ValueContext& context) {
  const auto parsed = parse(value, context);
  return parsed ? Text(to_css(*parsed)) : std::nullopt;
}

template <auto parse>
Text with_absolute_parts(Tokens value, const ValueContext& context) {
  return parse(value, context) ? Text(computed_text(value, context)) : std::nullopt;
}

template <Token::Kind kind>
Text token_of_kind(Tokens value, const ValueContext& /*context*/) {
  return value[0].kind == kind ? Text(canonical_text(value, false)) : std::nullopt;
}

Text length_percentage(Tokens value, const ValueContext& context) {
  const std::optional<Length> parsed = length(value, context);
  if (!parsed) return std::nullopt;
  return parsed->formula ? computed_text(value, context) : to_css(*parsed);
}

Text only_percentage(Tokens value, const ValueContext& context) {
  const std::optional<Length> parsed = length(value, context);
  return parsed && parsed->has_percent && parsed->px == 0 ? length_percentage(value, context) : std::nullopt;
}

Text angle(Tokens value, const ValueContext& context) {
  const std::optional<float> parsed = degrees(value, context);
  return parsed ? Text(to_css(*parsed) + "deg") : std::nullopt;
}

Text only_url(Tokens value, const ValueContext& context) {
  return url_in(value[0]) ? Text(computed_text(value, context)) : std::nullopt;
}

struct DataType {
  std::string_view name;
  Text (*compute)(Tokens value, const ValueContext& context);  // Of one token.
};

constexpr DataType kTypes[] = {{"<length>", serialized<pixels>},
                               {"<number>", serialized<number>},
                               {"<percentage>", only_percentage},
                               {"<length-percentage>", length_percentage},
                               {"<color>", serialized<color>},
                               {"<image>", with_absolute_parts<image>},
                               {"<url>", only_url},
                               {"<integer>", serialized<integer>},
                               {"<angle>", angle},
                               {"<time>", serialized<seconds>},
                               {"<transform-function>", with_absolute_parts<transform_function>},
                               {"<custom-ident>", token_of_kind<Token::Kind::identifier>},
                               {"<string>", token_of_kind<Token::Kind::string>}};

const DataType* find_type(std::string_view name) {
  const DataType* found = std::ranges::find(kTypes, name, &DataType::name);
  return found == std::end(kTypes) ? nullptr : found;
}

Text compute_item(std::string_view name, Tokens item, const ValueContext& context) {
  if (item.size() != 1) return std::nullopt;
  if (const DataType* type = find_type(name)) return type->compute(item, context);
  return item[0].kind == Token::Kind::identifier && item[0].text == name ? Text(item[0].spelling)
                                                                         : std::nullopt;
}

template <auto parse>
Text blended(Tokens from, Tokens to, double progress) {
  const auto first = parse(from, {});
  const auto second = first ? parse(to, {}) : std::nullopt;
  const auto between = second ? style::blend(*first, *second, progress) : std::nullopt;
  return between ? Text(to_css(*between)) : std::nullopt;
}

Text blend_tokens(const Token& from, const Token& to, double progress) {
  const Tokens first(&from, 1);
  const Tokens second(&to, 1);
  if (spelling_of(first) == spelling_of(second)) return spelling_of(first);
  const bool is_numeric = from.kind == Token::Kind::number || from.kind == Token::Kind::dimension;
  if (is_numeric && from.kind == to.kind && from.text == to.text)
    return to_css(static_cast<float>(std::lerp(from.number, to.number, progress))) + from.text;
  if (Text mixed = blended<length>(first, second, progress)) return mixed;
  if (Text mixed = blended<color>(first, second, progress)) return mixed;
  return blended<space_list<transform_function>>(first, second, progress);
}

bool depends_on_element(const Token& token) {
  constexpr std::string_view kUnits[] = {"em", "rem", "ex", "ch", "lh"};
  return token.kind == Token::Kind::dimension &&
         (std::ranges::count(kUnits, token.text) > 0 || token.text.starts_with("cq"));
}

}  // namespace

// https://drafts.css-houdini.org/css-properties-values-api/#consume-a-syntax-definition
bool PropertyRegistration::read_syntax(std::string_view syntax) {
  if (trim(syntax) == "*") return true;
  const std::vector<Token> tokens = tokenize(syntax);
  for (Tokens part : split_at(tokens, '|')) {
    Alternative alternative;
    if (part.size() > 1 && (part.back().is_delimiter('+') || part.back().is_delimiter('#'))) {
      alternative.multiplier = part.back().text[0];
      part = part.first(part.size() - 1);
    }
    const bool is_word = part.size() == 1 && part[0].kind == Token::Kind::identifier &&
                         css_wide_keyword(part) == CssWideKeyword::none;
    alternative.name = is_word ? part[0].text : spelling_of(part);
    if (alternative.name == "<transform-list>" && alternative.multiplier == '\0')
      alternative = {"<transform-function>", '+'};
    if (!is_word && find_type(alternative.name) == nullptr) return false;
    alternatives_.push_back(std::move(alternative));
  }
  return true;
}

Result<PropertyRegistration> PropertyRegistration::make(std::string_view syntax, bool inherits,
                                                        const std::optional<std::string>& initial_value) {
  PropertyRegistration made;
  made.inherits_ = inherits;
  if (!made.read_syntax(syntax)) return fail("its syntax is not valid");
  if (!initial_value) {
    if (made.takes_any_value()) return made;
    return fail("it needs an initial value, unless its syntax is \"*\"");
  }
  const std::vector<Token> value = tokenize(*initial_value);
  const bool is_dependent =
      contains_token(value, [](const Token& token) { return token.is_function("var"); }) ||
      (!made.takes_any_value() && contains_token(value, depends_on_element));
  if (is_dependent || css_wide_keyword(value) != CssWideKeyword::none)
    return fail("its initial value must be the same for every element");
  made.initial_value_ = made.compute(value, {});
  if (!made.initial_value_) return fail("its initial value does not match its syntax");
  return made;
}

std::optional<PropertyRegistration> PropertyRegistration::of_rule(const DeclarationBlock& descriptors) {
  const std::vector<Token> syntax = tokenize(descriptors.value_of("syntax"));
  const std::string inherits = to_ascii_lower(descriptors.value_of("inherits"));
  if (syntax.size() != 1 || syntax[0].kind != Token::Kind::string ||
      (inherits != "true" && inherits != "false"))
    return std::nullopt;
  const bool has_initial_value =
      std::ranges::count(descriptors.declarations(), "initial-value", &Declaration::name) > 0;
  Result<PropertyRegistration> made =
      make(syntax[0].text, inherits == "true",
           has_initial_value ? Text(descriptors.value_of("initial-value")) : std::nullopt);
  return made ? std::optional(std::move(*made)) : std::nullopt;
}

std::optional<std::string> PropertyRegistration::compute(Tokens value, const ValueContext& context) const {
  if (takes_any_value()) return spelling_of(value);
  for (const auto& [name, multiplier] : alternatives_) {
    const std::vector<Tokens> items = multiplier == '#'   ? split_at(value, ',')
                                      : multiplier == '+' ? each_alone(value)
                                                          : std::vector{value};
    std::string text;
    const auto append = [&, &type = name, separator = multiplier == '#' ? ", " : " "](Tokens item) {
      const Text computed = compute_item(type, item, context);
      if (computed) text += (text.empty() ? "" : separator) + *computed;
      return computed.has_value();
    };
    if (!items.empty() && std::ranges::all_of(items, append)) return text;
  }
  return std::nullopt;
}

std::optional<std::string> PropertyRegistration::blend(std::string_view from, std::string_view to,
                                                       double progress) const {
  const std::vector<Token> first = tokenize(from);
  const std::vector<Token> second = tokenize(to);
  if (takes_any_value() || first.size() != second.size()) return std::nullopt;
  std::string text;
  for (std::size_t at = 0; at < first.size(); ++at) {
    const Text between = blend_tokens(first[at], second[at], progress);
    if (!between) return std::nullopt;
    text +=
        alternatives_[0].name == "<integer>" ? "calc(" + *between + ") " : *between + ' ';  // calc() rounds.
  }
  return text;
}

void PropertyRegistry::set_declared(Registrations by_rules) {
  by_rules_ = std::move(by_rules);
  initial_values_.reset();
}

bool PropertyRegistry::add(std::string name, PropertyRegistration by_script) {
  initial_values_.reset();
  return by_scripts_.emplace(std::move(name), std::move(by_script)).second;
}

const PropertyRegistration* PropertyRegistry::find(std::string_view name) const {
  for (const Registrations* registrations : {&by_scripts_, &by_rules_}) {
    if (const auto found = registrations->find(name); found != registrations->end()) return &found->second;
  }
  return nullptr;
}

const Ref<const CustomProperties>& PropertyRegistry::initial_values() const {
  if (initial_values_) return *initial_values_;
  std::vector<CustomProperties::Change> values;
  for (const Registrations* registrations : {&by_scripts_, &by_rules_}) {
    for (const auto& [name, registration] : *registrations) {
      if (find(name) == &registration && registration.initial_value())
        values.push_back({name, *registration.initial_value()});
    }
  }
  return initial_values_.emplace(values.empty() ? nullptr : make_ref<CustomProperties>(nullptr, values));
}

}  // namespace bulkhead::style
