#include "renderer-process/web/leaves/editing/deletion.h"

#include <algorithm>

#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/text/segmentation.h"
#include "renderer-process/web/leaves/editing/white_space.h"
#include "renderer-process/web/page/input/text_boundaries.h"

namespace bulkhead::web::editing {
namespace {

using PieceKind = RenderedText::Piece::Kind;

bool is_table_structure(const dom::Node& node) {
  const dom::Element* element = node.as_element();
  return is_table_cell(node) ||
         (element != nullptr && (element->is_html("tr"_name) || element->is_html("tbody"_name) ||
                                 element->is_html("thead"_name) || element->is_html("tfoot"_name)));
}

const dom::Node* cell_around(const dom::Node* node) {
  while (node != nullptr && !is_table_cell(*node)) {
    node = node->parent();
  }
  return node;
}

// A table that is only partly selected keeps its shape, and has its cells emptied.
void remove_selected_node(Edit& edit, dom::Node& node) {
  if (!is_table_structure(node)) return edit.remove(node);
  for (dom::Node* child = node.first_child(); child != nullptr;) {
    remove_selected_node(edit, *std::exchange(child, child->next_sibling()));
  }
  if (is_table_cell(node)) edit.insert(edit.create("br"_name), node, nullptr);
}

// The first node that starts after the point and is in `root`, or null.
dom::Node* node_following(const BoundaryPoint& point, const dom::Node& root) {
  if (dom::Node* child = dom::child_at(*point.node, point.offset)) return child;
  const dom::Node* node = point.node;
  while (node != &root && node->next_sibling() == nullptr) {
    node = node->parent();
  }
  return node == &root ? nullptr : node->next_sibling();
}

void remove_between(Edit& edit, const Stretch& stretch) {
  const auto& [start, end] = stretch;
  auto* first_text = js::as<dom::Text>(start.node);
  if (first_text != nullptr && start.node == end.node)
    return edit.replace_text(*first_text, start.offset, end.offset - start.offset, "");
  std::vector<dom::Node*> whole;
  const dom::Node* stop = node_following(end, edit.host());
  for (dom::Node* node = node_following(start, edit.host()); node != stop;) {
    if (node->contains(end.node)) {
      node = node->next_within(edit.host());
    } else {
      whole.push_back(node);
      node = node_following(BoundaryPoint::end_of(*node), edit.host());
    }
  }
  if (first_text != nullptr) edit.replace_text(*first_text, start.offset, dom::kToTheEnd, "");
  if (auto* last_text = js::as<dom::Text>(end.node)) edit.replace_text(*last_text, 0, end.offset, "");
  for (dom::Node* node : whole) {
    remove_selected_node(edit, *node);
  }
}

// Text nodes and inline elements that a deletion has emptied.
void remove_empty_inlines(Edit& edit, dom::Node* node, const dom::Node& block) {
  while (node != &block && block.contains(node) && BoundaryPoint::end_of(*node).offset == 0) {
    edit.remove(*std::exchange(node, node->parent()));
  }
}

// The child of `block` that the point is in or before. Null at its end.
dom::Node* child_holding(const BoundaryPoint& point, const dom::Node& block) {
  if (point.node == &block) return dom::child_at(block, point.offset);
  dom::Node* child = point.node;
  while (child->parent() != &block) {
    child = child->parent();
  }
  return child;
}

// Moves the paragraph that begins at `source` to the end of the one that ends at `target`.
void join_paragraphs(Edit& edit, const BoundaryPoint& target, dom::Node& target_block,
                     const BoundaryPoint& source, dom::Node& source_block) {
  dom::Node* next = child_holding(target, target_block);
  if (target.node != &target_block) next = next->next_sibling();
  for (dom::Node* node = child_holding(source, source_block); node != nullptr && !is_block(*node);) {
    dom::Node& moved = *std::exchange(node, node->next_sibling());
    if (moved.as_element() != nullptr && moved.as_element()->is_html("br"_name)) {
      edit.remove(moved);
      break;
    }
    edit.insert(moved, target_block, next);
  }
  if (!source_block.contains(&target_block)) remove_if_empty(edit, source_block);
}

void delete_span(Edit& edit, const RenderedText& text, TextSpan span) {
  dom::Node& first_block = *text.piece_at(span.from).block;
  dom::Node& last_block = *text.piece_at(span.to).block;
  const bool joins = &first_block != &last_block && cell_around(&first_block) == cell_around(&last_block);
  const bool empties_start = text.starts_paragraph(span.from);
  const bool empties_end = text.ends_paragraph(span.to);
  const bool keeps_line_break = !joins && text.piece_at(span.to).kind == PieceKind::line_break;

  const Stretch stretch = pin_spaces_around(edit, text, span.from, span.to);
  const js::Root<dom::Range> gap = js::make<dom::Range>(stretch.start, stretch.end);
  remove_between(edit, stretch);

  // Where a paragraph has gone whole, the next keeps its own block.
  if (joins && empties_start && !empties_end) {
    gap->set_start(gap->end());
    if (!first_block.contains(&last_block)) remove_if_empty(edit, first_block);
  } else if (joins) {
    join_paragraphs(edit, gap->start(), first_block, gap->end(), last_block);
  }
  remove_empty_inlines(edit, gap->end().node, enclosing_block(*gap->end().node));
  remove_empty_inlines(edit, gap->start().node, enclosing_block(*gap->start().node));

  // An empty line needs a <br> to hold it open.
  const bool is_in_other_cell = !joins && &first_block != &last_block;
  if (empties_start && (is_in_other_cell || (empties_end && !keeps_line_break)))
    edit.insert_at(gap->start(), edit.create("br"_name));
  const BoundaryPoint caret = gap->start();
  rebalance_spaces_at(edit, caret);
  const RenderedText after(enclosing_block(*caret.node));
  edit.selection().collapse(after.upstream(after.index_of(caret)));
}

// A rule, or some other object that is a block, which the span would otherwise only join to a paragraph.
dom::Node* block_object_beside(const RenderedText& text, TextSpan span, bool is_forward) {
  if (span.to != span.from + 1 || !text.ends_paragraph(span.from) || (!is_forward && span.from == 0))
    return nullptr;
  const RenderedText::Piece& piece = text.piece_at(is_forward ? span.to : span.from - 1);
  return piece.kind == PieceKind::block_object ? piece.node : nullptr;
}

// Backspace takes an accent from its letter, but takes an emoji whole.
std::size_t start_of_backspace(std::string_view text, std::size_t index) {
  const std::size_t cluster = previous_character(text, index);
  std::size_t last = index;
  while (last > cluster && !text::starts_character(text[--last])) {
  }
  constexpr unsigned char kFirstLeadOfSymbols = 0xE2;  // From U+2000.
  const bool is_symbol = std::ranges::any_of(text.substr(cluster, index - cluster),
                                             [](unsigned char byte) { return byte >= kFirstLeadOfSymbols; });
  return is_symbol ? cluster : last;
}

}  // namespace

bool is_table_cell(const dom::Node& node) {
  const dom::Element* element = node.as_element();
  return element != nullptr && (element->is_html("td"_name) || element->is_html("th"_name));
}

void remove_if_empty(Edit& edit, dom::Node& node) {
  for (dom::Node* at = &node; at != &edit.host() && at->parent() != nullptr && !is_table_cell(*at);) {
    const RenderedText inside(*at);
    if (inside.pieces().size() > 1 || inside.pieces()[0].kind != PieceKind::block_edge) return;
    edit.remove(*std::exchange(at, at->parent()));
  }
}

TextSpan selected_span(const Selection& selection, const RenderedText& text) {
  return {text.index_of(selection.range()->start()), text.index_of(selection.range()->end())};
}

void select_span(Selection& selection, const RenderedText& text, TextSpan span) {
  const std::size_t to = std::min(span.to, text.text().size());
  selection.select(span.from >= to ? text.upstream(to) : text.downstream(span.from), text.upstream(to));
}

TextSpan span_to_delete(const Selection& selection, const RenderedText& text, Movement movement) {
  const TextSpan span = selected_span(selection, text);
  if (span.from != span.to) return span;
  std::optional<float> column;
  const bool is_backspace = movement.granularity == Granularity::character && !movement.is_forward;
  const std::size_t other =
      is_backspace
          ? start_of_backspace(text.text(), span.from)
          : moved_caret(selection.view(), text, {span.from, selection.affinity()}, movement, column).index;
  if (cell_around(text.piece_at(other).block) != cell_around(text.piece_at(span.from).block)) return span;
  return {std::min(span.from, other), std::max(span.from, other)};
}

void delete_selection(Edit& edit) {
  if (edit.selection().is_collapsed()) return;
  const RenderedText text(edit.host());
  const TextSpan span = selected_span(edit.selection(), text);
  span.from < span.to ? delete_span(edit, text, span) : select_span(edit.selection(), text, span);
}

void delete_towards(Edit& edit, Movement movement) {
  const RenderedText text(edit.host());
  const TextSpan span = span_to_delete(edit.selection(), text, movement);
  if (dom::Node* object = block_object_beside(text, span, movement.is_forward)) return edit.remove(*object);
  if (span.from < span.to) return delete_span(edit, text, span);

  // Backspace in an editor that has only an empty paragraph removes that paragraph's markup too.
  if (movement.is_forward || !text.text().empty() || text.piece_at(0).block == &edit.host() ||
      cell_around(text.piece_at(0).block) != cell_around(&edit.host()))
    return;
  while (dom::Node* child = edit.host().first_child()) {
    edit.remove(*child);
  }
  edit.insert(edit.create("br"_name), edit.host(), nullptr);
  edit.selection().collapse({&edit.host(), 0});
}

}  // namespace bulkhead::web::editing
