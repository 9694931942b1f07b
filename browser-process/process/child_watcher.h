// Learns when the browser's children exit or are stopped, and reaps them all. It belongs to the ui thread.
//
// A child keeps its pid until it is reaped here, so signalling a watched pid can never hit a stranger.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "browser-process/ui/ui_thread.h"
#include "common/subprocess.h"
#include "common/unique_fd.h"

namespace bulkhead {

class ChildWatcher {
 public:
  using ExitHandler = std::function<void(ExitStatus)>;

  // `on_stops_changed` is called when a signal has stopped or continued some child.
  explicit ChildWatcher(UiThread& ui, std::function<void()> on_stops_changed = [] {});
  // Kills and reaps the children that it still watches.
  ~ChildWatcher();

  // If a child cannot be watched, it is killed.
  Status watch(int pid, ExitHandler on_exit);
  bool is_watching(int pid) const { return children_.contains(pid); }
  bool is_stopped(int pid) const { return stopped_.contains(pid); }

  // Does nothing unless `pid` is watched.
  void kill(int pid) const;

  // Kills and reaps the children in the process group of a watched child, without telling their handlers.
  void end_group(int leader);

  // While the zygote owes an answer, an unknown child may be one that is about to be named, so it is left
  // unreaped until then.
  void set_expecting_children(bool expecting);

 private:
  struct Child {
    UniqueFd pidfd;
    std::unique_ptr<ReadWatcher> watcher;
    ExitHandler on_exit;
  };

  void on_exited(int pid);
  void reap_unknown_children();
  void note_stops();

  UiThread& ui_;
  std::function<void()> on_stops_changed_;
  std::map<int, Child> children_;
  std::set<int> stopped_;
  bool expecting_children_ = false;
  SignalWatcher child_signal_;
};

}  // namespace bulkhead
