// Event and EventTarget.

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/event_path.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/events/bindings.h"
#include "renderer-process/web/values/events/event_kinds.h"
#include "renderer-process/web/values/events/progress_event.h"

namespace bulkhead::web {
namespace {

using dom::Event;
using dom::EventTarget;
using js::Value;

js::Interface custom_event_interface{"CustomEvent", &Event::own_interface};

struct EventKind {
  const js::Interface& interface;
  std::vector<EventField> fields;
};

// Filled in the zygote, and only read after that.
std::vector<EventKind> event_kinds;

// Scripts hold a window through its WindowProxy, which this layer knows only as a guarded object.
bool is_window(const Value& value) {
  return value.cell() != nullptr &&
         (value.cell()->guarded_behaviour() != nullptr || js::as<GlobalScope>(value.cell()) != nullptr);
}

Value convert_field(FieldType type, const Value& given) {
  const bool is_given = !given.is_undefined();
  switch (type) {
    case FieldType::nullable:
      return is_given ? given : Value::null();
    case FieldType::event_target:
    case FieldType::window:
      if (given.is_nullish()) return Value::null();
      if (type == FieldType::window ? !is_window(given)
                                    : !is_window(given) && js::as<EventTarget>(given.cell()) == nullptr)
        throw js::type_error(type == FieldType::window ? "the view is not a Window"
                                                       : "the value is not an EventTarget");
      return given;
    case FieldType::string:
      return Value::string(is_given ? given.to_wtf8() : "");
    case FieldType::number:
      return Value::number(is_given ? given.to_number() : 0);
    case FieldType::nullable_string:
      return given.is_nullish() ? Value::null() : Value::string(given.to_wtf8());
    case FieldType::integer:
      return Value::number(given.to_int32());
    case FieldType::number_or_one:
      return Value::number(is_given ? given.to_number() : 1);
    case FieldType::boolean:
      return Value::boolean(given.to_boolean());
    case FieldType::list:
      return Value::array(is_given ? given.iterate() : std::vector<Value>());
    case FieldType::required_object:
      if (!given.is_object()) throw js::type_error("a member that must be an object is missing");
      break;
    case FieldType::any:
      break;
  }
  return given;
}

js::Root<Event> construct_event(const js::Interface& interface, std::string type, const Value& options) {
  if (!options.is_nullish() && !options.is_object()) throw js::type_error("the options are not an object");
  const dom::EventFlags flags{options.get("bubbles").to_boolean(), options.get("cancelable").to_boolean(),
                              options.get("composed").to_boolean()};
  js::Root<Event> event = js::make<Event>(std::move(type), flags, interface);
  for (const EventKind& kind : event_kinds) {
    if (!interface.is_a(kind.interface)) continue;
    for (const EventField& field : kind.fields) {
      event->set_field(field.name, convert_field(field.type, options.get(field.name)));
    }
  }
  return event;
}

void reinitialize(Event& event, std::string type, std::optional<bool> bubbles,
                  std::optional<bool> cancelable) {
  if (!event.path.empty()) return;
  event.type = std::move(type);
  event.is_initialized = true;
  event.is_trusted = false;
  event.target = nullptr;
  event.flags = {bubbles.value_or(false), cancelable.value_or(false), event.flags.composed};
  event.canceled = event.propagation_stopped = event.immediate_propagation_stopped = false;
}

void bind_event() {
  js::Binder<Event>(js::kEverywhere)
      .constant("NONE", 0)
      .constant("CAPTURING_PHASE", 1)
      .constant("AT_TARGET", 2)
      .constant("BUBBLING_PHASE", 3)
      .getter("type", [](Event& event) { return event.type; })
      .getter("target", [](Event& event) { return event.target; })
      .getter("srcElement", [](Event& event) { return event.target; })
      .getter("currentTarget", [](Event& event) { return event.current_target; })
      .getter("eventPhase", [](Event& event) { return event.phase; })
      .getter("bubbles", [](Event& event) { return event.flags.bubbles; })
      .getter("cancelable", [](Event& event) { return event.flags.cancelable; })
      .getter("composed", [](Event& event) { return event.flags.composed; })
      .getter("defaultPrevented", [](Event& event) { return event.canceled; })
      .unforgeable("isTrusted", [](Event& event) { return event.is_trusted; })
      .getter("timeStamp", [](Event& event) { return GlobalScope::current().timestamp(event.created_at); })
      .attribute(
          "cancelBubble", [](Event& event) { return event.propagation_stopped; },
          [](Event& event, bool stop) { event.propagation_stopped |= stop; })
      .attribute(
          "returnValue", [](Event& event) { return !event.canceled; },
          [](Event& event, bool value) {
            // For beforeunload it is a message, and any message cancels.
            if (value == (event.type == "beforeunload")) event.prevent_default();
          })
      .method("composedPath", dom::composed_path)
      .method("initEvent", reinitialize)
      .method("preventDefault", &Event::prevent_default)
      .method("stopPropagation", [](Event& event) { event.propagation_stopped = true; })
      .method("stopImmediatePropagation",
              [](Event& event) { event.propagation_stopped = event.immediate_propagation_stopped = true; });
}

struct EventListenerOptions {
  bool capture = false;

  void declare(js::Members& members) { members({{"capture", capture}}); }
};

struct AddEventListenerOptions : EventListenerOptions {
  bool once = false;
  std::optional<bool> passive;
  js::Root<dom::AbortSignal> signal;

  void declare(js::Members& members) {
    EventListenerOptions::declare(members);
    members({{"once", once}, {"passive", passive}, {"signal", signal}});
  }
};

// A boolean in place of the options stands for `capture`.
template <typename Options>
Options flatten(const std::variant<Options, bool>& given) {
  if (const auto* options = std::get_if<Options>(&given)) return *options;
  Options options;
  options.capture = std::get<bool>(given);
  return options;
}

// https://dom.spec.whatwg.org/#default-passive-value
bool is_passive_by_default(EventTarget& target, const std::string& type) {
  if (type != "wheel" && type != "mousewheel" && type != "touchstart" && type != "touchmove") return false;
  const auto* node = js::as<dom::Node>(&target);
  if (node == nullptr) return js::as<GlobalScope>(&target) != nullptr;
  const dom::Document& document = node->document();
  return node == &document || node == document.first_element_child() || node == document.body();
}

void add_event_listener(EventTarget& target, const std::string& type,
                        const js::Nullable<js::Object>& callback,
                        const std::variant<AddEventListenerOptions, bool>& given) {
  const AddEventListenerOptions options = flatten(given);
  const bool is_passive = options.passive ? *options.passive : is_passive_by_default(target, type);
  if (callback)
    target.add_listener(type, *callback, {options.capture, options.once, is_passive, options.signal.get()});
}

void remove_event_listener(EventTarget& target, const std::string& type,
                           const js::Nullable<js::Object>& callback,
                           const std::variant<EventListenerOptions, bool>& given) {
  if (callback) target.remove_listener(type, *callback, flatten(given).capture);
}

bool dispatch_from_script(EventTarget& target, Event& event) {
  if (!event.path.empty())
    throw js::dom_exception("InvalidStateError", "the event is already being dispatched");
  if (!event.is_initialized)
    throw js::dom_exception("InvalidStateError", "the event has not been initialized");
  event.is_trusted = false;
  return target.dispatch(event);
}

EventField field_named(const js::Interface& interface, std::string_view name) {
  for (const EventKind& kind : event_kinds) {
    const auto found = std::ranges::find(kind.fields, name, &EventField::name);
    if (interface.is_a(kind.interface) && found != kind.fields.end()) return *found;
  }
  return {"", FieldType::any};
}

EventTarget& handler_owner(EventTarget& target, std::string_view type) {
  auto* element = js::as<dom::Element>(&target);
  return element == nullptr ? target : element->owner_of_handler(type);
}

}  // namespace

void bind_event_kind(js::Interface& kind, js::Exposure exposure, std::vector<EventField> fields) {
  js::Binder<Event> binder(kind, exposure);
  binder.constructor([&kind](std::string type, const Value& options) {
    return construct_event(kind, std::move(type), options);
  });
  for (const EventField& field : fields) {
    binder.getter(field.name, [field](Event& event) {
      if (!event.has_field(field.name)) event.set_field(field.name, convert_field(field.type, {}));
      return event.field(field.name);
    });
  }
  event_kinds.push_back({kind, std::move(fields)});
}

void bind_event_initializer(js::Interface& kind, std::string_view method, std::string_view fields) {
  js::Binder<Event>(kind, 0).method(
      method, [&kind, fields](Event& event, std::string type, std::optional<bool> bubbles,
                              std::optional<bool> cancelable, const js::Rest& values) {
        if (!event.path.empty()) return;
        reinitialize(event, std::move(type), bubbles, cancelable);
        const std::vector<std::string_view> names = split(fields);
        for (std::size_t i = 0; i < names.size(); ++i) {
          const EventField field = field_named(kind, names[i]);
          event.set_field(field.name, convert_field(field.type, i < values.size() ? values[i] : Value()));
        }
      });
}

void bind_event_handlers(js::Interface& interface, std::span<const std::string_view> types) {
  for (const std::string_view type : types) {
    js::Binder<EventTarget>(interface, 0)
        .attribute(
            "on" + to_ascii_lower(type),
            [type](EventTarget& target) { return handler_owner(target, type).event_handler(type); },
            [type](EventTarget& target, const Value& handler) {
              handler_owner(target, type).set_event_handler(std::string(type), handler);
            });
  }
}

void bind_events() {
  bind_event();
  using enum FieldType;
  bind_event_kind(Event::own_interface, js::kEverywhere, {});
  bind_event_kind(custom_event_interface, js::kEverywhere, {{"detail", nullable}});
  bind_event_kind(
      dom::error_event_interface, kWeb,
      {{"message", string}, {"filename", string}, {"lineno", number}, {"colno", number}, {"error", any}});
  bind_event_kind(promise_rejection_event_interface, kWeb, {{"promise", required_object}, {"reason", any}});
  bind_event_kind(progress_event_interface, kWeb,
                  {{"lengthComputable", boolean}, {"loaded", number}, {"total", number}});
  bind_event_initializer(custom_event_interface, "initCustomEvent", "detail");

  js::Binder<EventTarget>(js::kEverywhere)
      .constructor([] { return js::make<EventTarget>(); })
      .method("addEventListener", add_event_listener)
      .method("removeEventListener", remove_event_listener)
      .method("dispatchEvent", dispatch_from_script);
}

}  // namespace bulkhead::web
