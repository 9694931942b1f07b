// Range and StaticRange.

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/range.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/dynamic_markup.h"
#include "renderer-process/web/page/frames/frame_links.h"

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

int compare_boundary_points(Range& range, std::uint16_t how, Range& other) {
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

struct StaticRangeInit {
  static constexpr bool kIsRequired = true;

  js::Root<Node> start_container;
  std::uint32_t start_offset = 0;
  js::Root<Node> end_container;
  std::uint32_t end_offset = 0;

  void declare(js::Members& members) {
    members({js::required("startContainer", start_container), js::required("startOffset", start_offset),
             js::required("endContainer", end_container), js::required("endOffset", end_offset)});
  }
};

js::Root<dom::StaticRange> construct_static_range(const StaticRangeInit& init) {
  for (const Node* node : {init.start_container.get(), init.end_container.get()}) {
    if (node->type() == Node::Type::doctype || node->type() == Node::Type::attribute)
      throw js::dom_exception("InvalidNodeTypeError", "a range cannot start or end in this kind of node");
  }
  return js::make<dom::StaticRange>(BoundaryPoint{init.start_container.get(), init.start_offset},
                                    BoundaryPoint{init.end_container.get(), init.end_offset});
}

void bind_abstract_range() {
  using dom::AbstractRange;
  js::Binder<AbstractRange>(kWindow)
      .getter("startContainer", [](AbstractRange& range) { return range.start().node; })
      .getter("startOffset", [](AbstractRange& range) { return range.start().offset; })
      .getter("endContainer", [](AbstractRange& range) { return range.end().node; })
      .getter("endOffset", [](AbstractRange& range) { return range.end().offset; })
      .getter("collapsed", &AbstractRange::is_collapsed);
  js::Binder<dom::StaticRange>(kWindow).constructor(construct_static_range);
}

void bind_range_points() {
  js::Binder<Range>(kWindow)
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

}  // namespace

void bind_ranges() {
  bind_abstract_range();
  bind_range();
}

}  // namespace bulkhead::web
