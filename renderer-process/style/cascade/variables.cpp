#include "renderer-process/style/cascade/variables.h"

#include <algorithm>
#include <functional>

namespace bulkhead::style {
namespace {

// Variables that each name the one before twice would otherwise fill all memory.
constexpr std::size_t kMostSubstitutedTokens = 10'000;
constexpr std::size_t kMostSubstitutedBytes = std::size_t{2} << 20;
constexpr std::size_t kLongestVariableChain = 128;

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
      if (token.is_function("var")) {
        if (!append_variable(children, result, depth)) return false;
        if (result.size() > start) result[start].follows_space = token.follows_space;
      } else if (!append(children, result.emplace_back(std::move(token)).children, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  bool append_variable(std::span<Token> arguments, std::vector<Token>& result, std::size_t depth) {
    if (arguments.empty()) return false;
    if (const std::optional<std::string_view> value = lookup_(arguments[0].text)) {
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
  VariableResolver(std::span<const Declaration* const> declared, const CustomProperties* inherited)
      : inherited_(inherited) {
    std::transform(declared.rbegin(), declared.rend(), std::back_inserter(variables_),
                   [](const Declaration* declaration) { return Variable{declaration}; });
    // Of several with one name, the strongest is first and is kept.
    std::ranges::stable_sort(variables_, {}, &Variable::name);
    variables_.erase(std::ranges::unique(variables_, {}, &Variable::name).begin(), variables_.end());
  }

  // They point into this object.
  std::vector<CustomProperties::Change> changes() {
    std::vector<CustomProperties::Change> changes;
    for (Variable& variable : variables_) {
      const std::optional<std::string_view> value = resolve(variable);
      if (value != find_custom_property(inherited_, variable.name()))
        changes.push_back({variable.name(), value});
    }
    return changes;
  }

 private:
  struct Variable {
    std::string_view name() const { return declaration->custom_name; }

    const Declaration* declaration;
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
    if (declaration.keyword == CssWideKeyword::initial) return std::nullopt;
    if (declaration.keyword != CssWideKeyword::none) return find_custom_property(inherited_, variable.name());
    if (!declaration.has_variables) return declaration.value.view();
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
    if (tokens && !variable.is_cyclic) variable.substituted = spelling_of(*tokens);
    return variable.substituted;
  }

  const CustomProperties* inherited_;
  std::vector<Variable> variables_;  // In order of name.
  std::vector<Variable*> in_progress_;
};

}  // namespace

Ref<const CustomProperties> compute_custom_properties(std::span<const Declaration* const> declared,
                                                      const Ref<const CustomProperties>& inherited) {
  VariableResolver resolver(declared, inherited.get());
  const std::vector<CustomProperties::Change> changes = resolver.changes();
  if (changes.empty()) return inherited;
  return make_ref<CustomProperties>(inherited, changes);
}

std::optional<std::vector<Token>> substitute_variables(std::string_view value,
                                                       const CustomProperties* variables) {
  return Substitution([&](std::string_view name) { return find_custom_property(variables, name); })
      .apply_to(value);
}

}  // namespace bulkhead::style
