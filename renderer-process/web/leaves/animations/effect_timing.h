// When an effect plays, as scripts give and read it:
// https://drafts.csswg.org/web-animations-1/#the-effecttiming-dictionaries
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "renderer-process/js/idl.h"
#include "renderer-process/style/animation/animation.h"

namespace bulkhead::web {

inline constexpr double kMillisecondsPerSecond = 1000;

// These are in the order of style's keywords.
enum class EffectFill { none, forwards, backwards, both, automatic };
enum class EffectDirection { normal, reverse, alternate, alternate_reverse };

constexpr auto idl_names(EffectFill /*tag*/) {
  return js::names("none", "forwards", "backwards", "both", "auto");
}
constexpr auto idl_names(EffectDirection /*tag*/) {
  return js::names("normal", "reverse", "alternate", "alternate-reverse");
}

struct OptionalEffectTiming {
  void declare(js::Members& members);

  std::optional<js::Finite> delay;
  std::optional<js::Finite> end_delay;
  std::optional<EffectFill> fill;
  std::optional<js::Finite> iteration_start;
  std::optional<double> iterations;
  std::optional<std::variant<double, std::string>> duration;
  std::optional<EffectDirection> direction;
  std::optional<std::string> easing;
};

// An easing function with its text.
struct SpecifiedEasing {
  static SpecifiedEasing parse(const std::string& text);  // Throws a TypeError.

  style::Easing curve;
  std::string text = "linear";
};

class EffectTiming {
 public:
  EffectTiming() = default;
  explicit EffectTiming(const style::Timing& of_css);

  // Throws a TypeError, with nothing changed, if a value is out of range.
  void update(const OptionalEffectTiming& changes);

  style::Timing to_style() const;
  double end_time() const;

  // For getTiming(), and for getComputedTiming(), in which nothing is "auto".
  js::Value specified() const;
  js::Value computed(std::optional<double> local_time, bool runs_backwards) const;

 private:
  double active_duration() const;

  double delay_ = 0;
  double end_delay_ = 0;
  EffectFill fill_ = EffectFill::automatic;
  double iteration_start_ = 0;
  double iterations_ = 1;
  std::optional<double> duration_;  // Nothing for "auto".
  EffectDirection direction_ = EffectDirection::normal;
  SpecifiedEasing easing_;
};

}  // namespace bulkhead::web
