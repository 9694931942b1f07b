// A tab's frames. A frame lasts while its documents come and go, and tells its group's renderers of each
// change. They belong to the ui thread.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "browser-process/tabs/document_host.h"
#include "browser-process/tabs/frame_directory.h"

namespace bulkhead {

// A navigation that has not committed, as its frame sees it. Destroying it cancels it.
class PendingNavigation {
 public:
  virtual ~PendingNavigation() = default;

  virtual NavigationId id() const = 0;
  virtual const Url& url() const = 0;
  virtual bool is_user_initiated() const = 0;
};

// What a frame starts with.
struct FrameSetup {
  FrameId id;
  std::shared_ptr<BrowsingContextGroup> group;
  Frame* parent = nullptr;
  FrameId opener;
  std::string name;
  msg::SandboxFlags sandbox = 0;
};

class Frame {
 public:
  Frame(Tab& tab, FrameDirectory& directory, FrameSetup setup);
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame();

  FrameId id() const { return setup_.id; }
  Tab& tab() const { return tab_; }
  const std::shared_ptr<BrowsingContextGroup>& group() const { return setup_.group; }
  Frame* parent() const { return setup_.parent; }
  Frame* opener() const;
  msg::DescribeFrame description() const;

  // This frame and its descendants, parents first.
  std::vector<const Frame*> subtree() const;
  std::vector<DocumentHost*> documents_in_subtree() const;
  std::size_t index_among_siblings() const;  // Only for a subframe.
  // Nearest first. A frame that has children has a document.
  std::vector<const DocumentHost*> ancestor_documents() const;

  // The sandbox flags that its next document will have: its own and its parent's.
  msg::SandboxFlags sandbox() const;
  void set_sandbox(msg::SandboxFlags sandbox) { setup_.sandbox = sandbox; }
  // These two come from the frame's own document, so only the group's other renderers are told.
  void set_name(std::string name);
  void disown_opener();

  // A main frame has its tab's size. A subframe has the size that its parent's renderer last laid it out at.
  Size viewport() const { return viewport_; }
  void set_viewport(Size size);

  Frame& add_child(FrameSetup setup);
  void remove_child(const Frame& child);

  // Null until the first navigation commits, and in a discarded tab.
  DocumentHost* document() const { return document_.get(); }
  // Takes the blank document that a renderer made along with this frame.
  void adopt_blank_document(std::unique_ptr<DocumentHost> document);

  const PendingNavigation* navigation() const { return navigation_.get(); }
  bool is_being_left_by_user() const;
  // Why the last navigation ended without a new document, if it did.
  const std::optional<Error>& navigation_error() const { return navigation_error_; }

  // Each of these ends the navigation that was pending.
  void begin_navigation(std::unique_ptr<PendingNavigation> navigation);
  void cancel_navigation(std::optional<Error> error = std::nullopt);
  void commit_navigation(std::unique_ptr<DocumentHost> document, msg::DocumentContent content);
  void discard_document(Error why);

  // Lets the parent's load event go ahead, unless this frame is still navigating or loading.
  void tell_parent_if_stopped();
  void on_document_crashed();

  void announce(FrameEvent::Kind kind, std::string_view report = {});

 private:
  void release_document();
  void move_to(std::shared_ptr<BrowsingContextGroup> group);

  Tab& tab_;
  FrameDirectory& directory_;
  FrameSetup setup_;
  Size viewport_ = msg::kDefaultFrameSize;
  std::vector<std::unique_ptr<Frame>> children_;
  std::unique_ptr<DocumentHost> document_;
  bool owes_load_event_ = false;  // Its parent, in another process, has yet to hear that it loaded.
  std::unique_ptr<PendingNavigation> navigation_;
  std::optional<Error> navigation_error_;
};

class FrameTree {
 public:
  FrameTree(Tab& tab, FrameDirectory& directory, FrameSetup main_frame)
      : main_frame_(tab, directory, std::move(main_frame)) {}

  Frame& main_frame() { return main_frame_; }
  const Frame& main_frame() const { return main_frame_; }

  // The current document of each frame that has one, parents first.
  std::vector<DocumentHost*> documents() const { return main_frame_.documents_in_subtree(); }
  bool is_navigating() const;

 private:
  Frame main_frame_;
};

}  // namespace bulkhead
