// Tables: https://drafts.csswg.org/css-tables/#table-layout-algorithm. The captions are inside the table's
// box.

#include <numeric>

#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/sizing.h"
#include "renderer-process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

using style::InlineAlign;

bool is_caption(const Box& box) {
  return box.style->display == style::Display::table_caption;
}

bool has_given_height(const Box& row) {
  const auto says_so = [](const Box* cell) { return cell->style->height.is_length(); };
  return row.style->height.is_length() || std::ranges::any_of(row.children(), says_so);
}

// Where each of a run of sizes starts, and then where one more would.
std::vector<float> starts_of(std::span<const float> sizes, float spacing) {
  std::vector<float> starts{0};
  for (const float size : sizes) {
    starts.push_back(std::min(starts.back() + size + spacing, style::kLongestLength));
  }
  return starts;
}

// In proportion to their sizes, or equally if they have none.
void grow_rows(std::span<float> heights, float extra) {
  const float total = std::accumulate(heights.begin(), heights.end(), 0.0F);
  for (float& height : heights) {
    height += snap(std::max(extra, 0.0F) *
                   (total > 0 ? height / total : 1.0F / static_cast<float>(heights.size())));
  }
}

class TableLayout {
 public:
  TableLayout(Box& table, const Interior& interior)
      : table_(table),
        interior_(interior),
        grid_(table),
        lefts_(starts_of(column_widths(table, grid_, interior.width - grid_.spacing_around_columns()),
                         grid_.spacing.width)),
        heights_(grid_.rows.size()),
        baselines_(grid_.rows.size()) {}

  float run() {
    size_rows();
    const float above = stack_captions(style::CaptionSide::top, 0);
    const float edge = grid_.rows.empty() ? 0 : grid_.spacing.height;
    const float natural = edge + starts_of(heights_, grid_.spacing.height).back();
    const float grid_height = std::max(natural, interior_.height_for(natural));
    share_spare_height(grid_height - natural);
    tops_ = starts_of(heights_, grid_.spacing.height);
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

  static bool is_on_baseline(const Box& cell) {
    const InlineAlign align = cell.style->vertical_align().keyword;
    return align != InlineAlign::top && align != InlineAlign::middle && align != InlineAlign::bottom;
  }

  void size_rows() {
    std::vector<Measure> measures;
    measures.reserve(grid_.cells.size());
    for (const TableCell& cell : grid_.cells) {
      resolve_edges(*cell.box, {interior_.width});
      cell.box->mutable_margin() = {};
      const Measure& measured = measures.emplace_back(measure(*cell.box, for_content_of(cell)));
      if (is_on_baseline(*cell.box))
        baselines_[cell.row] = std::max(baselines_[cell.row], measured.baseline.value_or(0));
    }
    for (std::size_t row = 0; row < heights_.size(); ++row) {
      heights_[row] = snap(grid_.rows[row]->style->height.try_resolve(interior_.height).value_or(0));
    }
    for (const bool spanning : {false, true}) {
      for (std::size_t at = 0; at < measures.size(); ++at) {
        const TableCell& cell = grid_.cells[at];
        if ((cell.row_span > 1) != spanning) continue;
        const float drop = is_on_baseline(*cell.box) && measures[at].baseline
                               ? baselines_[cell.row] - *measures[at].baseline
                               : 0;
        const float needed = std::max(measures[at].height + drop,
                                      resolve_height(*cell.box, cell.box->style->height, {}).value_or(0));
        const std::span<float> rows = std::span(heights_).subspan(cell.row, cell.row_span);
        const float inner_spacing = grid_.spacing.height * static_cast<float>(cell.row_span - 1);
        const float lacking = needed - std::accumulate(rows.begin(), rows.end(), inner_spacing);
        if (lacking > 0) grow_rows(rows, lacking);
      }
    }
  }

  // Rows that were given a height keep it, unless they all were.
  void share_spare_height(float spare) {
    std::vector<std::size_t> automatic;
    std::vector<float> grown;
    for (std::size_t row = 0; row < heights_.size(); ++row) {
      if (has_given_height(*grid_.rows[row])) continue;
      automatic.push_back(row);
      grown.push_back(heights_[row]);
    }
    grow_rows(automatic.empty() ? heights_ : grown, spare);
    for (std::size_t at = 0; at < automatic.size(); ++at) {
      heights_[automatic[at]] = grown[at];
    }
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
        child->mutable_rect() = {0, tops_[row] - tops_[first], width, heights_[row]};
        finish(*child);
        ++row;
      }
      section->mutable_rect() = {origin.x, origin.y + tops_[first], width, height_of(first, row - first)};
      finish(*section);
    }
    if (grid_.cells.empty()) return;
    const Box& first = *grid_.cells[0].box;
    table_.mutable_state().first_baseline =
        origin.y + baseline_in_parent(first, first.first_baseline()).value_or(heights_[0]);
  }

  void place_cell(const TableCell& cell, float row_width) const {
    Box& box = *cell.box;
    Constraints constraints = for_content_of(cell);
    // Percentages inside are of the cell's height only if the page gave one.
    const float height = height_of(cell.row, cell.row_span);
    if (box.style->height.is_length() || interior_.height) constraints.height = height;
    lay_out(box, constraints);

    const float spare = height - box.frame().vertical() - box.content_height();
    const InlineAlign align = box.style->vertical_align().keyword;
    const float content_shift = align == InlineAlign::middle   ? snap(spare / 2)
                                : align == InlineAlign::bottom ? spare
                                : is_on_baseline(box) && box.first_baseline()
                                    ? std::max(baselines_[cell.row] - *box.first_baseline(), 0.0F)
                                    : 0;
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
  std::vector<float> heights_;
  std::vector<float> baselines_;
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
