#include "renderer-process/dom/forms/step_range.h"

#include <algorithm>
#include <cmath>

#include "common/text.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/forms/input_type.h"

namespace bulkhead::dom {
namespace {

// How far from a whole number of steps still counts as one, since steps such as 0.1 are not exact.
constexpr double kStepTolerance = 1e-7;

constexpr double kSecond = 1000;
constexpr double kDay = 86'400 * kSecond;

// What a `step` of 1 is worth.
double step_scale(InputType type) {
  if (type == InputType::date) return kDay;
  if (type == InputType::week) return 7 * kDay;
  return type == InputType::time || type == InputType::datetime_local ? kSecond : 1;
}

}  // namespace

StepRange StepRange::of(const Element& input) {
  const InputType type = input_type_of(input);
  const auto read = [&](const Name& name) { return value_as_number(type, input.attribute_or_empty(name)); };
  StepRange range{read("min"_name), read("max"_name)};
  const double default_base = type == InputType::week ? -3 * kDay : 0;  // The Monday before the epoch.
  range.base = range.minimum.value_or(read("value"_name).value_or(default_base));
  if (type == InputType::range) {
    range.minimum = range.minimum.value_or(0);
    range.maximum = std::max(*range.minimum, range.maximum.value_or(100));
  }

  const std::string_view step = input.attribute_or_empty("step"_name);
  if (equals_ignoring_case(step, "any")) return range;
  const double given = value_as_number(InputType::number, step).value_or(0);
  const double default_step = step_scale(type) == kSecond ? 60 : 1;
  range.step = (given > 0 ? given : default_step) * step_scale(type);
  return range;
}

bool StepRange::is_on_step(double value) const {
  return !step || std::abs(std::remainder((value - base) / *step, 1)) < kStepTolerance;
}

double StepRange::fit(double value) const {
  if (maximum) value = std::min(value, *maximum);
  if (minimum) value = std::max(value, *minimum);
  if (!step) return value;
  double steps = std::floor((value - base) / *step + 0.5);
  if (maximum) steps = std::min(steps, std::floor((*maximum - base) / *step + kStepTolerance));
  if (minimum) steps = std::max(steps, std::ceil((*minimum - base) / *step - kStepTolerance));
  return base + steps * *step;
}

// https://html.spec.whatwg.org/multipage/input.html#dom-input-stepup
std::optional<double> StepRange::step_from(double value, double count) const {
  if (minimum && maximum && *minimum > *maximum) return std::nullopt;
  const double size = step.value_or(1);
  double steps = (value - base) / size;
  if (!is_on_step(value)) steps = count > 0 ? std::floor(steps) : std::ceil(steps);
  const double moved = fit(base + (steps + count) * size);
  return (count > 0 ? moved < value : moved > value) ? std::nullopt : std::optional(moved);
}

}  // namespace bulkhead::dom
