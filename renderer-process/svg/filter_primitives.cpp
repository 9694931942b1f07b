// The children of a <filter>: https://drafts.fxtf.org/filter-effects/#FilterPrimitivesOverview
// Departures: colours are mixed in sRGB, a primitive covers the filter's whole region, and one that is not
// here either passes its input on or, if it would make an image of its own, gives nothing.

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer-process/svg/defined_effects.h"
#include "renderer-process/svg/scene_painter.h"

namespace bulkhead::svg {
namespace {

using display::ColorMatrix;
using display::FilterInput;
using display::Operator;

Operator operator_named(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"over", "in", "out", "atop", "xor", "lighter", "multiply", "screen", "darken", "lighten"});
  const auto* found = std::ranges::find(kNames, name);
  return found == kNames.end() ? Operator::over : static_cast<Operator>(found - kNames.begin());
}

ColorMatrix color_matrix_in(const dom::Element& primitive) {
  const std::string_view type = primitive.attribute_or_empty("type"_name);
  const std::vector<float> values = parse_numbers(primitive.attribute_or_empty("values"_name));
  if (type == "luminanceToAlpha") return ColorMatrix::luminance_to_alpha();
  if (type == "saturate" && values.size() == 1) return ColorMatrix::saturation(values[0]);
  if (type == "hueRotate" && values.size() == 1) return ColorMatrix::hue_rotation(values[0]);
  ColorMatrix matrix;
  if (values.size() == matrix.entries.size()) std::ranges::copy(values, matrix.entries.begin());
  return matrix;
}

// The transfer functions that are straight lines.
ColorMatrix transfer_matrix_in(const dom::Element& primitive) {
  const std::array channels{"feFuncR"_name, "feFuncG"_name, "feFuncB"_name, "feFuncA"_name};
  ColorMatrix matrix;
  for (const dom::Element* function = primitive.first_element_child(); function != nullptr;
       function = function->next_element_sibling()) {
    const auto row =
        static_cast<std::size_t>(std::ranges::find(channels, function->local_name()) - channels.begin());
    const std::string_view type = function->attribute_or_empty("type"_name);
    const std::vector<float> table = parse_numbers(function->attribute_or_empty("tableValues"_name));
    const bool is_table = type == "table" && table.size() == 2;
    if (row == channels.size() || (!is_table && type != "linear")) continue;
    matrix.entries[row * 6] =
        is_table ? table[1] - table[0] : read_number(*function, "slope"_name).value_or(1);
    matrix.entries[row * 5 + 4] = is_table ? table[0] : read_number(*function, "intercept"_name).value_or(0);
  }
  return matrix;
}

class FilterBuilder {
 public:
  FilterBuilder(display::Filter& filter, Size unit, SceneBuilder& builder)
      : filter_(filter), unit_(unit), builder_(builder), source_(filter.result()), latest_(source_) {}

  void add_children_of(const dom::Element& definition) {
    for (dom::Element* child = definition.first_element_child();
         child != nullptr && filter_.steps.size() <= display::kMostFilterSteps;
         child = child->next_element_sibling()) {
      if (child->local_name().view().starts_with("fe"))
        named_[child->attribute_or_empty("result"_name)] = latest_ = add(*child);
    }
    if (latest_ != filter_.result()) filter_.add(latest_, display::Offset());
  }

 private:
  FilterInput input(const dom::Element& primitive, const dom::Name& attribute = "in"_name) {
    const std::string_view name = primitive.attribute_or_empty(attribute);
    if (name == "SourceGraphic") return source_;
    if (name == "SourceAlpha") return filter_.add(source_, ColorMatrix::silhouette(display::kBlack));
    const auto found = name.empty() ? named_.end() : named_.find(name);
    return found != named_.end() ? found->second : latest_;
  }

  Point offset_in(const dom::Element& primitive, float usual) const {
    return {read_number(primitive, "dx"_name).value_or(usual) * unit_.width,
            read_number(primitive, "dy"_name).value_or(usual) * unit_.height};
  }

  Size deviation_in(const dom::Element& primitive, float usual) const {
    std::vector<float> given = parse_numbers(primitive.attribute_or_empty("stdDeviation"_name));
    if (given.empty()) given = {usual};
    return {std::max(given.front(), 0.0F) * unit_.width, std::max(given.back(), 0.0F) * unit_.height};
  }

  display::Color flood_color_of(dom::Element& primitive) const {
    const style::StyleRef style = builder_.style_of(primitive);
    return faded(style->used(style->flood_color()), style->flood_opacity());
  }

  FilterInput add(dom::Element& primitive) {
    constexpr float kUsualShadowLength = 2;
    const dom::Name& tag = primitive.local_name();
    if (tag == "feFlood"_name) return filter_.add(source_, ColorMatrix::flood(flood_color_of(primitive)));
    if (tag == "feTurbulence"_name || tag == "feImage"_name || tag == "feSpecularLighting"_name)
      return filter_.add(source_, ColorMatrix::flood({}));
    if (tag == "feMerge"_name) return add_merge(primitive);
    const FilterInput in = input(primitive);
    if (tag == "feGaussianBlur"_name) return filter_.add(in, display::Blur{deviation_in(primitive, 0)});
    if (tag == "feOffset"_name) return filter_.add(in, display::Offset{offset_in(primitive, 0)});
    if (tag == "feColorMatrix"_name) return filter_.add(in, color_matrix_in(primitive));
    if (tag == "feComponentTransfer"_name) return filter_.add(in, transfer_matrix_in(primitive));
    if (tag == "feDropShadow"_name) {
      return filter_.add_drop_shadow(in, offset_in(primitive, kUsualShadowLength),
                                     deviation_in(primitive, kUsualShadowLength), flood_color_of(primitive));
    }
    if (tag != "feComposite"_name && tag != "feBlend"_name) return in;
    const FilterInput backdrop = input(primitive, "in2"_name);
    const std::string_view how =
        primitive.attribute_or_empty(tag == "feBlend"_name ? "mode"_name : "operator"_name);
    return how == "arithmetic" ? add_arithmetic(primitive, in, backdrop)
                               : filter_.add(in, display::Composite{backdrop, operator_named(how)});
  }

  FilterInput add_merge(const dom::Element& merge) {
    FilterInput merged = filter_.add(source_, ColorMatrix::flood({}));
    for (const dom::Element* layer = merge.first_element_child();
         layer != nullptr && filter_.steps.size() <= display::kMostFilterSteps;
         layer = layer->next_element_sibling()) {
      merged = filter_.add(input(*layer), display::Composite{merged});
    }
    return merged;
  }

  // Only the two weights count. A negative one cuts its input out of the other, as inner shadows do.
  FilterInput add_arithmetic(const dom::Element& primitive, FilterInput first, FilterInput second) {
    const float first_weight = read_number(primitive, "k2"_name).value_or(0);
    const float second_weight = read_number(primitive, "k3"_name).value_or(0);
    if (first_weight < 0) return filter_.add(second, display::Composite{first, Operator::out});
    if (second_weight < 0) return filter_.add(first, display::Composite{second, Operator::out});
    const FilterInput backdrop = filter_.add(second, ColorMatrix::opacity(second_weight));
    return filter_.add(filter_.add(first, ColorMatrix::opacity(first_weight)),
                       display::Composite{backdrop, Operator::add});
  }

  display::Filter& filter_;
  const Size unit_;
  SceneBuilder& builder_;
  const FilterInput source_;
  FilterInput latest_;
  std::map<std::string_view, FilterInput> named_;
};

}  // namespace

void add_filter(dom::Element& definition, const Affected& target, SceneBuilder& builder,
                display::Effects& effects) {
  const bool fits_box = definition.attribute_or_empty("primitiveUnits"_name) == "objectBoundingBox";
  FilterBuilder(effects.filter, fits_box ? target.box.size() : Size{1, 1}, builder)
      .add_children_of(definition);
  if (!builder.spend_on_list(effects.filter.steps.size())) effects.filter = {};
  effects.bounds = region_of(definition, "filterUnits"_name, target, *builder.style_of(definition));
}

}  // namespace bulkhead::svg
