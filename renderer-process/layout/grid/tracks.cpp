#include "renderer-process/layout/grid/tracks.h"

#include "renderer-process/layout/alignment.h"

namespace bulkhead::layout {

using style::LengthKind;

Tracks::Tracks(const GridAxis& axis, const style::List<style::GridTrack>& implicit,
               std::vector<TrackDemand> demands, std::optional<float> percent_base, float gap)
    : demands_(std::move(demands)), gap_(gap) {
  std::size_t count = axis.explicit_count;
  for (const TrackDemand& demand : demands_) {
    count = std::max<std::size_t>(count, demand.range.end());
  }
  for (std::size_t index = 0; index < count; ++index) {
    const style::GridTrack& wanted =
        index < axis.tracks.size() ? axis.tracks[index] : implicit.cyclic(index - axis.tracks.size());
    const std::optional<float> least = wanted.min.try_resolve(percent_base);
    const std::optional<float> most = wanted.max.try_resolve(percent_base);
    const auto kind = [](const style::Length& length, bool is_known) {
      return length.is_length() && !is_known ? LengthKind::auto_ : length.kind;
    };
    tracks_.push_back({kind(wanted.min, least.has_value()), kind(wanted.max, most.has_value()),
                       wanted.fraction, snap(std::max(least.value_or(0), 0.0F)), most,
                       wanted.collapses_if_empty});
  }
  for (const TrackDemand& demand : demands_) {
    for (Track& track : covered_by(demand.range)) {
      track.is_collapsed = false;
    }
  }
  std::ranges::stable_sort(demands_, {}, [](const TrackDemand& demand) { return demand.range.count; });
  for (const TrackDemand& demand : demands_) {
    accommodate(demand);
  }
  for (Track& track : tracks_) {
    if (track.is_collapsed) track = {LengthKind::length, LengthKind::length, {}, 0, 0, true};
    track.limit = std::max(track.limit.value_or(0), track.size);
  }
}

float Tracks::size_of(TrackRange range) const {
  double sum = 0;
  for (const Track& track : std::span(tracks_).subspan(range.start, range.count)) {
    sum += track.is_collapsed ? 0 : track.size + gap_;
  }
  return static_cast<float>(std::max(sum - gap_, 0.0));
}

// What the item lacks is shared equally among the tracks that are sized by their content.
void Tracks::accommodate(const TrackDemand& demand) {
  const std::span<Track> tracks = covered_by(demand.range);
  const bool is_flexible =
      std::ranges::any_of(tracks, [](const Track& track) { return track.fraction.has_value(); });
  const auto raise_sizes = [&](float wanted, auto can_grow) {
    std::vector<Track*> chosen;
    for (Track& track : tracks) {
      if (can_grow(track.min_kind) && track.fraction.has_value() == is_flexible) chosen.push_back(&track);
    }
    const float beyond_limits = grow_to_limits(chosen, wanted - size_of(demand.range));
    std::erase_if(chosen, [](const Track* track) {
      return track->min_kind == LengthKind::auto_ && track->max_kind == LengthKind::length;
    });
    for (Track* track : chosen) {
      track->size += std::max(beyond_limits, 0.0F) / static_cast<float>(chosen.size());
    }
  };
  raise_sizes(is_flexible && tracks.size() > 1 ? 0 : demand.least,
              [](LengthKind kind) { return kind != LengthKind::length; });
  raise_sizes(demand.content.min, [](LengthKind kind) { return kind == LengthKind::min_content; });
  raise_sizes(demand.content.max, [](LengthKind kind) { return kind == LengthKind::max_content; });
  if (is_flexible) return;

  const auto follows_content = [](const Track& track) { return track.max_kind != LengthKind::length; };
  const bool wants_most = std::ranges::any_of(tracks, [&](const Track& track) {
    return follows_content(track) && track.max_kind != LengthKind::min_content;
  });
  float lacking = (wants_most ? demand.content.max : demand.content.min) + gap_;
  for (const Track& track : tracks) {
    lacking -= std::max(track.limit.value_or(0), track.size) + gap_;
  }
  const auto chosen = static_cast<float>(std::ranges::count_if(tracks, follows_content));
  for (Track& track : tracks) {
    if (follows_content(track))
      track.limit = std::max(track.limit.value_or(0), track.size) + std::max(lacking, 0.0F) / chosen;
  }
}

void Tracks::grow_into(float room) {
  std::vector<Track*> all;
  std::ranges::transform(tracks_, std::back_inserter(all), [](Track& track) { return &track; });
  grow_to_limits(std::move(all), room - total());
  float unit = 0;
  if (std::isfinite(room)) {
    unit = fraction_size({0, static_cast<int>(tracks_.size())}, room);
  } else {
    for (const Track& track : tracks_) {
      if (track.fraction) unit = std::max(unit, track.size / std::max(*track.fraction, 1.0F));
    }
    for (const TrackDemand& demand : demands_) {
      unit = std::max(unit, fraction_size(demand.range, demand.content.max));
    }
  }
  for (Track& track : tracks_) {
    if (track.fraction)
      track.size =
          std::clamp(unit * *track.fraction, track.size, std::max(track.size, style::kLongestLength));
  }
}

// Equally, each stopping at its limit. Gives what is left over.
float Tracks::grow_to_limits(std::vector<Track*> growing, float spare) {
  const auto room_in = [](const Track* track) {
    return std::max(track->limit.value_or(INFINITY) - track->size, 0.0F);
  };
  std::ranges::sort(growing, std::greater(), room_in);
  for (; !growing.empty() && spare > 0; growing.pop_back()) {
    const float share = std::min(room_in(growing.back()), spare / static_cast<float>(growing.size()));
    growing.back()->size += share;
    spare -= share;
  }
  return spare;
}

// https://drafts.csswg.org/css-grid/#algo-find-fr-size. A track that is already larger than its share keeps
// its size.
float Tracks::fraction_size(TrackRange range, float room) const {
  std::vector<const Track*> flexible;
  float left = room - size_of(range);
  float fractions = 0;
  for (const Track& track : std::span(tracks_).subspan(range.start, range.count)) {
    if (track.fraction.value_or(0) == 0) continue;
    flexible.push_back(&track);
    left += track.size;
    fractions += *track.fraction;
  }
  std::ranges::sort(flexible, {}, [](const Track* track) { return track->size / *track->fraction; });
  for (; !flexible.empty(); flexible.pop_back()) {
    const Track& greediest = *flexible.back();
    const float unit = left / std::max(fractions, 1.0F);
    if (unit * *greediest.fraction >= greediest.size) return unit;
    left -= greediest.size;
    fractions -= *greediest.fraction;
  }
  return 0;
}

void Tracks::align(style::Alignment alignment, float size) {
  const auto can_stretch = [&](const Track& track) {
    return stretches(alignment) && track.max_kind == LengthKind::auto_ && !track.fraction;
  };
  const auto stretching = static_cast<float>(std::ranges::count_if(tracks_, can_stretch));
  const float spare = size - total();
  const Spacing spacing =
      distribute(alignment, spare, std::ranges::count(tracks_, false, &Track::is_collapsed));
  float position = spacing.before;
  for (Track& track : tracks_) {
    if (spare > 0 && can_stretch(track)) track.size += spare / stretching;
    track.position = snap(position);
    position += track.is_collapsed ? 0 : track.size + gap_ + spacing.between;
    track.size = snap(track.size);
  }
}

std::vector<float> Tracks::sizes() const {
  std::vector<float> sizes;
  std::ranges::transform(tracks_, std::back_inserter(sizes), &Track::size);
  return sizes;
}

}  // namespace bulkhead::layout
