// From keyframes as a sheet or a script gives them to the tracks that an animation plays:
// https://drafts.csswg.org/web-animations/#the-effect-value-of-a-keyframe-animation-effect. For the main
// thread.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "renderer-process/style/animation/animation.h"
#include "renderer-process/style/properties/registered_properties.h"
#include "renderer-process/style/sheets/rule.h"

namespace bulkhead::style {

// The style that an element would have with a keyframe's declarations on top of its own.
using KeyframeResolver = std::function<StyleRef(const DeclarationBlock& keyframe)>;

struct ScriptKeyframe {
  double offset = 0;
  Easing easing;
  bool is_additive = false;
  DeclarationBlock declarations;
};

// What a script has asked to have played on an element. It outlasts the element's being displayed.
struct ScriptAnimation {
  Animation playback;                                            // Without tracks.
  std::shared_ptr<const std::vector<ScriptKeyframe>> keyframes;  // In order of offset.
};

bool is_animatable(const Declaration& declaration);

// `easing` is for the keyframes that have none of their own.
Tracks tracks_of_rule(const Rule& keyframes, const Easing& easing, const KeyframeResolver& resolve);
Tracks tracks_of_script(std::span<const ScriptKeyframe> keyframes, const KeyframeResolver& resolve);

// The values that the animations give to custom properties at that moment.
DeclarationBlock animated_variables(std::span<const Animation> animations, const ComputedStyle& base,
                                    const PropertyRegistry& registry, TimePoint now);

}  // namespace bulkhead::style
