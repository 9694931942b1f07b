#include "browser-process/devtools/sessions/client.h"

#include <algorithm>

#include "browser-process/devtools/sessions/domain.h"
#include "common/trace.h"

namespace bulkhead::devtools {
namespace {

// What is wrong with a message's own members is no fault of its parameters.
template <typename Read>
auto read_envelope(const Read& read, const char* complaint) {
  try {
    return read();
  } catch (const ProtocolError&) {
    throw ProtocolError{complaint, ErrorCode::invalid_request};
  }
}

}  // namespace

Client::Client(WebSocket& socket, std::shared_ptr<Targets> targets, const Target& root, DomainFactory factory)
    : socket_(socket), targets_(std::move(targets)), domain_factory_(factory) {
  target_changes_ = targets_->on_change([this](const Target& target, TargetChange change) {
    if (change == TargetChange::destroyed) on_target_destroyed(target);
  });
  sessions_[""] = std::make_unique<Session>(*this, "", nullptr, root);
}

Client::~Client() {
  sessions_.clear();
  if (is_holding_renderers_) targets_->services().commands.resume_events();
}

std::vector<std::unique_ptr<Domain>> Client::make_domains(Session& session) const {
  return domain_factory_(session);
}

void Client::on_message(std::string_view text) {
  Params message;
  JsonObject envelope;
  try {
    message = Params::parse(text);
    envelope.add("id",
                 read_envelope([&] { return message.integer("id"); }, "Message must have an integer 'id'"));
    const std::string session = read_envelope([&] { return message.text("sessionId", ""); },
                                              "Message's 'sessionId' must be a string");
    if (!sessions_.contains(session))
      throw ProtocolError{"Session with given id not found.", ErrorCode::session_not_found};
    if (!session.empty()) envelope.add("sessionId", session);
  } catch (const ProtocolError& error) {
    return responder_for(envelope).fail(error);
  }
  dispatch(message, responder_for(envelope));
}

Responder Client::responder_for(JsonObject envelope) {
  return {std::move(envelope), lifetime_.guard([this](std::string text) { socket_.send(std::move(text)); })};
}

void Client::dispatch(const Params& message, const Responder& responder) {
  try {
    const std::string method =
        read_envelope([&] { return message.text("method"); }, "Message must have a string 'method'");
    const trace::Span span("devtools", method);
    sessions_.at(message.text("sessionId", ""))
        ->call(method, message.has("params") ? message.object("params") : Params(), responder);
  } catch (const ProtocolError& error) {
    responder.fail(error);
  }
}

void Client::send_event(std::string text) {
  socket_.send(std::move(text));
  if (!socket_.is_congested() || !targets_->services().commands.pause_cause_of_event()) return;
  if (std::exchange(is_holding_renderers_, true)) return;
  socket_.when_written(lifetime_.guard([this] {
    is_holding_renderers_ = false;
    targets_->services().commands.resume_events();
  }));
}

Session& Client::open_session(Session& parent, const Target& target) {
  const std::string id = fmt::format("session-{}", ++last_session_);
  Session& session = *(sessions_[id] = std::make_unique<Session>(*this, id, &parent, target));
  parent.emit("Target.attachedToTarget", JsonObject()
                                             .add("sessionId", id)
                                             .add("targetInfo", targets_->info_of(target))
                                             .add("waitingForDebugger", false));
  return session;
}

void Client::close_session(Session& session) {
  for (Session* child : children_of(session)) {
    close_session(*child);
  }
  session.parent()->emit("Target.detachedFromTarget",
                         JsonObject().add("sessionId", session.id()).add("targetId", session.target().id()));
  sessions_.extract(session.id());
}

std::vector<Session*> Client::children_of(const Session& parent) const {
  std::vector<Session*> children;
  for (const auto& [id, session] : sessions_) {
    if (session->parent() == &parent) children.push_back(session.get());
  }
  return children;
}

void Client::on_target_destroyed(const Target& target) {
  const auto is_attached = [&](const auto& entry) {
    return entry.second->parent() != nullptr && entry.second->target() == target;
  };
  for (auto found = std::ranges::find_if(sessions_, is_attached); found != sessions_.end();
       found = std::ranges::find_if(sessions_, is_attached)) {
    close_session(*found->second);
  }
  if (const Session& root = *sessions_.at(""); root.target() == target) {
    root.emit("Inspector.detached", JsonObject().add("reason", "target_closed"));
    socket_.close();
  }
}

}  // namespace bulkhead::devtools
