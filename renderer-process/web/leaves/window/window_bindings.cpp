// Window's own members. Those that it shares with workers are bound to GlobalScope, and those that
// concern its frame in window_proxy.cpp.

#include "renderer-process/dom/event_names.h"
#include "renderer-process/web/leaves/window/bindings.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using OptionalText = std::optional<std::string>;

js::Value event_being_handled(Window& window) {
  return dom::current_event.global == &window ? js::to_js(dom::current_event.event) : js::Value();
}

}  // namespace

void bind_window() {
  using enum FieldType;
  bind_event_kind(hash_change_event_interface, kWindow, {{"oldURL", string}, {"newURL", string}});
  bind_event_kind(page_transition_event_interface, kWindow, {{"persisted", boolean}});
  bind_event_kind(pop_state_event_interface, kWindow, {{"state", nullable}});
  js::Binder<Window>(kWindow)
      .replaceable("event", event_being_handled)
      .unforgeable("document", &Window::document)
      .method(
          "alert", [](Window& window) { window.show_dialog(msg::DialogKind::alert, ""); },
          [](Window& window, const std::string& message) {
            window.show_dialog(msg::DialogKind::alert, message);
          })
      .method("confirm",
              [](Window& window, const OptionalText& message) {
                return window.show_dialog(msg::DialogKind::confirm, message.value_or("")).accepted;
              })
      .method("prompt", [](Window& window, const OptionalText& message, const OptionalText& suggestion) {
        const msg::DialogClosed answer =
            window.show_dialog(msg::DialogKind::prompt, message.value_or(""), suggestion.value_or(""));
        return answer.accepted ? OptionalText(answer.text) : std::nullopt;
      });
  js::Binder<dom::Document>(kWindow).getter("referrer", [](dom::Document& document) {
    const auto* window = js::as<Window>(document.window());
    return window != nullptr ? window->referrer() : std::string();
  });
  bind_event_handlers(Window::own_interface, dom::kElementEvents);
  bind_event_handlers(Window::own_interface, dom::kWindowEvents);
}

}  // namespace bulkhead::web
