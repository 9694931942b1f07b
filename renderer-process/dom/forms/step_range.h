// The values that a numeric <input> allows, from its `min`, `max` and `step`. Any thread.
// https://html.spec.whatwg.org/multipage/input.html#the-step-attribute
#pragma once

#include <optional>

namespace bulkhead::dom {

class Element;

struct StepRange {
  static StepRange of(const Element& input);

  bool is_on_step(double value) const;

  // The nearest allowed value.
  double fit(double value) const;

  // `count` steps up or down from `value`, within the limits. None if there is no such move.
  std::optional<double> step_from(double value, double count) const;

  std::optional<double> minimum;
  std::optional<double> maximum;
  std::optional<double> step;  // None for "any".
  double base = 0;
};

}  // namespace bulkhead::dom
