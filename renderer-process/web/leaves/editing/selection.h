// A document's Selection: https://w3c.github.io/selection-api/. It is part of its window.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/web/leaves/editing/caret_geometry.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web::editing {

// A formatting command, such as `bold`, that was given with nothing selected. It applies to what is typed
// next.
struct PendingFormat {
  std::string command;
  std::string value;
};

// What a script may see of a point: in a closed shadow tree, only the place of that tree's host.
BoundaryPoint exposed(BoundaryPoint point);

class Selection final : public Supplement<Selection, Window> {
 public:
  BULKHEAD_INTERFACE("Selection", nullptr)

  explicit Selection(Window& window);

  void trace(js::Tracer& tracer) const override;

  View& view() const { return View::of(scope()); }
  dom::Document& document() const { return scope().document(); }

  // Null also if a script has moved the range, or its shadow tree, out of the document.
  dom::Range* range() const {
    return range_ != nullptr && is_in_document(range_->start()) ? range_ : nullptr;
  }
  bool is_collapsed() const { return range() == nullptr || range_->is_collapsed(); }
  bool is_backward() const { return is_backward_; }

  // Their nodes are null if there is no range.
  BoundaryPoint anchor() const { return end_point(is_backward_); }
  BoundaryPoint focus() const { return end_point(!is_backward_); }
  Affinity affinity() const { return affinity_; }

  // Null unless the whole selection is in one.
  dom::Element* editing_host() const;

  // What the caret cannot leave: the editing host, or else the whole tree. There must be a range.
  dom::Node& root() const;

  // These do nothing with a point that is not in the document, and run no script.
  void select(BoundaryPoint anchor, BoundaryPoint focus, Affinity affinity = Affinity::downstream);
  void collapse(const BoundaryPoint& point) { select(point, point); }
  void add_range(dom::Range& range);
  void clear() { set_range(nullptr); }

  // The selected text, as it is rendered.
  std::string text() const;

  void scroll_into_view() const;

  // Any change to the selection drops these.
  std::vector<PendingFormat> pending_formats;
  std::optional<float> column;  // Where on its line the caret was before it began to move up or down.
  bool continues_typing = false;

 private:
  bool is_in_document(const BoundaryPoint& point) const {
    return point.node->is_connected() && &point.node->document() == &document();
  }
  BoundaryPoint end_point(bool is_last) const;
  void set_range(dom::Range* range);
  void note_change();
  void describe(paint::DocumentSelection& described) const;

  dom::Range* range_ = nullptr;
  Affinity affinity_ = Affinity::downstream;
  bool is_backward_ = false;
  bool has_queued_event_ = false;
};

}  // namespace bulkhead::web::editing
