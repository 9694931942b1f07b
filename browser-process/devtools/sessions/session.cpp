#include "browser-process/devtools/sessions/session.h"

#include "browser-process/devtools/sessions/client.h"
#include "browser-process/devtools/sessions/domain.h"
#include "common/text.h"

namespace bulkhead::devtools {
namespace {

constexpr std::size_t kLongestShownMethod = 200;

}  // namespace

Session::Session(Client& client, std::string id, Session* parent, const Target& target)
    : client_(client),
      id_(std::move(id)),
      parent_(parent),
      target_(target),
      attachment_(client.targets().attach(target)) {
  if (target.type == TargetType::page) page_ = client.targets().inspect(target.tab);
  domains_ = client.make_domains(*this);
}

Session::~Session() {
  domains_.clear();
  if (!page_) return;
  page_->send_settings();
  std::ignore = page_->send_overrides();  // Those that remain were valid before.
}

Services& Session::services() const {
  return client_.targets().services();
}

void Session::call(const std::string& method, const Params& params, const Responder& responder) {
  const auto found = methods_.find(method);
  if (found == methods_.end()) {
    throw ProtocolError{fmt::format("'{}' wasn't found", shorten(method, kLongestShownMethod)),
                        ErrorCode::method_not_found};
  }
  found->second(params, responder);
}

void Session::emit(std::string_view event, const JsonObject& params) const {
  JsonObject message;
  message.add("method", event).add("params", params);
  if (!id_.empty()) message.add("sessionId", id_);
  client_.send_event(message.text());
}

void Session::run(const Command& command, const Responder& responder,
                  std::function<JsonObject(const Reply&)> result_of) {
  execute(command, [responder, result_of = std::move(result_of)](const Reply& reply) {
    if (const auto* failure = std::get_if<reply::Failure>(&reply)) return responder.fail({failure->cause});
    responder.succeed(result_of ? result_of(reply) : JsonObject());
  });
}

void Session::execute(const Command& command, ReplyHandler on_reply) {
  const std::uint64_t wait = ++last_wait_;
  waits_[wait] =
      services().commands.execute(command, {[this, wait, on_reply = std::move(on_reply)](const Reply& reply) {
                                    waits_.erase(wait);
                                    on_reply(reply);
                                  }});
}

void Session::begin(const Command& command) const {
  services().commands.begin(command);
}

}  // namespace bulkhead::devtools
