// An Animation: https://drafts.csswg.org/web-animations-1/#the-animation-interface. For the main thread.
//
// One that a script made tells style what to play after each change. One that stands for a CSS transition or
// animation follows what style plays, until a script takes control of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/dom/event_target.h"
#include "renderer-process/js/promise.h"
#include "renderer-process/web/leaves/animations/animation_clock.h"
#include "renderer-process/web/leaves/animations/keyframe_effect.h"
#include "renderer-process/web/leaves/animations/window_animations.h"

namespace bulkhead::web {

inline js::Interface playback_event_interface{"AnimationPlaybackEvent", &dom::Event::own_interface};

enum class ReplaceState { active, removed, persisted };

constexpr auto idl_names(ReplaceState /*tag*/) {
  return js::names("active", "removed", "persisted");
}

class WebAnimation final : public dom::EventTarget {
 public:
  using Kind = style::Animation::Kind;
  using Time = AnimationClock::Time;

  static inline js::Interface own_interface{"Animation", &EventTarget::own_interface};
  static inline js::Interface css_animation_interface{"CSSAnimation", &own_interface};
  static inline js::Interface css_transition_interface{"CSSTransition", &own_interface};

  WebAnimation(Window& window, DocumentTimeline* timeline);

  // The object for a CSS transition or animation that style is playing there.
  static js::Root<WebAnimation> for_css(Window& window, EffectTarget target, const style::Animation& playing);

  const js::Interface& interface() const override;
  void trace(js::Tracer& tracer) const override;

  // The bindings call this first. It brings style up to date, if this animation follows it.
  WebAnimation& synced();

  Kind kind() const { return kind_; }
  style::AnimationId number() const { return number_; }
  const std::string& css_name() const { return css_name_; }
  KeyframeEffect* effect() const { return effect_; }
  DocumentTimeline* timeline() const { return timeline_; }
  const AnimationClock& clock() const { return clock_; }
  Time current_time() const { return clock_.current_time(moment()); }
  AnimationPlayState play_state() const { return clock_.play_state(moment()); }
  ReplaceState replace_state() const { return replace_state_; }
  js::Value ready();
  js::Value finished();

  // It is in effect, or is going to be:
  // https://drafts.csswg.org/web-animations-1/#relevant-animations-section
  bool is_relevant() const;

  void set_effect(KeyframeEffect* effect);
  void set_timeline(DocumentTimeline* timeline);
  void set_current_time(Time time);
  void set_start_time(Time time);
  void set_rate(double rate);
  void update_rate(double rate);
  void play();
  void pause();
  void reverse();
  void finish();
  void cancel();
  void persist();
  void commit_styles();

  void timing_changed();
  void keyframes_changed();  // Or the effect's target.

  // For WindowAnimations. next_update() gives nothing if it need not be watched.
  void update_for_frame();
  void remove_those_replaced();
  std::optional<TimePoint> next_update() const;
  bool is_watched = false;

  std::string id;

 private:
  // A promise is made only if a script asks for it.
  struct LazyPromise {
    js::Value get(WebAnimation& result);
    void resolve(WebAnimation& result);
    void abort();  // Rejects it, if it is pending, and forgets it.

    js::Traced promise;
    bool is_resolved = false;
  };

  AnimationClock::Moment moment() const;
  style::Timing::Sample sample() const;
  bool is_replaceable() const;

  void changed_by_script(bool did_seek);
  void follow_pending_task();
  void update_finished_state(bool did_seek);
  void notify_finished();
  void queue_event(const char* type);
  void become_idle();

  // In playback_link.cpp.
  style::Animation playback() const;
  void follow_style();
  void tell_style();
  void tell_style_of_control();
  void stop_following_style();
  void move_to(EffectTarget target);

  Window& window_;
  Kind kind_ = Kind::script;
  style::AnimationId number_;
  std::string css_name_;
  bool follows_style_ = false;
  KeyframeEffect* effect_ = nullptr;
  DocumentTimeline* timeline_;
  EffectTarget played_on_;  // Where style has it. That element's ElementAnimations lists it.
  AnimationClock clock_;
  ReplaceState replace_state_ = ReplaceState::active;
  LazyPromise ready_{.is_resolved = true};
  LazyPromise finished_;
  bool is_finish_queued_ = false;
};

// Keeps an element's relevant animations alive for as long as the element is.
struct ElementAnimations final : js::Cell {
  BULKHEAD_INTERFACE("ElementAnimations", nullptr)

  static ElementAnimations& of(dom::Element& element);
  void trace(js::Tracer& tracer) const override;

  std::vector<WebAnimation*> animations;
};

}  // namespace bulkhead::web
