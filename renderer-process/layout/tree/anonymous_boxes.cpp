#include "renderer-process/layout/tree/anonymous_boxes.h"

#include "common/text.h"
#include "renderer-process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

using style::Display;
using style::Overflow;
using Boxes = std::vector<BoxRef>;

Box::Kind kind_for(const style::ComputedStyle& style) {
  const Display display = style.display;
  if (style.is_flex()) return Box::Kind::flex;
  if (style.is_grid()) return Box::Kind::grid;
  if (style.is_table()) return Box::Kind::table;
  if (display == Display::table_column || display == Display::table_column_group) return Box::Kind::column;
  if (display >= Display::table_header_group && display <= Display::table_footer_group)
    return Box::Kind::row_group;
  if (display == Display::table_row) return Box::Kind::row;
  return display == Display::inline_ ? Box::Kind::inline_box : Box::Kind::block;
}

bool is_blank(const BoxRef& box) {
  return box->kind == Box::Kind::text && trim(box->text).empty();
}

bool collapses_away(const BoxRef& box) {
  return is_blank(box) && (box->text.empty() || !box->style->keeps_line_breaks());
}

bool is_table_part(const Box& box) {
  return box.kind != Box::Kind::text && box.kind != Box::Kind::replaced &&
         box.style->display >= Display::table_caption;
}

// Puts each run of children that `is_misplaced` picks into one new box, unless `needs_box` finds none that
// does. Blank text is then dropped.
Boxes wrap_runs(const Box& parent, Boxes children, Display display, auto is_misplaced, auto needs_box) {
  Boxes result;
  for (auto start = children.begin(); start != children.end();) {
    const auto end =
        std::find_if_not(start, children.end(), [&](const BoxRef& child) { return is_misplaced(*child); });
    if (end == start) {
      result.push_back(std::move(*start++));
      continue;
    }
    if (std::any_of(start, end, needs_box)) {
      result.push_back(make_anonymous_box(parent, display, {start, end}));
    } else {
      std::copy_if(start, end, std::back_inserter(result), std::not_fn(is_blank));
    }
    start = end;
  }
  return result;
}

Boxes wrap_in_table_part(const Box& parent, Boxes children, Display display, auto belongs) {
  return wrap_runs(
      parent, std::move(children), display,
      [&](const Box& child) { return !is_table_part(child) || !belongs(child); }, std::not_fn(is_blank));
}

Boxes wrap_stray_table_parts(const Box& parent, Boxes children) {
  if (std::ranges::none_of(children, [](const BoxRef& child) { return is_table_part(*child); }))
    return children;
  Boxes tidied;
  for (std::size_t at = 0; at < children.size(); ++at) {
    const bool is_between_parts = !tidied.empty() && is_table_part(*tidied.back()) &&
                                  at + 1 < children.size() && is_table_part(*children[at + 1]);
    if (!is_between_parts || !is_blank(children[at])) tidied.push_back(children[at]);
  }
  const Display display = parent.kind == Box::Kind::inline_box ? Display::inline_table : Display::table;
  return wrap_runs(parent, std::move(tidied), display, is_table_part, std::not_fn(is_blank));
}

Boxes arrange_flow(Box& box, Boxes children) {
  children = wrap_stray_table_parts(box, std::move(children));
  const auto is_block = [](const BoxRef& child) { return child->role == Box::Role::block_level; };
  const auto shows_on_a_line = [](const BoxRef& child) {
    return child->role == Box::Role::inline_level && !collapses_away(child);
  };
  const bool has_block = std::ranges::any_of(children, is_block);
  if (box.kind == Box::Kind::inline_box) {
    if (!has_block) return children;
    box.kind = Box::Kind::block;
    box.role = Box::Role::block_level;
  }
  box.has_lines = !has_block && std::ranges::any_of(children, shows_on_a_line);
  if (box.has_lines) return children;
  return wrap_runs(
      box, std::move(children), Display::block,
      [](const Box& child) { return child.role != Box::Role::block_level; }, shows_on_a_line);
}

Boxes arrange_items(const Box& box, Boxes children) {
  const auto is_text = [](const Box& child) { return child.is_fragmented(); };
  children = wrap_runs(box, std::move(children), Display::block, is_text, std::not_fn(is_blank));
  std::ranges::stable_sort(children, {}, [](const BoxRef& child) { return child->style->order; });
  return children;
}

Boxes arrange(Box& box, Boxes children) {
  using Kind = Box::Kind;
  switch (box.kind) {
    case Kind::table:
      return wrap_in_table_part(box, std::move(children), Display::table_row_group,
                                [](const Box& child) { return child.kind != Kind::row && !child.is_cell(); });
    case Kind::row_group:
      return wrap_in_table_part(box, std::move(children), Display::table_row,
                                [](const Box& child) { return child.kind == Kind::row; });
    case Kind::row:
      return wrap_in_table_part(box, std::move(children), Display::table_cell,
                                [](const Box& child) { return child.is_cell(); });
    case Kind::column:
      std::erase_if(children, [](const BoxRef& child) { return child->kind != Kind::column; });
      return children;
    case Kind::flex:
    case Kind::grid:
      return arrange_items(box, std::move(children));
    case Kind::block:
    case Kind::inline_box:
      return arrange_flow(box, std::move(children));
    default:
      return {};
  }
}

bool depends_on_parent_height(const BoxRef& child) {
  if (child->kind == Box::Kind::text || child->role == Box::Role::out_of_flow) return false;
  const style::ComputedStyle& style = *child->style;
  const bool looks_through = child->is_anonymous() || child->kind == Box::Kind::inline_box;
  return (looks_through && child->height_matters_inside) || style.height.has_percent ||
         style.min_height().has_percent || style.max_height().has_percent || style.top().has_percent ||
         style.bottom().has_percent;
}

}  // namespace

void classify(Box& box, style::StyleRef style) {
  for (const BoxRef& child : std::exchange(box.children, {})) {
    if (child->parent == &box) child->parent = nullptr;
  }
  box.invalidate();
  box.kind = kind_for(*style);
  box.role = style->is_out_of_flow()    ? Box::Role::out_of_flow
             : style->is_floating()     ? Box::Role::floated
             : style->is_inline_level() ? Box::Role::inline_level
                                        : Box::Role::block_level;
  const bool can_clip =
      box.kind == Box::Kind::block || box.kind == Box::Kind::flex || box.kind == Box::Kind::grid;
  box.clips = can_clip && (style->overflow_x != Overflow::visible || style->overflow_y != Overflow::visible);
  box.is_scroller = box.clips && style->overflow_x != Overflow::clip && style->overflow_y != Overflow::clip;
  const bool is_plain_block = box.role == Box::Role::block_level &&
                              (style->display == Display::block || style->display == Display::list_item);
  box.starts_formatting_context = box.is_scroller || !(is_plain_block || box.kind == Box::Kind::inline_box);
  box.has_lines = box.is_widget = box.centers_content = false;
  box.style = std::move(style);
}

style::StyleRef anonymous_style(const style::StyleRef& parent, Display display) {
  // Anonymous boxes come in runs with one parent, and this lets those share a style.
  static style::StyleRef last_parent;
  static style::StyleRef last;
  if (!last || last_parent != parent || last->display != display) {
    style::ComputedStyle made =
        style::ComputedStyle::inheriting(parent ? *parent : style::ComputedStyle::initial());
    made.display = display;
    last = style::make_ref<style::ComputedStyle>(std::move(made));
    last_parent = parent;
  }
  return last;
}

BoxRef make_text_box(std::string text, style::StyleRef style) {
  auto box = std::make_shared<Box>();
  box->kind = Box::Kind::text;
  box->role = Box::Role::inline_level;
  box->text = std::move(text);
  box->style = std::move(style);
  return box;
}

BoxRef make_anonymous_box(const Box& parent, Display display, std::vector<BoxRef> children) {
  auto box = std::make_shared<Box>();
  box->is_in_quirks_mode = parent.is_in_quirks_mode;
  classify(*box, anonymous_style(parent.style, display));
  arrange_children(*box, std::move(children));
  return box;
}

void arrange_children(Box& box, std::vector<BoxRef> children) {
  const bool has_items = box.kind == Box::Kind::flex || box.kind == Box::Kind::grid;
  box.children = arrange(box, std::move(children));
  for (const BoxRef& child : box.children) {
    child->parent = &box;
    if (!has_items || child->role == Box::Role::out_of_flow) continue;
    child->role = Box::Role::block_level;
    child->starts_formatting_context = true;
  }
  box.height_matters_inside = has_items || box.kind == Box::Kind::table ||
                              std::ranges::any_of(box.children, depends_on_parent_height);
  if (box.kind == Box::Kind::table && box.style->border_collapse == style::BorderCollapse::collapse)
    share_borders(box);
}

}  // namespace bulkhead::layout
