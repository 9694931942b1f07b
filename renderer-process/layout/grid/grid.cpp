// Grids: https://drafts.csswg.org/css-grid/#layout-algorithm. Columns are sized once, and then rows.

#include "renderer-process/layout/alignment.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/grid/tracks.h"
#include "renderer-process/layout/sizing.h"

namespace bulkhead::layout {
namespace {

using style::Alignment;

// An image keeps its shape unless it is told to stretch.
bool fills_area(const Box& item, Alignment alignment, const style::Length& size, const style::Length& margin,
                const style::Length& other_margin) {
  const bool wants_to =
      alignment == Alignment::stretch || (alignment == Alignment::normal && item.kind != Box::Kind::replaced);
  return wants_to && size.is_auto() && !margin.is_auto() && !other_margin.is_auto();
}

class GridLayout {
 public:
  GridLayout(Box& box, std::optional<float> width, std::optional<float> height)
      : box_(box),
        style_(*box.style),
        width_(width),
        height_(height),
        column_gap_(gap_size(style_.column_gap(), width)),
        row_gap_(gap_size(style_.row_gap(), height)),
        column_axis_(GridAxis::of(style_, true, width, column_gap_)),
        row_axis_(GridAxis::of(style_, false, height, row_gap_)),
        areas_(place_items(box, column_axis_, row_axis_)) {}

  Tracks size_columns(float room) const {
    std::vector<TrackDemand> demands;
    for (const GridArea& area : areas_) {
      const Extents content = contribution(*area.box);
      const style::ComputedStyle& style = *area.box->style;
      const bool may_be_less =
          !style.width.is_fixed() && (area.box->is_scroller || style.min_width().is_length());
      demands.push_back({area.columns, content,
                         may_be_less ? style.min_width().resolve(0) + intrinsic_frame(*area.box).horizontal()
                                     : content.min});
    }
    Tracks columns(column_axis_, style_.grid_auto_columns(), std::move(demands), width_, column_gap_);
    columns.grow_into(room);
    return columns;
  }

  float run(const Interior& interior) {
    Tracks columns = size_columns(interior.width);
    columns.align(style_.justify_content, interior.width);
    Tracks rows = size_rows(columns, interior);
    const float content_height = rows.total();
    rows.align(style_.align_content, interior.height_for(content_height));

    for (const GridArea& area : areas_) {
      Rect cell{columns.position_of(area.columns), rows.position_of(area.rows),
                columns.extent_of(area.columns), rows.extent_of(area.rows)};
      if (style_.is_right_to_left()) cell.x = interior.width - cell.right();
      place(*area.box, cell.moved(interior.origin));
      if (!box_.first_baseline() && area.rows.start == 0)
        set_baselines(box_, baseline_in_parent(*area.box,
                                               area.box->first_baseline().value_or(area.box->rect().height)));
    }
    for (Box* child : box_.children()) {
      if (!child->is_in_flow()) set_static_position(*child, interior.origin);
    }
    box_.mutable_extras().tracks =
        std::make_unique<GridTrackSizes>(GridTrackSizes{columns.sizes(), rows.sizes()});
    return content_height;
  }

 private:
  Tracks size_rows(const Tracks& columns, const Interior& interior) const {
    std::vector<TrackDemand> demands;
    for (const GridArea& area : areas_) {
      Box& item = *area.box;
      const Containing containing{columns.extent_of(area.columns)};
      const float height =
          measure(item, {containing, width_in(item, containing)}).height + item.margin().vertical();
      const bool may_be_less =
          !item.style->height.is_fixed() && (item.is_scroller || item.style->min_height().is_length());
      demands.push_back(
          {area.rows,
           {height, height},
           may_be_less ? height_limits(item, containing).least + item.margin().vertical() : height});
    }
    Tracks rows(row_axis_, style_.grid_auto_rows(), std::move(demands), height_, row_gap_);
    Tracks unbounded = rows;
    unbounded.grow_into(INFINITY);
    const float height = interior.height_for(unbounded.total());
    if (!height_ && height == unbounded.total()) return unbounded;
    rows.grow_into(height);
    return rows;
  }

  float width_in(Box& item, const Containing& area) const {
    const style::ComputedStyle& style = *item.style;
    resolve_edges(item, area);
    const bool fills = fills_area(item, self_or(style.justify_self, style_.justify_items), style.width,
                                  style.margin_left(), style.margin_right());
    return fills ? width_limits(item, area, area.width).clamp(area.width - item.margin().horizontal())
                 : used_width(item, area, area.width, AutoWidth::shrinks);
  }

  void place(Box& item, const Rect& cell) const {
    const style::ComputedStyle& style = *item.style;
    const Alignment down = self_or(style.align_self, style_.align_items);
    Constraints constraints{{cell.width, cell.height}};
    constraints.width = width_in(item, constraints.containing);
    const bool has_ratio = down == Alignment::normal && style.aspect_ratio().terms != Size();
    if (!has_ratio && fills_area(item, down, style.height, style.margin_top(), style.margin_bottom())) {
      constraints.height =
          height_limits(item, constraints.containing).clamp(cell.height - item.margin().vertical());
    }
    lay_out(item, constraints);

    const auto lead = [](float spare, float share, float& first, float& other, const style::Length& wanted,
                         const style::Length& other_wanted) {
      const bool has_auto_margin =
          share_among_auto_margins(first, other, wanted.is_auto(), other_wanted.is_auto(), spare);
      return first + (has_auto_margin ? 0 : snap(spare * share));
    };
    const Size size = item.margin_size();
    Edges& margin = item.mutable_margin();
    const float across = share_before(self_or(style.justify_self, style_.justify_items));
    item.mutable_rect().x =
        cell.x + lead(cell.width - size.width, style_.is_right_to_left() ? 1 - across : across, margin.left,
                      margin.right, style.margin_left(), style.margin_right());
    item.mutable_rect().y = cell.y + lead(cell.height - size.height, share_before(down), margin.top,
                                          margin.bottom, style.margin_top(), style.margin_bottom());
  }

  Box& box_;
  const style::ComputedStyle& style_;
  const std::optional<float> width_;
  const std::optional<float> height_;
  const float column_gap_;
  const float row_gap_;
  const GridAxis column_axis_;
  const GridAxis row_axis_;
  const std::vector<GridArea> areas_;
};

}  // namespace

float lay_out_grid(Box& box, const Interior& interior) {
  return GridLayout(box, interior.width, interior.height).run(interior);
}

Extents grid_extents(Box& box) {
  const GridLayout grid(box, std::nullopt, std::nullopt);
  return {snap_up(grid.size_columns(0).total()), snap_up(grid.size_columns(INFINITY).total())};
}

}  // namespace bulkhead::layout
