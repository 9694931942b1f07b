#include "renderer-process/web/front/inspector/inspector.h"

#include <algorithm>

#include "common/overloaded.h"
#include "ipc/codec.h"
#include "renderer-process/web/front/inspector/document_inspector.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

void refuse(BrowserLink& browser, DocumentId document, msg::InspectorCallId call) {
  const msg::CallAnswered answer{call, msg::CallFailed{"Cannot find context with specified id"}};
  browser.send(msg::InspectorMessage{document, ipc::encode<msg::InspectorReport>(answer).bytes});
}

}  // namespace

void Inspector::receive(const msg::InspectorMessage& message, Window* window) {
  Result<msg::InspectorOrder> order = ipc::decode<msg::InspectorOrder>({message.bytes});
  BULKHEAD_CHECK(static_cast<bool>(order));
  if (window == nullptr) {
    if (auto* settings = std::get_if<msg::Inspect>(&*order))
      expected_ = {message.document, std::move(*settings)};
    const auto* call = std::get_if<msg::InspectorCall>(&*order);
    if (call != nullptr) refuse(browser_, message.document, call->id);
    return;
  }

  const js::RealmScope realm(*window);
  DocumentInspector& inspector = inspector_for(*window);
  std::visit(Overloaded{[&](msg::Inspect& settings) { inspector.start(std::move(settings)); },
                        [&](msg::StopInspecting& /*stop*/) { inspector.stop(); },
                        [&](msg::InspectorCall& call) { inspector.queue(std::move(call)); }},
             *order);
}

void Inspector::on_commit(Window& window) {
  std::optional<Expected> expected = std::exchange(expected_, std::nullopt);
  if (!expected || expected->document != window.environment().document) return;
  const js::RealmScope realm(window);
  inspector_for(window).start(std::move(expected->settings));
}

DocumentInspector& Inspector::inspector_for(Window& window) {
  DocumentInspector* existing = DocumentInspector::find(window);
  return existing != nullptr ? *existing : DocumentInspector::add_to(window, *this);
}

js::World Inspector::world_named(const msg::WorldName& name) {
  auto found = std::ranges::find(world_names_, name);
  if (found == world_names_.end()) found = world_names_.insert(found, name);
  return static_cast<js::World>(found - world_names_.begin());
}

}  // namespace bulkhead::web
