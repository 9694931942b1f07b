// Listeners and dispatch: https://dom.spec.whatwg.org/#interface-eventtarget
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/event.h"
#include "renderer-process/js/script.h"

namespace bulkhead::dom {

class AbortSignal;
class Node;

struct ListenerOptions {
  bool capture = false;
  bool once = false;
  bool passive = false;
  AbortSignal* signal = nullptr;
};

// Hears of each listener just before it is called, for `explain`.
class DispatchObserver {
 public:
  virtual void around_listener(const Event& event, const std::function<void()>& call) = 0;

 protected:
  ~DispatchObserver() = default;
};

// Null unless the task that is running on this thread is being explained.
inline thread_local DispatchObserver* dispatch_observer = nullptr;

// The event whose listener is running on this thread, and that listener's global: `window.event`.
struct CurrentEvent {
  Event* event = nullptr;
  const js::Cell* global = nullptr;
};

inline thread_local CurrentEvent current_event;

class EventTarget : public js::Cell {
 public:
  BULKHEAD_INTERFACE("EventTarget", nullptr)

  void trace(js::Tracer& tracer) const override;

  virtual Node* as_node() { return nullptr; }

  void add_listener(const std::string& type, const js::Value& callback, const ListenerOptions& options);
  void remove_listener(std::string_view type, const js::Value& callback, bool capture);

  // The `on...` properties and attributes:
  // https://html.spec.whatwg.org/multipage/webappapis.html#event-handlers
  js::Value event_handler(std::string_view type);
  void set_event_handler(const std::string& type, const js::Value& handler);
  void set_event_handler_source(const std::string& type, js::Source source);

  bool has_event_handler(std::string_view type) const { return find_handler(type) != nullptr; }
  bool has_listener(std::string_view type) const;
  void take_listeners_of(EventTarget& other);
  void remove_all_listeners();

  // False if a listener cancelled the event. If `shown_target` is given, `event.target` shows it.
  bool dispatch(Event& event, EventTarget* shown_target = nullptr);

  // Dispatches an event that the browser made.
  bool fire(Event& event);
  bool fire(std::string type, EventFlags flags = {});

 protected:
  struct Listener;

  // What most targets never need. A subclass may extend it, so that one pointer serves both.
  struct TargetData {
    virtual ~TargetData();

    // Shared with dispatches in progress, which go through the listeners that there were at their start.
    std::vector<std::shared_ptr<Listener>> listeners;
  };

  virtual std::unique_ptr<TargetData> make_target_data() const { return std::make_unique<TargetData>(); }
  TargetData& target_data();
  TargetData* target_data_if_any() const { return data_.get(); }

  virtual void listener_added(std::string_view /*type*/) {}
  virtual void blocking_wheel_listener_added() {}
  virtual EventTarget* parent_for(const Event& /*event*/) const { return nullptr; }

  // The objects whose properties a handler attribute's code sees as variables, the innermost last.
  virtual std::vector<js::Value> handler_scopes() const { return {}; }
  virtual bool is_global() const { return false; }

  // What a click does: https://dom.spec.whatwg.org/#eventtarget-activation-behavior
  virtual bool is_activatable() const { return false; }
  virtual void will_activate() {}
  virtual void activate(Event& /*click*/) {}
  virtual void cancel_activation() {}

 private:
  friend void build_event_path(Event& event, EventTarget& target);

  std::span<const std::shared_ptr<Listener>> listeners() const;
  Listener& append_listener(const std::string& type);
  Listener* find_listener(std::string_view type, const js::Value& callback, bool capture) const;
  Listener* find_handler(std::string_view type) const;
  Listener& find_or_append_handler(const std::string& type);
  void erase_listener(Listener& listener);
  void erase_aborted_listeners();
  js::Value callback_of(Listener& listener);
  void invoke_listeners(Event& event, const PathStep& step, bool capturing);
  void call_listener(Listener& listener, Event& event);
  void call_handler(const js::Value& handler, Event& event);

  std::unique_ptr<TargetData> data_;
};

}  // namespace bulkhead::dom
