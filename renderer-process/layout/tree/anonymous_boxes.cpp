#include "renderer-process/layout/tree/anonymous_boxes.h"

#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

using style::Display;
using style::Overflow;
using Boxes = std::vector<BoxRef>;

// Text that no node holds: a list marker, `content`, or what a control shows.
class GeneratedText final : public Box {
 public:
  explicit GeneratedText(std::string text) : text_(std::move(text)) {}

  std::string_view source_text() const override { return text_; }

 private:
  std::string text_;
};

BoxRef as_text(BoxRef box, style::StyleRef style) {
  box->kind = Box::Kind::text;
  box->role = Box::Role::inline_level;
  box->style = std::move(style);
  return box;
}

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
  return box->kind == Box::Kind::text && std::ranges::all_of(box->source_text(), is_css_space);
}

bool is_table_part(const Box& box) {
  return box.kind != Box::Kind::text && box.kind != Box::Kind::replaced &&
         box.style->display >= Display::table_caption;
}

// Puts each run of children that `is_misplaced` picks into one new box, unless `needs_box` finds none that
// does. Blank text is then dropped.
Boxes wrap_runs(const Box& parent, Boxes children, Display display, auto is_misplaced, auto needs_box) {
  const auto picks = [&](const BoxRef& child) { return is_misplaced(*child); };
  if (std::ranges::none_of(children, picks)) return children;
  Boxes result;
  for (auto start = children.begin(); start != children.end();) {
    const auto end = std::find_if_not(start, children.end(), picks);
    if (end == start) {
      result.push_back(std::move(*start++));
      continue;
    }
    if (std::any_of(start, end, needs_box)) {
      result.push_back(make_anonymous_box(parent, display, {start, end}));
    } else {
      std::copy_if(std::move_iterator(start), std::move_iterator(end), std::back_inserter(result),
                   std::not_fn(is_blank));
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
    if (!is_between_parts || !is_blank(children[at])) tidied.push_back(std::move(children[at]));
  }
  const Display display = parent.kind == Box::Kind::inline_box ? Display::inline_table : Display::table;
  return wrap_runs(parent, std::move(tidied), display, is_table_part, std::not_fn(is_blank));
}

Boxes arrange_flow(Box& box, Boxes children) {
  children = wrap_stray_table_parts(box, std::move(children));
  const auto is_block = [](const BoxRef& child) { return child->role == Box::Role::block_level; };
  const auto shows_on_a_line = [](const BoxRef& child) {
    return child->role == Box::Role::inline_level &&
           (child->kind != Box::Kind::text || !collapses_away(child->source_text(), *child->style));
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
  const auto order_of = [](const BoxRef& child) { return child->style->order; };
  if (!std::ranges::is_sorted(children, {}, order_of)) std::ranges::stable_sort(children, {}, order_of);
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
    case Kind::frameset:
      std::erase_if(children, [](const BoxRef& child) {
        return child->kind != Kind::frameset && !child->is_html("frame"_name);
      });
      return children;
    case Kind::flex:
    case Kind::grid:
      return arrange_items(box, std::move(children));
    case Kind::replaced:
      return children;
    case Kind::block:
    case Kind::inline_box:
      return arrange_flow(box, std::move(children));
    default:
      return {};
  }
}

bool has_items(const Box& box) {
  return box.kind == Box::Kind::flex || box.kind == Box::Kind::grid;
}

// What its parent decided stays, and so does its scroll position.
void forget_contents(Box& box) {
  box.remove_children();
  box.invalidate_layout();
  box.set_fragments(nullptr, 0);
  if (box.has_state()) box.mutable_state().content_shift = 0;
  if (!box.has_extras()) return;
  BoxExtras& extras = box.mutable_extras();
  extras.natural = {};
  extras.spans = {};
  extras.marker.reset();
  extras.tracks.reset();
  extras.clamped_line.reset();
  extras.inner_padding = extras.undecorated = {};
}

}  // namespace

bool uses_counters(const style::ComputedStyle& style) {
  const auto is_counter = [](const style::ContentPart& part) {
    return part.kind >= style::ContentPart::Kind::counter;
  };
  return !style.counter_reset().empty() || !style.counter_increment().empty() ||
         std::ranges::any_of(style.content.items(), is_counter);
}

void classify(Box& box, style::StyleRef style) {
  forget_contents(box);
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
                              style->container_type() == style::ContainerType::normal &&
                              (style->display == Display::block || style->display == Display::list_item);
  box.starts_formatting_context = box.is_scroller || !(is_plain_block || box.kind == Box::Kind::inline_box);
  box.has_lines = box.is_widget = box.centers_content = box.hides_descendants = box.needs_building = false;
  box.has_counters = uses_counters(*style);
  box.style = std::move(style);
  if (box.extras().shared_borders && !box.is_cell()) box.mutable_extras().shared_borders.reset();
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

BoxRef make_text_box(dom::Text& node, style::StyleRef style) {
  return as_text(BoxRef(new Box(&node)), std::move(style));
}

BoxRef make_text_box(std::string generated, style::StyleRef style) {
  return as_text(BoxRef(new GeneratedText(std::move(generated))), std::move(style));
}

BoxRef make_anonymous_box(const Box& parent, Display display, std::span<BoxRef> children) {
  BoxRef box(new Box());
  box->is_in_quirks_mode = parent.is_in_quirks_mode;
  box->has_quirky_lines = parent.has_quirky_lines;
  classify(*box, anonymous_style(parent.style, display));
  arrange_children(*box, Boxes(std::move_iterator(children.begin()), std::move_iterator(children.end())));
  return box;
}

void arrange_children(Box& box, std::vector<BoxRef> children) {
  box.has_counters |= std::ranges::any_of(children, [](const BoxRef& child) { return child->has_counters; });
  children = arrange(box, std::move(children));
  box.adopt_children(children);
  box.height_matters_inside =
      has_items(box) || box.kind == Box::Kind::table || box.kind == Box::Kind::frameset;
  for (Box* child : box.children()) {
    fit_to_parent(*child);
    box.height_matters_inside = box.height_matters_inside || depends_on_parent_height(*child);
    box.height_matters_inside |= box.kind == Box::Kind::replaced;
  }
  if (box.kind == Box::Kind::table) share_borders(box);
}

void fit_to_parent(Box& child) {
  if (child.parent == nullptr || !has_items(*child.parent) || child.role == Box::Role::out_of_flow) return;
  child.role = Box::Role::block_level;
  child.starts_formatting_context = true;
}

bool depends_on_parent_height(const Box& child) {
  if (child.kind == Box::Kind::text || child.role == Box::Role::out_of_flow) return false;
  const style::ComputedStyle& style = *child.style;
  const bool looks_through =
      child.is_anonymous() || child.kind == Box::Kind::inline_box || child.passes_on_percentage_heights();
  return (looks_through && child.height_matters_inside) || child.fills_viewport ||
         child.kind == Box::Kind::frameset || style.height.has_percent || style.min_height().has_percent ||
         style.max_height().has_percent || style.top().has_percent || style.bottom().has_percent;
}

}  // namespace bulkhead::layout
