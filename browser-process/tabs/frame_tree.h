// A tab's frames. A frame lasts while its documents come and go. They belong to the ui thread.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "browser-process/tabs/document_host.h"

namespace bulkhead {

// A navigation that has not committed, as its frame sees it. Destroying it cancels it.
class PendingNavigation {
 public:
  virtual ~PendingNavigation() = default;

  virtual const Url& url() const = 0;
  virtual bool is_user_initiated() const = 0;
};

class Frame {
 public:
  Frame(Tab& tab, FrameId id) : tab_(tab), id_(id) {}
  ~Frame();

  FrameId id() const { return id_; }
  Tab& tab() const { return tab_; }

  // Null until the first navigation commits.
  DocumentHost* document() const { return document_.get(); }

  const PendingNavigation* navigation() const { return navigation_.get(); }
  bool is_being_left_by_user() const { return navigation_ && navigation_->is_user_initiated(); }
  // Why the last navigation ended without a new document, if it did.
  const std::optional<Error>& navigation_error() const { return navigation_error_; }

  // Each of these ends the navigation that was pending.
  void begin_navigation(std::unique_ptr<PendingNavigation> navigation);
  void cancel_navigation(std::optional<Error> error = std::nullopt);
  void commit_navigation(std::unique_ptr<DocumentHost> document, msg::DocumentContent content);

 private:
  void release_document(const RendererHost* next_renderer);

  Tab& tab_;
  const FrameId id_;
  std::unique_ptr<DocumentHost> document_;
  std::unique_ptr<PendingNavigation> navigation_;
  std::optional<Error> navigation_error_;
};

class FrameTree {
 public:
  FrameTree(Tab& tab, FrameId main_frame) : main_frame_(tab, main_frame) {}

  Frame& main_frame() { return main_frame_; }
  const Frame& main_frame() const { return main_frame_; }

  // The current document of each frame that has one.
  std::vector<DocumentHost*> documents() const;

 private:
  Frame main_frame_;
};

}  // namespace bulkhead
