#include "renderer-process/dom/abort_signal.h"

#include <utility>

#include "renderer-process/js/exception.h"

namespace bulkhead::dom {

void AbortSignal::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(reason_);
  for (const auto& [key, algorithm] : algorithms_) {
    tracer(algorithm.first);
  }
  for (const js::Weak<AbortSignal>& weak : followers_) {
    const AbortSignal* follower = weak.get();
    const bool is_awaited = follower != nullptr && !follower->aborted_ &&
                            (!follower->algorithms_.empty() || follower->has_listener("abort"));
    if (is_awaited) tracer(follower);
  }
}

void AbortSignal::abort(const js::Value& reason) {
  if (aborted_) return;
  const js::Value cause = reason.is_undefined()
                              ? js::dom_exception("AbortError", "signal is aborted without reason").value
                              : reason;

  // Every follower is aborted before any listener runs.
  std::vector<js::Root<AbortSignal>> signals{this};
  aborted_ = true;
  reason_ = cause;
  for (const js::Weak<AbortSignal>& weak : std::exchange(followers_, {})) {
    AbortSignal* follower = weak.get();
    if (follower == nullptr || std::exchange(follower->aborted_, true)) continue;
    follower->reason_ = cause;
    signals.emplace_back(follower);
  }
  for (const js::Root<AbortSignal>& signal : signals) {
    while (!signal->algorithms_.empty()) {
      const auto first = signal->algorithms_.begin();
      const js::Value data = first->second.first.get();
      const Steps steps = std::move(first->second.second);
      signal->algorithms_.erase(first);
      steps(data, cause);
    }
    signal->fire("abort");
  }
}

// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
void AbortSignal::follow(AbortSignal& source) {
  is_follower_ = true;
  if (source.aborted_) return abort(source.reason());
  if (!source.is_follower_) return source.add_follower(*this);
  for (const js::Weak<AbortSignal>& weak : source.sources_) {
    if (AbortSignal* origin = weak.get()) origin->add_follower(*this);
  }
}

void AbortSignal::add_follower(AbortSignal& follower) {
  // Pruning only when the list is full, and then leaving room, keeps an addition cheap on average.
  if (followers_.size() == followers_.capacity()) {
    std::erase_if(followers_, [](const auto& weak) { return weak.get() == nullptr || weak.get()->aborted_; });
    followers_.reserve(2 * followers_.size());
  }
  followers_.emplace_back(&follower);
  follower.sources_.emplace_back(this);
}

}  // namespace bulkhead::dom
