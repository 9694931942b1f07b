// Counts the work that a document and its workers still have to do, so that `bulkhead run` can tell when a
// page is idle. Any thread.
//
// Each waiting task, open request and message in flight holds a token. Work takes the token for its
// follow-up before it drops its own, so the count is zero only when nothing more can happen.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

namespace bulkhead::loop {

class Activity : public std::enable_shared_from_this<Activity> {
 public:
  using Token = std::shared_ptr<void>;

  Activity() = default;

  // A page's. `on_idle` runs on whichever thread drops the last token, and only after watch().
  explicit Activity(std::function<void()> on_idle) : on_idle_(std::move(on_idle)) {}

  // A worker's. Its tokens count for its parent too.
  explicit Activity(std::shared_ptr<Activity> parent) : parent_(std::move(parent)) {}

  Token hold() {
    for (Activity* each = this; each != nullptr; each = each->parent_.get()) {
      ++each->tokens_;
    }
    return {this, [self = shared_from_this()](void* /*activity*/) { self->release(); }};
  }

  void watch() { watched_ = true; }
  bool is_idle() const { return tokens_ == 0; }

 private:
  void release() {
    for (Activity* each = this; each != nullptr; each = each->parent_.get()) {
      if (--each->tokens_ == 0 && each->watched_) each->on_idle_();
    }
  }

  std::shared_ptr<Activity> parent_;
  std::function<void()> on_idle_;
  std::atomic<std::size_t> tokens_ = 0;
  std::atomic<bool> watched_ = false;
};

}  // namespace bulkhead::loop
