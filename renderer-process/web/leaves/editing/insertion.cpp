#include "renderer-process/web/leaves/editing/insertion.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/web/leaves/editing/block_formatting.h"
#include "renderer-process/web/leaves/editing/deletion.h"
#include "renderer-process/web/leaves/editing/inline_formatting.h"
#include "renderer-process/web/leaves/editing/white_space.h"

namespace bulkhead::web::editing {
namespace {

// The caret once the selection is deleted and the spaces beside it are pinned, and what is around it.
struct Gap {
  static Gap open(Edit& edit) {
    delete_selection(edit);
    const RenderedText text(enclosing_block(*edit.selection().range()->start().node));
    const std::size_t index = text.index_of(edit.selection().range()->start());
    const RenderedText::Piece& next = text.piece_at(index);
    Gap gap{.block = next.block,
            .starts_paragraph = text.starts_paragraph(index),
            .ends_paragraph = text.ends_paragraph(index),
            .ends_block = next.kind == RenderedText::Piece::Kind::block_edge};
    if (gap.is_empty() && !gap.ends_block && next.edge != nullptr) gap.placeholder = next.node;
    gap.point = pin_spaces_around(edit, text, index, index).start;
    return gap;
  }

  bool is_empty() const { return starts_paragraph && ends_paragraph; }

  BoundaryPoint point{};
  dom::Node* block = nullptr;
  bool starts_paragraph = false;
  bool ends_paragraph = false;
  bool ends_block = false;           // No line break follows it.
  dom::Node* placeholder = nullptr;  // The line break that only holds an empty last line open.
};

// What is typed at the end of a link is not part of it.
BoundaryPoint outside_link(const BoundaryPoint& point, const dom::Node& block) {
  if (point != BoundaryPoint::end_of(*point.node)) return point;
  for (dom::Node* node = point.node; node != &block; node = node->parent()) {
    if (node->as_element() != nullptr && node->as_element()->is_link()) {
      dom::Node* next = node->next_sibling();
      return next != nullptr && next->is_text() ? BoundaryPoint{next, 0} : BoundaryPoint::after(*node);
    }
    if (node->next_sibling() != nullptr) break;
  }
  return point;
}

// Only a lone space between two words is sure not to collapse.
std::string with_spaces_pinned(std::string_view typed) {
  std::string pinned;
  for (std::size_t at = 0; at < typed.size(); ++at) {
    const bool is_lone = typed[at] == ' ' && at > 0 && at + 1 < typed.size() &&
                         !is_ascii_whitespace(typed[at - 1]) && !is_ascii_whitespace(typed[at + 1]);
    pinned += is_ascii_whitespace(typed[at]) && !is_lone ? kNoBreakSpace : typed.substr(at, 1);
  }
  return pinned;
}

// Text that replaces a selection goes in before that is deleted, so as to take the format of its start. False
// if the selection does not start in text.
bool replace_selected_text(Edit& edit, std::string_view typed) {
  Selection& selection = edit.selection();
  if (selection.is_collapsed()) return false;
  const RenderedText text(edit.host());
  const TextSpan span = selected_span(selection, text);
  if (span.from == span.to || text.piece_at(span.from).kind != RenderedText::Piece::Kind::text) return false;
  select_span(selection, text, span);
  const BoundaryPoint start = selection.range()->start();
  edit.replace_text(static_cast<dom::Text&>(*start.node), start.offset, 0,
                    keeps_spaces(*start.node) ? std::string(typed) : with_spaces_pinned(typed));
  selection.range()->set_start({start.node, start.offset + dom::utf16_length(typed)});
  delete_selection(edit);
  rebalance_spaces_at(edit, start);
  return true;
}

void remove_placeholder(Edit& edit, dom::Node& placeholder) {
  auto* text = js::as<dom::Text>(&placeholder);
  if (text == nullptr || text->length() == 1) return edit.remove(placeholder);
  if (text->data().ends_with('\n')) edit.replace_text(*text, text->length() - 1, 1, "");
}

void insert_within_line(Edit& edit, std::string_view typed) {
  if (replace_selected_text(edit, typed)) return;
  const std::vector<PendingFormat> formats = edit.selection().pending_formats;
  const Gap gap = Gap::open(edit);
  BoundaryPoint start = outside_link(gap.point, *gap.block);
  const std::string pinned = keeps_spaces(*start.node) ? std::string(typed) : with_spaces_pinned(typed);
  if (auto* text = js::as<dom::Text>(start.node)) {
    edit.replace_text(*text, start.offset, 0, pinned);
  } else {
    dom::Text& made = edit.create_text(pinned);
    edit.insert_at(std::exchange(start, {&made, 0}), made);
  }
  if (gap.placeholder != nullptr) remove_placeholder(edit, *gap.placeholder);

  const BoundaryPoint end{start.node, start.offset + dom::utf16_length(typed)};
  if (!keeps_spaces(*start.node)) {
    rebalance_spaces_at(edit, start);
    rebalance_spaces_at(edit, end);
  }
  if (formats.empty()) return edit.selection().collapse(end);
  edit.selection().select(start, end);
  for (const PendingFormat& format : formats) {
    apply_inline_format(edit, format.command, format.value);
  }
  edit.selection().collapse(edit.selection().range()->end());
}

void put_caret_at_start_of(Edit& edit, dom::Node& block) {
  const BoundaryPoint start = RenderedText(block).downstream(0);
  rebalance_spaces_at(edit, start);
  edit.selection().collapse(start);
}

bool is_heading(const dom::Node& node) {
  const std::string_view tag = node.as_element()->local_name();
  return tag.size() == 2 && tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6';
}

bool can_be_split(const Edit& edit, const dom::Node& block) {
  return &block != &edit.host() && !is_table_cell(block);
}

// An editing host or a cell stays whole, and the rest of the line goes into a new paragraph inside it.
dom::Node& wrap_rest_of_line(Edit& edit, const BoundaryPoint& point, dom::Node& block) {
  dom::Node* first = edit.split_up_to(point, block);
  dom::Element& paragraph = edit.create(edit.history().paragraph_tag);
  const dom::Node* end = first;
  while (end != nullptr && !is_block(*end)) {
    end = end->next_sibling();
  }
  edit.insert(paragraph, block, first);
  edit.move_siblings(first, end, paragraph, nullptr);
  return paragraph;
}

// Before it is inserted, an element has no style to say so.
bool is_block_by_tag(const dom::Node& node) {
  constexpr std::string_view kTags[] = {"address", "blockquote", "div", "dl",      "figure", "h1",
                                        "h2",      "h3",         "h4",  "h5",      "h6",     "hr",
                                        "ol",      "p",          "pre", "section", "table",  "ul"};
  return node.as_element() != nullptr &&
         std::ranges::count(kTags, node.as_element()->local_name().view()) > 0;
}

}  // namespace

void insert_text(Edit& edit, std::string_view text) {
  if (text.empty()) return delete_selection(edit);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    line.empty() ? insert_paragraph(edit) : insert_within_line(edit, line);
    text.remove_prefix(std::max<std::size_t>(line.size(), 1));
  }
}

void insert_paragraph(Edit& edit) {
  if (edit.is_plain_text() || !is_block(edit.host())) return insert_line_break(edit);
  Gap gap = Gap::open(edit);
  dom::Node& block = *gap.block;
  if (gap.is_empty() && block.as_element()->is_html("li"_name) && can_be_split(edit, block) &&
      RenderedText(block).text().empty())
    return outdent(edit);

  if (gap.starts_paragraph && !gap.ends_paragraph && !can_be_split(edit, block)) {
    dom::Element& above = edit.create(edit.history().paragraph_tag);
    dom::Node* line = edit.split_up_to(gap.point, block);
    edit.insert(above, block, line);
    edit.insert(edit.create("br"_name), above, nullptr);
    const RenderedText text(block);
    return edit.selection().collapse(text.downstream(text.index_of(BoundaryPoint::after(above))));
  }

  // A half that would be empty gets a <br>, inside whatever inline elements the caret is in.
  if (gap.ends_block) {
    dom::Element& placeholder = edit.create("br"_name);
    edit.insert_at(outside_link(gap.point, block), placeholder);
    gap.point = BoundaryPoint::before(placeholder);
  }
  if (gap.starts_paragraph) {
    dom::Element& placeholder = edit.create("br"_name);
    edit.insert_at(gap.point, placeholder);
    gap.point = BoundaryPoint::after(placeholder);
  }

  dom::Node* second = nullptr;
  if (can_be_split(edit, block)) {
    second = edit.split_up_to(gap.point, *block.parent());
    if (is_heading(block) && RenderedText(*second).text().empty())
      second = &edit.rename(*second->as_element(), edit.history().paragraph_tag);
    rebalance_spaces_at(edit, BoundaryPoint::end_of(block));
  } else {
    second = &wrap_rest_of_line(edit, gap.point, block);
    if (dom::Node* placeholder = gap.starts_paragraph ? second->previous_sibling() : nullptr) {
      dom::Element& first = edit.create(edit.history().paragraph_tag);
      edit.insert(first, block, placeholder);
      edit.insert(*placeholder, first, nullptr);
    }
  }
  put_caret_at_start_of(edit, *second);
}

void insert_line_break(Edit& edit) {
  const Gap gap = Gap::open(edit);
  BoundaryPoint after = outside_link(gap.point, *gap.block);
  // At the end of a block, the first line break only ends the line.
  if (keeps_line_breaks(*after.node)) {
    const std::string_view breaks = gap.ends_block ? "\n\n" : "\n";
    if (auto* text = js::as<dom::Text>(after.node)) {
      edit.replace_text(*text, after.offset++, 0, breaks);
    } else {
      dom::Text& made = edit.create_text(breaks);
      edit.insert_at(std::exchange(after, {&made, 1}), made);
    }
  } else {
    dom::Element& line_break = edit.create("br"_name);
    edit.insert_at(after, line_break);
    after = BoundaryPoint::after(line_break);
    if (gap.ends_block) edit.insert_at(after, edit.create("br"_name));
  }
  const RenderedText text(*gap.block);
  edit.selection().collapse(text.downstream(text.index_of(after)));
}

void insert_content(Edit& edit, dom::Node& content) {
  std::vector<js::Root<dom::Node>> nodes;
  if (content.type() != dom::Node::Type::fragment) nodes.emplace_back(content);
  for (dom::Node* child = nodes.empty() ? content.first_child() : nullptr; child != nullptr;
       child = child->next_sibling()) {
    nodes.emplace_back(child);
  }
  const Gap gap = Gap::open(edit);
  if (nodes.empty()) return;

  // Blocks go between the halves of the paragraph, and inline content goes into it.
  const bool has_blocks =
      std::ranges::any_of(nodes, [](const js::Root<dom::Node>& node) { return is_block_by_tag(*node); });
  const bool splits_block =
      has_blocks && can_be_split(edit, *gap.block) && !gap.block->as_element()->is_html("li"_name);
  dom::Node* parent = gap.point.node->is_container() ? gap.point.node : gap.point.node->parent();
  if (has_blocks) parent = splits_block ? gap.block->parent() : gap.block;
  dom::Node* next = edit.split_up_to(gap.point, *parent);
  for (const js::Root<dom::Node>& node : nodes) {
    edit.insert(*node, *parent, next);
  }
  dom::Node& last = *nodes.back();
  const bool ends_in_rule = last.as_element() != nullptr && last.as_element()->is_html("hr"_name);
  if (gap.placeholder != nullptr && !gap.placeholder->is_text() && !ends_in_rule) {
    edit.remove(*gap.placeholder);
    if (splits_block) remove_if_empty(edit, *gap.block);
  }
  rebalance_spaces_at(edit, BoundaryPoint::before(*nodes.front()));
  rebalance_spaces_at(edit, BoundaryPoint::after(last));
  const RenderedText text(edit.host());
  const bool goes_inside = last.first_child() != nullptr && is_block(last);
  edit.selection().collapse(
      text.upstream(text.index_of(goes_inside ? BoundaryPoint::end_of(last) : BoundaryPoint::after(last))));
}

}  // namespace bulkhead::web::editing
