// The rectangles of a Range, and the caret position under a point:
// https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/text_control.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/web/leaves/editing/bindings.h"
#include "renderer-process/web/leaves/editing/selection.h"
#include "renderer-process/web/leaves/geometry/rect_list.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web::editing {
namespace {

// The first node, in tree order, that starts after the point.
dom::Node* first_node_after(const BoundaryPoint& point) {
  if (dom::Node* child = dom::child_at(*point.node, point.offset)) return child;
  const dom::Node* node = point.node;
  while (node != nullptr && node->next_sibling() == nullptr) {
    node = node->parent();
  }
  return node == nullptr ? nullptr : node->next_sibling();
}

void add_text_rects(const layout::Box& box, const BoundaryPoint& start, const BoundaryPoint& end,
                    std::vector<Rect>& rects) {
  const std::string_view text = box.source_text();
  const std::size_t from = box.node() == start.node ? dom::byte_offset(text, start.offset) : 0;
  const std::size_t to = box.node() == end.node ? dom::byte_offset(text, end.offset) : text.size();
  const layout::TextGeometry geometry(box);
  std::vector<Rect> own = from < to ? geometry.rects(from, to) : std::vector<Rect>();
  if (const std::optional<Rect> caret = own.empty() ? geometry.caret(from) : std::nullopt)
    own.push_back(*caret);
  const Affine matrix = layout::to_viewport(box);
  for (const Rect& rect : own) {
    rects.push_back(matrix.map(rect));
  }
}

std::vector<Rect> client_rects_of(const BoundaryPoint& start, const BoundaryPoint& end) {
  View* view = start.node->is_connected() ? View::of(*start.node) : nullptr;
  if (view == nullptr) return {};
  view->viewport_box();
  std::vector<Rect> rects;
  TextBoxes text_boxes;
  const dom::Node& root = start.node->root();
  const dom::Node* stop = first_node_after(end);
  const dom::Node* outermost = nullptr;  // The last element that was selected whole.
  for (dom::Node* node = start.node->is_container() ? first_node_after(start) : start.node; node != stop;
       node = node->next_within(root)) {
    if (const layout::Box* box = node->is_text() ? text_boxes.find(*node) : nullptr)
      add_text_rects(*box, start, end, rects);
    dom::Element* element = node->as_element();
    if (element == nullptr || element->contains(end.node) ||
        (outermost != nullptr && outermost->contains(element)))
      continue;
    outermost = element;
    std::ranges::copy(view->client_rects(*element), std::back_inserter(rects));
  }
  return rects;
}

// https://drafts.csswg.org/cssom-view/#element-get-the-bounding-box
Rect bounding_rect_of(const std::vector<Rect>& rects) {
  std::optional<Rect> all;
  for (const Rect& rect : rects) {
    if (!rect.is_empty()) all = all ? all->united(rect) : rect;
  }
  return all.value_or(rects.empty() ? Rect() : rects[0]);
}

class CaretPosition final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("CaretPosition", nullptr)

  explicit CaretPosition(const CaretPlace& place) : place_(place) {}

  void trace(js::Tracer& tracer) const override { tracer(place_.point.node); }
  dom::Node* node() const { return place_.point.node; }
  std::uint32_t offset() const { return place_.point.offset; }

  js::Root<DomRect> client_rect() const {
    View* view = node()->is_connected() ? View::of(*node()) : nullptr;
    const BoundaryPoint point{node(), std::min(offset(), BoundaryPoint::end_of(*node()).offset)};
    const std::optional<Caret> caret =
        view == nullptr ? std::nullopt : caret_at(*view, point, place_.affinity);
    return caret ? DomRect::writable(caret->in_viewport()) : nullptr;
  }

 private:
  CaretPlace place_;
};

// In a text field, the offset is into its value if `enters_fields`.
std::optional<CaretPlace> place_under(dom::Document& document, double x, double y, bool enters_fields) {
  View* view = View::of(document);
  const Point point{static_cast<float>(x), static_cast<float>(y)};
  dom::Element* element = view == nullptr ? nullptr : view->element_at(point);
  if (element == nullptr) return std::nullopt;
  if (!dom::is_text_field(*element)) {
    std::optional<CaretPlace> place = place_nearest(*view, *element, point);
    if (place) place->point = exposed(place->point);
    return place;
  }
  if (!enters_fields || element->is_in_shadow_tree())
    return CaretPlace{exposed(BoundaryPoint::before(*element))};
  const std::size_t bytes = dom::offset_behind_shown(*element, view->text_offset_at(*element, point));
  return CaretPlace{{element, dom::utf16_length(dom::TextControl::from(element)->text().substr(0, bytes))}};
}

}  // namespace

void bind_range_geometry() {
  js::Binder<dom::Range>(kWindow)
      .method(
          "getClientRects",
          [](dom::Range& range) { return js::make<RectList>(client_rects_of(range.start(), range.end())); })
      .method("getBoundingClientRect", [](dom::Range& range) {
        return DomRect::writable(bounding_rect_of(client_rects_of(range.start(), range.end())));
      });
  js::Binder<CaretPosition>(kWindow)
      .getter("offsetNode", &CaretPosition::node)
      .getter("offset", &CaretPosition::offset)
      .method("getClientRect", &CaretPosition::client_rect);
  js::Binder<dom::Document>(kWindow)
      .method("caretPositionFromPoint",
              [](dom::Document& document, js::Finite x, js::Finite y) -> js::Root<CaretPosition> {
                const std::optional<CaretPlace> place = place_under(document, x, y, true);
                return place ? js::make<CaretPosition>(*place) : nullptr;
              })
      .method(
          "caretRangeFromPoint",
          [](dom::Document& document, std::optional<int> x, std::optional<int> y) -> js::Root<dom::Range> {
            const std::optional<CaretPlace> place =
                place_under(document, x.value_or(0), y.value_or(0), false);
            return place ? js::make<dom::Range>(place->point, place->point) : nullptr;
          });
}

}  // namespace bulkhead::web::editing
