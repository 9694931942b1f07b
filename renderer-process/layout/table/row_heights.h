// Shares a table's height among its sections and rows:
// https://drafts.csswg.org/css-tables/#height-distribution-algorithm. Where that draft is silent, the order
// in which rows grow is Chromium's.
#pragma once

#include <optional>
#include <span>

#include "renderer-process/style/values/values.h"

namespace bulkhead::layout {

// A row, or a section of rows.
struct TableBand {
  // Notes a `height`, which may be the band's own or that of a cell in it.
  void ask_for(const style::Length& wanted);

  float height = 0;
  float percent = 0;
  bool is_constrained = false;  // Its height was given, as a length or as a percentage.
  bool is_body = false;         // A section that is neither a header nor a footer.
};

// Each of these adds `extra` to the bands' heights. Percentages are of `base`.
void grow_rows(std::span<TableBand> rows, float extra, std::optional<float> base);
void grow_rows_under_cell(std::span<TableBand> rows, float extra);
void grow_sections(std::span<TableBand> sections, float extra, float base);

}  // namespace bulkhead::layout
