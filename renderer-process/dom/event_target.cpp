#include "renderer-process/dom/event_target.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/dom/event_path.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/js/runtime.h"

namespace bulkhead::dom {
namespace {

bool is_aborted(const ListenerOptions& options) {
  return options.signal != nullptr && options.signal->aborted();
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke. Null for a type that never had a prefix.
const char* legacy_type_of(std::string_view type) {
  if (type == "animationend") return "webkitAnimationEnd";
  if (type == "animationiteration") return "webkitAnimationIteration";
  if (type == "animationstart") return "webkitAnimationStart";
  return type == "transitionend" ? "webkitTransitionEnd" : nullptr;
}

}  // namespace

struct EventTarget::Listener {
  // A dispatch may still hold the listener, but nothing traces it any more.
  void mark_removed() {
    removed = true;
    callback = js::Value();
    options.signal = nullptr;
  }

  std::string type;
  js::Traced callback;
  ListenerOptions options;
  bool is_handler = false;
  bool removed = false;
  std::unique_ptr<js::Source> uncompiled;  // A handler attribute is compiled when first needed.
};

EventTarget::TargetData::~TargetData() = default;

EventTarget::TargetData& EventTarget::target_data() {
  if (!data_) data_ = make_target_data();
  return *data_;
}

std::span<const std::shared_ptr<EventTarget::Listener>> EventTarget::listeners() const {
  if (!data_) return {};
  return data_->listeners;
}

void EventTarget::trace(js::Tracer& tracer) const {
  for (const auto& listener : listeners()) {
    tracer(listener->callback);
    tracer(listener->options.signal);
  }
}

EventTarget::Listener& EventTarget::append_listener(const std::string& type) {
  listener_added(type);
  report_allocation(sizeof(Listener));
  return *target_data().listeners.emplace_back(std::make_shared<Listener>(Listener{.type = type}));
}

void EventTarget::take_listeners_of(EventTarget& other) {
  for (const std::shared_ptr<Listener>& listener : other.listeners()) {
    listener_added(listener->type);
    target_data().listeners.push_back(listener);
  }
  other.target_data().listeners.clear();
}

bool EventTarget::has_listener(std::string_view type) const {
  return std::ranges::any_of(
      listeners(), [&](const auto& each) { return each->type == type && !is_aborted(each->options); });
}

void EventTarget::remove_all_listeners() {
  if (!data_) return;
  for (const std::shared_ptr<Listener>& listener : std::exchange(data_->listeners, {})) {
    listener->mark_removed();
  }
}

void EventTarget::erase_listener(Listener& listener) {
  listener.mark_removed();
  std::erase_if(data_->listeners, [&](const auto& each) { return each.get() == &listener; });
}

// A signal holds none of its listeners, so that a long-lived one keeps nothing alive. They go here instead.
void EventTarget::erase_aborted_listeners() {
  if (!data_) return;
  std::erase_if(data_->listeners, [](const auto& each) {
    if (is_aborted(each->options)) each->mark_removed();
    return each->removed;
  });
}

void EventTarget::add_listener(const std::string& type, const js::Value& callback,
                               const ListenerOptions& options) {
  if (callback.is_nullish() || is_aborted(options)) return;
  if (data_ && data_->listeners.size() == data_->listeners.capacity()) erase_aborted_listeners();
  if (find_listener(type, callback, options.capture) != nullptr) return;
  Listener& listener = append_listener(type);
  listener.callback = callback;
  listener.options = options;
  if (type == "wheel" && !options.passive) blocking_wheel_listener_added();
}

void EventTarget::remove_listener(std::string_view type, const js::Value& callback, bool capture) {
  if (Listener* listener = find_listener(type, callback, capture)) erase_listener(*listener);
}

EventTarget::Listener* EventTarget::find_listener(std::string_view type, const js::Value& callback,
                                                  bool capture) const {
  for (const auto& each : listeners()) {
    if (!each->is_handler && each->options.capture == capture && each->callback.get().is_same(callback) &&
        each->type == type && !is_aborted(each->options)) {
      return each.get();
    }
  }
  return nullptr;
}

EventTarget::Listener* EventTarget::find_handler(std::string_view type) const {
  for (const auto& each : listeners()) {
    if (each->is_handler && each->type == type) return each.get();
  }
  return nullptr;
}

// A handler keeps its place among the listeners when it is replaced.
EventTarget::Listener& EventTarget::find_or_append_handler(const std::string& type) {
  if (Listener* handler = find_handler(type)) return *handler;
  Listener& handler = append_listener(type);
  handler.is_handler = true;
  if (type == "wheel") blocking_wheel_listener_added();
  return handler;
}

js::Value EventTarget::event_handler(std::string_view type) {
  js::Value callback = js::Value::null();
  if (Listener* handler = find_handler(type)) js::run_script([&] { callback = callback_of(*handler); });
  return callback;
}

void EventTarget::set_event_handler(const std::string& type, const js::Value& handler) {
  if (handler.is_object()) {
    Listener& listener = find_or_append_handler(type);
    listener.callback = handler;
    listener.uncompiled.reset();
  } else if (Listener* listener = find_handler(type)) {
    erase_listener(*listener);
  }
}

void EventTarget::set_event_handler_source(const std::string& type, js::Source source) {
  Listener& listener = find_or_append_handler(type);
  listener.callback = js::Value::null();
  listener.uncompiled = std::make_unique<js::Source>(std::move(source));
}

js::Value EventTarget::callback_of(Listener& listener) {
  if (const std::unique_ptr<js::Source> source = std::move(listener.uncompiled)) {
    std::vector<const char*> parameters{"event"};
    if (is_global() && listener.type == "error") parameters = {"event", "source", "lineno", "colno", "error"};
    listener.callback = js::compile_function(*source, "on" + listener.type, parameters, handler_scopes());
  }
  return listener.callback.get();
}

// https://dom.spec.whatwg.org/#concept-event-dispatch
bool EventTarget::dispatch(Event& event, EventTarget* shown_target) {
  const js::Root<Event> keep_event(event);
  build_event_path(event, *this);
  if (event.path.empty()) return !event.canceled;
  if (shown_target != nullptr) event.path.front().target = shown_target;
  const auto is_reached = [&](const PathStep& step) { return step.is_at_target || event.flags.bubbles; };

  const bool is_click = event.type == "click" && event.interface().is_a(mouse_event_interface);
  const auto activating =
      !is_click ? event.path.end() : std::ranges::find_if(event.path, [&](const PathStep& step) {
        return is_reached(step) && step.current_target->is_activatable();
      });
  const js::Root<EventTarget> activated =
      activating == event.path.end() ? nullptr : activating->current_target;
  const js::Root<EventTarget> clicked = activated ? activating->target : nullptr;
  if (activated) activated->will_activate();

  for (std::size_t i = event.path.size(); i-- > 0;) {
    event.path[i].current_target->invoke_listeners(event, event.path[i], true);
  }
  for (const PathStep& step : event.path) {
    if (is_reached(step)) step.current_target->invoke_listeners(event, step, false);
  }

  event.phase = Event::Phase::none;
  event.current_target = nullptr;
  clear_event_path(event);
  event.propagation_stopped = event.immediate_propagation_stopped = false;
  if (activated && event.canceled) activated->cancel_activation();
  if (activated && !event.canceled) {
    const js::Root<EventTarget> last_target = std::exchange(event.target, clicked.get());
    activated->activate(event);
    event.target = last_target.get();
  }
  return !event.canceled;
}

void EventTarget::invoke_listeners(Event& event, const PathStep& step, bool capturing) {
  show_targets_of(event, step);
  event.phase = step.is_at_target ? Event::Phase::at_target
                : capturing       ? Event::Phase::capturing
                                  : Event::Phase::bubbling;
  if (event.propagation_stopped) return;
  event.current_target = this;
  if (listeners().empty()) return;
  erase_aborted_listeners();
  const char* legacy_type = event.is_trusted ? legacy_type_of(event.type) : nullptr;
  if (legacy_type != nullptr && !has_listener(event.type)) {
    std::string type = std::exchange(event.type, legacy_type);
    invoke_listeners(event, step, capturing);
    event.type = std::move(type);
    return;
  }
  std::vector<std::shared_ptr<Listener>> matching;
  std::ranges::copy_if(listeners(), std::back_inserter(matching), [&](const auto& listener) {
    return listener->options.capture == capturing && listener->type == event.type;
  });
  for (const auto& listener : matching) {
    if (event.immediate_propagation_stopped) break;
    if (listener->removed || is_aborted(listener->options)) continue;
    // If no script is below us on the stack, microtasks run here, between one listener and the next.
    const auto call = [&] {
      const js::RealmScope realm(js::global_of_callback(listener->callback.get()));
      const CurrentEvent outer = current_event;
      if (!step.is_in_shadow_tree) current_event = {&event, js::current_global().cell()};
      js::run_script([&] { call_listener(*listener, event); });
      current_event = outer;
    };
    if (dispatch_observer != nullptr) {
      dispatch_observer->around_listener(event, call);
    } else {
      call();
    }
    event.in_passive_listener = false;
  }
}

void EventTarget::call_listener(Listener& listener, Event& event) {
  const js::Value callback = callback_of(listener);
  if (listener.options.once) erase_listener(listener);
  event.in_passive_listener = listener.options.passive;
  if (listener.is_handler) {
    if (callback.is_callable()) call_handler(callback, event);
  } else if (callback.is_callable()) {
    callback.call(js::Value::of(this), {js::Value::of(&event)});
  } else {
    callback.invoke("handleEvent", {js::Value::of(&event)});
  }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
void EventTarget::call_handler(const js::Value& handler, Event& event) {
  const js::Value self = js::Value::of(this);
  const bool is_global_error =
      is_global() && event.type == "error" && event.interface().is_a(error_event_interface);
  const js::Value result =
      is_global_error
          ? handler.call(self, {event.field("message"), event.field("filename"), event.field("lineno"),
                                event.field("colno"), event.field("error")})
          : handler.call(self, {js::Value::of(&event)});
  if (event.type == "beforeunload" && !result.is_nullish()) event.prevent_default();
  // Returning false cancels an event, except from a global's onerror, where true does.
  if (result.is_boolean() && result.to_boolean() == is_global_error) event.prevent_default();
}

bool EventTarget::fire(Event& event) {
  event.is_trusted = true;
  return dispatch(event);
}

bool EventTarget::fire(std::string type, EventFlags flags) {
  const js::Root<EventTarget> keep_target(this);
  return fire(*js::make<Event>(std::move(type), flags));
}

}  // namespace bulkhead::dom
