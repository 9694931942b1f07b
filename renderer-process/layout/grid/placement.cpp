#include "renderer-process/layout/grid/placement.h"

#include <map>

namespace bulkhead::layout {
namespace {

using style::GridLine;
using style::GridTrack;

constexpr float kMostRepetitions = 1000;

// https://drafts.csswg.org/css-grid/#auto-repeat
int repetitions(std::span<const GridTrack> entries, std::optional<float> room, float gap) {
  float pattern = 0;
  float others = 0;
  for (const GridTrack& entry : entries) {
    if (!entry.line_name.empty()) continue;
    const float least = entry.min.try_resolve(room).value_or(0);
    (entry.repeats_to_fill ? pattern : others) +=
        std::max(entry.max.try_resolve(room).value_or(0), least) + gap;
  }
  return room ? static_cast<int>(
                    std::clamp((*room + gap - others) / std::max(pattern, 1.0F), 1.0F, kMostRepetitions))
              : 1;
}

void add_area_lines(GridAxis& axis, const style::GridAreas& areas, bool is_columns) {
  std::map<std::string, std::pair<int, int>> extents;
  for (int row = 0; row < std::ssize(areas.items()); ++row) {
    for (int column = 0; column < std::ssize(areas.items()[row]); ++column) {
      const int index = is_columns ? column : row;
      extents.try_emplace(areas.items()[row][column], index, index).first->second.second = index + 1;
      axis.explicit_count = std::max(axis.explicit_count, index + 1);
    }
  }
  for (const auto& [name, lines] : extents) {
    axis.named_lines.emplace_back(name + "-start", lines.first);
    axis.named_lines.emplace_back(name + "-end", lines.second);
  }
}

// Nothing for `auto` and for a span.
std::optional<int> find_line(const GridLine& line, const GridAxis& axis, const char* suffix) {
  if (line.is_span || (line.name.empty() && line.number == 0)) return std::nullopt;
  if (line.name.empty())
    return line.number > 0 ? line.number - 1 : std::max(axis.explicit_count + 1 + line.number, 0);
  std::vector<int> candidates;
  for (const auto& [name, index] : axis.named_lines) {
    if (line.number == 0 && name == line.name + suffix) return index;
    if (name == line.name) candidates.push_back(index);
  }
  const auto which = line.number >= 0 ? std::max(line.number - 1, 0) : std::ssize(candidates) + line.number;
  return which >= 0 && which < std::ssize(candidates) ? candidates[which] : axis.explicit_count + 1;
}

struct WantedRange {
  std::optional<int> start;
  int count = 1;
};

WantedRange wanted_range(const GridLine& start_line, const GridLine& end_line, const GridAxis& axis) {
  const std::optional<int> start = find_line(start_line, axis, "-start");
  const std::optional<int> end = find_line(end_line, axis, "-end");
  if (start && end) return {std::min(*start, *end), std::max(std::abs(*end - *start), 1)};
  const int count = std::max(start_line.is_span ? start_line.number
                             : end_line.is_span ? end_line.number
                                                : 1,
                             1);
  return {end ? std::max(*end - count, 0) : start, count};
}

// Items are placed along "lanes", which are rows unless `grid-auto-flow` says columns.
class Occupancy {
 public:
  bool is_free(TrackRange lanes, TrackRange cells) const {
    const auto overlaps = [&](TrackRange taken) {
      return taken.start < cells.end() && cells.start < taken.end();
    };
    for (int lane = lanes.start; lane < std::min<int>(lanes.end(), static_cast<int>(taken_.size())); ++lane) {
      if (std::ranges::any_of(taken_[lane], overlaps)) return false;
    }
    return true;
  }

  void take(TrackRange lanes, TrackRange cells) {
    taken_.resize(std::max<std::size_t>(taken_.size(), lanes.end()));
    for (std::vector<TrackRange>& lane : std::span(taken_).subspan(lanes.start, lanes.count)) {
      if (!lane.empty() && lane.back().end() == cells.start) {
        lane.back().count += cells.count;
      } else {
        lane.push_back(cells);
      }
    }
  }

 private:
  std::vector<std::vector<TrackRange>> taken_;
};

struct Candidate {
  Box* box;
  WantedRange lanes;
  WantedRange cells;
};

// https://drafts.csswg.org/css-grid/#auto-placement-algo
void place_automatically(std::vector<Candidate>& items, int lane_length, bool is_dense) {
  // An item that would start further on overlaps those in the last lane, so that the grid's size is bounded.
  constexpr int kLastLane = 200'000;
  Occupancy occupancy;
  const auto settle = [&](Candidate& item, int lane, int cell) {
    item.lanes.start = lane;
    item.cells.start = cell;
    occupancy.take({lane, item.lanes.count}, {cell, item.cells.count});
  };
  for (Candidate& item : items) {
    if (item.lanes.start && item.cells.start) settle(item, *item.lanes.start, *item.cells.start);
  }
  for (Candidate& item : items) {
    if (!item.lanes.start || item.cells.start) continue;
    int cell = 0;
    while (cell < kLastLane &&
           !occupancy.is_free({*item.lanes.start, item.lanes.count}, {cell, item.cells.count})) {
      ++cell;
    }
    settle(item, *item.lanes.start, cell);
  }
  for (const Candidate& item : items) {
    lane_length = std::max(lane_length, item.cells.start.value_or(0) + item.cells.count);
  }

  int lane = 0;
  int cell = 0;
  for (Candidate& item : items) {
    if (item.lanes.start) continue;
    if (is_dense) lane = cell = 0;
    if (item.cells.start && std::exchange(cell, *item.cells.start) > *item.cells.start) ++lane;
    const auto is_past_end = [&] { return cell + item.cells.count > lane_length; };
    while (lane < kLastLane &&
           (is_past_end() || !occupancy.is_free({lane, item.lanes.count}, {cell, item.cells.count}))) {
      if (item.cells.start || is_past_end()) {
        ++lane;
        cell = item.cells.start.value_or(0);
      } else {
        ++cell;
      }
    }
    settle(item, lane, cell);
  }
}

}  // namespace

GridAxis GridAxis::of(const style::ComputedStyle& style, bool is_columns, std::optional<float> room,
                      float gap) {
  const std::span<const GridTrack> entries =
      (is_columns ? style.grid_template_columns() : style.grid_template_rows()).items();
  const auto pattern_start = std::ranges::find_if(entries, &GridTrack::repeats_to_fill);
  const auto pattern_end =
      std::ranges::find_if_not(pattern_start, entries.end(), &GridTrack::repeats_to_fill);
  GridAxis axis;
  const auto append = [&](std::span<const GridTrack> some) {
    for (const GridTrack& entry : some) {
      if (entry.line_name.empty()) {
        axis.tracks.push_back(entry);
      } else {
        axis.named_lines.emplace_back(entry.line_name, axis.tracks.size());
      }
    }
  };
  append({entries.begin(), pattern_start});
  for (int left = pattern_start == pattern_end ? 0 : repetitions(entries, room, gap); left > 0; --left) {
    append({pattern_start, pattern_end});
  }
  append({pattern_end, entries.end()});
  axis.explicit_count = static_cast<int>(axis.tracks.size());
  add_area_lines(axis, style.grid_template_areas(), is_columns);
  return axis;
}

std::vector<GridArea> place_items(const Box& grid, const GridAxis& columns, const GridAxis& rows) {
  const auto flow_is = [&](style::GridFlow flow) {
    return std::ranges::count(grid.style->grid_auto_flow().items(), flow) > 0;
  };
  const bool by_columns = flow_is(style::GridFlow::column);
  std::vector<Candidate> items;
  for (Box* child : grid.children()) {
    if (!child->is_in_flow()) continue;
    const style::ComputedStyle& style = *child->style;
    items.push_back({child, wanted_range(style.grid_row_start(), style.grid_row_end(), rows),
                     wanted_range(style.grid_column_start(), style.grid_column_end(), columns)});
    if (by_columns) std::swap(items.back().lanes, items.back().cells);
  }
  place_automatically(items, (by_columns ? rows : columns).explicit_count, flow_is(style::GridFlow::dense));

  std::vector<GridArea> areas;
  for (const Candidate& item : items) {
    areas.push_back({item.box, {*item.cells.start, item.cells.count}, {*item.lanes.start, item.lanes.count}});
    if (by_columns) std::swap(areas.back().columns, areas.back().rows);
  }
  return areas;
}

}  // namespace bulkhead::layout
