// The widths of a table's columns: https://drafts.csswg.org/css-tables/#computing-column-measures

#include <numeric>

#include "renderer-process/layout/sizing.h"
#include "renderer-process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

// What a table with percentage columns may ask for, as in Chromium.
constexpr float kWidestTable = 1'000'000;

struct Column {
  bool is_automatic() const { return percent == 0 && !is_fixed; }

  float min = 0;
  float max = 0;
  float percent = 0;
  bool is_fixed = false;
};

bool has_fixed_layout(const Box& table) {
  return table.style->table_layout == style::TableLayout::fixed && table.style->width.is_length();
}

// For a cell or a <col>. In a fixed table, content counts for nothing.
Column wishes_of(const Box& box, Extents content) {
  const style::ComputedStyle& style = *box.style;
  const float frame = box.is_cell() ? intrinsic_frame(box).horizontal() : 0;
  const auto outer = [&](const style::Length& length) {
    return style.box_sizing == style::BoxSizing::border_box ? std::max(snap(length.px), frame)
                                                            : snap(length.px) + frame;
  };
  const Limits limits{style.min_width().is_fixed() ? outer(style.min_width()) : 0,
                      style.max_width().is_fixed() ? outer(style.max_width()) : INFINITY};
  Column column{limits.clamp(content.min + frame), limits.clamp(content.max + frame), style.width.percent,
                style.width.is_fixed() && style.width.px > 0};
  // https://quirks.spec.whatwg.org/#the-table-cell-nowrap-minimum-width-calculation-quirk
  if (column.is_fixed && box.is_in_quirks_mode && box.is_owned_by_element() &&
      box.element()->has_attribute("nowrap"_name))
    column.min = std::max(column.min, limits.clamp(outer(style.width)));
  if (column.is_fixed) column.max = std::max(column.min, limits.clamp(outer(style.width)));
  return column;
}

// Shares `amount` among the columns by their weights. False if they all weigh nothing.
bool share_out(float amount, std::span<const Column> columns, std::span<float> widths, auto weight_of) {
  double total = 0;
  for (const Column& column : columns) {
    total += weight_of(column);
  }
  for (std::size_t at = 0; total > 0 && at < columns.size(); ++at) {
    widths[at] += static_cast<float>(amount * weight_of(columns[at]) / total);
  }
  return total > 0;
}

// https://drafts.csswg.org/css-tables/#width-distribution-algorithm: four guesses, each no narrower than the
// last.
std::vector<float> distribute_width(std::span<const Column> columns, float room) {
  const auto guess = [&](int stage) {
    std::vector<float> widths;
    for (const Column& column : columns) {
      const bool gets_max = stage >= (column.is_fixed ? 2 : 3);
      widths.push_back(column.percent > 0 && stage >= 1 ? std::max(column.min, room * column.percent / 100)
                       : gets_max                       ? column.max
                                                        : column.min);
    }
    return std::pair(widths, std::accumulate(widths.begin(), widths.end(), 0.0F));
  };
  auto [widths, sum] = guess(0);
  for (int stage = 1; stage <= 3 && sum < room; ++stage) {
    const auto [wider, wider_sum] = guess(stage);
    const float share = wider_sum <= room ? 1 : (room - sum) / (wider_sum - sum);
    for (std::size_t at = 0; at < widths.size(); ++at) {
      widths[at] = std::lerp(widths[at], wider[at], share);
    }
    sum = std::min(wider_sum, room);
  }
  const auto share_rest = [&, &shares = widths, rest = room - sum](auto weight_of) {
    return rest <= 0 || share_out(rest, columns, shares, weight_of);
  };
  if (!share_rest([](const Column& column) { return column.is_automatic() ? column.max : 0; }) &&
      !share_rest([](const Column& column) { return column.is_automatic() ? 1.0F : 0; }) &&
      !share_rest([](const Column& column) { return column.percent == 0 ? column.max : 0; })) {
    share_rest([](const Column& column) { return column.percent; });
  }
  return widths;
}

void merge(Column& column, const Column& cell) {
  // A width that is written out beats what other cells' content would like.
  const bool are_alike = column.is_fixed == cell.is_fixed;
  column.min = std::max(column.min, cell.min);
  column.max = std::max(column.min, are_alike       ? std::max(column.max, cell.max)
                                    : cell.is_fixed ? cell.max
                                                    : column.max);
  column.percent = std::max(column.percent, cell.percent);
  column.is_fixed |= cell.is_fixed;
}

void spread(std::span<Column> columns, Column cell, float spacing) {
  const float inner_spacing = spacing * static_cast<float>(columns.size() - 1);
  std::vector<float> percents;
  std::ranges::transform(columns, std::back_inserter(percents), &Column::percent);
  const float lacking = cell.percent - std::accumulate(percents.begin(), percents.end(), 0.0F);
  if (lacking > 0)
    share_out(lacking, columns, percents,
              [](const Column& column) { return column.percent == 0 ? column.max + 1 : 0; });
  const std::vector<float> mins = distribute_width(columns, cell.min - inner_spacing);
  const std::vector<float> maxes = distribute_width(columns, cell.max - inner_spacing);
  for (std::size_t at = 0; at < columns.size(); ++at) {
    columns[at] = {mins[at], std::max({columns[at].max, mins[at], maxes[at]}), percents[at],
                   columns[at].is_fixed};
  }
}

std::vector<Column> automatic_columns(const TableGrid& grid) {
  std::vector<Column> columns(grid.column_count);
  for (std::size_t at = 0; at < std::min(columns.size(), grid.column_elements.size()); ++at) {
    columns[at] = wishes_of(*grid.column_elements[at], {});
  }
  std::vector<const TableCell*> spanning;
  const auto wishes = [](const TableCell& cell) { return wishes_of(*cell.box, content_extents(*cell.box)); };
  for (const TableCell& cell : grid.cells) {
    if (cell.column_span == 1) {
      merge(columns[cell.column], wishes(cell));
    } else {
      spanning.push_back(&cell);
    }
  }
  std::ranges::stable_sort(spanning, {}, &TableCell::column_span);
  for (const TableCell* cell : spanning) {
    spread(std::span(columns).subspan(cell->column, cell->column_span), wishes(*cell), grid.spacing.width);
  }
  float percent_left = 100;
  for (Column& column : columns) {
    column.percent = std::min(column.percent, percent_left);
    percent_left -= column.percent;
  }
  return columns;
}

// Only <col> elements and the first row count: https://drafts.csswg.org/css2/#fixed-table-layout
std::vector<Column> fixed_columns(const TableGrid& grid) {
  std::vector<Column> columns(grid.column_count);
  const auto offer = [&](std::size_t at, const Column& wishes, float share) {
    const float width = wishes.is_fixed ? (wishes.max + grid.spacing.width) * share - grid.spacing.width : 0;
    if (at < columns.size() && columns[at].is_automatic())
      columns[at] = {width, width, wishes.percent * share, wishes.is_fixed};
  };
  for (std::size_t at = 0; at < grid.column_elements.size(); ++at) {
    offer(at, wishes_of(*grid.column_elements[at], {}), 1);
  }
  for (const TableCell& cell : grid.cells) {
    if (cell.row > 0) break;
    for (std::size_t at = cell.column; at < cell.column + cell.column_span; ++at) {
      offer(at, wishes_of(*cell.box, {}), 1.0F / static_cast<float>(cell.column_span));
    }
  }
  return columns;
}

std::vector<Column> columns_of(const Box& table, const TableGrid& grid) {
  return has_fixed_layout(table) ? fixed_columns(grid) : automatic_columns(grid);
}

}  // namespace

Extents column_extents(const Box& table, const TableGrid& grid) {
  Extents sum;
  float percent = 0;
  float without_percent = 0;
  float for_percents = 0;  // Wide enough that each percentage column holds its content.
  for (const Column& column : columns_of(table, grid)) {
    sum = {sum.min + column.min, sum.max + column.max};
    percent += column.percent;
    without_percent += column.percent == 0 ? column.max : 0;
    for_percents = std::max(for_percents, column.percent == 0 ? 0 : column.max * 100 / column.percent);
  }
  if (percent > 0 && without_percent > 0)
    for_percents =
        std::max(for_percents, percent < 100 ? without_percent * 100 / (100 - percent) : kWidestTable);
  return {snap_up(sum.min), snap_up(std::max(sum.max, std::min(for_percents, kWidestTable)))};
}

std::vector<float> column_widths(const Box& table, const TableGrid& grid, float room) {
  std::vector<float> widths = distribute_width(columns_of(table, grid), room);
  float rounding = 0;  // Carried along, so that the last column ends at the table's edge.
  for (float& width : widths) {
    const float wanted = width + rounding;
    width = std::round(wanted * 64) / 64;
    rounding = wanted - width;
  }
  return widths;
}

}  // namespace bulkhead::layout
