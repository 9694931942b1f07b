#include "renderer-process/style/animation/keyframes.h"

#include <map>

#include "renderer-process/style/sheets/preludes.h"

namespace bulkhead::style {
namespace {

class TrackBuilder {
 public:
  void add(const DeclarationBlock& declarations, const Keyframe& keyframe) {
    for (const Declaration& declaration : declarations.declarations()) {
      if (is_animatable(declaration))
        by_property_[declaration.target(keyframe.values->direction)].push_back(keyframe);
    }
  }

  // Of an @keyframes rule's keyframes at one offset, only the last counts.
  void sort_and_merge() {
    for (auto& [property, keyframes] : by_property_) {
      std::map<double, Keyframe> by_offset;
      for (const Keyframe& keyframe : std::exchange(keyframes, {})) {
        by_offset[keyframe.offset] = keyframe;
      }
      for (const auto& [offset, keyframe] : by_offset) {
        keyframes.push_back(keyframe);
      }
    }
  }

  // A property that is missing from either end goes from, or to, the value beneath the animation.
  std::vector<Track> finish(const Easing& first_easing) {
    std::vector<Track> tracks;
    for (auto& [property, keyframes] : by_property_) {
      if (keyframes.front().offset != 0) keyframes.insert(keyframes.begin(), {0, nullptr, first_easing});
      if (keyframes.back().offset != 1) keyframes.push_back({1});
      tracks.push_back({property, std::move(keyframes)});
    }
    return tracks;
  }

 private:
  std::map<PropertyId, std::vector<Keyframe>> by_property_;
};

}  // namespace

bool is_animatable(const Declaration& declaration) {
  return declaration.id < PropertyId::transition_property && declaration.id != PropertyId::display &&
         declaration.id != PropertyId::direction && declaration.id != PropertyId::container_type;
}

std::vector<Track> tracks_of_rule(const Rule& keyframes, const Easing& easing,
                                  const KeyframeResolver& resolve) {
  TrackBuilder builder;
  for (const RuleRef& keyframe : keyframes.children()) {
    const DeclarationBlock& declarations = keyframe->declarations();
    const StyleRef values = resolve(declarations);
    const bool has_own_easing = declarations.has(PropertyId::animation_timing_function);
    const std::vector<double> offsets = *parse_offsets(keyframe->prelude());
    for (const double offset : offsets) {
      builder.add(declarations,
                  {offset, values, has_own_easing ? values->animation_timing_function().cyclic(0) : easing});
    }
  }
  builder.sort_and_merge();
  return builder.finish(easing);
}

std::vector<Track> tracks_of_script(std::span<const ScriptKeyframe> keyframes,
                                    const KeyframeResolver& resolve) {
  TrackBuilder builder;
  for (const ScriptKeyframe& keyframe : keyframes) {
    builder.add(keyframe.declarations,
                {keyframe.offset, resolve(keyframe.declarations), keyframe.easing, keyframe.is_additive});
  }
  return builder.finish({});
}

}  // namespace bulkhead::style
