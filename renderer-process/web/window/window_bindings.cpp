// Window's own members. Those that it shares with workers are bound to GlobalScope.

#include "renderer-process/dom/event_names.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/messaging/message.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {
namespace {

using OptionalText = std::optional<std::string>;

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps, from a window to
// itself.
void post_to_window(Window& window, const js::Value& data, const js::Value& options,
                    const js::Value& transfer) {
  const bool has_options = options.is_object() || options.is_nullish();
  const std::string target =
      has_options ? js::option<std::string>(options, "targetOrigin").value_or("/") : options.to_string();
  bool is_addressed_here = target == "*" || target == "/";
  if (!is_addressed_here) {
    const Result<Url> url = Url::parse(target);
    if (!url) throw js::dom_exception("SyntaxError", "'" + target + "' is not a valid target origin");
    is_addressed_here = Origin::of(*url) == window.environment().origin;
  }

  const auto message = std::make_shared<Message>(pack_message(data, has_options ? options : transfer));
  if (!is_addressed_here) return;
  window.queue_task(loop::TaskSource::posted_message, "window.postMessage", [&window, message] {
    const js::Root<dom::Event> event = make_message_event(std::move(*message));
    event->set_field("origin", js::to_js(window.environment().origin.serialize()));
    event->set_field("source", js::Value::of(&window));
    window.fire(*event);
  });
}

}  // namespace

void bind_window() {
  const auto itself = [](Window& window) { return &window; };
  js::Binder<Window>(kWindow)
      .getter("window", itself)
      .getter("top", itself)
      .replaceable("parent", itself)
      .replaceable("event",
                   [](Window& /*window*/) {
                     return dom::current_event != nullptr ? js::to_js(dom::current_event) : js::Value();
                   })
      .getter("document", &Window::document)
      .attribute(
          "name", [](Window& window) { return window.name; },
          [](Window& window, std::string name) { window.name = std::move(name); })
      .method("postMessage", post_to_window)
      .method("alert",
              [](Window& window, const js::Rest& message) {
                window.show_dialog(msg::DialogKind::alert, message.empty() ? "" : message[0].to_string());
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
  bind_event_handlers(Window::own_interface, dom::kElementEvents);
  bind_event_handlers(Window::own_interface, dom::kWindowEvents);
}

}  // namespace bulkhead::web
