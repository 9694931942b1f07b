// Stands in for bulkhead-renderer, to send what the real one never would. It runs no page: the script of an
// `eval` is the name of what it should do.
#include <boost/asio/io_context.hpp>
#include <sched.h>
#include <sys/syscall.h>

#include <csignal>

#include "ipc/channel.h"
#include "ipc/messages/inspector.h"
#include "ipc/messages/network.h"
#include "ipc/messages/page.h"
#include "ipc/messages/storage.h"
#include "ipc/messages/zygote.h"
#include "ipc/transport.h"

namespace bulkhead {
namespace {

// Answers each message with `handle`, until the browser closes the channel.
template <typename Outgoing, typename Incoming>
[[noreturn]] void serve(ipc::Endpoint endpoint, std::optional<Outgoing> greeting,
                        std::vector<Outgoing> (*handle)(Incoming)) {
  using Channel = ipc::Channel<Outgoing, Incoming>;
  boost::asio::io_context io;
  Result<Channel> channel = fail("not open yet");
  const auto on_message = [&](Incoming message) {
    for (Outgoing& answer : handle(std::move(message))) {
      channel->send(std::move(answer));
    }
  };
  channel =
      Channel::open(io, std::move(endpoint), ipc::WhenFull::wait, on_message, [&](auto&&) { io.stop(); });
  if (greeting) channel->send(std::move(*greeting));
  io.run();
  ::_exit(0);
}

// Each process has one document, and these say which.
RendererId own_renderer;
FrameId own_frame;
ipc::Endpoint own_network;

std::optional<ipc::Packet> misdeed_with_network(const std::string& name, DocumentId own) {
  const DocumentId previous{own.value - 1};
  const Url url = *Url::parse("data:,forged");
  if (name == "send malformed bytes") return ipc::Packet{"\xff"};
  if (name == "fetch as the previous document")
    return ipc::encode<msg::ToNetwork>(msg::StartRequest{RequestId{1}, previous, {url}});
  if (name == "read the previous document's body")
    return ipc::encode<msg::ToNetwork>(msg::ReadNavigationBody{RequestId{1}, previous});
  if (name == "read the previous document's cookies")
    return ipc::encode<msg::ToNetwork>(msg::AccessCookies{previous, url});
  return std::nullopt;
}

// If any reply comes, the page says so.
std::vector<msg::FromRenderer> ask(ipc::Endpoint endpoint, const ipc::Packet& packet,
                                   const msg::Query& query) {
  Result<ipc::Transport> peer = ipc::Transport::open(std::move(endpoint));
  if (!peer->send_waiting(packet) || !peer->receive_waiting()) return {};
  return {msg::QueryAnswered{query.id, "\"the forged message was answered\""}};
}

std::vector<msg::FromRenderer> ask_storage(const msg::ToStorage& message, const msg::Query& query) {
  Result<ipc::Transport> network = ipc::Transport::open(std::move(own_network));
  if (!network->send_waiting(ipc::encode<msg::ToNetwork>(msg::OpenStorageChannel{}))) return {};
  auto opened = std::get<msg::ChannelOpened>(*ipc::decode<msg::FromNetwork>(*network->receive_waiting()));
  return ask(std::get<ipc::Endpoint>(std::move(opened.endpoint)), ipc::encode(message), query);
}

std::optional<msg::FromRenderer> misdeed_with_frames(const std::string& name, DocumentId own) {
  const FrameId unrelated{own_frame.value - 1};
  const Url bank = *Url::parse("http://bank.test");
  const msg::NewFrame forged{IdMinter<FrameId>(own_renderer).next(),
                             IdMinter<DocumentId>(own_renderer).next(), Origin::of(bank)};
  const PipeId first_renderers_pipe = IdMinter<PipeId>(RendererId{1}).next();

  if (name == "post to an unrelated tab") return msg::PostMessage{own, unrelated};
  if (name == "navigate an unrelated tab") return msg::RequestNavigation{own, unrelated, Url()};
  if (name == "remove an unrelated frame") return msg::RemoveChildFrame{own, unrelated};
  if (name == "write into its own frame as srcdoc")
    return msg::RequestNavigation{own, own_frame, bank, {}, "forged"};
  if (name == "open a local file")
    return msg::RequestNavigation{own, own_frame, *Url::parse("file:///secret.txt")};
  if (name == "make a frame of another origin") return msg::CreateChildFrame{own, forged};
  if (name == "make a frame with another's id") return msg::CreateChildFrame{own, {unrelated}};
  if (name == "close the user's tab") return msg::CloseTab{own, own_frame};
  if (name == "send another's port" || name == "send itself a port") {
    return msg::PostMessage{own, own_frame, std::nullopt, {"", {first_renderers_pipe}}};
  }
  if (name == "use the first renderer's port") return msg::PipeMessage{first_renderers_pipe};
  return std::nullopt;
}

// The browser passes each of these back, and none is read while they are being sent.
std::vector<msg::FromRenderer> flood(DocumentId own) {
  constexpr std::size_t kMessages = 160;
  return {kMessages,
          msg::RequestNavigation{own, own_frame,
                                 *Url::parse("about:blank#" + std::string(std::size_t{1} << 20, 'x'))}};
}

msg::FromRenderer misdeed(const std::string& name, DocumentId own) {
  if (std::optional<msg::FromRenderer> message = misdeed_with_frames(name, own)) return std::move(*message);
  const DocumentId previous{own.value - 1};
  if (name == "speak for the previous document") return msg::ConsoleMessage{previous, {}, "forged"};
  if (name == "claim another origin")
    return msg::NavigatedWithinDocument{own, *Url::parse("http://bank.test")};
  if (name == "start again") return msg::RendererStarted{};
  return msg::TitleChanged{own, name};
}

// A DevTools client's expression comes back as the JSON of its result, whatever it is.
std::vector<msg::FromRenderer> as_inspector(const msg::InspectorMessage& message) {
  const Result<msg::InspectorOrder> order = ipc::decode<msg::InspectorOrder>({message.bytes});
  const auto* call = std::get_if<msg::InspectorCall>(&*order);
  if (call == nullptr) return {};
  const std::string& expression = std::get<msg::EvaluateExpression>(call->question).expression;
  if (expression == "send malformed bytes") return {msg::InspectorMessage{message.document, "\xff"}};
  msg::CallAnswered answered{call->id,
                             msg::Evaluated{msg::RemoteObject{.type = "number", .json = expression}}};
  if (expression == "answer another question") answered.answer = msg::PropertyList{};
  return {msg::InspectorMessage{message.document, ipc::encode<msg::InspectorReport>(answered).bytes}};
}

std::vector<msg::FromRenderer> as_renderer(msg::ToRenderer message) {
  if (const auto* inspection = std::get_if<msg::InspectorMessage>(&message)) return as_inspector(*inspection);
  if (const auto* commit = std::get_if<msg::CommitNavigation>(&message)) {
    own_frame = commit->frame;
    return {msg::DocumentLoaded{commit->document}};
  }
  const auto* query = std::get_if<msg::Query>(&message);
  const auto* evaluate = query != nullptr ? std::get_if<msg::Evaluate>(&query->question) : nullptr;
  if (evaluate == nullptr) return {};
  if (evaluate->script == "flood without reading") return flood(query->document);
  if (const auto packet = misdeed_with_network(evaluate->script, query->document))
    return ask(std::move(own_network), *packet, *query);
  if (evaluate->script == "open the previous document's storage")
    return ask_storage(msg::OpenArea{{query->document.value - 1}}, *query);
  const char* answer = evaluate->script == "forge a reply" ? "1}\n{\"ok\":true" : "null";
  return {misdeed(evaluate->script, query->document), msg::QueryAnswered{query->id, answer}};
}

std::vector<msg::FromZygote> as_zygote(msg::ToZygote message) {
  auto& request = std::get<msg::ForkRenderer>(message);
  const auto pid = static_cast<int>(::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0));
  if (pid == 0) {
    own_renderer = request.renderer;
    own_network = std::move(request.network);
    serve<msg::FromRenderer, msg::ToRenderer>(std::move(request.page), msg::RendererStarted{}, as_renderer);
  }
  return {msg::RendererForked{request.renderer, pid}};
}

}  // namespace
}  // namespace bulkhead

int main() {
  using namespace bulkhead;
  serve<msg::FromZygote, msg::ToZygote>({UniqueFd(msg::kZygoteMemoryFd), UniqueFd(msg::kZygoteSocketFd)},
                                        std::nullopt, as_zygote);
}
