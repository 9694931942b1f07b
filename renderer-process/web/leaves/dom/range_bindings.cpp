// Range, and the document's Selection: https://w3c.github.io/selection-api/
// Only scripts change the selection, and it is not painted.

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/range.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/dynamic_markup.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using dom::BoundaryPoint;
using dom::Node;
using dom::Range;

js::Root<Range> create_range(dom::Document& document) {
  return js::make<Range>(BoundaryPoint{&document, 0}, BoundaryPoint{&document, 0});
}

int sign_of(std::strong_ordering order) {
  if (order == std::strong_ordering::equal) return 0;
  return order == std::strong_ordering::less ? -1 : 1;
}

void check_same_tree(const Range& range, Node& node) {
  if (!range.shares_tree_with(node))
    throw js::dom_exception("WrongDocumentError", "the node is in another tree");
}

int compare_boundary_points(Range& range, unsigned how, Range& other) {
  enum : unsigned { kStartToStart, kStartToEnd, kEndToEnd, kEndToStart };
  if (how > kEndToStart) throw js::dom_exception("NotSupportedError", "that is not a way to compare ranges");
  check_same_tree(range, *other.start().node);
  const BoundaryPoint own = how == kStartToStart || how == kEndToStart ? range.start() : range.end();
  return sign_of(own <=> (how == kStartToStart || how == kStartToEnd ? other.start() : other.end()));
}

int compare_point(Range& range, Node& node, std::uint32_t offset) {
  check_same_tree(range, node);
  const BoundaryPoint point = BoundaryPoint::checked(node, offset);
  if (point < range.start()) return -1;
  return point > range.end() ? 1 : 0;
}

bool intersects_node(Range& range, Node& node) {
  if (!range.shares_tree_with(node)) return false;
  return node.parent() == nullptr ||
         (BoundaryPoint::before(node) < range.end() && BoundaryPoint::after(node) > range.start());
}

// Unlike those of innerHTML, its scripts run once they are inserted.
js::Root<dom::DocumentFragment> create_contextual_fragment(Range& range, const std::string& markup) {
  Node& start = *range.start().node;
  Node* element = start.as_element() != nullptr ? &start : start.parent_element();
  return parse_markup_for(element != nullptr ? *element : start, markup, html::ScriptingMode::fragment);
}

void bind_range_points() {
  js::Binder<Range>(kWindow)
      .getter("startContainer", [](Range& range) { return range.start().node; })
      .getter("startOffset", [](Range& range) { return range.start().offset; })
      .getter("endContainer", [](Range& range) { return range.end().node; })
      .getter("endOffset", [](Range& range) { return range.end().offset; })
      .getter("collapsed", &Range::is_collapsed)
      .getter("commonAncestorContainer", &Range::common_ancestor)
      .method("setStart", [](Range& range, Node& node,
                             std::uint32_t offset) { range.set_start(BoundaryPoint::checked(node, offset)); })
      .method("setEnd", [](Range& range, Node& node,
                           std::uint32_t offset) { range.set_end(BoundaryPoint::checked(node, offset)); })
      .method("setStartBefore",
              [](Range& range, Node& node) { range.set_start(BoundaryPoint::before(node)); })
      .method("setStartAfter", [](Range& range, Node& node) { range.set_start(BoundaryPoint::after(node)); })
      .method("setEndBefore", [](Range& range, Node& node) { range.set_end(BoundaryPoint::before(node)); })
      .method("setEndAfter", [](Range& range, Node& node) { range.set_end(BoundaryPoint::after(node)); })
      .method("selectNode",
              [](Range& range, Node& node) {
                range.set(BoundaryPoint::before(node), BoundaryPoint::after(node));
              })
      .method("selectNodeContents",
              [](Range& range, Node& node) {
                range.set(BoundaryPoint::checked(node, 0), BoundaryPoint::end_of(node));
              })
      .method("collapse", [](Range& range, std::optional<bool> to_start) {
        const BoundaryPoint point = to_start.value_or(false) ? range.start() : range.end();
        range.set(point, point);
      });
}

void bind_range() {
  bind_range_points();
  js::Binder<Range>(kWindow)
      .constructor([] { return create_range(Window::current().document()); })
      .constant("START_TO_START", 0)
      .constant("START_TO_END", 1)
      .constant("END_TO_END", 2)
      .constant("END_TO_START", 3)
      .method("compareBoundaryPoints", compare_boundary_points)
      .method("comparePoint", compare_point)
      .method("isPointInRange",
              [](Range& range, Node& node, std::uint32_t offset) {
                return range.shares_tree_with(node) && compare_point(range, node, offset) == 0;
              })
      .method("intersectsNode", intersects_node)
      .method("cloneRange", [](Range& range) { return js::make<Range>(range.start(), range.end()); })
      .method("cloneContents", &Range::clone_contents)
      .method("extractContents", &Range::extract_contents)
      .method("deleteContents", [](Range& range) { range.extract_contents(); })
      .method("insertNode", &Range::insert)
      .method("surroundContents", &Range::surround_with)
      .method("createContextualFragment", create_contextual_fragment)
      .method("toString", &Range::text)
      .method("detach", [](Range& /*range*/) {});  // The standard has it do nothing.
  js::Binder<dom::Document>(kWindow).method("createRange", create_range);
}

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

void bind_ranges() {
  bind_range();
  bind_selection_state();
  bind_selection_changes();
  js::Binder<Window>(kWindow).method("getSelection", Selection::of);
  js::Binder<dom::Document>(kWindow).method("getSelection", [](dom::Document& document) {
    return window_of(document) == nullptr ? nullptr : &Selection::of(*window_of(document));
  });
}

}  // namespace bulkhead::web
