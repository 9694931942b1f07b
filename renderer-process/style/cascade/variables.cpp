#include "renderer-process/style/cascade/variables.h"

#include <algorithm>
#include <functional>

namespace bulkhead::style {
namespace {

// Variables that each name the one before twice would otherwise fill all memory.
constexpr std::size_t kMostSubstitutedTokens = 10'000;
constexpr std::size_t kMostSubstitutedBytes = std::size_t{2} << 20;
constexpr std::size_t kLongestVariableChain = 128;

// https://drafts.csswg.org/css-env/#safe-area-insets. The viewport is a whole rectangle.
std::optional<std::string_view> environment_variable(std::string_view name) {
  if (!name.starts_with("safe-area-inset-") && !name.starts_with("safe-area-max-inset-")) return std::nullopt;
  return "0px";
}

class Substitution {
 public:
  using Lookup = std::function<std::optional<std::string_view>(std::string_view name)>;

  explicit Substitution(Lookup lookup) : lookup_(std::move(lookup)) {}

  std::optional<std::vector<Token>> apply_to(std::string_view value) {
    std::vector<Token> tokens = tokenize(value);
    std::vector<Token> result;
    return append(tokens, result, 0) ? std::optional(std::move(result)) : std::nullopt;
  }

 private:
  // It moves the tokens out of `value`.
  bool append(std::span<Token> value, std::vector<Token>& result, std::size_t depth) {
    if (depth > kDeepestBrackets) return false;
    for (Token& token : value) {
      if (++token_count_ > kMostSubstitutedTokens) return false;
      std::vector<Token> children = std::exchange(token.children, {});
      const std::size_t start = result.size();
      if (token.is_function("var") || token.is_function("env")) {
        if (!append_variable(children, token.is_function("env"), result, depth)) return false;
        if (result.size() > start) result[start].follows_space = token.follows_space;
      } else if (!append(children, result.emplace_back(std::move(token)).children, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  bool append_variable(std::span<Token> arguments, bool is_of_environment, std::vector<Token>& result,
                       std::size_t depth) {
    if (arguments.empty()) return false;
    const std::string& name = arguments[0].text;
    if (const std::optional<std::string_view> value =
            is_of_environment ? environment_variable(name) : lookup_(name)) {
      byte_count_ += value->size();
      if (byte_count_ > kMostSubstitutedBytes) return false;
      std::vector<Token> tokens = tokenize(*value);
      return append(tokens, result, depth);
    }
    return arguments.size() > 1 && arguments[1].is_delimiter(',') &&
           append(arguments.subspan(2), result, depth);
  }

  Lookup lookup_;
  std::size_t token_count_ = 0;
  std::size_t byte_count_ = 0;
};

// Works out each declared property after those that it names. One that is part of a cycle has no value.
class VariableResolver {
 public:
  VariableResolver(std::span<const Declaration* const> declared, const Ref<const CustomProperties>& of_parent,
                   const PropertyRegistry& registry, const ValueContext& context)
      : of_parent_(of_parent.get()),
        inherited_(CustomProperties::for_children(of_parent).get()),
        registry_(registry),
        context_(context) {
    std::transform(declared.rbegin(), declared.rend(), std::back_inserter(variables_),
                   [&](const Declaration* declaration) {
                     return Variable{declaration, registry_.find(declaration->custom_name)};
                   });
    // Of several with one name, the strongest is first and is kept.
    std::ranges::stable_sort(variables_, {}, &Variable::name);
    variables_.erase(std::ranges::unique(variables_, {}, &Variable::name).begin(), variables_.end());
  }

  // They point into this object.
  std::vector<CustomProperties::Change> changes(CustomProperties::Reach reach) {
    std::vector<CustomProperties::Change> changes;
    for (Variable& variable : variables_) {
      if (variable.is_inherited() != (reach == CustomProperties::Reach::descendants)) continue;
      const std::optional<std::string_view> value = resolve(variable);
      if (value != find_custom_property(inherited_, variable.name()))
        changes.push_back({variable.name(), value});
    }
    return changes;
  }

  bool inherits_explicitly() const {
    return std::ranges::any_of(variables_, [](const Variable& variable) {
      return !variable.is_inherited() && variable.declaration->keyword == CssWideKeyword::inherit;
    });
  }

  bool has_typed_value() const { return std::ranges::any_of(variables_, &Variable::is_typed); }

 private:
  struct Variable {
    std::string_view name() const { return declaration->custom_name; }
    bool is_inherited() const { return registration == nullptr || registration->inherits(); }
    bool is_typed() const { return registration != nullptr && !registration->takes_any_value(); }

    const Declaration* declaration;
    const PropertyRegistration* registration;
    bool is_resolved = false;
    bool is_cyclic = false;
    std::optional<std::string> substituted;
  };

  std::optional<std::string_view> look_up(std::string_view name) {
    const auto found = std::ranges::lower_bound(variables_, name, {}, &Variable::name);
    return found != variables_.end() && found->name() == name ? resolve(*found)
                                                              : find_custom_property(inherited_, name);
  }

  std::optional<std::string_view> resolve(Variable& variable) {
    const Declaration& declaration = *variable.declaration;
    if (declaration.keyword == CssWideKeyword::initial)
      return find_custom_property(registry_.initial_values().get(), variable.name());
    if (declaration.keyword == CssWideKeyword::inherit)
      return find_custom_property(of_parent_, variable.name());
    if (declaration.keyword != CssWideKeyword::none) return find_custom_property(inherited_, variable.name());
    if (!declaration.has_variables && !variable.is_typed()) return declaration.value.view();
    if (variable.is_resolved) return variable.substituted;

    if (const auto again = std::ranges::find(in_progress_, &variable); again != in_progress_.end()) {
      std::for_each(again, in_progress_.end(), [](Variable* in_cycle) { in_cycle->is_cyclic = true; });
      return std::nullopt;
    }
    if (in_progress_.size() == kLongestVariableChain) return std::nullopt;
    in_progress_.push_back(&variable);
    const auto tokens =
        Substitution([this](std::string_view name) { return look_up(name); }).apply_to(declaration.value);
    in_progress_.pop_back();
    variable.is_resolved = true;
    if (tokens && !variable.is_cyclic)
      variable.substituted =
          variable.is_typed() ? variable.registration->compute(*tokens, context_) : spelling_of(*tokens);
    // A value that does not fit its type counts as `unset`.
    if (!variable.substituted && variable.is_typed())
      variable.substituted = find_custom_property(inherited_, variable.name());
    return variable.substituted;
  }

  const CustomProperties* of_parent_;
  const CustomProperties* inherited_;
  const PropertyRegistry& registry_;
  const ValueContext& context_;
  std::vector<Variable> variables_;  // In order of name.
  std::vector<Variable*> in_progress_;
};

}  // namespace

ComputedVariables compute_custom_properties(std::span<const Declaration* const> declared,
                                            const Ref<const CustomProperties>& of_parent,
                                            const PropertyRegistry& registry, const ValueContext& context) {
  using Reach = CustomProperties::Reach;
  VariableResolver resolver(declared, of_parent, registry, context);
  ComputedVariables computed{CustomProperties::for_children(of_parent), resolver.inherits_explicitly(),
                             resolver.has_typed_value()};
  for (const Reach reach : {Reach::descendants, Reach::element}) {
    const std::vector<CustomProperties::Change> changes = resolver.changes(reach);
    if (!changes.empty())
      computed.values = make_ref<CustomProperties>(std::move(computed.values), changes, reach);
  }
  return computed;
}

std::optional<std::vector<Token>> substitute_variables(std::string_view value,
                                                       const CustomProperties* variables) {
  return Substitution([&](std::string_view name) { return find_custom_property(variables, name); })
      .apply_to(value);
}

}  // namespace bulkhead::style
