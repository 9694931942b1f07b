#include "browser-process/process/zygote_host.h"

#include <fcntl.h>

#include "common/log.h"
#include "common/overloaded.h"

namespace bulkhead {

Result<ZygoteProcess> ZygoteProcess::launch(int log_fd) {
  auto endpoints = ipc::make_endpoints();
  if (!endpoints) return endpoints.error();
  const UniqueFd nothing(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  if (!nothing) return system_error("open /dev/null");
  Result<Subprocess> process =
      Subprocess::start({.argv = {sibling_program("bulkhead-renderer")},
                         .descriptors = {{STDOUT_FILENO, nothing.get()},
                                         {STDERR_FILENO, log_fd},
                                         {msg::kZygoteMemoryFd, endpoints->second.memory.get()},
                                         {msg::kZygoteSocketFd, endpoints->second.socket.get()}},
                         // With lazy binding, each renderer would look up the libraries' functions again, and
                         // copy the pages that list them.
                         .environment = {"LD_BIND_NOW=1"}});
  if (!process) return process.error();
  return ZygoteProcess{std::move(*process), std::move(endpoints->first), log_fd};
}

ZygoteHost::~ZygoteHost() {
  // Renderers stay in the zygote's process group, so this ends even a renderer whose pid is not known yet.
  children_.end_group(pid());
}

Status ZygoteHost::start_unless_running() {
  if (process_) return {};
  Result<ZygoteProcess> zygote = ZygoteProcess::launch(log_fd_);
  return zygote ? adopt(std::move(*zygote)) : zygote.error();
}

Status ZygoteHost::adopt(ZygoteProcess zygote) {
  const auto on_close = [this](const std::optional<Error>& /*fault*/) {
    channel_.reset();
    children_.kill(pid());
    replace_if_gone();
  };
  Result<Channel> channel = Channel::open(
      ui_.io(), std::move(zygote.endpoint), ipc::WhenFull::buffer,
      [this](const msg::FromZygote& message) { on_message(message); }, on_close);
  if (!channel) return channel.error();

  children_.watch(zygote.process.pid(), [this](ExitStatus status) {
    exit_ = status;
    replace_if_gone();
  });

  log_fd_ = zygote.log_fd;
  process_.emplace(std::move(zygote.process));
  channel_.emplace(std::move(*channel));
  log::info("started the zygote, process {}", pid());
  return {};
}

Status ZygoteHost::fork_renderer(msg::ForkRenderer request, ForkHandler on_forked) {
  if (Status started = start_unless_running(); !started) return started;
  if (channel_) channel_->send(std::move(request));
  unanswered_.push_back(std::move(on_forked));
  children_.set_expecting_children(true);
  return {};
}

void ZygoteHost::on_message(const msg::FromZygote& message) {
  BULKHEAD_CHECK(!unanswered_.empty());  // The zygote never sees content, so it is trusted.
  has_forked_ = true;
  answer_oldest_fork(
      std::visit(Overloaded{[](const msg::RendererForked& forked) { return Result<int>(forked.pid); },
                            [](const msg::ForkFailed& failed) { return Result<int>(Error{failed.cause}); }},
                 message));
}

void ZygoteHost::answer_oldest_fork(Result<int> pid) {
  const ForkHandler on_forked = std::move(unanswered_.front());
  unanswered_.pop_front();
  on_forked(std::move(pid));
  children_.set_expecting_children(!unanswered_.empty());
}

// The zygote counts as gone once it has exited and its last answers have been read.
void ZygoteHost::replace_if_gone() {
  if (channel_ || !exit_) return;
  const Error cause = fail("the zygote {}", std::exchange(exit_, std::nullopt)->describe());
  log::info("{}", cause.message);
  process_.reset();
  const bool had_worked = std::exchange(has_forked_, false);
  for (std::size_t left = unanswered_.size(); left > 0; --left) {
    answer_oldest_fork(cause);
  }

  // A zygote that never forked is restarted only when a renderer is needed, or it might be restarted for
  // ever.
  if (had_worked) {
    if (const Status started = start_unless_running(); !started) log::warn("{}", started.error().message);
  }
  on_replaced_();
}

}  // namespace bulkhead
