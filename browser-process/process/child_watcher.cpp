#include "browser-process/process/child_watcher.h"

#include <sys/syscall.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>

#include "common/log.h"

namespace bulkhead {
namespace {

ExitStatus reap(int pid) {
  siginfo_t info{};
  while (::waitid(P_PID, pid, &info, WEXITED) != 0 && errno == EINTR) {
  }
  if (info.si_code == CLD_EXITED) return {.code = info.si_status};
  return {.signal = info.si_status};
}

// The pid of some child that has exited, which is left unreaped; or zero.
int peek_at_exited_child() {
  siginfo_t info{};
  return ::waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0 ? info.si_pid : 0;
}

}  // namespace

ChildWatcher::ChildWatcher(UiThread& ui, std::function<void()> on_stops_changed)
    : ui_(ui), on_stops_changed_(std::move(on_stops_changed)), child_signal_(ui, {SIGCHLD}, [this](int) {
        note_stops();
        reap_unknown_children();
      }) {}

ChildWatcher::~ChildWatcher() {
  for (const auto& [pid, child] : children_) {
    kill(pid);
  }
  for (const auto& [pid, child] : children_) {
    reap(pid);
  }
}

Status ChildWatcher::watch(int pid, ExitHandler on_exit) {
  const auto give_up = [pid](Error error) {
    ::kill(pid, SIGKILL);
    return error;
  };
  UniqueFd pidfd(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
  if (!pidfd) return give_up(system_error("watch a process"));
  Result<std::unique_ptr<ReadWatcher>> watcher =
      ReadWatcher::start(ui_, pidfd.get(), [this, pid] { on_exited(pid); });
  if (!watcher) return give_up(watcher.error());
  children_.emplace(pid, Child{std::move(pidfd), std::move(*watcher), std::move(on_exit)});
  return {};
}

void ChildWatcher::kill(int pid) const {
  if (is_watching(pid)) ::kill(pid, SIGKILL);
}

void ChildWatcher::end_group(int leader) {
  if (!is_watching(leader)) return;
  ::kill(-leader, SIGKILL);
  siginfo_t info{};
  while (::waitid(P_PGID, leader, &info, WEXITED) == 0 || errno == EINTR) {
    children_.erase(info.si_pid);
  }
}

void ChildWatcher::set_expecting_children(bool expecting) {
  expecting_children_ = expecting;
  reap_unknown_children();
}

void ChildWatcher::on_exited(int pid) {
  const ExitHandler on_exit = std::move(children_.at(pid).on_exit);
  children_.erase(pid);
  stopped_.erase(pid);
  on_exit(reap(pid));
  reap_unknown_children();
}

void ChildWatcher::note_stops() {
  siginfo_t info{};
  while (::waitid(P_ALL, 0, &info, WSTOPPED | WCONTINUED | WNOHANG) == 0 && info.si_pid != 0) {
    if (info.si_code == CLD_CONTINUED) {
      stopped_.erase(info.si_pid);
    } else {
      stopped_.insert(info.si_pid);
    }
    on_stops_changed_();
  }
}

void ChildWatcher::reap_unknown_children() {
  while (!expecting_children_) {
    // A watched child hides those behind it, but on_exited() comes back here.
    const int pid = peek_at_exited_child();
    if (pid == 0 || is_watching(pid)) return;
    stopped_.erase(pid);
    log::debug("reaped process {}, which {}", pid, reap(pid).describe());
  }
}

}  // namespace bulkhead
