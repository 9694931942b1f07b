// One connected client: it reads the client's messages and takes each to its session. It belongs to the ui
// thread. https://chromedevtools.github.io/devtools-protocol/
#pragma once

#include <map>
#include <memory>
#include <string>

#include "browser-process/devtools/protocol/websocket_server.h"
#include "browser-process/devtools/sessions/session.h"

namespace bulkhead::devtools {

class Client final : public WebSocketListener {
 public:
  using DomainFactory = std::vector<std::unique_ptr<Domain>> (*)(Session&);

  // Messages that name no session are for `root`.
  Client(WebSocket& socket, std::shared_ptr<Targets> targets, const Target& root, DomainFactory factory);
  ~Client() override;

  void on_message(std::string_view text) override;

  WebSocket& socket() const { return socket_; }
  Targets& targets() const { return *targets_; }
  std::vector<std::unique_ptr<Domain>> make_domains(Session& session) const;

  // If the client cannot keep up, the renderer that caused the event waits.
  void send_event(std::string text);

  // These two tell `parent` of it. A session's children end with it.
  Session& open_session(Session& parent, const Target& target);
  void close_session(Session& session);
  std::vector<Session*> children_of(const Session& parent) const;

 private:
  Responder responder_for(JsonObject envelope);
  void dispatch(const Params& message, const Responder& responder);
  void on_target_destroyed(const Target& target);

  WebSocket& socket_;
  std::shared_ptr<Targets> targets_;
  DomainFactory domain_factory_;
  Subscription target_changes_;
  std::map<std::string, std::unique_ptr<Session>> sessions_;  // The root's id is empty.
  std::uint64_t last_session_ = 0;
  bool is_holding_renderers_ = false;
  Lifetime lifetime_;
};

}  // namespace bulkhead::devtools
