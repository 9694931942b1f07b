// Data that follows a chain of promises: a reaction, or the code after an `await`, runs with the data that
// was current when it began to wait.
// https://wicg.github.io/scheduling-apis/#sec-patches-html-hostmakejobcallback
#pragma once

#include "renderer-process/js/cell.h"

namespace bulkhead::js {

class ContinuationData : public Cell {
 public:
  static ContinuationData* current() { return current_data; }  // Usually null.

  void trace(Tracer& tracer) const override { tracer(token_); }

  // The engine keeps only one thing for its host with each reaction, the "incumbent" global. So the data
  // travels as an empty global of its own, which is made when a script first waits. For jobs.cpp.
  Value token();
  static ContinuationData* of_token(const Value& global);  // Null for any other value.

 private:
  friend class ContinuationScope;

  static inline thread_local ContinuationData* current_data = nullptr;

  Traced token_;
};

// Makes `data`, which may be null, current while it lives.
class ContinuationScope {
 public:
  explicit ContinuationScope(ContinuationData* data)
      : data_(data), outer_(std::exchange(ContinuationData::current_data, data)) {}
  ContinuationScope(const ContinuationScope&) = delete;
  ~ContinuationScope() { ContinuationData::current_data = outer_; }

 private:
  Root<ContinuationData> data_;
  ContinuationData* outer_;
};

}  // namespace bulkhead::js
