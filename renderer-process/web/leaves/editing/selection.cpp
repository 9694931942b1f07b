#include "renderer-process/web/leaves/editing/selection.h"

#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/layout/geometry.h"
#include "renderer-process/paint/selection.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/rendering/scrolling.h"

namespace bulkhead::web::editing {

BoundaryPoint exposed(BoundaryPoint point) {
  for (dom::ShadowRoot* tree = point.node == nullptr ? nullptr : point.node->containing_shadow_root();
       tree != nullptr; tree = tree->host()->containing_shadow_root()) {
    if (tree->options.is_closed && tree->host()->parent() != nullptr)
      point = BoundaryPoint::before(*tree->host());
  }
  return point;
}

Selection::Selection(Window& window) : Supplement(window) {
  view().describe_selection = [this](paint::DocumentSelection& described) { describe(described); };
}

void Selection::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  tracer(range_);
}

BoundaryPoint Selection::end_point(bool is_last) const {
  if (range() == nullptr) return {nullptr, 0};
  return is_last ? range_->end() : range_->start();
}

dom::Element* Selection::editing_host() const {
  return range() == nullptr ? nullptr : dom::editing_host_of(range_->common_ancestor());
}

dom::Node& Selection::root() const {
  dom::Element* host = editing_host();
  return host != nullptr ? *host : focus().node->root();
}

void Selection::select(BoundaryPoint anchor, BoundaryPoint focus, Affinity affinity) {
  if (!is_in_document(anchor) || !is_in_document(focus)) return;
  if (&anchor.node->root() != &focus.node->root()) anchor = focus;
  const js::Root<dom::Range> range = js::make<dom::Range>(std::min(anchor, focus), std::max(anchor, focus));
  set_range(range.get());
  is_backward_ = focus < anchor;
  affinity_ = affinity;
}

void Selection::add_range(dom::Range& range) {
  if (this->range() == nullptr && is_in_document(range.start())) set_range(&range);
}

// An editor that sets the selection again from its listener must not hear of that for ever.
void Selection::set_range(dom::Range* range) {
  const bool has_moved = range == nullptr || range_ == nullptr
                             ? range != range_
                             : range->start() != range_->start() || range->end() != range_->end();
  if (range_ != nullptr) range_->on_change = nullptr;
  range_ = range;
  is_backward_ = false;
  if (range_ != nullptr) {
    range_->on_change = [self = js::Weak<Selection>(this)] {
      if (self) self.get()->note_change();
    };
  }
  if (has_moved) note_change();
}

void Selection::note_change() {
  affinity_ = Affinity::downstream;
  pending_formats.clear();
  column.reset();
  continues_typing = false;
  if (scope().is_shut_down()) return;
  view().invalidate_paint();
  if (std::exchange(has_queued_event_, true)) return;
  scope().queue_task(loop::TaskSource::user_interaction, "fire selectionchange", [this] {
    has_queued_event_ = false;
    document().fire("selectionchange");
  });
}

std::string Selection::text() const {
  if (is_collapsed()) return "";
  const RenderedText rendered(enclosing_block(range_->common_ancestor()));
  const std::size_t from = rendered.index_of(range_->start());
  const std::size_t to = rendered.index_of(range_->end());
  std::string text;
  for (const RenderedText::Piece& piece : rendered.pieces()) {
    const std::size_t start = std::max(from, piece.index);
    const std::size_t end = std::min(to, piece.index + piece.length);
    if (start >= end || piece.kind == RenderedText::Piece::Kind::object ||
        piece.kind == RenderedText::Piece::Kind::block_object)
      continue;
    const dom::Element* block = piece.edge != nullptr ? piece.block->as_element() : nullptr;
    const bool is_between_cells = block != nullptr && block->next_element_sibling() != nullptr &&
                                  (block->is_html("td"_name) || block->is_html("th"_name));
    text += is_between_cells ? "\t" : rendered.text().substr(start, end - start);
    if (block != nullptr && block->is_html("p"_name)) text += '\n';
  }
  return text;
}

void Selection::scroll_into_view() const {
  const std::optional<Caret> caret = range() == nullptr ? std::nullopt : caret_at(view(), focus(), affinity_);
  if (!caret) return;
  // The block may itself be what scrolls, so the caret is given as a part of something in it.
  const layout::Box* inner = caret->block->is_scroller ? caret->block->first_child() : nullptr;
  const Rect rect{caret->rect.x, caret->rect.y, 1, caret->rect.height};
  view().scrolling().reveal(inner != nullptr ? *inner : *caret->block,
                            inner != nullptr ? rect.moved(-inner->offset()) : rect,
                            {ScrollAlignment::nearest, ScrollAlignment::nearest});
}

void Selection::describe(paint::DocumentSelection& described) const {
  if (range() == nullptr) return;
  if (!range_->is_collapsed()) {
    described.start = range_->start();
    described.end = range_->end();
    return;
  }
  const dom::Element* host = editing_host();
  const dom::Element* focused = document().user_targets().focused();
  const bool has_keys = focused != nullptr ? focused == host : document().is_in_design_mode;
  if (host == nullptr || !has_keys || !document_has_focus(document())) return;
  if (const std::optional<Caret> caret = caret_at(view(), focus(), affinity_)) {
    described.caret_box = caret->block;
    described.caret = caret->rect;
  }
}

}  // namespace bulkhead::web::editing
