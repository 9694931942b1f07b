// Carries messages between the ports of this process. Any thread.
// https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports
//
// A port is an id, and its waiting messages stay here until its holder takes them. So a port can be handed to
// another thread with nothing lost or reordered.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "common/ids.h"
#include "renderer-process/js/structured_clone.h"
#include "renderer-process/loop/io_pump.h"
#include "renderer-process/loop/task.h"

namespace bulkhead::web {

using PortId = Id<struct PortTag>;

struct Message;

// What a started port's thread is told.
struct PortNews {
  enum class Kind { message, peer_closed };

  Kind kind;
  PortId port;
  loop::SourceLine sent_by;
};

struct PortListener {
  std::shared_ptr<loop::Inbox> inbox;
  std::shared_ptr<loop::Activity> activity;   // News on its way keeps the page busy.
  std::function<void(const PortNews&)> hear;  // Runs on the inbox's thread.
};

// Owns a port. Dropping it closes the port.
class PortHandle {
 public:
  static std::pair<PortHandle, PortHandle> make_pair();

  PortHandle() = default;
  PortHandle(PortHandle&& other) noexcept : id_(std::exchange(other.id_, {})) {}
  PortHandle& operator=(PortHandle&& other) noexcept;
  ~PortHandle();

  PortId id() const { return id_; }
  explicit operator bool() const { return static_cast<bool>(id_); }

  PortId peer() const;

  // To the other port of the pair. It is dropped if that has closed.
  void post(Message message) const;

  // How much of what was posted the other port has yet to take.
  std::size_t unread_bytes() const;

  // The listener hears once of each message that is waiting or arrives later.
  void listen(const PortListener& listener) const;
  void stop_listening() const;
  bool has_waiting_messages() const;
  std::optional<Message> take_message() const;

 private:
  explicit PortHandle(PortId id) : id_(id) {}

  PortId id_;
};

struct Message {
  js::SerializedValue data;
  std::vector<PortHandle> ports;
  loop::SourceLine sent_by;

  // Each makes the receiver's copy of a transferred object. They are lost on the way to another process.
  std::vector<std::function<js::Value()>> transferred;
};

}  // namespace bulkhead::web
