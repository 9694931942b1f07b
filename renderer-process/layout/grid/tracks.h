// The sizes and positions of a grid's columns, or of its rows:
// https://drafts.csswg.org/css-grid/#algo-track-sizing
#pragma once

#include <vector>

#include "renderer-process/layout/grid/placement.h"

namespace bulkhead::layout {

// What an item asks of the tracks that it covers, margins included.
struct TrackDemand {
  TrackRange range;
  Extents content;
  float least = 0;  // Of an `auto` track. It is less than its content if the item can scroll or has a size.
};

class Tracks {
 public:
  // `percent_base` is the grid's own size, if that is known.
  Tracks(const GridAxis& axis, const style::List<style::GridTrack>& implicit,
         std::vector<TrackDemand> demands, std::optional<float> percent_base, float gap);

  // `room` is zero for the least that the grid can be, and infinite for the most that it wants.
  void grow_into(float room);

  void align(style::Alignment alignment, float size);

  float total() const { return size_of({0, static_cast<int>(tracks_.size())}); }
  float position_of(TrackRange range) const { return tracks_[range.start].position; }
  float extent_of(TrackRange range) const {
    return tracks_[range.end() - 1].position + tracks_[range.end() - 1].size - position_of(range);
  }
  std::vector<float> sizes() const;

 private:
  struct Track {
    style::LengthKind min_kind;
    style::LengthKind max_kind;
    std::optional<float> fraction;
    float size = 0;
    std::optional<float> limit;  // The growth limit. None until an item sets it.
    bool is_collapsed = false;
    float position = 0;
  };

  std::span<Track> covered_by(TrackRange range) {
    return std::span(tracks_).subspan(range.start, range.count);
  }
  float size_of(TrackRange range) const;
  void accommodate(const TrackDemand& demand);
  static float grow_to_limits(std::vector<Track*> growing, float spare);
  float fraction_size(TrackRange range, float room) const;

  std::vector<Track> tracks_;
  std::vector<TrackDemand> demands_;
  float gap_;
};

}  // namespace bulkhead::layout
