// https://dom.spec.whatwg.org/#interface-AbortSignal
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "renderer-process/dom/event_target.h"

namespace bulkhead::dom {

class AbortSignal : public EventTarget {
 public:
  BULKHEAD_INTERFACE("AbortSignal", &EventTarget::own_interface)

  void trace(js::Tracer& tracer) const override;

  bool aborted() const { return aborted_; }
  js::Value reason() const { return reason_.get(); }

  // An undefined reason becomes an AbortError.
  void abort(const js::Value& reason);

  // Aborts this signal whenever `source` is. The source keeps it alive only while something listens to it.
  void follow(AbortSignal& source);

  // What to do on abort, before the event. The steps must hold no root: a value that they need goes in
  // `data`.
  using Steps = std::function<void(const js::Value& data, const js::Value& reason)>;
  void add_algorithm(std::uint64_t key, const js::Value& data, Steps steps) {
    algorithms_[key] = {data, std::move(steps)};
  }
  void remove_algorithm(std::uint64_t key) { algorithms_.erase(key); }

 private:
  void add_follower(AbortSignal& follower);

  js::Traced reason_;
  bool aborted_ = false;
  std::map<std::uint64_t, std::pair<js::Traced, Steps>> algorithms_;
  std::vector<js::Weak<AbortSignal>> followers_;
  std::vector<js::Weak<AbortSignal>> sources_;  // None of them follows another signal.
  bool is_follower_ = false;
};

}  // namespace bulkhead::dom
