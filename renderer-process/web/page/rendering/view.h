// How a window's document looks: its viewport, style and layout, brought up to date when someone asks.
// Points and rectangles are in that viewport's coordinates. It is part of its window, on the main thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::layout {
class Box;
}

namespace bulkhead::paint {
enum class Reach : std::uint32_t;
struct DocumentSelection;
}  // namespace bulkhead::paint

namespace bulkhead::style {
class StyleEngine;
}

namespace bulkhead::web {

class Images;
class RenderingUpdates;
class Scrolling;
class StyleSheets;

// Whoever shows a local root: a frame whose parent, if it has one, is in another process.
class ViewClient {
 public:
  // While it does not, the view paints nothing.
  virtual bool wants_display_lists() const = 0;

  // From a rendering update in which something changed. The list includes the same-process frames below.
  virtual void commit(std::shared_ptr<const display::DisplayList> list) = 0;

  // The view is hidden, and will commit again before it is next seen.
  virtual void drop_display_list() = 0;

  // From a layout that gave a frame below, in another process, a first or a new size.
  virtual void remote_frame_resized(Frame& frame, Size size) = 0;

 protected:
  ~ViewClient() = default;
};

class View final : public Supplement<View, Window>, private ActiveObject {
 public:
  BULKHEAD_INTERFACE("View", nullptr)

  using Supplement::of;

  // Null if the node's document has no window, or no longer has.
  static View* of(const dom::Node& node);

  explicit View(Window& window);
  ~View() override;

  void trace(js::Tracer& tracer) const override;

  Window& window() const { return scope(); }
  RenderingUpdates& updates() const { return *updates_; }
  Scrolling& scrolling() const { return *scrolling_; }
  StyleSheets& style_sheets() const { return *style_sheets_; }
  Images& images() const { return *images_; }

  // The style sheets that the parser found hold up its scripts, and the first paint.
  bool is_blocked_by_style_sheets() const;

  // Every style sheet, web font and image holds up the load event.
  bool is_loading_resources();

  // For a local root. The frames below it take their sizes from their elements.
  void set_client(ViewClient* client) { client_ = client; }
  Size viewport();
  void set_viewport(Size size);
  void request_commit();
  std::shared_ptr<const display::DisplayList> paint_now();
  void compositor_scrolled(display::StableId scroller, Point offset, std::uint32_t generation);

  // In bytes, for this document alone. A local root's display list includes the frames below it.
  struct MemoryUse {
    std::size_t boxes = 0;
    std::size_t display_list = 0;
    std::size_t styles = 0;  // Without style::shared_bytes().
  };
  MemoryUse memory_use() const;

  // For a hidden view: frees its boxes, its display list, its rule index and the shaped words. They are made
  // again when next needed, and scroll positions are kept, so no script can tell.
  void shed();

  // What has changed. These run no script.
  void subtree_inserted(dom::Node& root);
  void subtree_will_be_removed(dom::Node& root);
  void subtree_removed(dom::Node& root);
  void children_changed(dom::Node& parent);
  void attribute_changed(dom::Element& element, const dom::Name& name, const dom::Name& old_value);
  void state_changed(dom::Element& element);
  void flat_children_changed(dom::Element& parent);
  void flat_parent_changed(dom::Element& element);
  void top_layer_changed(dom::Element& element);
  void document_changed();  // In a way that needs only a rendering update.
  void rules_changed();
  void content_changed(dom::Element& element);  // Its image, say.
  void child_frame_changed();
  void invalidate_paint();

  // These bring style, or style and layout, up to date first.
  style::StyleEngine& styles();
  layout::Box& viewport_box();
  layout::Box* box_of(dom::Element& element);

  // For a change to what the engine holds, which needs no update first.
  style::StyleEngine& stale_styles();

  // The clock of the animations. It moves on at each frame, or here if there have been no frames for a while.
  TimePoint animation_time();

  // For a rendering update.
  style::StyleEngine* styles_if_any() const;
  void commit_if_changed();

  // Paint calls it once the layout is up to date. Until there is one, nothing is selected.
  std::function<void(paint::DocumentSelection&)> describe_selection;

  // The topmost element of this document there, which is the <iframe> if the point is in a frame.
  dom::Element* element_at(Point point);
  std::vector<dom::Element*> elements_at(Point point);
  std::string cursor_of(dom::Element& element);  // A CSS keyword other than `auto`.

  // The byte offset, in a text field's text, of the gap between characters that is nearest to the point.
  std::size_t text_offset_at(dom::Element& field, Point point);

  bool is_rendered(dom::Element& element);  // It has a box, and `visibility` does not hide it.
  std::vector<Rect> client_rects(dom::Element& element);
  Rect bounding_rect(dom::Element& element);
  Rect content_rect(dom::Element& element);
  Point scroll_offset();
  void scroll_into_view_if_needed(dom::Element& element);
  void go_to_fragment();

  // Null for a local root.
  View* parent_view() const;

 private:
  // Made when first needed, so that a page that is never shown or measured has none.
  struct Pipeline;

  const js::Cell& as_cell() const override { return *this; }
  void stop() override;

  Pipeline& pipeline();
  View& local_root();
  paint::Reach choose_reach();
  style::StyleEngine& update_styles();
  bool update_boxes();
  void size_child_frames();
  void catch_up_with_compositor();
  void repaint_if_referenced(const dom::Element& element);

  const std::unique_ptr<RenderingUpdates> updates_;
  const std::unique_ptr<Scrolling> scrolling_;
  const std::unique_ptr<StyleSheets> style_sheets_;
  const std::unique_ptr<Images> images_;
  ViewClient* client_ = nullptr;
  Size viewport_;
  std::unique_ptr<Pipeline> pipeline_;
  bool rules_are_stale_ = true;
  bool frames_need_sizes_ = false;
  std::map<FrameId, Size> reported_sizes_;
  std::weak_ptr<const display::DisplayList> painted_;  // The compositor owns it.
  bool needs_paint_ = true;
  TimePoint last_painted_at_;
  int quick_paints_ = 0;  // In a row, each soon after the one before.
};

}  // namespace bulkhead::web
