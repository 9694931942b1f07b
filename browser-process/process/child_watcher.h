// Learns when the browser's children exit or are stopped, and reaps them all. It belongs to the ui thread.
//
// A child keeps its pid until it is reaped here, so signalling a watched pid can never hit another process.
// It listens for SIGCHLD. A pidfd for each child would use up a quarter of the browser's descriptors.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "browser-process/ui/ui_thread.h"
#include "common/subprocess.h"

namespace bulkhead {

class ChildWatcher {
 public:
  using ExitHandler = std::function<void(ExitStatus)>;

  // `on_stops_changed` is called when a signal has stopped or continued some child.
  explicit ChildWatcher(UiThread& ui, std::function<void()> on_stops_changed = [] {});
  // Kills and reaps the children that it still watches.
  ~ChildWatcher();

  // `on_exit` runs from a later task.
  void watch(int pid, ExitHandler on_exit);
  bool is_watching(int pid) const { return children_.contains(pid); }
  bool is_stopped(int pid) const { return stopped_.contains(pid); }

  // Does nothing unless `pid` is watched.
  void kill(int pid) const;

  // Kills and reaps the children in the process group of a watched child, without telling their handlers.
  void end_group(int leader);

  // A renderer can exit before the zygote has reported its pid. While the zygote owes such a report, the exit
  // status of an unknown child is kept for watch().
  void set_expecting_children(bool expecting);

 private:
  void collect_changes();
  void on_exited(int pid, ExitStatus status);

  UiThread& ui_;
  std::function<void()> on_stops_changed_;
  std::map<int, ExitHandler> children_;
  std::map<int, ExitStatus> unclaimed_exits_;
  std::set<int> stopped_;
  bool expecting_children_ = false;
  SignalWatcher child_signal_;
  Lifetime lifetime_;
};

}  // namespace bulkhead
