// Custom properties that have a type and an initial value, and need not be inherited:
// https://drafts.css-houdini.org/css-properties-values-api/. For the main thread.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/result.h"
#include "renderer-process/style/properties/custom_properties.h"
#include "renderer-process/style/properties/declaration_block.h"

namespace bulkhead::style {

class PropertyRegistration {
 public:
  static Result<PropertyRegistration> make(std::string_view syntax, bool inherits,
                                           const std::optional<std::string>& initial_value);

  // From the descriptors of an @property rule. Nothing if they are invalid.
  static std::optional<PropertyRegistration> of_rule(const DeclarationBlock& descriptors);

  bool inherits() const { return inherits_; }
  bool takes_any_value() const { return alternatives_.empty(); }
  const std::optional<std::string>& initial_value() const { return initial_value_; }

  // The computed value. Nothing if the syntax does not allow `value`.
  std::optional<std::string> compute(Tokens value, const ValueContext& context) const;

  // Between two computed values. Nothing if one can only be swapped for the other.
  std::optional<std::string> blend(std::string_view from, std::string_view to, double progress) const;

 private:
  // One part of a syntax such as "<length>+ | auto".
  struct Alternative {
    std::string name;  // A type with its brackets, or a keyword.
    char multiplier = '\0';
  };

  bool read_syntax(std::string_view syntax);

  std::vector<Alternative> alternatives_;  // None for "*".
  bool inherits_ = true;
  std::optional<std::string> initial_value_;
};

// A document's registrations. One by a script beats one by a rule.
class PropertyRegistry {
 public:
  using Registrations = std::map<std::string, PropertyRegistration, std::less<>>;

  void set_declared(Registrations by_rules);
  bool add(std::string name, PropertyRegistration by_script);  // False if a script has already registered it.

  const PropertyRegistration* find(std::string_view name) const;

  // What the root element inherits. Null if there are none.
  const Ref<const CustomProperties>& initial_values() const;

 private:
  Registrations by_rules_;
  Registrations by_scripts_;
  mutable std::optional<Ref<const CustomProperties>> initial_values_;  // Made on first use after a change.
};

}  // namespace bulkhead::style
