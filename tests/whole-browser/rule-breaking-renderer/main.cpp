// Stands in for bulkhead-renderer, to send what the real one never would. It runs no page: the script of an
// `eval` is the name of what it should do.
#include <boost/asio/io_context.hpp>
#include <sched.h>
#include <sys/syscall.h>

#include <csignal>

#include "ipc/channel.h"
#include "ipc/messages/page.h"
#include "ipc/messages/zygote.h"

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

msg::FromRenderer misdeed(const std::string& name, DocumentId own) {
  const DocumentId previous{own.value - 1};
  if (name == "speak for the previous document") return msg::ConsoleMessage{previous, {}, "forged"};
  if (name == "claim another origin")
    return msg::NavigatedWithinDocument{own, *Url::parse("http://bank.test")};
  if (name == "start again") return msg::RendererStarted{};
  return msg::TitleChanged{own, name};
}

std::vector<msg::FromRenderer> as_renderer(msg::ToRenderer message) {
  if (const auto* commit = std::get_if<msg::CommitNavigation>(&message)) {
    return {msg::DocumentLoaded{commit->document}};
  }
  const auto* query = std::get_if<msg::Query>(&message);
  const auto* evaluate = query != nullptr ? std::get_if<msg::Evaluate>(&query->question) : nullptr;
  if (evaluate == nullptr) return {};
  const char* answer = evaluate->script == "forge a reply" ? "1}\n{\"ok\":true" : "null";
  return {misdeed(evaluate->script, query->document), msg::QueryAnswered{query->id, answer}};
}

std::vector<msg::FromZygote> as_zygote(msg::ToZygote message) {
  auto& request = std::get<msg::ForkRenderer>(message);
  const auto pid = static_cast<int>(::syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0));
  if (pid == 0) {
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
