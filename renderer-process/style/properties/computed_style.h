// The value of every property for one element. Once made it is never changed, so elements that look alike
// share one, and the compositor's thread may read it.
#pragma once

#include <memory>
#include <string>

#include "renderer-process/style/properties/custom_properties.h"
#include "renderer-process/style/properties/property_table.h"
#include "renderer-process/style/values/graphics_values.h"
#include "renderer-process/text/font.h"

namespace bulkhead::style {

#define BULKHEAD_FIELD(name, Type, ...) Type name{};

// Each group of property_table.h becomes a struct of its values, and a base class of ComputedStyle that
// points to one. The values are copied only when a style that shares them is given a different one.
#define BULKHEAD_ACCESSORS(name, Type, ...)                  \
  const Type& name() const {                                 \
    return values->name;                                     \
  }                                                          \
  void set_##name(Type value) {                              \
    if (values->name == value) return;                       \
    if (values->use_count() > 1) values = new auto(*values); \
    values->name = std::move(value);                         \
  }
#define BULKHEAD_GROUP(Kind, ROWS, ...)                          \
  struct Kind##Values : RefCounted<Kind##Values> {               \
    bool operator==(const Kind##Values&) const = default;        \
    ROWS(BULKHEAD_FIELD)                                         \
  };                                                             \
  struct Kind##Group {                                           \
    bool operator==(const Kind##Group& other) const {            \
      return values == other.values || *values == *other.values; \
    }                                                            \
    ROWS(BULKHEAD_ACCESSORS)                                     \
    Ref<Kind##Values> values;                                    \
  };
BULKHEAD_PROPERTY_GROUPS(BULKHEAD_GROUP, )
#undef BULKHEAD_GROUP
#undef BULKHEAD_ACCESSORS

#define BULKHEAD_BASE(Kind, ...) Kind##Group,
struct ComputedStyle : BULKHEAD_PROPERTY_GROUPS(BULKHEAD_BASE, ) RefCounted<ComputedStyle> {
#undef BULKHEAD_BASE
  // Each property's initial value. Every other style begins as a copy of this one.
  static const ComputedStyle& initial();

  // The inherited properties of `parent`, and the initial values of the others. Borders have no style, and so
  // no width.
  static ComputedStyle inheriting(const ComputedStyle& parent);

  bool operator==(const ComputedStyle&) const = default;

  BULKHEAD_INLINE_PROPERTIES(BULKHEAD_FIELD)
#undef BULKHEAD_FIELD

  Ref<const CustomProperties> custom_properties;  // Null if there are none.
  std::shared_ptr<text::Font> font;
  bool was_inline = false;  // Before `display` was made a block's, because the box floats or is positioned.
  bool is_flex_or_grid_item = false;
  bool clamps_lines = false;         // It is a vertical `-webkit-box`, which shows only line_clamp() lines.
  bool inherits_explicitly = false;  // It has `inherit` for a property that is not inherited by default.

  // Whether the two styles agree on every property that is inherited by default.
  bool has_same_inherited_values(const ComputedStyle& other) const;

  // Sets `font`. Call it after changing any of the `font-*` properties.
  void choose_font();

  // For the root. Its descendants inherit the document's web fonts within `font`.
  void use_web_fonts(std::shared_ptr<const text::FontCollection> web_fonts);

  bool is_out_of_flow() const { return position == Position::absolute || position == Position::fixed; }
  bool is_floating() const { return float_ != Float::none; }
  bool is_positioned() const { return position != Position::static_; }
  bool is_right_to_left() const { return direction == Direction::rtl; }
  bool is_inline_level() const;
  bool is_flex() const { return display >= Display::flex && display <= Display::_webkit_inline_box; }
  bool is_grid() const { return display == Display::grid || display == Display::inline_grid; }
  bool is_table() const { return display == Display::table || display == Display::inline_table; }
  bool is_transformed() const {
    return !(transform.empty() && translate().empty() && rotate().empty() && scale().empty());
  }

  bool has_mask() const {
    return std::ranges::any_of(mask_image().items(),
                               [](const Image& image) { return image.kind != Image::Kind::none; });
  }
  // A filter, a clip path or a mask.
  bool has_effects() const { return !filter().empty() || !clip_path().empty() || has_mask(); }

  bool wraps_lines() const { return white_space != WhiteSpace::nowrap && white_space != WhiteSpace::pre; }
  bool keeps_line_breaks() const {
    return white_space != WhiteSpace::normal && white_space != WhiteSpace::nowrap;
  }
  bool keeps_spaces() const { return keeps_line_breaks() && white_space != WhiteSpace::pre_line; }

  display::Color used(const Color& value) const { return value.is_current ? color.rgba : value.rgba; }
  float used_line_height() const;
  Edges border_widths() const {
    return {border_top_width().px, border_right_width().px, border_bottom_width().px, border_left_width().px};
  }

  // All four transform properties, for a border box at `box`.
  Affine transform_of(const Rect& box) const;

 private:
  ComputedStyle() = default;
};

using StyleRef = Ref<const ComputedStyle>;

}  // namespace bulkhead::style
