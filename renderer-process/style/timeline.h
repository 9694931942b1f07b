// Starts, advances and ends a document's transitions and animations, and lists the events that they owe.
// https://drafts.csswg.org/css-transitions/#starting, and css-animations. For the main thread.
#pragma once

#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "renderer-process/style/cascade/rule_set.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::style {

struct AnimationEvent {
  js::Root<dom::Element> target;
  Pseudo pseudo;
  bool is_transition;
  std::string type;
  std::string name;
  double elapsed_seconds;
};

class Timeline {
 public:
  explicit Timeline(const PropertyRegistry& registry) : registry_(registry) {}

  struct Outlook {
    bool needs_every_frame = false;  // Otherwise the compositor plays all that there is.
    TimePoint next_event = TimePoint::max();
    bool will_end = false;  // Something is playing that is not endless.
  };

  // Starts and cancels what a new style from the cascade calls for. `new_base` is null if the part is no
  // longer displayed. Call it before the part is given its new style.
  void style_changed(dom::Element& element, Pseudo pseudo, const StyleRef& new_base, const RuleSet& rules,
                     const KeyframeResolver& resolve);

  // `base` with the part's animations applied, as they stand now.
  StyleRef animated_style(dom::Element& element, Pseudo pseudo, StyleRef base);

  // Moves the clock on, and gives the elements whose style that changes.
  std::vector<dom::Element*> advance(TimePoint now);

  // Starts the clock of each animation that was waiting for its first frame. False if there was none.
  bool start_waiting(TimePoint now);

  // A script cancels a CSS transition or animation.
  void cancel(dom::Element& element, Pseudo pseudo, AnimationId id);

  std::vector<AnimationEvent> take_events() { return std::exchange(events_, {}); }
  void stop();  // No events are queued from here on.
  Outlook outlook() const;
  TimePoint now() const { return now_; }

  bool starts_transitions = true;

 private:
  struct Owner {
    dom::Element& element;
    Pseudo pseudo;

    ElementData& data() const { return ElementData::of(element); }
    std::vector<Animation>& animations() const { return data().animated_part(pseudo).animations; }
  };

  void update_transitions(const Owner& owner, const StyleRef& new_base);
  void start_variable_transitions(const Owner& owner, const StyleRef& old_base, const StyleRef& new_base);
  void update_animations(const Owner& owner, const StyleRef& new_base, const RuleSet& rules,
                         const KeyframeResolver& resolve);
  static void update_script_animations(AnimatedPart& part, const StyleRef& new_base,
                                       const KeyframeResolver& resolve);
  void report_cancel(const Owner& owner, const Animation& animation);
  void cancel_if(const Owner& owner, const std::function<bool(const Animation&)>& is_over);
  void report_progress(const Owner& owner, Animation& animation);
  void queue_event(const Owner& owner, const Animation& animation, const char* what, double elapsed);
  void for_each_animation(const std::function<void(const Owner&, Animation&)>& visit) const;

  const PropertyRegistry& registry_;

  // The animated elements, in the order in which they began. `order_` may also hold elements that have since
  // died, so only those that are in `animated_` may be used.
  std::vector<dom::Element*> order_;
  std::unordered_set<dom::Element*> animated_;
  std::vector<AnimationEvent> events_;
  TimePoint now_;
  bool is_stopped_ = false;
};

// Adds an animation to the element, or replaces the one with that id. True if the element must then be
// restyled, and false if only the clock or the timing has changed.
bool set_script_animation(dom::Element& element, Pseudo pseudo, ScriptAnimation animation);
void remove_script_animation(dom::Element& element, Pseudo pseudo, AnimationId id);

// Null unless it is playing on a displayed part, or is paused or has ended there.
Animation* find_animation(const dom::Element& element, Pseudo pseudo, AnimationId id);

}  // namespace bulkhead::style
