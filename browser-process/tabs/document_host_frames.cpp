// The part of DocumentHost that judges what a document asks about frames and tabs.
#include <algorithm>

#include "browser-process/storage/storage_service.h"
#include "browser-process/tabs/document_host.h"
#include "browser-process/tabs/tab_list.h"

namespace bulkhead {
namespace {

// A renderer learns others' opaque origins from their messages, and must not be able to put one on.
bool is_new_opaque_origin(const Origin& origin, const TabContext& context) {
  return origin.is_opaque() && std::ranges::none_of(context.frames, [&](const auto& entry) {
           const DocumentHost* document = entry.second->document();
           return document != nullptr && document->origin() == origin;
         });
}

}  // namespace

void DocumentHost::handle(const msg::CreateChildFrame& message) {
  if (!accept_claims(message.child, sandbox() | message.sandbox)) return;
  if (frame_.ancestor_documents().size() >= msg::kDeepestFrame ||
      tab().main_frame().subtree().size() >= msg::kMostFramesPerTab) {
    warn(fmt::format("an <iframe> stays empty: a tab may have {} frames, {} deep", msg::kMostFramesPerTab,
                     msg::kDeepestFrame));
    return renderer().decline(message);
  }
  give_blank_document(frame_.add_child({.id = message.child.frame,
                                        .group = frame_.group(),
                                        .parent = &frame_,
                                        .name = message.child.name.substr(0, msg::kLongestName),
                                        .sandbox = message.sandbox}),
                      message.child);
}

void DocumentHost::handle(const msg::SetChildSandbox& message) {
  if (Frame* child = own_child(message.child)) child->set_sandbox(message.sandbox);
}

void DocumentHost::handle(const msg::RemoveChildFrame& message) {
  const Frame* child = own_child(message.child);
  if (child == nullptr) return;
  frame_.remove_child(*child);
  tab().report(event::Changed{});
}

void DocumentHost::handle(const msg::OpenPopup& message) {
  if (!accept_claims(message.popup, sandbox_for_popups())) return;
  Tab* popup = open_tab({.id = message.popup.frame,
                         .group = frame_.group(),
                         .opener = frame_.id(),
                         .name = message.popup.name});
  if (popup == nullptr) return renderer().decline(message);
  tab().context().storage.open_popup(tab().id(), popup->id(), message.popup.blank_document);
  give_blank_document(popup->main_frame(), message.popup);
  popup->history().push(Url(), message.popup.blank_document);
}

void DocumentHost::handle(const msg::OpenUnrelatedTab& message) {
  NavigationDelegate& navigator = tab().context().navigator;
  if (!navigator.may_open_in_new_tab(*this, message.url)) return;
  FrameSetup setup = tab().context().unrelated_main_frame();
  setup.name = message.name;
  if (Tab* opened = open_tab(std::move(setup))) navigator.on_unrelated_tab_opened(*opened, message.url);
}

void DocumentHost::handle(const msg::CloseTab& message) {
  const Frame* frame = frame_named_by(*site_instance(), message.frame, tab().context());
  if (frame == nullptr) return;
  Tab& closing = frame->tab();
  if (frame->parent() != nullptr || !closing.was_opened_by_page()) {
    return renderer().kill("it tried to close a tab that no script had opened");
  }
  // The task that called close() runs on, and may yet send something.
  for (DocumentHost* document : closing.frames().documents()) {
    document->listeners_.unload = true;
  }
  closing.context().tabs->close(closing);  // This object may be gone now.
}

void DocumentHost::handle(const msg::SetFrameName& message) {
  frame_.set_name(message.name.substr(0, msg::kLongestName));
}

void DocumentHost::handle(const msg::DisownOpener& /*message*/) {
  frame_.disown_opener();
}

bool DocumentHost::accept_claims(const msg::NewFrame& made, msg::SandboxFlags sandbox) {
  if (!renderer().claim(made.frame) || !renderer().claim(made.blank_document)) return false;
  const bool may_inherit = (sandbox & msg::kOpaqueOrigin) == 0;
  if ((may_inherit && made.origin == origin()) || is_new_opaque_origin(made.origin, tab().context()))
    return true;
  renderer().kill("it claimed another origin for a new frame");
  return false;
}

void DocumentHost::give_blank_document(Frame& frame, const msg::NewFrame& made) const {
  const DocumentHost& top = *tab().main_frame().document();
  auto blank = std::make_unique<DocumentHost>(
      frame, DocumentSetup{.id = made.blank_document,
                           .site_instance = site_instance(),
                           .origin = made.origin,
                           .principal = principal(),
                           .sandbox = frame.sandbox(),
                           .opener_policy = top.origin() == origin() ? top.opener_policy() : OpenerPolicy{}});
  blank->has_loaded_ = true;
  blank->is_initial_ = true;
  frame.adopt_blank_document(std::move(blank));
}

Frame* DocumentHost::own_child(FrameId id) const {
  Frame* child = tab().context().find_frame(id);
  if (child == nullptr || child->parent() == &frame_) return child;
  renderer().kill("it claimed a frame that is not its child");
  return nullptr;
}

msg::SandboxFlags DocumentHost::sandbox_for_popups() const {
  return is_sandboxed(msg::kPopupsInherit) ? sandbox() : 0;
}

Tab* DocumentHost::open_tab(FrameSetup setup) const {
  if (is_sandboxed(msg::kNoPopups)) {
    renderer().kill("it opened a popup from a frame that is sandboxed against them");
    return nullptr;
  }
  setup.name = setup.name.substr(0, msg::kLongestName);
  setup.sandbox = sandbox_for_popups();
  Tab* opened = tab().context().tabs->create_popup(tab(), setup);
  if (opened == nullptr) {
    warn(fmt::format("a popup was blocked: a tab and its popups may be {} in all", msg::kMostTabsPerGroup));
  }
  return opened;
}

}  // namespace bulkhead
