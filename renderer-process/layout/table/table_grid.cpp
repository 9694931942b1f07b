#include "renderer-process/layout/table/table_grid.h"

#include "renderer-process/style/cascade/presentational_hints.h"

namespace bulkhead::layout {
namespace {

// HTML's limit on a span, and ours on a table, whose later cells pile up in its last column.
constexpr std::size_t kWidestSpan = 1000;
constexpr std::size_t kMostColumns = 10'000;

std::size_t span_of(const Box& box, std::string_view attribute) {
  return box.is_anonymous() ? 1 : style::count_in_attribute(*box.element, attribute).value_or(1);
}

enum Side : std::size_t { kTop, kRight, kBottom, kLeft };

// Of two borders, `hidden` wins and then the wider. In a tie the one that was there first stays.
void compete(SharedBorder& winner, const Box& box, Side side) {
  const auto line_of = [](const Box& owner, std::size_t which) {
    const style::ComputedStyle& style = *owner.style;
    return std::array{style.border_top_style, style.border_right_style, style.border_bottom_style,
                      style.border_left_style}[which];
  };
  if (winner.winner != nullptr && line_of(*winner.winner, winner.side) == style::BorderStyle::hidden) return;
  const Edges widths = box.style->border_widths();
  const float width = std::array{widths.top, widths.right, widths.bottom, widths.left}[side];
  if (width > winner.width || line_of(box, side) == style::BorderStyle::hidden) winner = {&box, side, width};
}

// A cell's own borders, and those of the row, the section and the table wherever it lies along their edge.
std::array<SharedBorder, 4> borders_around(const TableCell& cell, const TableGrid& grid, const Box& table) {
  const Box& first_row = *grid.rows[cell.row];
  const Box& last_row = *grid.rows[cell.row + cell.row_span - 1];
  const Box& section = *first_row.parent;
  const std::array at_table_edge{cell.row == 0, cell.column + cell.column_span == grid.column_count,
                                 &last_row == grid.rows.back(), cell.column == 0};
  const std::array at_section_edge{&first_row == section.children.front().get(), at_table_edge[kRight],
                                   &last_row == section.children.back().get(), at_table_edge[kLeft]};
  std::array<SharedBorder, 4> borders;
  for (const Side side : {kTop, kRight, kBottom, kLeft}) {
    compete(borders[side], *cell.box, side);
    if (side == kTop || side == kBottom || at_table_edge[side])
      compete(borders[side], side == kBottom ? last_row : first_row, side);
    if (at_section_edge[side]) compete(borders[side], section, side);
    if (at_table_edge[side]) compete(borders[side], table, side);
  }
  return borders;
}

void share_between(SharedBorder& earlier, SharedBorder& later) {
  if (later.winner != nullptr) compete(earlier, *later.winner, static_cast<Side>(later.side));
  later = earlier;
}

}  // namespace

TableGrid::TableGrid(const Box& table) {
  if (table.style->border_collapse == style::BorderCollapse::separate) {
    spacing = {std::floor(table.style->border_spacing().x.px),
               std::floor(table.style->border_spacing().y.px)};
  }
  for (const BoxRef& child : table.children) {
    if (child->kind == Box::Kind::row_group) sections.push_back(child.get());
    if (child->kind == Box::Kind::column) add_columns(*child);
  }
  std::ranges::stable_sort(sections, {}, [](const Box* section) { return section->style->display; });
  for (Box* section : sections) {
    add_section(*section);
  }
}

void TableGrid::add_columns(const Box& column) {
  for (const BoxRef& child : column.children) {
    add_columns(*child);
  }
  if (!column.children.empty() || column_elements.size() >= kMostColumns) return;
  column_elements.insert(column_elements.end(),
                         std::clamp<std::size_t>(span_of(column, "span"), 1, kWidestSpan), &column);
}

void TableGrid::add_section(Box& section) {
  const std::size_t end_row = rows.size() + section.children.size();
  std::vector<std::size_t> free_from;  // For each column, the first row that no earlier cell covers.
  for (const BoxRef& row : section.children) {
    const std::size_t index = rows.size();
    rows.push_back(row.get());
    std::size_t column = 0;
    for (const BoxRef& cell : row->children) {
      while (column < free_from.size() && free_from[column] > index) {
        ++column;
      }
      column = std::min(column, kMostColumns);
      const std::size_t wanted_rows = span_of(*cell, "rowspan");
      const std::size_t row_span =
          wanted_rows == 0 ? end_row - index : std::min(wanted_rows, end_row - index);
      const std::size_t column_span = std::clamp<std::size_t>(span_of(*cell, "colspan"), 1, kWidestSpan);
      cells.push_back({cell.get(), index, column, row_span, column_span});
      free_from.resize(std::max(free_from.size(), column + column_span));
      std::fill_n(&free_from[column], column_span, index + row_span);
      // A column in which no cell begins is left out, as in Chromium.
      column_count = std::max(column_count, column + 1);
      column += column_span;
    }
  }
  if (&section != sections.back()) return;
  for (TableCell& cell : cells) {
    cell.column_span = std::min(cell.column_span, column_count - cell.column);
  }
}

void share_borders(Box& table) {
  const TableGrid grid(table);
  const auto shared = [](const TableCell& cell) -> auto& { return *cell.box->extras().shared_borders; };
  std::vector<const TableCell*> latest_in_column(grid.column_count);
  for (const TableCell& cell : grid.cells) {
    cell.box->extras().shared_borders = borders_around(cell, grid, table);
    if (const TableCell* left = cell.column == 0 ? nullptr : latest_in_column[cell.column - 1]) {
      share_between(shared(*left)[kRight], shared(cell)[kLeft]);
    }
    for (const TableCell*& above : std::span(latest_in_column).subspan(cell.column, cell.column_span)) {
      if (above != nullptr) share_between(shared(*above)[kBottom], shared(cell)[kTop]);
      above = &cell;
    }
  }

  std::array<SharedBorder, 4> outermost;
  for (const TableCell& cell : grid.cells) {
    const std::array is_outermost{cell.row == 0, cell.column + cell.column_span == grid.column_count,
                                  cell.row + cell.row_span == grid.rows.size(), cell.column == 0};
    for (const Side side : {kTop, kRight, kBottom, kLeft}) {
      if (is_outermost[side])
        outermost[side].width = std::max(outermost[side].width, shared(cell)[side].width);
    }
  }
  table.extras().shared_borders = outermost;
}

}  // namespace bulkhead::layout
