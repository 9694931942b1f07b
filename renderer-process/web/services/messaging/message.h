// Between scripts' values and the Messages that ports carry.
#pragma once

#include <functional>

#include "renderer-process/dom/event.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/web/services/messaging/port_router.h"

namespace bulkhead::web {

inline js::Interface message_event_interface{"MessageEvent", &dom::Event::own_interface};

// A cell other than a port derives from this to be allowed in a transfer list:
// https://html.spec.whatwg.org/multipage/structured-data.html#transferable-objects
class Transferable {
 public:
  virtual void check_can_transfer() const = 0;  // Throws if not.

  // Detaches this object. The result is called at most once, perhaps on another thread, to make the new one.
  virtual std::function<js::Value()> transfer() = 0;

 protected:
  ~Transferable() = default;
};

using TransferList = std::vector<js::Object>;

// https://html.spec.whatwg.org/multipage/web-messaging.html#structuredserializeoptions
struct SerializeOptions {
  TransferList transfer;

  void declare(js::Members& members) { members({{"transfer", transfer}}); }
};

// The second argument of a port's or a worker's postMessage.
using TransferOrOptions = std::variant<TransferList, SerializeOptions>;

// Throws a DataCloneError.
Message pack_message(const js::Value& data, const TransferList& transfer, js::Reach reach,
                     const js::Cell* sending_port = nullptr);

// Whether it can go to another process. The second throws a DataCloneError if not.
bool fits_in_channel(const Message& message);
void check_fits_in_channel(const Message& message);

// A `messageerror` event if the message cannot be read.
js::Root<dom::Event> make_message_event(Message message);

}  // namespace bulkhead::web
