// An event: https://dom.spec.whatwg.org/#interface-event. Like every cell it belongs to one thread.
//
// The kinds of event differ only in the values that they carry, so one class serves them all: its interface
// says which kind it is, and `fields` holds what that kind adds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/clock.h"
#include "renderer-process/js/cell.h"

namespace bulkhead::dom {

class EventTarget;

struct EventFlags {
  bool bubbles = false;
  bool cancelable = false;
  bool composed = false;
};

// One stop of an event on its way: https://dom.spec.whatwg.org/#event-path
struct PathStep {
  EventTarget* current_target;
  EventTarget* target;          // As the listeners here see it.
  EventTarget* related_target;  // As the listeners here see it. Null if the event has none.
  bool is_at_target = false;
  bool is_in_shadow_tree = false;
  bool is_root_of_closed_tree = false;
  bool is_slot_in_closed_tree = false;
};

class Event final : public js::Cell {
 public:
  static inline js::Interface own_interface{"Event", nullptr};

  enum class Phase { none, capturing, at_target, bubbling };

  explicit Event(std::string event_type, EventFlags event_flags = {},
                 const js::Interface& kind = own_interface)
      : type(std::move(event_type)), flags(event_flags), kind_(kind) {}

  const js::Interface& interface() const override { return kind_; }
  void trace(js::Tracer& tracer) const override;

  // `name` must be a literal. A field that was never set is undefined.
  bool has_field(std::string_view name) const;
  js::Value field(std::string_view name) const;
  void set_field(std::string_view name, const js::Value& value);

  void prevent_default() { canceled = canceled || (flags.cancelable && !in_passive_listener); }

  std::string type;
  EventFlags flags;
  TimePoint created_at = SteadyClock().now();
  bool is_trusted = false;
  bool is_initialized = true;  // False from createEvent() until initEvent().

  // The state of a dispatch.
  EventTarget* target = nullptr;
  EventTarget* current_target = nullptr;
  std::vector<PathStep> path;  // From the target up. Empty unless it is being dispatched.
  Phase phase = Phase::none;
  bool canceled = false;
  bool propagation_stopped = false;
  bool immediate_propagation_stopped = false;
  bool in_passive_listener = false;

 private:
  const js::Interface& kind_;
  std::vector<std::pair<std::string_view, js::Traced>> fields_;
};

// The kinds that this layer itself fires or looks for.
inline js::Interface ui_event_interface{"UIEvent", &Event::own_interface};
inline js::Interface mouse_event_interface{"MouseEvent", &ui_event_interface};
inline js::Interface pointer_event_interface{"PointerEvent", &mouse_event_interface};
inline js::Interface submit_event_interface{"SubmitEvent", &Event::own_interface};
inline js::Interface toggle_event_interface{"ToggleEvent", &Event::own_interface};
inline js::Interface error_event_interface{"ErrorEvent", &Event::own_interface};

}  // namespace bulkhead::dom
