#include "browser-process/devtools/protocol/responder.h"

#include <utility>

namespace bulkhead::devtools {

class Responder::Pending {
 public:
  Pending(JsonObject envelope, std::function<void(std::string)> send)
      : envelope_(std::move(envelope)), send_(std::move(send)) {}
  Pending(const Pending&) = delete;

  // These are Chromium's words, by which clients know to try again.
  ~Pending() { fail({"Inspected target navigated or closed"}); }

  void answer(std::string_view key, const JsonObject& value) {
    if (send_) std::exchange(send_, nullptr)(envelope_.add(key, value).text());
  }

  void fail(const ProtocolError& error) {
    if (send_)
      answer("error", JsonObject().add("code", static_cast<int>(error.code)).add("message", error.message));
  }

 private:
  JsonObject envelope_;
  std::function<void(std::string)> send_;
};

Responder::Responder(JsonObject envelope, std::function<void(std::string)> send)
    : pending_(std::make_shared<Pending>(std::move(envelope), std::move(send))) {}

void Responder::succeed(const JsonObject& result) const {
  pending_->answer("result", result);
}

void Responder::fail(const ProtocolError& error) const {
  pending_->fail(error);
}

}  // namespace bulkhead::devtools
