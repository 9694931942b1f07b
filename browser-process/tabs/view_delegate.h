// What tabs tell whoever shows them. It belongs to the ui thread.
#pragma once

#include "ipc/messages/widget.h"

namespace bulkhead {

class DocumentHost;
class Tab;

class ViewDelegate {
 public:
  virtual ~ViewDelegate() = default;

  // A script file is drawn only if someone asks for its pixels.
  virtual void on_local_root_added(DocumentHost& document, bool is_script_file) = 0;
  // It has been replaced or removed, or has crashed. Its tab may be half destroyed.
  virtual void on_document_gone(DocumentId document) = 0;
  virtual void on_report(DocumentHost& document, const msg::WidgetReport& report) = 0;
  virtual void on_visibility_changed(Tab& tab) = 0;
  virtual void on_tab_closed(TabId tab) = 0;
};

}  // namespace bulkhead
