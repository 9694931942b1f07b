// Documents that may script each other, and the process that they therefore share. Both classes belong to the
// ui thread.
#pragma once

#include <memory>
#include <vector>

#include "browser-process/process/renderer_pool.h"

namespace bulkhead {

class BrowsingContextGroup;
class Frame;

// The documents that one browsing context group has in one renderer: by default, those of one site. Those
// documents share ownership of the instance, and the instance keeps the renderer alive. Meanwhile the
// renderer holds a mirror of every frame tree in the group.
class SiteInstance {
 public:
  SiteInstance(std::shared_ptr<BrowsingContextGroup> group, PlacedRenderer placed);
  SiteInstance(const SiteInstance&) = delete;
  SiteInstance& operator=(const SiteInstance&) = delete;
  ~SiteInstance();

  BrowsingContextGroup& group() const { return *group_; }
  RendererHost& renderer() const { return *placed_.renderer; }
  PlacementReason reason() const { return placed_.reason; }

 private:
  std::shared_ptr<BrowsingContextGroup> group_;
  PlacedRenderer placed_;
};

// Frames that can hold references to each other:
// https://html.spec.whatwg.org/multipage/document-sequences.html#browsing-context-group.
class BrowsingContextGroup : public std::enable_shared_from_this<BrowsingContextGroup> {
 public:
  explicit BrowsingContextGroup(GroupId id) : id_(id) {}

  GroupId id() const { return id_; }

  // Oldest first, so an opener comes before its popups.
  const std::vector<Frame*>& main_frames() const { return main_frames_; }
  void add(Frame& main_frame) { main_frames_.push_back(&main_frame); }
  void remove(Frame& main_frame);

  // The group's instance that can take such a document, or a new one.
  Result<std::shared_ptr<SiteInstance>> site_instance_for(PlacementRequest request, RendererPool& renderers);

  // Tells the group's renderers of a change to its frames, except the renderer that made the change.
  template <typename Change>
  void mirror(const Change& change, const RendererHost* except = nullptr) const {
    for (const auto& weak : instances_) {
      const std::shared_ptr<SiteInstance> instance = weak.lock();
      if (instance && &instance->renderer() != except) instance->renderer().send(change);
    }
  }

 private:
  const GroupId id_;
  std::vector<Frame*> main_frames_;
  std::vector<std::weak_ptr<SiteInstance>> instances_;
};

}  // namespace bulkhead
