#include "renderer-process/web/leaves/animations/bindings.h"

#include <algorithm>
#include <variant>

#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/web/leaves/animations/web_animation.h"
#include "renderer-process/web/leaves/cssom/css_names.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using AnimationList = std::vector<js::Root<WebAnimation>>;
using NullableTime = js::Nullable<js::Finite>;

// With the members of KeyframeAnimationOptions, which the constructor of an effect ignores.
struct EffectOptions : OptionalEffectTiming {
  Composite composite = Composite::replace;
  js::Nullable<std::string> pseudo_element;
  std::string id;
  std::optional<js::Nullable<js::Root<DocumentTimeline>>> timeline;

  void declare(js::Members& members) {
    OptionalEffectTiming::declare(members);
    members(
        {{"composite", composite}, {"pseudoElement", pseudo_element}, {"id", id}, {"timeline", timeline}});
  }
};

struct GetAnimationsOptions {
  bool subtree = false;

  void declare(js::Members& members) { members({{"subtree", subtree}}); }
};

struct DocumentTimelineOptions {
  js::Finite origin_time{};

  void declare(js::Members& members) { members({{"originTime", origin_time}}); }
};

// A number is the duration.
EffectOptions options_from(const js::Value& value) {
  if (value.is_object() || value.is_nullish()) return js::from_js<EffectOptions>(value);
  EffectOptions options;
  options.duration = value.to_number();
  return options;
}

style::Pseudo pseudo_from(const js::Nullable<std::string>& selector) {
  const std::optional<style::Pseudo> pseudo = selector ? pseudo_named(*selector) : style::Pseudo::none;
  if (!pseudo) throw js::dom_exception("SyntaxError", "that is not the selector of a pseudo-element");
  if (std::ranges::count(style::kStyledParts, *pseudo) == 0)
    throw js::dom_exception("NotSupportedError",
                            "::before and ::after are the only pseudo-elements that can be animated");
  return *pseudo;
}

js::Root<KeyframeEffect> make_effect(dom::Element* element, const js::Value& keyframes,
                                     const EffectOptions& options) {
  const EffectTarget target{element, pseudo_from(options.pseudo_element)};
  EffectTiming timing;
  timing.update(options);
  return js::make<KeyframeEffect>(target, timing, read_keyframes(keyframes), options.composite);
}

js::Root<WebAnimation> make_animation(Window& window, KeyframeEffect* effect,
                                      std::optional<DocumentTimeline*> timeline) {
  js::Root<WebAnimation> animation =
      js::make<WebAnimation>(window, timeline ? *timeline : &WindowAnimations::of(window).timeline());
  animation->set_effect(effect);
  return animation;
}

js::Root<WebAnimation> animate(dom::Element& element, const js::Any& keyframes,
                               const js::Value& duration_or_options) {
  const EffectOptions options = options_from(duration_or_options);
  const js::RealmScope realm(element);
  const js::Root<KeyframeEffect> effect = make_effect(&element, keyframes, options);
  Window* own_window = window_of(element);
  std::optional<DocumentTimeline*> timeline;
  if (options.timeline) timeline = *options.timeline ? (*options.timeline)->get() : nullptr;
  js::Root<WebAnimation> animation =
      make_animation(own_window != nullptr ? *own_window : Window::current(), effect.get(), timeline);
  animation->id = options.id;
  animation->play();
  return animation;
}

void collect_animations(dom::Element& element, bool with_pseudo_elements, AnimationList& found) {
  const style::ElementData* data = style::ElementData::find(element);
  const auto is_animated = [&](style::Pseudo pseudo) {
    return data->animated_part_if_any(pseudo) != nullptr;
  };
  if (data == nullptr || std::ranges::none_of(style::kStyledParts, is_animated)) return;
  for (const style::Pseudo pseudo : style::kStyledParts) {
    for (const style::Animation& playing : data->animations(pseudo)) {
      if (playing.kind != style::Animation::Kind::script && !playing.is_cancelled &&
          window_of(element) != nullptr)
        WebAnimation::for_css(*window_of(element), {&element, pseudo}, playing);
    }
  }
  const std::vector<WebAnimation*>& known = ElementAnimations::of(element).animations;
  for (const js::Root<WebAnimation>& animation : AnimationList(known.begin(), known.end())) {
    if (animation->synced().is_relevant() &&
        (with_pseudo_elements || animation->effect()->target.pseudo == style::Pseudo::none))
      found.push_back(animation);
  }
}

// CSS transitions, CSS animations, and then those of scripts:
// https://drafts.csswg.org/web-animations-1/#animation-composite-order
AnimationList animations_in(dom::Node& root, bool with_subtree) {
  if (View* view = View::of(root)) view->styles();
  AnimationList found;
  for (dom::Node* node = &root; node != nullptr; node = with_subtree ? node->next_within(root) : nullptr) {
    if (dom::Element* element = node->as_element()) collect_animations(*element, with_subtree, found);
  }
  std::ranges::sort(
      found, {}, [](const js::Root<WebAnimation>& each) { return std::pair(each->kind(), each->number()); });
  return found;
}

KeyframeEffect& synced(KeyframeEffect& effect) {
  if (effect.animation != nullptr) effect.animation->synced();
  return effect;
}

template <typename Change>
void change_keyframes(KeyframeEffect& effect, const Change& change) {
  change(synced(effect));
  if (effect.animation != nullptr) effect.animation->keyframes_changed();
}

void bind_effect_timing() {
  js::Binder<KeyframeEffect>(KeyframeEffect::base_interface, kWindow)
      .method("getTiming", [](KeyframeEffect& self) { return synced(self).timing.specified(); })
      .method("getComputedTiming",
              [](KeyframeEffect& self) {
                const WebAnimation* animation = synced(self).animation;
                return self.timing.computed(animation == nullptr ? std::nullopt : animation->current_time(),
                                            animation != nullptr && animation->clock().rate < 0);
              })
      .method("updateTiming", [](KeyframeEffect& self, const OptionalEffectTiming& changes) {
        synced(self).timing.update(changes);
        if (self.animation != nullptr) self.animation->timing_changed();
      });
}

void bind_keyframe_effect() {
  js::Binder<KeyframeEffect>(kWindow)
      .constructor(
          [](dom::Element* target, const js::Any& keyframes, const js::Value& options) {
            return make_effect(target, keyframes, options_from(options));
          },
          [](KeyframeEffect& source) {
            return js::make<KeyframeEffect>(source.target, source.timing, source.keyframes(),
                                            source.composite());
          })
      .attribute(
          "target", [](KeyframeEffect& self) { return self.target.element; },
          [](KeyframeEffect& self, dom::Element* element) {
            change_keyframes(self, [&](KeyframeEffect& effect) { effect.target.element = element; });
          })
      .attribute(
          "pseudoElement",
          [](KeyframeEffect& self) {
            if (self.target.pseudo == style::Pseudo::none) return js::Value::null();
            return js::to_js(self.target.pseudo == style::Pseudo::before ? "::before" : "::after");
          },
          [](KeyframeEffect& self, const js::Nullable<std::string>& selector) {
            change_keyframes(self,
                             [&](KeyframeEffect& effect) { effect.target.pseudo = pseudo_from(selector); });
          })
      .attribute("composite", &KeyframeEffect::composite,
                 [](KeyframeEffect& self, Composite composite) {
                   change_keyframes(self, [&](KeyframeEffect& effect) {
                     effect.set_keyframes(effect.keyframes(), composite);
                   });
                 })
      .method("getKeyframes", [](KeyframeEffect& self) { return write_keyframes(self.keyframes()); })
      .method("setKeyframes", [](KeyframeEffect& self, const js::Any& keyframes) {
        change_keyframes(self, [&](KeyframeEffect& effect) {
          effect.set_keyframes(read_keyframes(keyframes), effect.composite());
        });
      });
}

WebAnimation::Time time_from(const NullableTime& time) {
  return time ? WebAnimation::Time(time->value) : std::nullopt;
}

void bind_animation() {
  js::Binder<WebAnimation> binder(kWindow);
  binder
      .constructor([](std::optional<KeyframeEffect*> effect, std::optional<DocumentTimeline*> timeline) {
        return make_animation(Window::current(), effect.value_or(nullptr), timeline);
      })
      .attribute(
          "id", [](WebAnimation& self) { return self.id; },
          [](WebAnimation& self, const std::string& id) { self.id = id; })
      .attribute("effect", &WebAnimation::effect,
                 [](WebAnimation& self, KeyframeEffect* effect) { self.synced().set_effect(effect); })
      .attribute("timeline", &WebAnimation::timeline,
                 [](WebAnimation& self, DocumentTimeline* timeline) { self.synced().set_timeline(timeline); })
      .attribute(
          "startTime", [](WebAnimation& self) { return self.synced().clock().start_time; },
          [](WebAnimation& self, const NullableTime& time) { self.synced().set_start_time(time_from(time)); })
      .attribute(
          "currentTime", [](WebAnimation& self) { return self.synced().current_time(); },
          [](WebAnimation& self, const NullableTime& time) {
            self.synced().set_current_time(time_from(time));
          })
      .attribute(
          "playbackRate", [](WebAnimation& self) { return self.clock().rate; },
          [](WebAnimation& self, js::Finite rate) { self.synced().set_rate(rate); })
      .getter("playState", [](WebAnimation& self) { return self.synced().play_state(); })
      .getter("replaceState", &WebAnimation::replace_state)
      .getter(
          "pending",
          [](WebAnimation& self) { return self.synced().clock().pending != AnimationClock::Pending::none; })
      .getter("ready", [](WebAnimation& self) { return self.synced().ready(); })
      .getter("finished", [](WebAnimation& self) { return self.synced().finished(); })
      .method("updatePlaybackRate",
              [](WebAnimation& self, js::Finite rate) { self.synced().update_rate(rate); });
  using Action = std::pair<const char*, void (WebAnimation::*)()>;
  for (const Action& action : {Action{"cancel", &WebAnimation::cancel},
                               {"finish", &WebAnimation::finish},
                               {"play", &WebAnimation::play},
                               {"pause", &WebAnimation::pause},
                               {"reverse", &WebAnimation::reverse},
                               {"persist", &WebAnimation::persist},
                               {"commitStyles", &WebAnimation::commit_styles}}) {
    binder.method(action.first, [steps = action.second](WebAnimation& self) { (self.synced().*steps)(); });
  }
  bind_event_handlers(WebAnimation::own_interface, {"finish", "cancel", "remove"});
  js::Binder<WebAnimation>(WebAnimation::css_animation_interface, kWindow)
      .getter("animationName", &WebAnimation::css_name);
  js::Binder<WebAnimation>(WebAnimation::css_transition_interface, kWindow)
      .getter("transitionProperty", &WebAnimation::css_name);
  bind_event_kind(playback_event_interface, kWindow,
                  {{"currentTime", FieldType::nullable}, {"timelineTime", FieldType::nullable}});
}

}  // namespace

void bind_web_animations() {
  bind_effect_timing();
  bind_keyframe_effect();
  bind_animation();
  js::Binder<DocumentTimeline>(DocumentTimeline::base_interface, kWindow)
      .getter("currentTime", &DocumentTimeline::current_time);
  js::Binder<DocumentTimeline>(kWindow).constructor([](const DocumentTimelineOptions& options) {
    return js::make<DocumentTimeline>(Window::current(), options.origin_time);
  });
  js::Binder<dom::Element>(kWindow)
      .method("animate", animate)
      .method("getAnimations", [](dom::Element& element, const GetAnimationsOptions& options) {
        return animations_in(element, options.subtree);
      });
  js::Binder<dom::Document>(kWindow)
      .getter("timeline",
              [](dom::Document& document) {
                Window* window = window_of(document);
                return window == nullptr ? nullptr : &WindowAnimations::of(*window).timeline();
              })
      .method("getAnimations", [](dom::Document& document) { return animations_in(document, true); });
  js::Binder<dom::ShadowRoot>(kWindow).method(
      "getAnimations", [](dom::ShadowRoot& tree) { return animations_in(tree, true); });
}

}  // namespace bulkhead::web
