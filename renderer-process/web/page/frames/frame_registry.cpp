#include "renderer-process/web/page/frames/frame_registry.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

FrameRegistry::FrameRegistry(BrowserLink& browser, DocumentOwner& documents, RendererId renderer)
    : browser_(browser), documents_(documents), frame_ids_(renderer), document_ids_(renderer) {}

Frame* FrameRegistry::find(FrameId id) const {
  const auto found = frames_.find(id);
  return found == frames_.end() ? nullptr : found->second.get();
}

Frame* FrameRegistry::find_by_name(Frame& from, const std::string& name) const {
  std::vector<Frame*> areas{&from, &from.root()};
  for (const auto& [id, frame] : frames_) {
    if (frame->parent == nullptr && frame->group == from.group) areas.push_back(frame.get());
  }
  for (Frame* area : areas) {
    for (const js::Root<Frame>& frame : area->subtree()) {
      if (frame->name == name && !frame->is_closed()) return frame.get();
    }
  }
  return nullptr;
}

js::Root<Frame> FrameRegistry::add(FrameId id, GroupId group, Frame* parent) {
  js::Root<Frame> frame = js::make<Frame>(id, group);
  frame->parent = parent;
  if (parent != nullptr) parent->children.push_back(frame.get());
  frames_[id] = frame;
  return frame;
}

void FrameRegistry::describe(const msg::DescribeFrame& description) {
  js::Root<Frame> frame = find(description.frame);
  if (!frame) {
    Frame* parent = find(description.parent);
    if (description.parent && parent == nullptr) return;
    frame = add(description.frame, description.group, parent);
  }
  frame->name = description.name;
  frame->opener = find(description.opener);
  frame->has_had_opener |= static_cast<bool>(description.opener);
}

void FrameRegistry::commit_elsewhere(Frame& frame) {
  const js::Root<Frame> keep_frame(frame);
  empty(frame);
  frame.set_document({}, nullptr);
}

js::Root<Frame> FrameRegistry::create_child(Window& parent, dom::Element& iframe, msg::SandboxFlags sandbox) {
  if (!parent.is_active()) return nullptr;
  if (parent.frame().depth() >= msg::kDeepestFrame ||
      parent.frame().root().subtree().size() >= msg::kMostFramesPerTab) {
    parent.print(msg::ConsoleLevel::warn,
                 fmt::format("an <iframe> stays empty: a tab may have {} frames, {} deep",
                             msg::kMostFramesPerTab, msg::kDeepestFrame));
    return nullptr;
  }
  js::Root<Frame> frame = add(frame_ids_.next(), parent.frame().group, &parent.frame());
  frame->owner = &iframe;
  frame->name = shorten(iframe.attribute_or_empty("name"_name), msg::kLongestName);
  browser_.send(msg::CreateChildFrame{parent.environment().document,
                                      give_blank_document(*frame, parent, parent.sandbox() | sandbox),
                                      sandbox});
  return frame;
}

js::Root<Frame> FrameRegistry::open_popup(Window& opener, const std::string& name) {
  if (!opener.is_active()) return nullptr;
  const GroupId group = opener.frame().group;
  const auto is_tab_of_group = [&](const auto& entry) {
    return entry.second->parent == nullptr && entry.second->group == group;
  };
  if (std::cmp_greater_equal(std::ranges::count_if(frames_, is_tab_of_group), msg::kMostTabsPerGroup)) {
    opener.print(msg::ConsoleLevel::warn, fmt::format("a popup was blocked: at most {} tabs may be connected",
                                                      msg::kMostTabsPerGroup));
    return nullptr;
  }
  js::Root<Frame> frame = add(frame_ids_.next(), group, nullptr);
  frame->opener = &opener.frame();
  frame->has_had_opener = true;
  frame->name = name;
  const msg::SandboxFlags sandbox = opener.is_sandboxed(msg::kPopupsInherit) ? opener.sandbox() : 0;
  const msg::NewFrame popup = give_blank_document(*frame, opener, sandbox);
  browser_.send(msg::OpenPopup{opener.environment().document, popup});
  return frame;
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#creating-a-new-browsing-context
msg::NewFrame FrameRegistry::give_blank_document(Frame& frame, Window& creator, msg::SandboxFlags sandbox) {
  const msg::CommitNavigation blank{
      .frame = frame.id,
      .document = document_ids_.next(),
      .origin = (sandbox & msg::kOpaqueOrigin) != 0 ? Origin::make_opaque() : creator.environment().origin,
      .sandbox = sandbox,
      .policies = creator.policies().container(),
      .is_cross_origin_isolated = creator.is_cross_origin_isolated() && (sandbox & msg::kOpaqueOrigin) == 0,
      .is_secure_context = creator.environment().is_secure_context,
      .referrer = creator.document().url().without_fragment().href(),
      .history_length = frame.parent != nullptr ? creator.history_length() : 1,
      .visible = frame.parent == nullptr || creator.is_visible(),
      .explain = frame.parent != nullptr ? creator.environment().explain->load() : msg::ExplainMode::off};
  documents_.create_blank(frame, blank, creator);
  return {frame.id, blank.document, blank.origin, frame.name};
}

void FrameRegistry::empty(Frame& frame) {
  documents_.unload(std::exchange(frame.document, {}), [&] {
    while (!frame.children.empty()) {
      remove(*frame.children.back());
    }
  });
}

void FrameRegistry::remove(Frame& frame) {
  const js::Root<Frame> keep_frame(frame);
  empty(frame);
  if (frame.parent != nullptr) std::erase(frame.parent->children, &frame);
  frame.parent = nullptr;
  frame.owner = nullptr;
  frame.is_removed = true;
  frames_.erase(frame.id);
}

}  // namespace bulkhead::web
