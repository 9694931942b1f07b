#include "renderer-process/web/leaves/animations/keyframe_effect.h"

#include "renderer-process/web/leaves/animations/web_animation.h"

namespace bulkhead::web {

void KeyframeEffect::trace(js::Tracer& tracer) const {
  tracer(target.element);
  tracer(animation);
}

void KeyframeEffect::set_keyframes(KeyframeList keyframes, Composite composite) {
  keyframes_ = std::move(keyframes);
  composite_ = composite;
  for_style_.reset();
}

const std::shared_ptr<const std::vector<style::ScriptKeyframe>>& KeyframeEffect::for_style() {
  if (!for_style_)
    for_style_ =
        std::make_shared<std::vector<style::ScriptKeyframe>>(keyframes_for_style(keyframes_, composite_));
  return for_style_;
}

std::set<std::string> KeyframeEffect::animated_properties() {
  std::set<std::string> properties;
  for (const style::ScriptKeyframe& keyframe : *for_style()) {
    for (const style::Declaration& declaration : keyframe.declarations.declarations()) {
      if (style::is_animatable(declaration)) properties.emplace(declaration.name());
    }
  }
  return properties;
}

}  // namespace bulkhead::web
