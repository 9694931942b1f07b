// The browser's end of the zygote, the warm process that renderers are forked from. A zygote that dies is
// replaced, and the renderers that it made live on. It belongs to the ui thread.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "browser-process/process/child_watcher.h"
#include "common/subprocess.h"
#include "ipc/channel.h"
#include "ipc/messages/zygote.h"

namespace bulkhead {

// A zygote that has been started, and the browser's end of its channel. Nothing can be shown until the zygote
// has warmed up, so the browser launches it before it starts anything else of its own.
struct ZygoteProcess {
  // `log_fd` becomes the standard error of the zygote and its renderers. It stays open while the browser
  // runs.
  static Result<ZygoteProcess> launch(int log_fd);

  Subprocess process;
  ipc::Endpoint endpoint;
  int log_fd = -1;
};

class ZygoteHost {
 public:
  // Is given the new renderer's pid, and must have the ChildWatcher watch it.
  using ForkHandler = std::function<void(Result<int>)>;

  ZygoteHost(UiThread& ui, ChildWatcher& children, std::function<void()> on_replaced)
      : ui_(ui), children_(children), on_replaced_(std::move(on_replaced)) {}
  ~ZygoteHost();

  // Takes over the first zygote. It does not wait for it to warm up.
  Status adopt(ZygoteProcess zygote);

  // `on_forked` is called later, and only if this succeeds.
  Status fork_renderer(msg::ForkRenderer request, ForkHandler on_forked);

  int pid() const { return process_ ? process_->pid() : 0; }
  std::uint64_t message_count() const { return channel_ ? channel_->message_count() : 0; }

 private:
  using Channel = ipc::Channel<msg::ToZygote, msg::FromZygote>;

  Status start_unless_running();
  void on_message(const msg::FromZygote& message);
  void answer_oldest_fork(Result<int> pid);
  void replace_if_gone();

  UiThread& ui_;
  ChildWatcher& children_;
  std::function<void()> on_replaced_;

  std::optional<Subprocess> process_;
  std::optional<Channel> channel_;
  std::optional<ExitStatus> exit_;
  std::deque<ForkHandler> unanswered_;
  int log_fd_ = -1;
  bool has_forked_ = false;
};

}  // namespace bulkhead
