#include "renderer-process/web/services/messaging/broadcast_channel.h"

#include <map>
#include <mutex>
#include <unordered_map>

#include "common/text.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/messaging/bindings.h"
#include "renderer-process/web/services/messaging/message.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using BroadcastChannelId = Id<struct BroadcastChannelTag>;
using SharedBytes = std::shared_ptr<const std::string>;

// The open channels of this process, oldest first.
struct Subscribers {
  struct Subscriber {
    DocumentId document;
    std::string name;
    std::shared_ptr<loop::Inbox> inbox;
    std::shared_ptr<loop::Activity> activity;
  };

  std::mutex mutex;
  std::map<BroadcastChannelId, Subscriber> all;
  IdMinter<BroadcastChannelId> ids;
};

Subscribers subscribers;

class BroadcastChannel;

// This thread's. Their globals keep them alive.
thread_local std::unordered_map<BroadcastChannelId, BroadcastChannel*> open_channels;

void broadcast_within(DocumentId document, const std::string& name, const SharedBytes& bytes,
                      BroadcastChannelId sender);

class BroadcastChannel final : public dom::EventTarget, private ActiveObject {
 public:
  BULKHEAD_INTERFACE("BroadcastChannel", &EventTarget::own_interface)

  BroadcastChannel(GlobalScope& scope, const std::string& name)
      : scope_(scope), name_(shorten(name, msg::kLongestName)) {}

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(&scope_);
  }

  const std::string& name() const { return name_; }

  void open() {
    if (scope_.is_shut_down()) return;
    const std::scoped_lock lock(subscribers.mutex);
    id_ = subscribers.ids.next();
    subscribers.all[id_] = {scope_.environment().document, name_, scope_.agent().pump().inbox(),
                            scope_.environment().activity};
    open_channels[id_] = this;
    scope_.add_active(*this);
  }

  void close() {
    scope_.remove_active(*this);
    open_channels.erase(id_);
    const std::scoped_lock lock(subscribers.mutex);
    subscribers.all.erase(std::exchange(id_, {}));
  }

  void post_message(const js::Any& data) {
    if (!id_) throw js::dom_exception("InvalidStateError", "the channel is closed");
    const Message message = pack_message(data, {}, js::Reach::any_process);
    check_fits_in_channel(message);
    const auto bytes = std::make_shared<const std::string>(message.data.bytes());
    broadcast_within(scope_.environment().document, name_, bytes, id_);
    scope_.environment().send(msg::Broadcast{scope_.environment().document, name_, *bytes});
  }

  void queue_message(const SharedBytes& bytes) {
    scope_.queue_task(loop::TaskSource::posted_message, "message to BroadcastChannel",
                      [self = js::Root(*this), bytes] {
                        if (!self->id_) return;
                        const js::Root<dom::Event> event = make_message_event({js::SerializedValue(*bytes)});
                        event->set_field("origin", js::to_js(self->scope_.environment().origin.serialize()));
                        self->fire(*event);
                      });
  }

 private:
  const js::Cell& as_cell() const override { return *this; }
  void stop() override { close(); }

  GlobalScope& scope_;
  std::string name_;
  BroadcastChannelId id_;
};

void broadcast_within(DocumentId document, const std::string& name, const SharedBytes& bytes,
                      BroadcastChannelId sender) {
  const std::scoped_lock lock(subscribers.mutex);
  for (const auto& [id, subscriber] : subscribers.all) {
    if (id == sender || subscriber.document != document || subscriber.name != name) continue;
    subscriber.inbox->run_or_post([id = id, bytes, busy = subscriber.activity->hold()] {
      if (open_channels.contains(id)) open_channels[id]->queue_message(bytes);
    });
  }
}

}  // namespace

void deliver_broadcast(const msg::DeliverBroadcast& broadcast) {
  broadcast_within(broadcast.document, broadcast.channel,
                   std::make_shared<const std::string>(broadcast.bytes), {});
}

void bind_broadcast_channel() {
  js::Binder<BroadcastChannel>(kWeb)
      .constructor([](const std::string& name) {
        js::Root<BroadcastChannel> channel = js::make<BroadcastChannel>(GlobalScope::current(), name);
        channel->open();
        return channel;
      })
      .getter("name", &BroadcastChannel::name)
      .method("postMessage", &BroadcastChannel::post_message)
      .method("close", &BroadcastChannel::close);
  bind_event_handlers(BroadcastChannel::own_interface, {"message", "messageerror"});
}

}  // namespace bulkhead::web
