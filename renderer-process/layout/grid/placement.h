// Which cells of a grid each item takes: https://drafts.csswg.org/css-grid/#placement
#pragma once

#include <string>
#include <vector>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {

// One direction of the explicit grid, with its repetitions written out.
struct GridAxis {
  // `room` is what tracks that repeat to fill may take.
  static GridAxis of(const style::ComputedStyle& style, bool is_columns, std::optional<float> room,
                     float gap);

  std::vector<style::GridTrack> tracks;
  std::vector<std::pair<std::string, int>> named_lines;  // In order for each name. Lines count from zero.
  int explicit_count = 0;  // More than `grid-template` lists, if the named areas need more.
};

struct TrackRange {
  int start = 0;
  int count = 1;

  int end() const { return start + count; }
};

struct GridArea {
  Box* box;
  TrackRange columns;
  TrackRange rows;
};

// Nothing is placed before the explicit grid: a line there is taken as the first.
std::vector<GridArea> place_items(const Box& grid, const GridAxis& columns, const GridAxis& rows);

}  // namespace bulkhead::layout
