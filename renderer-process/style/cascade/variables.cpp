#include "renderer-process/style/cascade/variables.h"

#include <functional>
#include <set>

namespace bulkhead::style {
namespace {

// Variables that each name the one before twice would otherwise fill all memory.
constexpr std::size_t kMostSubstitutedTokens = 10'000;
constexpr std::size_t kLongestVariableChain = 128;

class Substitution {
 public:
  using Lookup = std::function<const std::vector<Token>*(const std::string& name)>;

  explicit Substitution(Lookup lookup) : lookup_(std::move(lookup)) {}

  bool append(Tokens value, std::vector<Token>& result, std::size_t depth = 0) {
    if (depth > kDeepestBrackets) return false;
    for (const Token& token : value) {
      if (++token_count_ > kMostSubstitutedTokens) return false;
      const std::size_t start = result.size();
      if (token.is_function("var")) {
        if (!append_variable(token.children, result, depth)) return false;
        if (result.size() > start) result[start].follows_space = token.follows_space;
      } else {
        result.push_back(
            {token.kind, token.follows_space, token.is_integer, token.number, token.text, token.spelling});
        if (!append(token.children, result.back().children, depth + 1)) return false;
      }
    }
    return true;
  }

 private:
  bool append_variable(Tokens arguments, std::vector<Token>& result, std::size_t depth) {
    if (arguments.empty()) return false;
    if (const std::vector<Token>* value = lookup_(arguments[0].text)) return append(*value, result, depth);
    return arguments.size() > 1 && arguments[1].is_delimiter(',') &&
           append(arguments.subspan(2), result, depth);
  }

  Lookup lookup_;
  std::size_t token_count_ = 0;
};

const std::vector<Token>* value_in(const CustomProperties* variables, std::string_view name) {
  if (variables == nullptr) return nullptr;
  const auto found = variables->find(name);
  return found == variables->end() ? nullptr : found->second.get();
}

// Works out each declared property after those that it names. One that is part of a cycle has no value.
class VariableResolver {
 public:
  VariableResolver(CustomDeclarations declared, CustomProperties& values)
      : waiting_(std::move(declared)), values_(values) {}

  void resolve_all() {
    while (!waiting_.empty()) {
      resolve(waiting_.begin()->second->custom_name);
    }
  }

 private:
  const std::vector<Token>* resolve(const std::string& name) {
    if (const auto again = std::ranges::find(in_progress_, name); again != in_progress_.end()) {
      cyclic_.insert(again, in_progress_.end());
      return nullptr;
    }
    if (const auto waiting = waiting_.extract(name)) compute(*waiting.mapped());
    return value_in(&values_, name);
  }

  void compute(const Declaration& declaration) {
    const std::string& name = declaration.custom_name;
    if (is_keyword(*declaration.value, "initial")) {
      values_.erase(name);
    } else if (declaration.has_variables) {
      in_progress_.push_back(name);
      std::vector<Token> value;
      const bool is_valid =
          in_progress_.size() <= kLongestVariableChain && Substitution([this](const std::string& other) {
                                                            return resolve(other);
                                                          }).append(*declaration.value, value);
      in_progress_.pop_back();
      values_[name] = is_valid && !cyclic_.contains(name)
                          ? std::make_shared<std::vector<Token>>(std::move(value))
                          : nullptr;
    } else if (!is_universal_keyword(*declaration.value)) {
      values_[name] = declaration.value;
    }
  }

  CustomDeclarations waiting_;
  CustomProperties& values_;
  std::vector<std::string_view> in_progress_;
  std::set<std::string_view> cyclic_;
};

}  // namespace

std::shared_ptr<const CustomProperties> compute_custom_properties(
    const CustomDeclarations& declared, const std::shared_ptr<const CustomProperties>& inherited) {
  // A rule for every element, as some frameworks have, then costs each of them no copy.
  const auto changes_nothing = [&](const auto& entry) {
    return value_in(inherited.get(), entry.first) == entry.second->value.get();
  };
  if (std::ranges::all_of(declared, changes_nothing)) return inherited;
  auto values =
      inherited ? std::make_shared<CustomProperties>(*inherited) : std::make_shared<CustomProperties>();
  VariableResolver(declared, *values).resolve_all();
  return values;
}

std::optional<std::vector<Token>> substitute_variables(Tokens value, const CustomProperties* variables) {
  std::vector<Token> result;
  Substitution substitution([&](const std::string& name) { return value_in(variables, name); });
  return substitution.append(value, result) ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace bulkhead::style
