#include "browser-process/process/flow_control.h"

namespace bulkhead {
namespace {

// What a renderer spends on storing a message, beyond its bytes.
constexpr std::size_t kCostOfKeeping = 256;

}  // namespace

bool FlowControl::admit_script_message(std::size_t bytes) {
  if (is_stalled_ || delegate_.backlog_bytes() + bytes > kFullBacklog) return false;
  if (!bytes_kept_for_dialog_) return true;
  if (*bytes_kept_for_dialog_ + bytes + kCostOfKeeping > kFullBacklog) return false;
  *bytes_kept_for_dialog_ += bytes + kCostOfKeeping;
  return true;
}

void FlowControl::charge(FlowControl& sender) {
  const std::size_t allowance = is_stalled_ ? kFullBacklog : kComfortableBacklog;
  if (&sender == this || delegate_.backlog_bytes() <= allowance) return;
  if (held_senders_.empty()) {
    deadline_.start(longest_wait_, [this] {
      is_stalled_ = true;
      delegate_.on_stalled();
      release_senders();
    });
    delegate_.when_drained(lifetime_.guard([this] {
      is_stalled_ = false;
      release_senders();
    }));
  }
  held_senders_.push_back(sender.hold());
}

void FlowControl::release_senders() {
  deadline_.cancel();
  held_senders_.clear();
}

void FlowControl::set_paused(bool paused) {
  is_paused_ = paused;
  delegate_.on_may_read_changed();
}

Subscription FlowControl::hold() {
  ++holds_;
  delegate_.on_may_read_changed();
  return {this, lifetime_.guard([](FlowControl* self) {
            --self->holds_;
            self->delegate_.on_may_read_changed();
          })};
}

}  // namespace bulkhead
