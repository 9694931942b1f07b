#include "renderer-process/web/scope/page_visibility.h"

#include <mutex>
#include <set>
#include <utility>

namespace bulkhead::web {
namespace {

std::mutex visibility_mutex;
std::set<DocumentId> hidden_documents;
std::set<const VisibilityWatch*> watches;

}  // namespace

void report_visibility(DocumentId document, bool is_visible) {
  const std::scoped_lock lock(visibility_mutex);
  if (is_visible ? hidden_documents.erase(document) == 0 : !hidden_documents.insert(document).second) return;
  for (const VisibilityWatch* watch : watches) {
    if (watch->document_ == document) watch->on_change_();
  }
}

VisibilityWatch::VisibilityWatch(DocumentId document, std::function<void()> on_change)
    : document_(document), on_change_(std::move(on_change)) {
  const std::scoped_lock lock(visibility_mutex);
  watches.insert(this);
}

VisibilityWatch::~VisibilityWatch() {
  const std::scoped_lock lock(visibility_mutex);
  watches.erase(this);
}

bool VisibilityWatch::is_visible() const {
  const std::scoped_lock lock(visibility_mutex);
  return !hidden_documents.contains(document_);
}

}  // namespace bulkhead::web
