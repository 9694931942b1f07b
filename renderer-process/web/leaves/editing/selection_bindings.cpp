// The Selection interface: https://w3c.github.io/selection-api/#selection-interface

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/editing/bindings.h"
#include "renderer-process/web/leaves/editing/caret_movement.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web::editing {
namespace {

using dom::Node;
using dom::Range;

Range& existing_range(const Selection& selection, const char* error_name = "InvalidStateError") {
  if (selection.range() == nullptr) throw js::dom_exception(error_name, "nothing is selected");
  return *selection.range();
}

// As in Chromium, a script that selects in an editing host gives it the focus.
void bring_focus_along(const Selection& selection) {
  dom::Element* host = selection.editing_host();
  if (host != nullptr && document_has_focus(selection.document()))
    focus_element(*host, FocusCause::script_without_scrolling);
}

void select_for_script(Selection& selection, const BoundaryPoint& anchor, const BoundaryPoint& focus) {
  selection.select(anchor, focus);
  bring_focus_along(selection);
}

// Words that it does not know make it do nothing.
void modify_selection(Selection& selection, const std::optional<std::string>& alter,
                      const std::optional<std::string>& direction,
                      const std::optional<std::string>& granularity) {
  // In the order of Granularity.
  constexpr std::string_view kGranularities[] = {
      "character", "word", "line", "paragraph", "lineboundary", "paragraphboundary", "documentboundary"};
  const std::string how = to_ascii_lower(alter.value_or(""));
  const std::string way = to_ascii_lower(direction.value_or(""));
  const auto* unit = std::ranges::find(kGranularities, to_ascii_lower(granularity.value_or("")));
  const bool is_visual = way == "left" || way == "right";
  if ((how != "move" && how != "extend") || (!is_visual && way != "forward" && way != "backward") ||
      unit == std::end(kGranularities))
    return;
  const bool is_forward = is_visual ? (way == "right") == runs_left_to_right(selection) : way == "forward";
  move_selection(selection, {static_cast<Granularity>(unit - kGranularities), is_forward}, how == "extend");
}

const char* selection_direction(Selection& selection) {
  if (selection.is_collapsed()) return "none";
  return selection.is_backward() ? "backward" : "forward";
}

void collapse_selection(Selection& selection, Node* node, std::optional<std::uint32_t> offset) {
  if (node == nullptr) return selection.clear();
  const BoundaryPoint point = BoundaryPoint::checked(*node, offset.value_or(0));
  select_for_script(selection, point, point);
}

auto selection_collapser(BoundaryPoint (Range::*end)() const) {
  return [end](Selection& selection) {
    const BoundaryPoint point = (existing_range(selection).*end)();
    select_for_script(selection, point, point);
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
      .getter("anchorNode", [](Selection& selection) { return exposed(selection.anchor()).node; })
      .getter("anchorOffset", [](Selection& selection) { return exposed(selection.anchor()).offset; })
      .getter("focusNode", [](Selection& selection) { return exposed(selection.focus()).node; })
      .getter("focusOffset", [](Selection& selection) { return exposed(selection.focus()).offset; })
      .getter("baseNode", [](Selection& selection) { return exposed(selection.anchor()).node; })
      .getter("baseOffset", [](Selection& selection) { return exposed(selection.anchor()).offset; })
      .getter("extentNode", [](Selection& selection) { return exposed(selection.focus()).node; })
      .getter("extentOffset", [](Selection& selection) { return exposed(selection.focus()).offset; })
      .getter("isCollapsed", &Selection::is_collapsed)
      .getter("rangeCount", [](Selection& selection) { return selection.range() == nullptr ? 0 : 1; })
      .getter("type", selection_type)
      .method("containsNode", selection_contains)
      .getter("direction", selection_direction)
      .method("toString", &Selection::text)
      .method("getRangeAt", [](Selection& selection, std::uint32_t index) -> js::Root<Range> {
        if (index > 0) throw js::dom_exception("IndexSizeError", "a selection has one range at most");
        Range& range = existing_range(selection, "IndexSizeError");
        const BoundaryPoint start = exposed(range.start());
        return start == range.start() ? js::Root(range) : js::make<Range>(start, start);
      });
}

void bind_selection_changes() {
  js::Binder<Selection>(kWindow)
      .method("addRange",
              [](Selection& selection, Range& range) {
                selection.add_range(range);
                bring_focus_along(selection);
              })
      .method("modify", modify_selection)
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
                existing_range(selection);
                select_for_script(selection, selection.anchor(),
                                  BoundaryPoint::checked(node, offset.value_or(0)));
              })
      .method("setBaseAndExtent",
              [](Selection& selection, Node& anchor, std::uint32_t anchor_offset, Node& focus,
                 std::uint32_t focus_offset) {
                select_for_script(selection, BoundaryPoint::checked(anchor, anchor_offset),
                                  BoundaryPoint::checked(focus, focus_offset));
              })
      .method("selectAllChildren",
              [](Selection& selection, Node& node) {
                select_for_script(selection, BoundaryPoint::checked(node, 0), BoundaryPoint::end_of(node));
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

}  // namespace bulkhead::web::editing
