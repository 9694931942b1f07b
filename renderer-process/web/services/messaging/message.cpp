#include "renderer-process/web/services/messaging/message.h"

#include <algorithm>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/services/messaging/message_port.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {

// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
Message pack_message(const js::Value& data, const TransferList& transfer, js::Reach reach,
                     const js::Cell* sending_port) {
  std::vector<js::Value> buffers;
  std::vector<js::Value> ports;
  std::vector<Transferable*> objects;
  for (const js::Value& item : transfer) {
    if (auto* object = dynamic_cast<Transferable*>(item.cell())) {
      if (std::ranges::count(objects, object) != 0)
        throw js::dom_exception("DataCloneError", "an object is in the transfer list twice");
      object->check_can_transfer();
      objects.push_back(object);
      continue;
    }
    const auto* port = js::as<MessagePort>(item.cell());
    const bool is_repeat =
        std::ranges::any_of(ports, [&](const js::Value& each) { return each.is_same(item); });
    if (port != nullptr && (is_repeat || port == sending_port || !port->is_open())) {
      throw js::dom_exception("DataCloneError",
                              "the port is closed, already transferred, or the one that is sending");
    }
    (port != nullptr ? ports : buffers).push_back(item);
  }

  // The value names these by their places. One that may leave the process is copied instead, if it can be.
  std::vector<js::Value> moved = ports;
  const auto is_moved = [&](const js::Cell& cell) {
    return reach == js::Reach::this_process || !cell.interface().clone.save;
  };
  for (Transferable* object : objects) {
    const auto& cell = dynamic_cast<js::Cell&>(*object);
    if (is_moved(cell)) moved.push_back(js::Value::of(&cell));
  }
  Message message{
      js::SerializedValue(data, reach, buffers, moved), {}, GlobalScope::current().line_to_explain()};
  for (Transferable* object : objects) {
    object->check_can_transfer();  // A getter may have changed it meanwhile.
    std::function<js::Value()> receive = object->transfer();
    if (is_moved(dynamic_cast<js::Cell&>(*object))) message.transferred.push_back(std::move(receive));
  }
  for (const js::Value& port : ports) {
    message.ports.push_back(js::from_js<MessagePort>(port).detach());
  }
  return message;
}

bool fits_in_channel(const Message& message) {
  return message.data.size() <= msg::kLargestScriptMessage &&
         message.ports.size() <= msg::kMostPortsPerMessage;
}

void check_fits_in_channel(const Message& message) {
  if (fits_in_channel(message)) return;
  throw js::dom_exception("DataCloneError",
                          fmt::format("a message to another process may hold {} MiB and {} ports",
                                      msg::kLargestScriptMessage >> 20, msg::kMostPortsPerMessage));
}

js::Root<dom::Event> make_message_event(Message message) {
  std::vector<js::Value> ports;
  ports.reserve(message.ports.size());
  for (PortHandle& port : message.ports) {
    ports.push_back(js::make<MessagePort>(GlobalScope::current(), std::move(port)).value());
  }
  js::Value data;
  try {
    std::vector<js::Value> moved = ports;
    for (const std::function<js::Value()>& receive : message.transferred) {
      moved.push_back(receive());
    }
    data = message.data.deserialize(moved);
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    return make_event(message_event_interface, "messageerror", {});
  }
  return make_event(message_event_interface, "message",
                    {{"data", data}, {"ports", js::frozen(js::Value::array(ports))}});
}

}  // namespace bulkhead::web
