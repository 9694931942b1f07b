// The part of DocumentHost that judges what a document asks about frames and tabs.
#include <algorithm>

#include "browser-process/tabs/document_host.h"
#include "browser-process/tabs/tab_list.h"

namespace bulkhead {
namespace {

// A renderer learns other documents' opaque origins from their messages. It must not be able to give one of
// those to a frame of its own, and so pass for that document.
bool is_new_opaque_origin(const Origin& origin, const FrameDirectory& frames) {
  return origin.is_opaque() && std::ranges::none_of(frames.all(), [&](const Frame* frame) {
           const DocumentHost* document = frame->document();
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
  if (!may_open_popup()) return renderer().decline(message);
  UserActivation::consume(*this);
  Tab& popup = collaborators_.tabs.create_popup(tab(),
                                                {.id = message.popup.frame,
                                                 .group = frame_.group(),
                                                 .opener = frame_.id(),
                                                 .name = message.popup.name.substr(0, msg::kLongestName),
                                                 .sandbox = sandbox_for_popups()},
                                                message.popup.blank_document);
  give_blank_document(popup.main_frame(), message.popup);
  popup.history().push(Url(), message.popup.blank_document);
}

void DocumentHost::handle(const msg::OpenUnrelatedTab& message) {
  if (!navigator_.may_open_in_new_tab(*this, message.url) || !may_open_popup()) return;
  Tab& opened = collaborators_.tabs.create_unrelated_popup(tab(), message.name.substr(0, msg::kLongestName),
                                                           sandbox_for_popups());
  navigator_.on_unrelated_tab_opened(*this, opened, message);
  UserActivation::consume(*this);
}

void DocumentHost::handle(const msg::CloseTab& message) {
  const Frame* frame = collaborators_.frames.find_for(*site_instance(), message.frame);
  if (frame == nullptr) return;
  Tab& closing = frame->tab();
  if (frame->parent() != nullptr || !closing.was_opened_by_page()) {
    return renderer().kill("it tried to close a tab that no script had opened");
  }
  // The script that called close() is still running and may yet print or post, so its documents are kept as
  // if they had unload listeners.
  for (DocumentHost* document : closing.frames().documents()) {
    document->listeners_.unload = true;
  }
  collaborators_.tabs.close(closing);  // This object may be gone now.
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
  if ((may_inherit && made.origin == origin()) || is_new_opaque_origin(made.origin, collaborators_.frames))
    return true;
  renderer().kill("it claimed another origin for a new frame");
  return false;
}

void DocumentHost::give_blank_document(Frame& frame, const msg::NewFrame& made) const {
  const DocumentHost& top = *tab().main_frame().document();
  auto blank = std::make_unique<DocumentHost>(
      frame,
      DocumentSetup{.id = made.blank_document,
                    .site_instance = site_instance(),
                    .origin = made.origin,
                    .principal = principal(),
                    .sandbox = frame.sandbox(),
                    .opener_policy = top.origin() == origin() ? top.opener_policy() : OpenerPolicy{},
                    .policies = policies(),
                    .is_cross_origin_isolated = is_cross_origin_isolated() && made.origin == origin(),
                    .is_secure_context = is_secure_context()},
      collaborators_, navigator_);
  blank->has_loaded_ = true;
  blank->is_initial_ = true;
  frame.adopt_blank_document(std::move(blank));
}

Frame* DocumentHost::own_child(FrameId id) const {
  Frame* child = collaborators_.frames.find(id);
  if (child == nullptr || child->parent() == &frame_) return child;
  renderer().kill("it claimed a frame that is not its child");
  return nullptr;
}

msg::SandboxFlags DocumentHost::sandbox_for_popups() const {
  return is_sandboxed(msg::kPopupsInherit) ? sandbox() : 0;
}

bool DocumentHost::may_open_popup() const {
  if (is_sandboxed(msg::kNoPopups)) {
    renderer().kill("it opened a popup from a frame that is sandboxed against them");
    return false;
  }
  if (collaborators_.tabs.family_size(tab()) < msg::kMostTabsPerGroup) return true;
  warn(fmt::format("a popup was blocked: a tab and its popups may be {} in all", msg::kMostTabsPerGroup));
  return false;
}

}  // namespace bulkhead
