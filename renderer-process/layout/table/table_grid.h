// A table's boxes sorted into rows and columns:
// https://drafts.csswg.org/css-tables/#dimensioning-the-row-column-grid
#pragma once

#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

struct TableCell {
  Box* box;
  std::size_t row;
  std::size_t column;
  std::size_t row_span;
  std::size_t column_span;
};

struct TableGrid {
  explicit TableGrid(const Box& table);

  // The spacing before, between and after so many columns.
  float spacing_around_columns() const {
    return column_count == 0 ? 0 : spacing.width * static_cast<float>(column_count + 1);
  }

  std::vector<Box*> sections;  // The header first and the footer last.
  std::vector<Box*> rows;
  std::vector<TableCell> cells;             // Row by row.
  std::vector<const Box*> column_elements;  // One for each column that a <col> covers.
  std::size_t column_count = 0;
  Size spacing;

 private:
  void add_section(Box& section);
  void add_columns(const Box& column);
};

// Once a table's boxes are built: if it has `border-collapse: collapse`, decides which border wins at each
// side of it and of its cells. https://drafts.csswg.org/css2/#border-conflict-resolution
void share_borders(Box& table);

// What the columns need together, and the width that each gets. Neither counts the spacing.
Extents column_extents(const Box& table, const TableGrid& grid);
std::vector<float> column_widths(const Box& table, const TableGrid& grid, float room);

}  // namespace bulkhead::layout
