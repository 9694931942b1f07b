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
  for (const AbortSignal* follower : followers_) {
    tracer(follower);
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
  for (std::size_t i = 0; i < signals.size(); ++i) {
    signals[i]->reason_ = cause;
    for (AbortSignal* follower : std::exchange(signals[i]->followers_, {})) {
      if (!std::exchange(follower->aborted_, true)) signals.emplace_back(follower);
    }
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

void AbortSignal::follow(AbortSignal& source) {
  if (source.aborted_) {
    abort(source.reason());
  } else {
    source.followers_.push_back(this);
  }
}

}  // namespace bulkhead::dom
