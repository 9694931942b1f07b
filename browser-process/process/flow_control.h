// Keeps one renderer from being flooded by others, and charges a flood to its sender. Each RendererHost has
// one. It belongs to the ui thread.
//
// The browser never waits for a renderer, so what a slow renderer has not read piles up in its channel's
// backlog. When that grows, the browser stops reading from each renderer that adds to it. Those senders' own
// queues then fill, and they block. If the receiver still reads nothing by a deadline, it counts as stalled:
// the senders are released, and their scripts' messages to it are dropped.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "browser-process/ui/observer_list.h"
#include "browser-process/ui/ui_thread.h"
#include "common/io_timer.h"
#include "ipc/packet_channel.h"

namespace bulkhead {

class FlowControl {
 public:
  // With more than this in a renderer's backlog, its senders wait.
  static constexpr std::size_t kComfortableBacklog = std::size_t{4} << 20;
  // Scripts' messages cannot take a backlog beyond this, so they can never get a renderer cut off for not
  // reading.
  static constexpr std::size_t kFullBacklog = ipc::kLargestBacklog / 4 * 3;

  // The renderer's channel.
  class Delegate {
   public:
    virtual std::size_t backlog_bytes() const = 0;
    virtual void when_drained(std::function<void()> callback) = 0;
    virtual void on_may_read_changed() = 0;
    virtual void on_stalled() = 0;

   protected:
    ~Delegate() = default;
  };

  // Senders wait for `longest_wait` at most, since two renderers can flood each other, and a hung renderer
  // never reads.
  FlowControl(Delegate& delegate, UiThread& ui, Duration longest_wait)
      : delegate_(delegate), longest_wait_(longest_wait), deadline_(ui.io()) {}

  // The renderer as a receiver.

  // Whether a script's message of this size is to be sent to it, rather than dropped.
  bool admit_script_message(std::size_t bytes);
  // Call it after sending the renderer a message that `sender` caused.
  void charge(FlowControl& sender);
  void release_senders();
  // Behind a dialog a renderer empties its queue, but only stores the messages, so its backlog says nothing.
  void on_dialog_opened() { bytes_kept_for_dialog_ = 0; }
  void on_dialog_closed() { bytes_kept_for_dialog_.reset(); }

  // The renderer as a sender.

  // Whether the browser is to read its messages now.
  bool may_read() const { return !is_paused_ && holds_ == 0; }
  // For a front end that cannot keep up with the renderer's output.
  void set_paused(bool paused);

 private:
  // The browser does not read from this renderer while the result is kept.
  Subscription hold();

  Delegate& delegate_;
  const Duration longest_wait_;

  std::vector<Subscription> held_senders_;
  IoTimer deadline_;
  bool is_stalled_ = false;
  std::optional<std::size_t> bytes_kept_for_dialog_;

  bool is_paused_ = false;
  std::size_t holds_ = 0;
  Lifetime lifetime_;
};

}  // namespace bulkhead
