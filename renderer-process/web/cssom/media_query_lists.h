// matchMedia(): https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
#pragma once

#include <vector>

#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

class MediaQueryList;

// Those of a window that have listeners. It is part of that window.
class MediaQueryLists final : public ScopePart {
 public:
  BULKHEAD_INTERFACE("MediaQueryLists", nullptr)
  using ScopePart::ScopePart;

  void trace(js::Tracer& tracer) const override;

  void add(MediaQueryList& list);
  void report_changes();

 private:
  std::vector<MediaQueryList*> lists_;
};

}  // namespace bulkhead::web
