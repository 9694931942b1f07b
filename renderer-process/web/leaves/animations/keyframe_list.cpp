#include "renderer-process/web/leaves/animations/keyframe_list.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "renderer-process/js/convert.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/web/leaves/cssom/css_names.h"
#include "renderer-process/web/leaves/cssom/resolved_values.h"

namespace bulkhead::web {
namespace {

// "" unless the member of a keyframe names a property that can be in one.
std::string property_of_member(const std::string& member) {
  if (style::is_custom_property(member)) return member;
  if (member == "float" || member.find('-') != std::string::npos) return {};
  std::string name = member == "cssFloat" ? "float" : dashed(member);
  const bool exists = style::find_property(name) != nullptr || style::find_shorthand(name) != nullptr;
  return exists && name != "direction" && !name.starts_with("animation") && !name.starts_with("transition")
             ? name
             : "";
}

std::string member_of_property(const std::string& property) {
  return style::is_custom_property(property) ? property
         : property == "float"               ? "cssFloat"
                                             : camel_case(property);
}

// Pairs of a member and its property, in the order in which they must be read.
std::vector<std::pair<std::string, std::string>> properties_in(const js::Value& object) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const std::string& member : object.own_enumerable_keys()) {
    if (std::string property = property_of_member(member); !property.empty())
      found.emplace_back(member, std::move(property));
  }
  std::ranges::sort(found);
  return found;
}

void add_if_valid(SpecifiedKeyframe& keyframe, const std::string& property, const std::string& value) {
  style::DeclarationBlock block;
  if (block.set(property, style::tokenize(value)))
    keyframe.values.emplace_back(property, block.value_of(property));
}

template <typename T>
std::vector<T> one_or_list(const js::Value& value) {
  if (value.is_object() && value.is_iterable()) return js::from_js<std::vector<T>>(value);
  return {js::from_js<T>(value)};
}

using Offset = js::Nullable<js::Finite>;

std::optional<double> offset_from(const Offset& offset) {
  return offset ? std::optional(offset->value) : std::nullopt;
}

// https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets
void space_out(KeyframeList& keyframes) {
  std::size_t known = 0;
  for (std::size_t at = 0; at < keyframes.size(); ++at) {
    const bool is_last = at + 1 == keyframes.size();
    if (!keyframes[at].offset && at > 0 && !is_last) continue;
    keyframes[at].computed_offset = keyframes[at].offset.value_or(is_last ? 1 : 0);
    for (std::size_t between = known + 1; between < at; ++between) {
      const double share = static_cast<double>(between - known) / static_cast<double>(at - known);
      keyframes[between].computed_offset =
          std::lerp(keyframes[known].computed_offset, keyframes[at].computed_offset, share);
    }
    known = at;
  }
}

SpecifiedKeyframe read_keyframe(const js::Value& object) {
  SpecifiedKeyframe keyframe;
  if (object.is_nullish()) return keyframe;
  if (!object.is_object()) throw js::type_error("a keyframe must be an object");
  Offset offset;
  std::string easing = "linear";
  js::Members::reading(object)({{"composite", keyframe.composite}, {"easing", easing}, {"offset", offset}});
  keyframe.offset = offset_from(offset);
  for (const auto& [member, property] : properties_in(object)) {
    add_if_valid(keyframe, property, object.get(member.c_str()).to_string());
  }
  keyframe.easing = SpecifiedEasing::parse(easing);
  return keyframe;
}

// Each property's values are spread evenly, and those that fall at one offset share a keyframe.
KeyframeList read_property_lists(const js::Value& object) {
  const auto list_named = [&]<typename T>(const char* name, const T& /*type*/) {
    const js::Value value = object.get(name);
    return value.is_undefined() ? std::vector<T>() : one_or_list<T>(value);
  };
  const std::vector<CompositeOrAuto> composites = list_named("composite", CompositeOrAuto());
  const std::vector<std::string> easing_texts = list_named("easing", std::string());
  const std::vector<Offset> offsets = list_named("offset", Offset());

  std::map<double, SpecifiedKeyframe> by_offset;
  for (const auto& [member, property] : properties_in(object)) {
    const std::vector<std::string> values = one_or_list<std::string>(object.get(member.c_str()));
    for (std::size_t at = 0; at < values.size(); ++at) {
      const double offset =
          values.size() == 1 ? 1 : static_cast<double>(at) / static_cast<double>(values.size() - 1);
      add_if_valid(by_offset[offset], property, values[at]);
    }
  }
  std::vector<SpecifiedEasing> easings;
  std::ranges::transform(easing_texts, std::back_inserter(easings), SpecifiedEasing::parse);
  KeyframeList keyframes;
  for (auto& [offset, keyframe] : by_offset) {
    const std::size_t at = keyframes.size();
    keyframe.computed_offset = offset;
    if (at < offsets.size()) keyframe.offset = offset_from(offsets[at]);
    if (!easings.empty()) keyframe.easing = easings[at % easings.size()];
    if (!composites.empty()) keyframe.composite = composites[at % composites.size()];
    keyframes.push_back(std::move(keyframe));
  }
  if (!offsets.empty()) space_out(keyframes);
  return keyframes;
}

std::string text_of_curve(const style::Easing& curve) {
  for (const char* name : {"linear", "ease", "ease-in", "ease-out", "ease-in-out"}) {
    if (SpecifiedEasing::parse(name).curve == curve) return name;
  }
  if (!curve.points.empty()) return std::string(curve.points.text());
  const auto [x1, y1, x2, y2] = curve.bezier;
  if (curve.steps == 0) return fmt::format("cubic-bezier({}, {}, {}, {})", x1, y1, x2, y2);
  const char* jump = curve.jumps_at_start ? (curve.jumps_at_end ? ", jump-both" : ", start")
                                          : (curve.jumps_at_end ? "" : ", jump-none");
  return fmt::format("steps({}{})", curve.steps, jump);
}

}  // namespace

KeyframeList read_keyframes(const js::Value& keyframes) {
  KeyframeList list;
  if (keyframes.is_nullish()) return list;
  if (!keyframes.is_object()) throw js::type_error("keyframes must be a list or an object");
  if (keyframes.is_iterable()) {
    std::ranges::transform(keyframes.iterate(), std::back_inserter(list), read_keyframe);
    space_out(list);
  } else {
    list = read_property_lists(keyframes);
  }
  double earliest = 0;
  for (const SpecifiedKeyframe& keyframe : list) {
    if (!keyframe.offset) continue;
    if (*keyframe.offset < earliest || *keyframe.offset > 1)
      throw js::type_error("the offsets of keyframes must be in order, from 0 to 1");
    earliest = *keyframe.offset;
  }
  return list;
}

KeyframeList keyframes_of_tracks(std::span<const style::Track> tracks) {
  std::map<double, SpecifiedKeyframe> by_offset;
  for (const style::Track& track : tracks) {
    const style::Property& property = style::property_of(track.property);
    for (const style::Keyframe& keyframe : track.keyframes) {
      if (!keyframe.values) continue;
      SpecifiedKeyframe& specified = by_offset[keyframe.offset];
      specified.offset = specified.computed_offset = keyframe.offset;
      specified.easing = {keyframe.easing, text_of_curve(keyframe.easing)};
      specified.values.emplace_back(property.name, computed_value(*keyframe.values, property));
    }
  }
  KeyframeList keyframes;
  for (auto& [offset, keyframe] : by_offset) {
    keyframes.push_back(std::move(keyframe));
  }
  return keyframes;
}

js::Value write_keyframes(const KeyframeList& keyframes) {
  std::vector<js::Value> objects;
  for (const SpecifiedKeyframe& keyframe : keyframes) {
    const js::Value& object = objects.emplace_back(js::Value::object());
    object.set("offset", js::to_js(keyframe.offset));
    object.set("easing", js::to_js(keyframe.easing.text));
    object.set("composite", js::to_js(keyframe.composite));
    for (const auto& [property, value] : keyframe.values) {
      object.define(js::to_js(member_of_property(property)), js::to_js(value));
    }
    object.set("computedOffset", js::to_js(keyframe.computed_offset));
  }
  return js::Value::array(objects);
}

// A longhand beats a shorthand of it, and a small shorthand beats a large one.
std::vector<style::ScriptKeyframe> keyframes_for_style(const KeyframeList& keyframes, Composite usual) {
  std::vector<style::ScriptKeyframe> converted;
  for (const SpecifiedKeyframe& keyframe : keyframes) {
    const bool is_additive = keyframe.composite == CompositeOrAuto::automatic
                                 ? usual != Composite::replace
                                 : keyframe.composite != CompositeOrAuto::replace;
    converted.push_back({keyframe.computed_offset, keyframe.easing.curve, is_additive});
    std::multimap<std::size_t, const std::pair<std::string, std::string>*, std::greater<>> by_breadth;
    for (const auto& value : keyframe.values) {
      const style::Shorthand* shorthand = style::find_shorthand(value.first);
      by_breadth.emplace(shorthand == nullptr ? 0 : shorthand->longhands.size(), &value);
    }
    for (const auto& [breadth, value] : by_breadth) {
      converted.back().declarations.set(value->first, style::tokenize(value->second));
    }
  }
  return converted;
}

}  // namespace bulkhead::web
