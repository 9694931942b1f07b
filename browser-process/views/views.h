// Every tab's view, and the compositors behind them. It judges what renderers say about their pixels, and
// belongs to the ui thread.
#pragma once

#include <map>

#include "browser-process/tabs/view_delegate.h"
#include "browser-process/views/tab_view.h"

namespace bulkhead {

class Views final : public ViewDelegate {
 public:
  Views(UiThread& ui, RendererPool& renderers);

  TabView& of(Tab& tab);

  // A tab has new pixels or a new cursor, or has been shown or hidden. The observer posts whatever it does
  // about it.
  [[nodiscard]] Subscription on_change(std::function<void(const TabId&)> observer) {
    return changes_.add(std::move(observer));
  }

  void on_local_root_added(DocumentHost& document, bool is_script_file) override;
  void on_document_gone(DocumentId document) override;
  void on_report(DocumentHost& document, const msg::WidgetReport& report) override;
  void on_visibility_changed(Tab& tab) override;
  void on_tab_closed(TabId tab) override { views_.erase(tab); }

 private:
  void on_message(RendererHost& sender, msg::FromCompositor message);

  UiThread& ui_;
  CompositorHosts compositors_;
  Surfaces surfaces_;
  std::map<TabId, TabView> views_;
  ObserverList<TabId> changes_;
};

}  // namespace bulkhead
