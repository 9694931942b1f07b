// An effect's keyframes, as scripts give and read them:
// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "renderer-process/style/animation/keyframes.h"
#include "renderer-process/web/leaves/animations/effect_timing.h"

namespace bulkhead::web {

enum class Composite { replace, add, accumulate };
enum class CompositeOrAuto { replace, add, accumulate, automatic };

constexpr auto idl_names(Composite /*tag*/) {
  return js::names("replace", "add", "accumulate");
}
constexpr auto idl_names(CompositeOrAuto /*tag*/) {
  return js::names("replace", "add", "accumulate", "auto");
}

struct SpecifiedKeyframe {
  std::optional<double> offset;
  double computed_offset = 0;
  SpecifiedEasing easing;
  CompositeOrAuto composite = CompositeOrAuto::automatic;
  std::vector<std::pair<std::string, std::string>> values;  // Valid ones, by the property's name in CSS.
};

using KeyframeList = std::vector<SpecifiedKeyframe>;

// From a list of keyframes, or from an object that has a list for each property. Throws a TypeError.
KeyframeList read_keyframes(const js::Value& keyframes);

// Those that a CSS transition or animation is playing.
KeyframeList keyframes_of_tracks(std::span<const style::Track> tracks);

js::Value write_keyframes(const KeyframeList& keyframes);
std::vector<style::ScriptKeyframe> keyframes_for_style(const KeyframeList& keyframes, Composite usual);

}  // namespace bulkhead::web
