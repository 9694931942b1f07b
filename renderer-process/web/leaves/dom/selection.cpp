// The document's Selection: https://w3c.github.io/selection-api/
// Only scripts change it, and it is not painted.

#include "renderer-process/dom/range.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using dom::BoundaryPoint;
using dom::Node;
using dom::Range;

class Selection final : public Supplement<Selection, Window> {
 public:
  BULKHEAD_INTERFACE("Selection", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    tracer(range_);
  }

  Range* range() const { return range_; }
  bool is_collapsed() const { return range_ == nullptr || range_->is_collapsed(); }
  BoundaryPoint anchor() const { return end_point(is_backward_); }
  BoundaryPoint focus() const { return end_point(!is_backward_); }

  Range& existing_range(const char* error_name = "InvalidStateError") const {
    if (range_ == nullptr) throw js::dom_exception(error_name, "nothing is selected");
    return *range_;
  }

  void select(BoundaryPoint anchor, BoundaryPoint focus) {
    if (!is_in_document(anchor) || !is_in_document(focus)) return;
    set_range(js::make<Range>(std::min(anchor, focus), std::max(anchor, focus)).get());
    is_backward_ = focus < anchor;
  }

  void add_range(Range& range) {
    if (range_ == nullptr && is_in_document(range.start())) set_range(&range);
  }

  void clear() { set_range(nullptr); }

 private:
  dom::Document& document() const { return scope().document(); }
  bool is_in_document(const BoundaryPoint& point) const { return &point.node->root() == &document(); }

  BoundaryPoint end_point(bool is_last) const {
    if (range_ == nullptr) return {nullptr, 0};
    return is_last ? range_->end() : range_->start();
  }

  void set_range(Range* range) {
    is_backward_ = false;
    if (std::exchange(range_, range) == range || std::exchange(has_queued_event_, true)) return;
    scope().queue_task(loop::TaskSource::user_interaction, "fire selectionchange", [this] {
      has_queued_event_ = false;
      document().fire("selectionchange");
    });
  }

  Range* range_ = nullptr;
  bool is_backward_ = false;
  bool has_queued_event_ = false;
};

void collapse_selection(Selection& selection, Node* node, std::optional<std::uint32_t> offset) {
  if (node == nullptr) return selection.clear();
  const BoundaryPoint point = BoundaryPoint::checked(*node, offset.value_or(0));
  selection.select(point, point);
}

auto selection_collapser(BoundaryPoint (Range::*end)() const) {
  return [end](Selection& selection) {
    const BoundaryPoint point = (selection.existing_range().*end)();
    selection.select(point, point);
  };
}

bool selection_contains(Selection& selection, Node& node, std::optional<bool> allows_part) {
  const Range* range = selection.range();
  if (range == nullptr || !range->shares_tree_with(node)) return false;
  const BoundaryPoint first{&node, 0};
  const BoundaryPoint last = BoundaryPoint::end_of(node);
  return allows_part.value_or(false) ? range->start() <= last && first <= range->end()
                                     : range->start() <= first && last <= range->end();
}

const char* selection_type(Selection& selection) {
  if (selection.range() == nullptr) return "None";
  return selection.is_collapsed() ? "Caret" : "Range";
}

void bind_selection_state() {
  js::Binder<Selection>(kWindow)
      .getter("anchorNode", [](Selection& selection) { return selection.anchor().node; })
      .getter("anchorOffset", [](Selection& selection) { return selection.anchor().offset; })
      .getter("focusNode", [](Selection& selection) { return selection.focus().node; })
      .getter("focusOffset", [](Selection& selection) { return selection.focus().offset; })
      .getter("isCollapsed", &Selection::is_collapsed)
      .getter("rangeCount", [](Selection& selection) { return selection.range() == nullptr ? 0 : 1; })
      .getter("type", selection_type)
      .method("containsNode", selection_contains)
      .method(
          "toString",
          [](Selection& selection) { return selection.range() == nullptr ? "" : selection.range()->text(); })
      .method("getRangeAt", [](Selection& selection, std::uint32_t index) {
        if (index > 0) throw js::dom_exception("IndexSizeError", "a selection has one range at most");
        return &selection.existing_range("IndexSizeError");
      });
}

void bind_selection_changes() {
  js::Binder<Selection>(kWindow)
      .method("addRange", &Selection::add_range)
      .method("removeAllRanges", &Selection::clear)
      .method("empty", &Selection::clear)
      .method("removeRange",
              [](Selection& selection, Range& range) {
                if (selection.range() == &range) selection.clear();
              })
      .method("collapse", collapse_selection)
      .method("setPosition", collapse_selection)
      .method("collapseToStart", selection_collapser(&Range::start))
      .method("collapseToEnd", selection_collapser(&Range::end))
      .method("extend",
              [](Selection& selection, Node& node, std::optional<std::uint32_t> offset) {
                selection.existing_range();
                selection.select(selection.anchor(), BoundaryPoint::checked(node, offset.value_or(0)));
              })
      .method("setBaseAndExtent",
              [](Selection& selection, Node& anchor, std::uint32_t anchor_offset, Node& focus,
                 std::uint32_t focus_offset) {
                selection.select(BoundaryPoint::checked(anchor, anchor_offset),
                                 BoundaryPoint::checked(focus, focus_offset));
              })
      .method("selectAllChildren",
              [](Selection& selection, Node& node) {
                selection.select(BoundaryPoint::checked(node, 0), BoundaryPoint::end_of(node));
              })
      .method("deleteFromDocument", [](Selection& selection) {
        if (const js::Root<Range> range = selection.range()) range->extract_contents();
      });
}

}  // namespace

void bind_selection() {
  bind_selection_state();
  bind_selection_changes();
  js::Binder<Window>(kWindow).method("getSelection", Selection::of);
  js::Binder<dom::Document>(kWindow).method("getSelection", [](dom::Document& document) {
    return window_of(document) == nullptr ? nullptr : &Selection::of(*window_of(document));
  });
}

}  // namespace bulkhead::web
