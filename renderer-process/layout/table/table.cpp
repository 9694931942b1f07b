// Tables: https://drafts.csswg.org/css-tables/#table-layout-algorithm. The captions are inside the table's
// box.

#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"
#include "renderer-process/layout/table/row_heights.h"
#include "renderer-process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

using style::InlineAlign;

bool is_caption(const Box& box) {
  return box.style->display == style::Display::table_caption;
}

// Where each of a run of sizes starts, and then where one more would.
std::vector<float> starts_of(std::span<const float> sizes, float spacing) {
  std::vector<float> starts{0};
  for (const float size : sizes) {
    starts.push_back(std::min(starts.back() + size + spacing, style::kLongestLength));
  }
  return starts;
}

// With the spacing between the bands.
float total_height(std::span<const TableBand> bands, float spacing) {
  float total = 0;
  for (const TableBand& band : bands) {
    total += band.height + spacing;
  }
  return bands.empty() ? 0 : total - spacing;
}

// A percentage counts for nothing yet. https://quirks.spec.whatwg.org/#the-table-cell-height-box-sizing-quirk
float given_height(const Box& part) {
  if (!part.style->height.is_fixed()) return 0;
  return part.is_cell() && !part.is_in_quirks_mode ? resolve_height(part, part.style->height, {}).value_or(0)
                                                   : snap(part.style->height.px);
}

class TableLayout {
 public:
  TableLayout(Box& table, const Interior& interior)
      : table_(table),
        interior_(interior),
        grid_(table),
        lefts_(starts_of(column_widths(table, grid_, interior.width - grid_.spacing_around_columns()),
                         grid_.spacing.width)),
        rows_(grid_.rows.size()),
        baselines_(grid_.rows.size()) {}

  float run() {
    size_rows();
    const float above = stack_captions(style::CaptionSide::top, 0);
    const float edge = grid_.rows.empty() ? 0 : grid_.spacing.height;
    const float grid_height = size_sections(edge);
    std::vector<float> heights;
    std::ranges::transform(rows_, std::back_inserter(heights), &TableBand::height);
    tops_ = starts_of(heights, grid_.spacing.height);
    place_rows(interior_.origin + Point{grid_.spacing.width, above + edge});
    const float below =
        stack_captions(style::CaptionSide::bottom, above + grid_height + table_.frame().vertical());
    table_.mutable_extras().undecorated = {.top = above, .bottom = below};
    return above + grid_height + below;
  }

 private:
  float width_of(std::size_t column, std::size_t span) const {
    return std::max(lefts_[column + span] - lefts_[column] - grid_.spacing.width, 0.0F);
  }

  Constraints for_content_of(const TableCell& cell) const {
    return {{interior_.width}, width_of(cell.column, cell.column_span), {}, true};
  }

  // None unless the cell is aligned by its baseline, which is the bottom of its content if it has no lines.
  static std::optional<float> baseline_of(const Box& cell, const Measure& content) {
    const InlineAlign align = cell.style->vertical_align().keyword;
    if (align == InlineAlign::top || align == InlineAlign::middle || align == InlineAlign::bottom ||
        cell.first_child() == nullptr)
      return std::nullopt;
    return content.baseline.value_or(content.height - cell.frame().bottom);
  }

  float drop_to_baseline(const TableCell& cell, const Measure& content) const {
    const std::optional<float> own = baseline_of(*cell.box, content);
    return own ? std::max(baselines_[cell.row].value_or(0) - *own, 0.0F) : 0;
  }

  // A scroller whose height is a percentage of its cell's asks for no room of its own.
  // https://drafts.csswg.org/css-tables/#row-layout
  Measure measure_cell(const TableCell& cell) const {
    Box& box = *cell.box;
    resolve_edges(box, {interior_.width});
    box.mutable_margin() = {};
    Constraints constraints = for_content_of(cell);
    const auto fills_and_scrolls = [](const Box* child) {
      return child->is_scroller && child->is_in_flow() && child->style->height.has_percent;
    };
    if ((box.style->height.is_fixed() || interior_.height) && box.height_matters_inside &&
        std::ranges::any_of(box.children(), fills_and_scrolls))
      constraints.height = box.frame().vertical();
    return measure(box, constraints);
  }

  void size_rows() {
    std::vector<Measure> measures;
    measures.reserve(grid_.cells.size());
    for (const TableCell& cell : grid_.cells) {
      if (const std::optional<float> own = baseline_of(*cell.box, measures.emplace_back(measure_cell(cell))))
        baselines_[cell.row] = std::max(baselines_[cell.row].value_or(0), *own);
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      rows_[row].height = given_height(*grid_.rows[row]);
      rows_[row].ask_for(grid_.rows[row]->style->height);
    }
    for (const bool spanning : {false, true}) {
      for (std::size_t at = 0; at < measures.size(); ++at) {
        const TableCell& cell = grid_.cells[at];
        if ((cell.row_span > 1) != spanning) continue;
        const float needed =
            std::max(measures[at].height + drop_to_baseline(cell, measures[at]), given_height(*cell.box));
        const std::span<TableBand> rows = std::span(rows_).subspan(cell.row, cell.row_span);
        if (spanning) {
          grow_rows_under_cell(rows, needed - total_height(rows, grid_.spacing.height));
        } else {
          rows[0].height = std::max(rows[0].height, needed);
          rows[0].ask_for(cell.box->style->height);
        }
      }
    }
  }

  // Grows the rows to fill their sections, and those to fill the table. Gives the height of the grid, which
  // has `edge` of spacing above it and below it.
  float size_sections(float edge) {
    const float spacing = grid_.spacing.height;
    std::vector<TableBand> sections;
    std::vector<std::span<TableBand>> rows_by_section;
    std::span<TableBand> rest = rows_;
    for (const Box* box : grid_.sections) {
      const auto count = static_cast<std::size_t>(std::ranges::distance(box->children()));
      if (count == 0) continue;
      const std::span<TableBand> rows = rows_by_section.emplace_back(rest.first(count));
      rest = rest.subspan(count);
      TableBand& section = sections.emplace_back();
      section.height = std::max(total_height(rows, spacing), given_height(*box));
      section.is_body = box->style->display == style::Display::table_row_group;
      section.ask_for(box->style->height);
    }
    const float natural = std::min(total_height(sections, spacing) + 2 * edge, style::kLongestLength);
    const float height = std::max(natural, interior_.height_for(natural));
    grow_sections(sections, height - natural, height - spacing * static_cast<float>(sections.size() + 1));
    for (std::size_t at = 0; at < sections.size(); ++at) {
      const std::span<TableBand> rows = rows_by_section[at];
      grow_rows(rows, sections[at].height - total_height(rows, spacing), sections[at].height);
    }
    return height;
  }

  // Gives the captions' height. They are as wide as the table's border box, and `top` is within that.
  float stack_captions(style::CaptionSide side, float top) {
    const Containing containing{interior_.width + table_.frame().horizontal()};
    float height = 0;
    for (Box* caption : table_.children()) {
      if (!is_caption(*caption) || caption->style->caption_side != side) continue;
      resolve_edges(*caption, containing);
      lay_out(*caption, {containing, used_width(*caption, containing, containing.width, AutoWidth::fills)});
      caption->mutable_rect().x = caption->margin().left;
      caption->mutable_rect().y = top + height + caption->margin().top;
      height += caption->margin_size().height;
    }
    return height;
  }

  float height_of(std::size_t row, std::size_t span) const {
    return std::max(tops_[row + span] - tops_[row] - grid_.spacing.height, 0.0F);
  }

  void place_rows(Point origin) {
    const float width = width_of(0, grid_.column_count);
    for (const TableCell& cell : grid_.cells) {
      place_cell(cell, width);
    }
    std::size_t row = 0;
    for (Box* section : grid_.sections) {
      const std::size_t first = row;
      for (Box* child : section->children()) {
        child->mutable_rect() = {0, tops_[row] - tops_[first], width, rows_[row].height};
        finish(*child);
        ++row;
      }
      section->mutable_rect() = {origin.x, origin.y + tops_[first], width, height_of(first, row - first)};
      finish(*section);
    }
    if (!rows_.empty()) table_.mutable_state().first_baseline = origin.y + baseline_of_first_row();
  }

  // If no cell is on the baseline, it is the lowest content edge:
  // https://drafts.csswg.org/css2/#height-layout
  float baseline_of_first_row() const {
    if (baselines_[0]) return *baselines_[0];
    std::optional<float> below;
    for (const Box* cell : grid_.rows[0]->children()) {
      below = std::min(below.value_or(INFINITY), cell->frame().bottom);
    }
    return below ? std::max(rows_[0].height - *below, 0.0F) : 0;
  }

  void place_cell(const TableCell& cell, float row_width) const {
    Box& box = *cell.box;
    Constraints constraints = for_content_of(cell);
    // Percentages inside are of the cell's height only if the page gave one.
    const float height = height_of(cell.row, cell.row_span);
    if (box.style->height.is_fixed() || interior_.height) constraints.height = height;
    lay_out(box, constraints);

    const float spare = height - box.frame().vertical() - box.content_height();
    const InlineAlign align = box.style->vertical_align().keyword;
    const Measure content{box.content_height() + box.frame().vertical(), box.first_baseline()};
    const float content_shift = align == InlineAlign::middle   ? snap(spare / 2)
                                : align == InlineAlign::bottom ? spare
                                                               : drop_to_baseline(cell, content);
    const float left = table_.style->is_right_to_left() ? row_width - lefts_[cell.column] - constraints.width
                                                        : lefts_[cell.column];
    // The cell is as tall as its rows, whatever height lay_out() gave it.
    const Rect rect{left, 0, constraints.width, height};
    if (rect == box.rect() && content_shift == box.content_shift()) return;
    box.mutable_rect() = rect;
    box.mutable_state().content_shift = content_shift;
    finish(box);
  }

  Box& table_;
  const Interior& interior_;
  const TableGrid grid_;
  const std::vector<float> lefts_;
  std::vector<TableBand> rows_;
  std::vector<std::optional<float>> baselines_;  // None for a row in which no cell is on the baseline.
  std::vector<float> tops_;
};

}  // namespace

float lay_out_table(Box& box, const Interior& interior) {
  return TableLayout(box, interior).run();
}

Extents table_extents(Box& box) {
  const TableGrid grid(box);
  const Extents columns = column_extents(box, grid);
  Extents extents{columns.min + grid.spacing_around_columns(), columns.max + grid.spacing_around_columns()};
  for (Box* child : box.children()) {
    const float least = is_caption(*child) ? contribution(*child).min - intrinsic_frame(box).horizontal() : 0;
    extents.include({least, least});
  }
  return extents;
}

}  // namespace bulkhead::layout
