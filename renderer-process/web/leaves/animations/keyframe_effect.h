// What an animation does, to which element, and when:
// https://drafts.csswg.org/web-animations-1/#the-keyframeeffect-interface
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/selectors/pseudo_element.h"
#include "renderer-process/web/leaves/animations/keyframe_list.h"

namespace bulkhead::web {

class WebAnimation;

// An element, or one of its pseudo-elements.
struct EffectTarget {
  bool operator==(const EffectTarget&) const = default;

  dom::Element* element = nullptr;
  style::Pseudo pseudo = style::Pseudo::none;
};

class KeyframeEffect final : public js::Cell {
 public:
  static inline js::Interface base_interface{"AnimationEffect", nullptr};
  BULKHEAD_INTERFACE("KeyframeEffect", &base_interface)

  KeyframeEffect(EffectTarget effect_target, EffectTiming effect_timing, KeyframeList keyframes,
                 Composite composite)
      : target(effect_target),
        timing(std::move(effect_timing)),
        keyframes_(std::move(keyframes)),
        composite_(composite) {}

  void trace(js::Tracer& tracer) const override;

  const KeyframeList& keyframes() const { return keyframes_; }
  Composite composite() const { return composite_; }
  void set_keyframes(KeyframeList keyframes, Composite composite);

  // The same object until the keyframes change.
  const std::shared_ptr<const std::vector<style::ScriptKeyframe>>& for_style();
  std::set<std::string> animated_properties();  // Longhands and custom properties.

  // Whoever changes the effect then tells its animation.
  EffectTarget target;
  EffectTiming timing;
  WebAnimation* animation = nullptr;

 private:
  KeyframeList keyframes_;
  Composite composite_;
  std::shared_ptr<const std::vector<style::ScriptKeyframe>> for_style_;
};

}  // namespace bulkhead::web
