// Every frame of every tab, by id, and the news of what happens to them. It belongs to the ui thread.
#pragma once

#include <map>
#include <memory>
#include <ranges>

#include "browser-process/tabs/frame_event.h"
#include "browser-process/tabs/site_instance.h"

namespace bulkhead {

class FrameDirectory {
 public:
  // For frames and groups that the browser makes. A renderer mints the ids of the frames that it makes.
  FrameId new_frame_id() { return frame_ids_.next(); }
  std::shared_ptr<BrowsingContextGroup> new_group();

  // A frame adds and removes itself.
  void add(FrameId id, Frame& frame) { frames_.emplace(id, &frame); }
  void remove(FrameId id) { frames_.erase(id); }

  Frame* find(FrameId id) const;
  // For an id in a message from `sender`'s renderer. Null if the frame has gone. A renderer cannot know a
  // frame of another browsing context group, so naming one kills it.
  Frame* find_for(const SiteInstance& sender, FrameId id) const;
  auto all() const { return std::views::values(frames_); }

  void announce(const FrameEvent& event) const { observers_.notify(event); }
  [[nodiscard]] Subscription on_event(std::function<void(const FrameEvent&)> observer) {
    return observers_.add(std::move(observer));
  }

 private:
  std::map<FrameId, Frame*> frames_;
  IdMinter<GroupId> group_ids_{RendererId{}};
  IdMinter<FrameId> frame_ids_{RendererId{}};
  ObserverList<FrameEvent> observers_;
};

}  // namespace bulkhead
