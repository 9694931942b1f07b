// Bounds the memory of the forms and blobs that history entries keep for a reload. The oldest are dropped
// first, and their pages can then not be loaded again. It belongs to the ui thread.
#pragma once

#include <deque>
#include <memory>

#include "browser-process/tabs/session_history.h"

namespace bulkhead {

class RequestBodies {
 public:
  // For all tabs together. It holds two of the largest forms.
  static constexpr std::size_t kMostBytes = 2 * msg::kLargestPostedForm + (std::size_t{1} << 20);

  std::shared_ptr<OriginalRequest> keep(OriginalRequest original);

 private:
  std::deque<std::weak_ptr<OriginalRequest>> kept_;  // Newest first.
};

}  // namespace bulkhead
