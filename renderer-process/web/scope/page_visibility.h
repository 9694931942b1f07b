// Tells a worker's thread whether its document is shown, without the document knowing its workers. Any
// thread.
#pragma once

#include <functional>

#include "common/ids.h"

namespace bulkhead::web {

// For a window. Only hidden documents are remembered, so one that is ending reports itself visible.
void report_visibility(DocumentId document, bool is_visible);

class VisibilityWatch {
 public:
  // `on_change` is called on the main thread, until the watch is destroyed. It must not block.
  VisibilityWatch(DocumentId document, std::function<void()> on_change);
  VisibilityWatch(const VisibilityWatch&) = delete;
  ~VisibilityWatch();

  bool is_visible() const;

 private:
  friend void report_visibility(DocumentId document, bool is_visible);

  DocumentId document_;
  std::function<void()> on_change_;
};

}  // namespace bulkhead::web
