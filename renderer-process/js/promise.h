// A JavaScript promise. It is a root, and belongs to its Runtime's thread.
#pragma once

#include <functional>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

class Promise {
 public:
  using Reaction = std::function<void(const Value&)>;

  static Promise pending();
  static Promise resolved_with(const Value& value);  // Promise.resolve(value).
  static Promise rejected_with(const Value& reason);

  explicit Promise(const Value& promise) : promise_(promise) {}

  const Value& value() const { return promise_; }

  void resolve(const Value& value) const;
  void reject(const Value& reason) const;
  void then(Reaction on_fulfilled, Reaction on_rejected) const;

  void mark_as_handled() const;

  bool is_pending() const;
  bool is_rejected() const;
  bool is_handled() const;
  Value result() const;  // Once it has settled.

 private:
  Value promise_;
};

}  // namespace bulkhead::js
