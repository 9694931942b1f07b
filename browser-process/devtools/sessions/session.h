// A client's attachment to one target, with the domains that such a target has. Whatever the session has
// switched on ends with it. It belongs to the ui thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "browser-process/devtools/protocol/params.h"
#include "browser-process/devtools/protocol/responder.h"
#include "browser-process/devtools/sessions/targets.h"

namespace bulkhead::devtools {

class Client;
class Domain;

class Session {
 public:
  using Method = std::function<void(const Params&, const Responder&)>;

  Session(Client& client, std::string id, Session* parent, const Target& target);
  ~Session();

  Client& client() const { return client_; }
  const std::string& id() const { return id_; }
  Session* parent() const { return parent_; }
  const Target& target() const { return target_; }
  Services& services() const;
  InspectedPage& page() const { return *page_; }  // Only for a page's session.

  void add_method(std::string name, Method method) { methods_[std::move(name)] = std::move(method); }
  void call(const std::string& method, const Params& params, const Responder& responder);
  void emit(std::string_view event, const JsonObject& params = {}) const;

  // A command that fails fails the call. Otherwise the call is answered with `result_of` its reply, or with
  // nothing.
  void run(const Command& command, const Responder& responder,
           std::function<JsonObject(const Reply&)> result_of = nullptr);
  // For any other way of answering. The handler is dropped if the session ends first.
  void execute(const Command& command, ReplyHandler on_reply);
  // For a command whose effects are all that matter.
  void begin(const Command& command) const;

 private:
  Client& client_;
  const std::string id_;
  Session* const parent_;
  const Target target_;
  Subscription attachment_;
  std::shared_ptr<InspectedPage> page_;
  std::map<std::string, Method> methods_;
  std::vector<std::unique_ptr<Domain>> domains_;
  std::map<std::uint64_t, std::unique_ptr<PendingReply>> waits_;
  std::uint64_t last_wait_ = 0;
};

}  // namespace bulkhead::devtools
