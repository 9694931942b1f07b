#include "browser-process/process/child_watcher.h"

#include <sys/wait.h>

#include <cerrno>
#include <csignal>

#include "common/log.h"

namespace bulkhead {

ChildWatcher::ChildWatcher(UiThread& ui, std::function<void()> on_stops_changed)
    : ui_(ui),
      on_stops_changed_(std::move(on_stops_changed)),
      child_signal_(ui, {SIGCHLD}, [this](int) { collect_changes(); }) {
  // The program that started the browser may have left the signal blocked.
  sigset_t signals;
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  ::pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  // A child that was started before this may have ended already.
  ui.post(lifetime_.guard([this] { collect_changes(); }));
}

ChildWatcher::~ChildWatcher() {
  for (const auto& [pid, on_exit] : children_) {
    kill(pid);
  }
  for (const auto& [pid, on_exit] : children_) {
    TEMP_FAILURE_RETRY(::waitpid(pid, nullptr, 0));
  }
}

void ChildWatcher::watch(int pid, ExitHandler on_exit) {
  if (const auto exited = unclaimed_exits_.extract(pid))
    return ui_.post(
        lifetime_.guard([on_exit = std::move(on_exit), status = exited.mapped()] { on_exit(status); }));
  children_.emplace(pid, std::move(on_exit));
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
  if (!expecting) unclaimed_exits_.clear();
}

// Signals merge, so one SIGCHLD may stand for many children.
void ChildWatcher::collect_changes() {
  siginfo_t info{};
  while (::waitid(P_ALL, 0, &info, WEXITED | WSTOPPED | WCONTINUED | WNOHANG) == 0 && info.si_pid != 0) {
    stopped_.erase(info.si_pid);
    if (info.si_code == CLD_EXITED) {
      on_exited(info.si_pid, {.code = info.si_status});
    } else if (info.si_code == CLD_KILLED || info.si_code == CLD_DUMPED) {
      on_exited(info.si_pid, {.signal = info.si_status});
    } else {
      if (info.si_code != CLD_CONTINUED) stopped_.insert(info.si_pid);
      on_stops_changed_();
    }
  }
}

void ChildWatcher::on_exited(int pid, ExitStatus status) {
  if (const auto child = children_.extract(pid)) return child.mapped()(status);
  log::debug("reaped process {}, which {}", pid, status.describe());
  if (expecting_children_) unclaimed_exits_[pid] = status;
}

}  // namespace bulkhead
