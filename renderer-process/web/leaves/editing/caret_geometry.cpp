#include "renderer-process/web/leaves/editing/caret_geometry.h"

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/layout/tree/box_tree.h"

namespace bulkhead::web::editing {
namespace {

using layout::Box;

Caret caret_on_line(const Box& box, const Rect& rect) {
  const Box& block = box.block_container();
  return {&block, rect.moved(box.offset_within(&block))};
}

// A fragmented box's first line, or failing that the corner of a block.
Caret caret_in_empty(const Box& box) {
  const Box* text = box.first_child();
  if (text != nullptr && !text->fragments().empty())
    return caret_on_line(*text, {text->bounds().x, text->bounds().y, 0, text->bounds().height});
  const text::FontMetrics& font = box.style->font->metrics();
  const Rect area = box.is_fragmented() ? box.bounds() : box.content_box();
  const Rect rect{area.x, area.y, 0, font.ascent + font.descent};
  return box.is_fragmented() ? caret_on_line(box, rect) : Caret{&box, rect};
}

// From the viewport to the box's own coordinates.
Point point_in(const Box& box, Point point) {
  return layout::to_viewport(box).inverse().value_or(Affine()).map(point);
}

// Something on a line that the caret can go beside or into. The rectangle is in its block's coordinates.
struct LineItem {
  const Box* box;
  const layout::Fragment* fragment;
  Rect rect;
};

void gather_line_items(const Box& parent, Point origin, std::vector<LineItem>& items) {
  for (const Box* child : parent.children()) {
    if (!child->is_in_flow() || child->is_generated || child->node() == nullptr) continue;
    const Point offset = origin + child->offset();
    if (child->kind == Box::Kind::inline_box) {
      gather_line_items(*child, offset, items);
    } else if (!child->is_fragmented()) {
      items.push_back({child, nullptr, child->border_box().moved(offset)});
    } else {
      for (const layout::Fragment& fragment : child->fragments()) {
        items.push_back({child, &fragment, fragment.rect.moved(offset)});
      }
    }
  }
}

// First the nearest line, and then the nearest thing on it, whatever its height.
const LineItem& nearest_item(const std::vector<LineItem>& items, Point point) {
  const Rect line = std::ranges::min(items, {}, [&](const LineItem& item) {
                      return std::pair(layout::distance_to(item.rect, point).first,
                                       std::abs(item.rect.center().y - point.y));
                    }).rect;
  return *std::ranges::min_element(items, {}, [&](const LineItem& item) {
    const bool is_on_line = layout::distance_to(item.rect, line.center()).first == 0 ||
                            layout::distance_to(line, item.rect.center()).first == 0;
    return std::pair(!is_on_line, layout::distance_to(item.rect, point).second);
  });
}

bool is_opaque(const Box& box) {
  if (box.kind == Box::Kind::replaced || box.is_widget || box.is_html("hr"_name)) return true;
  return box.is_owned_by_element() &&
         dom::editability_in_attribute(*box.element()) == dom::Editability::none &&
         dom::is_editable(*box.element()->parent());
}

CaretPlace place_beside(const Box& box, Point point) {
  const bool is_after = (point_in(box, point).x > box.bounds().center().x) != box.style->is_right_to_left();
  return {is_after ? BoundaryPoint::after(*box.node()) : BoundaryPoint::before(*box.node()),
          is_after ? Affinity::upstream : Affinity::downstream};
}

std::optional<CaretPlace> place_in(const Box& box, Point point);

std::optional<CaretPlace> place_on_lines(const Box& block, Point point) {
  std::vector<LineItem> items;
  gather_line_items(block, {}, items);
  if (items.empty()) return std::nullopt;
  const LineItem& item = nearest_item(items, point_in(block, point) + layout::scroll_offset(block));
  const Box& box = *item.box;
  if (box.kind == Box::Kind::line_break) return CaretPlace{BoundaryPoint::before(*box.node())};
  if (box.kind != Box::Kind::text) return place_in(box, point).value_or(place_beside(box, point));

  const layout::TextGeometry geometry(box);
  const std::size_t offset = geometry.offset_nearest(*item.fragment, point_in(box, point).x);
  const bool is_on_next_line = geometry.caret(offset)->y != item.fragment->rect.y;
  return CaretPlace{{box.node(), dom::utf16_length(box.source_text().substr(0, offset))},
                    is_on_next_line ? Affinity::upstream : Affinity::downstream};
}

std::optional<CaretPlace> place_in(const Box& box, Point point) {
  if (is_opaque(box)) return place_beside(box, point);
  std::optional<CaretPlace> place;
  if (box.has_lines) {
    place = place_on_lines(box, point);
  } else {
    const Point local = point_in(box, point) + layout::scroll_offset(box);
    const auto distance = [&](const Box* child) {
      return layout::distance_to(child->border_box().moved(child->offset()), local);
    };
    const Box* nearest = nullptr;
    for (const Box* child : box.children()) {
      const bool has_room = child->rect().height > 0 || child->first_child() != nullptr;
      if (child->is_generated || child->role == Box::Role::out_of_flow || child->kind == Box::Kind::column ||
          !has_room)
        continue;
      if (nearest == nullptr || distance(child) < distance(nearest)) nearest = child;
    }
    if (nearest != nullptr) place = place_in(*nearest, point);
  }
  return place || !box.is_owned_by_element() ? place : CaretPlace{{box.node(), 0}};
}

}  // namespace

const Box* TextBoxes::find(const dom::Node& text) {
  const Box* holder = nullptr;
  for (const dom::Element* at = dom::flat_parent(text); at != nullptr && holder == nullptr;
       at = dom::flat_parent(*at)) {
    holder = layout::box_of(*at);
  }
  if (holder != nullptr && searched_.insert(holder).second) add_texts_in(*holder);
  const auto found = boxes_.find(&text);
  return found == boxes_.end() ? nullptr : found->second;
}

void TextBoxes::add_texts_in(const Box& holder) {
  for (const Box* child : holder.children()) {
    if (child->kind == Box::Kind::text) boxes_[child->node()] = child;
    if (child->is_anonymous()) add_texts_in(*child);
  }
}

Rect Caret::in_viewport() const {
  return layout::to_viewport(*block).map(rect.moved(-layout::scroll_offset(*block)));
}

CaretFinder::CaretFinder(View& view, const RenderedText& text) : text_(text) {
  view.viewport_box();
}

std::optional<Caret> CaretFinder::at(std::size_t index, Affinity affinity) {
  const bool follows_previous =
      !text_.starts_paragraph(index) && (affinity == Affinity::upstream || text_.ends_paragraph(index));
  const RenderedText::Piece& piece = text_.piece_at(follows_previous ? index - 1 : index);
  std::optional<Caret> caret =
      in_piece(piece, index - piece.index, follows_previous ? Affinity::upstream : Affinity::downstream);
  // A space at which a line wraps has no place of its own.
  if (!caret && !follows_previous && !text_.starts_paragraph(index)) return at(index, Affinity::upstream);
  return caret;
}

std::optional<Caret> CaretFinder::in_piece(const RenderedText::Piece& piece, std::size_t bytes,
                                           Affinity affinity) {
  const dom::Element* element = piece.node->as_element();
  const Box* box = element != nullptr ? layout::box_of(*element) : text_boxes_.find(*piece.node);
  if (box == nullptr) return std::nullopt;
  if (box->kind == Box::Kind::text) {
    const std::optional<Rect> rect = layout::TextGeometry(*box).caret(piece.offset + bytes, affinity);
    return rect ? std::optional(caret_on_line(*box, *rect)) : std::nullopt;
  }
  if (piece.kind == RenderedText::Piece::Kind::block_edge) return caret_in_empty(*box);
  const Rect bounds = box->bounds();
  const bool is_at_right = (bytes > 0) != box->style->is_right_to_left();
  return caret_on_line(*box, {is_at_right ? bounds.right() : bounds.x, bounds.y, 0, bounds.height});
}

std::optional<Caret> caret_at(View& view, const BoundaryPoint& point, Affinity affinity) {
  const RenderedText text(enclosing_block(*point.node));
  return CaretFinder(view, text).at(text.index_of(point), affinity);
}

std::optional<CaretPlace> place_nearest(View& view, dom::Element& element, Point point) {
  const Box* box = view.box_of(element);
  if (box == nullptr) return std::nullopt;
  for (const Box* above = box; above != nullptr; above = above->parent) {
    if (is_opaque(*above)) box = above;
  }
  const std::optional<CaretPlace> place =
      place_in(box->is_fragmented() && !is_opaque(*box) ? box->block_container() : *box, point);
  // An inline editing host shares its lines with text that is not its own.
  dom::Element* host = dom::editing_host_of(element);
  if (host == nullptr || (place && host->contains(place->point.node))) return place;
  return CaretPlace{point.x < view.bounding_rect(*host).center().x ? BoundaryPoint{host, 0}
                                                                   : BoundaryPoint::end_of(*host)};
}

}  // namespace bulkhead::web::editing
