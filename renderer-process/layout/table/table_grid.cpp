#include "renderer-process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

// The cells beyond this pile up in the last column.
constexpr std::size_t kMostColumns = 10'000;

enum Side : std::uint8_t { kTop, kRight, kBottom, kLeft };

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
SharedBorders borders_around(const TableCell& cell, const TableGrid& grid, const Box& table) {
  const Box& first_row = *grid.rows[cell.row];
  const Box& last_row = *grid.rows[cell.row + cell.row_span - 1];
  const Box& section = *first_row.parent;
  const std::array at_table_edge{cell.row == 0, cell.column + cell.column_span == grid.column_count,
                                 &last_row == grid.rows.back(), cell.column == 0};
  const std::array at_section_edge{&first_row == section.first_child(), at_table_edge[kRight],
                                   last_row.next_sibling() == nullptr, at_table_edge[kLeft]};
  SharedBorders borders;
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

// Gives the borders of each cell, and then those of the table.
std::vector<SharedBorders> decide_borders(const TableGrid& grid, const Box& table) {
  std::vector<SharedBorders> borders(grid.cells.size() + 1);
  const auto shared = [&](const TableCell& cell) -> auto& { return borders[&cell - grid.cells.data()]; };
  std::vector<const TableCell*> latest_in_column(grid.column_count);
  for (const TableCell& cell : grid.cells) {
    shared(cell) = borders_around(cell, grid, table);
    if (const TableCell* left = cell.column == 0 ? nullptr : latest_in_column[cell.column - 1]) {
      share_between(shared(*left)[kRight], shared(cell)[kLeft]);
    }
    for (const TableCell*& above : std::span(latest_in_column).subspan(cell.column, cell.column_span)) {
      if (above != nullptr) share_between(shared(*above)[kBottom], shared(cell)[kTop]);
      above = &cell;
    }
  }

  SharedBorders& outermost = borders.back();
  for (const TableCell& cell : grid.cells) {
    const std::array is_outermost{cell.row == 0, cell.column + cell.column_span == grid.column_count,
                                  cell.row + cell.row_span == grid.rows.size(), cell.column == 0};
    for (const Side side : {kTop, kRight, kBottom, kLeft}) {
      if (is_outermost[side])
        outermost[side].width = std::max(outermost[side].width, shared(cell)[side].width);
    }
  }
  return borders;
}

// `borders` is null if the box's borders are its own.
void set_shared_borders(Box& box, const SharedBorders* borders) {
  if (borders == nullptr && !box.extras().shared_borders) return;
  std::unique_ptr<SharedBorders>& kept = box.mutable_extras().shared_borders;
  const bool keeps_widths =
      kept && borders != nullptr &&
      std::ranges::equal(*kept, *borders, {}, &SharedBorder::width, &SharedBorder::width);
  if (!keeps_widths) box.invalidate_layout();
  kept = borders == nullptr ? nullptr : std::make_unique<SharedBorders>(*borders);
}

}  // namespace

TableGrid::TableGrid(const Box& table) {
  if (table.style->border_collapse == style::BorderCollapse::separate) {
    spacing = {std::floor(table.style->border_spacing().x.px),
               std::floor(table.style->border_spacing().y.px)};
  }
  for (Box* child : table.children()) {
    if (child->kind == Box::Kind::row_group) sections.push_back(child);
    if (child->kind == Box::Kind::column) add_columns(*child);
  }
  std::ranges::stable_sort(sections, {}, [](const Box* section) { return section->style->display; });
  for (Box* section : sections) {
    add_section(*section);
  }
}

void TableGrid::add_columns(const Box& column) {
  for (Box* child : column.children()) {
    add_columns(*child);
  }
  if (column.first_child() != nullptr || column_elements.size() >= kMostColumns) return;
  column_elements.insert(column_elements.end(), column.extras().spans.columns, &column);
}

void TableGrid::add_section(Box& section) {
  const std::size_t end_row = rows.size() + std::ranges::distance(section.children());
  std::vector<std::size_t> free_from;  // For each column, the first row that no earlier cell covers.
  for (Box* row : section.children()) {
    const std::size_t index = rows.size();
    rows.push_back(row);
    std::size_t column = 0;
    for (Box* cell : row->children()) {
      while (column < free_from.size() && free_from[column] > index) {
        ++column;
      }
      column = std::min(column, kMostColumns);
      const std::size_t wanted_rows = cell->extras().spans.rows;
      const std::size_t row_span =
          wanted_rows == 0 ? end_row - index : std::min(wanted_rows, end_row - index);
      const std::size_t column_span = cell->extras().spans.columns;
      cells.push_back({cell, index, column, row_span, column_span});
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
  const bool collapses = table.style->border_collapse == style::BorderCollapse::collapse;
  const TableGrid grid(table);
  std::vector<SharedBorders> borders = collapses ? decide_borders(grid, table) : std::vector<SharedBorders>();
  for (std::size_t at = 0; at < grid.cells.size(); ++at) {
    set_shared_borders(*grid.cells[at].box, collapses ? &borders[at] : nullptr);
  }
  set_shared_borders(table, collapses ? &borders.back() : nullptr);
}

}  // namespace bulkhead::layout
