// What happens to a frame, in the detail that a DevTools client needs. Observers hear of it at once, on the
// ui thread, and change no frame while they do.
#pragma once

#include <string_view>

namespace bulkhead {

class Frame;

struct FrameEvent {
  enum class Kind {
    created,  // By a page, with its first, blank document.
    navigation_started,
    navigation_cancelled,
    committing,  // It has its new document, of which the renderer has not been told yet.
    moved_within_document,
    document_lost,  // Its renderer has crashed, or its tab was discarded.
    removed,        // Only its id may be read.
    inspector_report,
  };

  Kind kind;
  const Frame& frame;
  std::string_view report;  // An encoded msg::InspectorReport.
};

}  // namespace bulkhead
