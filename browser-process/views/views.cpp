#include "browser-process/views/views.h"

#include <algorithm>
#include <cmath>

#include "common/overloaded.h"

namespace bulkhead {
namespace {

// Beyond this a float no longer counts whole pixels.
constexpr float kLongestFrameSide = static_cast<float>(1 << 24);

float bounded_side(float side) {
  return side >= 0 ? std::round(std::min(side, kLongestFrameSide)) : 0;
}

}  // namespace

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
          [&](const msg::RemoteFrameResized& resized) { resize_frame(*surface, resized); },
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

void Views::resize_frame(const SurfaceHost& parent, const msg::RemoteFrameResized& resized) {
  Frame* frame = parent.document().frame().tab().find_frame(resized.frame);
  if (frame == nullptr || surfaces_.around(*frame) != &parent) return;  // It raced a navigation.
  frame->set_viewport({bounded_side(resized.size.width), bounded_side(resized.size.height)});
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
