#include "renderer-process/style/animation/keyframes.h"

#include <map>

#include "renderer-process/style/sheets/preludes.h"

namespace bulkhead::style {
namespace {

// Of an @keyframes rule's keyframes at one offset, only the last counts.
void sort_and_merge(std::vector<Keyframe>& keyframes) {
  std::map<double, Keyframe> by_offset;
  for (const Keyframe& keyframe : std::exchange(keyframes, {})) {
    by_offset[keyframe.offset] = keyframe;
  }
  for (const auto& [offset, keyframe] : by_offset) {
    keyframes.push_back(keyframe);
  }
}

class TrackBuilder {
 public:
  void add(const DeclarationBlock& declarations, const Keyframe& keyframe) {
    for (const Declaration& declaration : declarations.declarations()) {
      if (is_animatable(declaration))
        by_property_[{declaration.target(keyframe.values->direction), declaration.custom_name}].push_back(
            keyframe);
    }
  }

  // A property that is missing from either end goes from, or to, the value beneath the animation.
  Tracks finish(const Easing& first_easing, bool are_in_order) {
    Tracks tracks;
    for (auto& [property, keyframes] : by_property_) {
      if (!are_in_order) sort_and_merge(keyframes);
      if (keyframes.front().offset != 0) keyframes.insert(keyframes.begin(), {0, nullptr, first_easing});
      if (keyframes.back().offset != 1) keyframes.push_back({1});
      if (property.first == PropertyId::custom) {
        tracks.variables.push_back({std::string(property.second), std::move(keyframes)});
      } else {
        tracks.longhands.push_back({property.first, std::move(keyframes)});
      }
    }
    return tracks;
  }

 private:
  std::map<std::pair<PropertyId, std::string_view>, std::vector<Keyframe>>
      by_property_;  // With a custom one's name.
};

}  // namespace

bool is_animatable(const Declaration& declaration) {
  if (declaration.id == PropertyId::custom) return true;
  return declaration.id < PropertyId::transition_property && declaration.id != PropertyId::display &&
         declaration.id != PropertyId::direction && declaration.id != PropertyId::container_type;
}

Tracks tracks_of_rule(const Rule& keyframes, const Easing& easing, const KeyframeResolver& resolve) {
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
  return builder.finish(easing, false);
}

Tracks tracks_of_script(std::span<const ScriptKeyframe> keyframes, const KeyframeResolver& resolve) {
  TrackBuilder builder;
  for (const ScriptKeyframe& keyframe : keyframes) {
    builder.add(keyframe.declarations,
                {keyframe.offset, resolve(keyframe.declarations), keyframe.easing, keyframe.is_additive});
  }
  return builder.finish({}, true);
}

DeclarationBlock animated_variables(std::span<const Animation> animations, const ComputedStyle& base,
                                    const PropertyRegistry& registry, TimePoint now) {
  DeclarationBlock values;
  for (const Animation& animation : animations) {
    const std::optional<double> progress =
        animation.variable_tracks.empty() ? std::nullopt : animation.sample_at(now).progress;
    if (!progress) continue;
    for (const VariableTrack& track : animation.variable_tracks) {
      const auto value_at = [&](const Keyframe& keyframe) {
        return find_custom_property((keyframe.values ? *keyframe.values : base).custom_properties.get(),
                                    track.name)
            .value_or("initial");
      };
      const auto [from, to, eased] = Interval::at(*progress, track.keyframes);
      const PropertyRegistration* type = registry.find(track.name);
      const std::optional<std::string> between =
          type == nullptr ? std::nullopt : type->blend(value_at(from), value_at(to), eased);
      values.set(track.name, tokenize(between ? *between : value_at(eased < 0.5 ? from : to)));
    }
  }
  return values;
}

}  // namespace bulkhead::style
