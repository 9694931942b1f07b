#include "renderer-process/web/leaves/editing/white_space.h"

#include "renderer-process/dom/utf16.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::web::editing {
namespace {

const style::ComputedStyle* style_around(const dom::Node& node) {
  const dom::Element* element = node.as_element() != nullptr ? node.as_element() : node.parent_element();
  return element == nullptr ? nullptr : style::style_of(*element);
}

// Null unless the node is text whose spaces collapse.
dom::Text* as_collapsing_text(dom::Node* node) {
  return keeps_spaces(*node) ? nullptr : js::as<dom::Text>(node);
}

std::string_view collapsing_characters(const dom::Text& text) {
  return keeps_line_breaks(text) ? " \t\r" : " \t\r\n";
}

// The white space after the point becomes a no-break space if it shows, and otherwise goes.
void pin_following(Edit& edit, const BoundaryPoint& point, bool shows) {
  dom::Text* text = as_collapsing_text(point.node);
  if (text == nullptr) return;
  const std::string_view rest = text->data().substr(dom::byte_offset(text->data(), point.offset));
  const std::size_t count = std::min(rest.find_first_not_of(collapsing_characters(*text)), rest.size());
  if (count > 0)
    edit.replace_text(*text, point.offset, static_cast<std::uint32_t>(count), shows ? kNoBreakSpace : "");
}

// The same before the point. Gives how many code units the text has lost.
std::uint32_t pin_preceding(Edit& edit, const BoundaryPoint& point, bool shows) {
  dom::Text* text = as_collapsing_text(point.node);
  if (text == nullptr) return 0;
  const std::string_view before = text->data().substr(0, dom::byte_offset(text->data(), point.offset));
  const auto count =
      static_cast<std::uint32_t>(before.size() - (before.find_last_not_of(collapsing_characters(*text)) + 1));
  if (count == 0) return 0;
  edit.replace_text(*text, point.offset - count, count, shows ? kNoBreakSpace : "");
  return shows ? count - 1 : count;
}

// Rewrites the run of spaces that touches the point, within the point's text node.
void rebalance_run(Edit& edit, dom::Node& block, const BoundaryPoint& point) {
  dom::Text* node = as_collapsing_text(point.node);
  if (node == nullptr) return;
  std::string_view before = node->data().substr(0, dom::byte_offset(node->data(), point.offset));
  std::string_view after = node->data().substr(before.size());
  std::uint32_t start = point.offset;
  std::uint32_t end = point.offset;
  for (; before.ends_with(' ') || before.ends_with(kNoBreakSpace); --start) {
    before.remove_suffix(before.ends_with(' ') ? 1 : kNoBreakSpace.size());
  }
  for (; after.starts_with(' ') || after.starts_with(kNoBreakSpace); ++end) {
    after.remove_prefix(after.starts_with(' ') ? 1 : kNoBreakSpace.size());
  }
  const std::string run = node->substring(start, end - start);
  if (run.find(kNoBreakSpace) == std::string::npos) return;

  const RenderedText text(block);
  const std::size_t first = text.index_of({node, start});
  const std::size_t last = text.index_of({node, end});
  if (last - first != run.size()) return;  // Some of it has collapsed, and must stay out of sight.
  const bool is_open_before = text.starts_paragraph(first) || text.character_at(first - 1) == ' ';
  const bool is_open_after = text.ends_paragraph(last) || text.character_at(last) == ' ';
  const std::uint32_t count = end - start;
  std::string balanced;
  for (std::uint32_t at = 0; at < count; ++at) {
    const bool must_not_collapse =
        (at == 0 && is_open_before) || (at + 1 == count && is_open_after) || (count > 1 && at % 2 == 0);
    balanced += must_not_collapse ? kNoBreakSpace : " ";
  }
  edit.replace_text(*node, start, count, balanced);
}

}  // namespace

bool keeps_spaces(const dom::Node& node) {
  const style::ComputedStyle* style = style_around(node);
  return style != nullptr && style->keeps_spaces();
}

bool keeps_line_breaks(const dom::Node& node) {
  const style::ComputedStyle* style = style_around(node);
  return style != nullptr && style->keeps_line_breaks();
}

Stretch pin_spaces_around(Edit& edit, const RenderedText& text, std::size_t from, std::size_t to) {
  Stretch stretch{text.upstream(from), text.downstream(to)};
  pin_following(edit, stretch.end, text.character_at(to) == ' ');
  if (from == to && stretch.start != stretch.end) {
    // Only white space that has collapsed, and tags, lie between the two.
    if (stretch.start.node != stretch.end.node) pin_preceding(edit, stretch.end, false);
    pin_following(edit, stretch.start, false);
    stretch.end = stretch.start;
  }
  const std::uint32_t lost =
      pin_preceding(edit, stretch.start, from > 0 && text.character_at(from - 1) == ' ');
  if (stretch.end.node == stretch.start.node) stretch.end.offset -= lost;
  stretch.start.offset -= lost;
  return stretch;
}

void rebalance_spaces_at(Edit& edit, const BoundaryPoint& point) {
  dom::Node& block = enclosing_block(*point.node);
  const RenderedText text(block);
  const std::size_t index = text.index_of(point);
  const Stretch sides{text.upstream(index), text.downstream(index)};
  rebalance_run(edit, block, sides.start);
  if (sides.end.node != sides.start.node) rebalance_run(edit, block, sides.end);
}

}  // namespace bulkhead::web::editing
