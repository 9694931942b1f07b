#include "renderer-process/web/page/frames/window_messaging.h"

#include "renderer-process/js/convert.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/services/messaging/message.h"
#include "renderer-process/web/services/messaging/port_pipes.h"

namespace bulkhead::web {
namespace {

// Nothing for "any".
std::optional<Origin> parse_target_origin(const std::string& text, const Window& sender) {
  if (text == "*") return std::nullopt;
  if (text == "/") return sender.environment().origin;
  const Result<Url> url = Url::parse(text);
  if (!url) throw js::dom_exception("SyntaxError", "'" + text + "' is not a valid target origin");
  return Origin::of(*url);
}

}  // namespace

void post_window_message(Frame& target, const js::Any& data, const WindowMessageOptions& options) {
  const js::Root<Window> sender = Window::calling();
  const std::optional<Origin> target_origin = parse_target_origin(options.target_origin, *sender);

  const js::Root<Window> local = target.window;
  Message message =
      pack_message(data, options.transfer, local ? js::Reach::this_process : js::Reach::any_process);
  if (target.is_removed || sender->is_shut_down()) return;
  if (local) {
    if (target_origin && *target_origin != local->environment().origin) return;
    return queue_window_message(*local, std::move(message), &sender->frame(), sender->environment().origin);
  }
  check_fits_in_channel(message);
  sender->pipes().send(std::move(message), [&](msg::ScriptMessage sent) {
    return msg::PostMessage{sender->environment().document, target.id, target_origin, std::move(sent)};
  });
}

void queue_window_message(Window& target, Message message, Frame* source, const Origin& source_origin) {
  const auto waiting = std::make_shared<Message>(std::move(message));
  target.tasks().post(
      {.source = loop::TaskSource::posted_message,
       .name = "message from " + source_origin.serialize(),
       .queued_by = waiting->sent_by,
       .steps = [&target, waiting, sender = js::Root(source), origin = source_origin.serialize()] {
         const js::Root<dom::Event> event = make_message_event(std::move(*waiting));
         event->set_field("origin", js::to_js(origin));
         event->set_field("source", sender.value());
         target.fire(*event);
       }});
}

}  // namespace bulkhead::web
