#include "browser-process/views/views.h"

#include "browser-process/views/frame_geometry.h"
#include "common/overloaded.h"

namespace bulkhead {

Views::Views(UiThread& ui, RendererPool& renderers)
    : ui_(ui), compositors_(renderers, [this](RendererHost& sender, msg::FromCompositor message) {
        on_message(sender, std::move(message));
      }) {}

TabView& Views::of(Tab& tab) {
  return views_.try_emplace(tab.id(), ui_, surfaces_, tab).first->second;
}

void Views::on_local_root_added(DocumentHost& document, bool is_script_file) {
  of(document.frame().tab()).update_shown(surfaces_.add(compositors_, document, is_script_file));
}

void Views::on_document_gone(DocumentId document) {
  const SurfaceHost* surface = surfaces_.find(document);
  if (surface == nullptr) return;
  const TabId tab = surface->tab();
  surfaces_.remove(document);
  views_.at(tab).router().on_document_gone(document);
  changes_.notify(tab);
}

void Views::on_report(DocumentHost& document, const msg::WidgetReport& report) {
  const SurfaceHost* surface = surfaces_.find(document.id());
  if (surface == nullptr) return;
  TabView& view = views_.at(surface->tab());
  std::visit(
      Overloaded{
          [&](const auto& geometry) { pass_on(surfaces_, *surface, geometry); },
          [&](const msg::InputHandled& handled) { view.router().on_handled(document.id(), handled.id); },
          [&](const msg::FocusRequested& request) {
            view.router().on_focus_requested(*surface, request.child);
          },
          [&](const msg::CursorChanged& changed) {
            view.on_cursor_changed(document.id(), changed.cursor);
            changes_.notify(surface->tab());
          },
      },
      report.what);
}

void Views::on_visibility_changed(Tab& tab) {
  of(tab).update_shown();
  changes_.notify(tab.id());
}

void Views::on_message(RendererHost& sender, msg::FromCompositor message) {
  const DocumentId document = std::visit([](const auto& each) { return each.document; }, message);
  SurfaceHost* surface = surfaces_.find(document);
  if (surface == nullptr) return;
  if (&surface->document().renderer() != &sender)
    return sender.kill("it drew for a document in another process");

  const TabId tab = surface->tab();
  std::visit(Overloaded{
                 [&](msg::PresentFrame& frame) {
                   surface->on_frame(std::move(frame));
                   changes_.notify(tab);
                 },
                 [&](const msg::FrameIsCurrent& answer) {
                   surface->on_frame_is_current(answer.request);
                   views_.at(tab).on_frame_is_current();
                 },
                 [&](const msg::InputScrolled& scrolled) {
                   views_.at(tab).router().on_handled(document, scrolled.id, scrolled.unused);
                 },
             },
             message);
}

}  // namespace bulkhead
