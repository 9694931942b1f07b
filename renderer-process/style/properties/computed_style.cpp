#include "renderer-process/style/properties/computed_style.h"

#include <cmath>

#include "renderer-process/style/properties/property.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {

const ComputedStyle& ComputedStyle::initial() {
  static const ComputedStyle style = [] {
    ComputedStyle values;
#define BULKHEAD_ALLOCATE(Kind, ...) values.Kind##Group::values = make_ref<Kind##Values>();
    BULKHEAD_PROPERTY_GROUPS(BULKHEAD_ALLOCATE, )
#undef BULKHEAD_ALLOCATE
    for (const Property& property : all_properties()) {
      property.parse(property.initial, {}, &values);
    }
    values.choose_font();
    return values;
  }();
  return style;
}

ComputedStyle ComputedStyle::inheriting(const ComputedStyle& parent) {
  static const ComputedStyle borderless = [] {
    ComputedStyle values = initial();
    values.set_border_top_width({});
    values.set_border_right_width({});
    values.set_border_bottom_width({});
    values.set_border_left_width({});
    return values;
  }();
  ComputedStyle style = borderless;
#define BULKHEAD_INHERIT(name, Type, initial, parser, traits) \
  if constexpr (((traits) & kInherited) != 0) style.name = parent.name;
  BULKHEAD_INLINE_PROPERTIES(BULKHEAD_INHERIT)
#undef BULKHEAD_INHERIT
  style.InheritedLayoutGroup::values = parent.InheritedLayoutGroup::values;
  style.SvgPaintingGroup::values = parent.SvgPaintingGroup::values;
  style.custom_properties = CustomProperties::for_children(parent.custom_properties);
  style.font = parent.font;
  return style;
}

bool ComputedStyle::has_same_inherited_values(const ComputedStyle& other) const {
#define BULKHEAD_COMPARE(name, Type, initial, parser, traits) \
  if (((traits) & kInherited) != 0 && this->name != other.name) return false;
  BULKHEAD_INLINE_PROPERTIES(BULKHEAD_COMPARE)
#undef BULKHEAD_COMPARE
  return InheritedLayoutGroup::operator==(other) && SvgPaintingGroup::operator==(other) &&
         CustomProperties::for_children(custom_properties) ==
             CustomProperties::for_children(other.custom_properties);
}

void ComputedStyle::choose_font() {
  constexpr float kMonospaceScale = 13.0F / 16;
  const std::span<const std::string> families = font_family.items();
  const bool is_scaled = font_size.is_from_keyword && families.size() == 1 && families[0] == "monospace";
  font_size.px = font_size.unscaled * (is_scaled ? kMonospaceScale : 1);
  std::string features = font_kerning() == FontKerning::none ? "kern=0" : "";
  for (const FontSettings* list :
       {&font_variant_ligatures(), &font_variant_numeric(), &font_feature_settings()}) {
    if (!list->empty()) features += (features.empty() ? "" : ",") + to_harfbuzz(*list);
  }
  font = text::Font::get({{families.begin(), families.end()},
                          font_size.px,
                          std::clamp(static_cast<int>(font_weight), 1, 1000),
                          font_style != FontStyle::normal,
                          font_stretch().percent,
                          std::move(features),
                          to_harfbuzz(font_variation_settings()),
                          font ? font->description().web_fonts : nullptr});
}

void ComputedStyle::use_web_fonts(std::shared_ptr<const text::FontCollection> web_fonts) {
  text::FontDescription description = font->description();
  description.web_fonts = std::move(web_fonts);
  font = text::Font::get(description);
}

bool ComputedStyle::is_inline_level() const {
  return display == Display::inline_ || display == Display::inline_block || display == Display::inline_flex ||
         display == Display::_webkit_inline_box || display == Display::inline_grid ||
         display == Display::inline_table;
}

float ComputedStyle::used_line_height() const {
  if (line_height.kind == LineHeight::Kind::normal) return font->metrics().line_spacing();
  return std::min(line_height.value * (line_height.kind == LineHeight::Kind::factor ? font_size.px : 1),
                  kLongestLength);
}

Affine ComputedStyle::transform_of(const Rect& box) const {
  const Point origin =
      box.origin() + Point{transform_origin().x.resolve(box.width), transform_origin().y.resolve(box.height)};
  Affine matrix = Affine::translation(origin);
  for (const List<TransformStep>* steps : {&translate(), &rotate(), &scale(), &transform}) {
    matrix = matrix * to_matrix(steps->items(), box.size());
  }
  // A matrix that is too large to compute with hides the box, as a scale of zero does.
  const double magnitude = std::abs(matrix.a) + std::abs(matrix.b) + std::abs(matrix.c) + std::abs(matrix.d) +
                           std::abs(matrix.e) + std::abs(matrix.f);
  return magnitude < 16 * kLongestLength ? matrix * Affine::translation(-origin) : Affine{.a = 0, .d = 0};
}

}  // namespace bulkhead::style
