#include "renderer-process/text/font_instance.h"

#include <cairo-ft.h>
#include <hb-ot.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "renderer-process/text/face.h"
#include "renderer-process/text/freetype_face.h"

// After freetype_face.h, which defines the name.
#include FT_MULTIPLE_MASTERS_H

namespace bulkhead::text {
namespace {

// HarfBuzz's positions are whole numbers of these.
constexpr int kUnitsPerEm = 1 << 16;

// All as in Chromium.
constexpr int kLightestBold = 600;
constexpr double kSyntheticSlant = 0.25;
constexpr float kObliqueDegrees = 14;

// Cairo keeps this for as long as any thread draws with the font.
struct DrawnFont {
  explicit DrawnFont(std::shared_ptr<const FontFile> source)
      : file(std::move(source)), face(file->tables(), file->index()) {}

  std::shared_ptr<const FontFile> file;
  FreeTypeFace face;
};

hb_font_t* open_for_shaping(const FontFile& file) {
  hb_blob_t* blob = hb_blob_create(file.tables().data(), static_cast<unsigned>(file.tables().size()),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* face = hb_face_create(blob, file.index());
  hb_font_t* font = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  hb_font_set_scale(font, kUnitsPerEm, kUnitsPerEm);
  return font;
}

template <typename Setting>
void read_settings(std::string_view list, hb_bool_t (*read)(const char*, int, Setting*),
                   std::vector<Setting>& settings) {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    Setting setting{};
    if (read(item.data(), static_cast<int>(item.size()), &setting) != 0) settings.push_back(setting);
  }
}

bool has_axis(hb_font_t* font, hb_tag_t axis) {
  hb_ot_var_axis_info_t found{};
  return hb_ot_var_find_axis_info(hb_font_get_face(font), axis, &found) != 0;
}

float within(const std::optional<Range<float>>& range, float value) {
  return range ? std::clamp(value, range->first, range->last) : value;
}

void set_variations(FT_Face face, const std::vector<hb_variation_t>& variations) {
  FT_MM_Var* axes = nullptr;
  if (FT_Get_MM_Var(face, &axes) != 0) return;
  std::vector<FT_Fixed> coordinates;
  for (const FT_Var_Axis& axis : std::span(axes->axis, axes->num_axis)) {
    auto value = static_cast<double>(axis.def);
    for (const hb_variation_t& variation : variations) {
      if (variation.tag == axis.tag) value = std::ldexp(variation.value, 16);
    }
    value = std::min(std::max(value, static_cast<double>(axis.minimum)), static_cast<double>(axis.maximum));
    coordinates.push_back(static_cast<FT_Fixed>(value));
  }
  FT_Set_Var_Design_Coordinates(face, axes->num_axis, coordinates.data());
  FT_Done_MM_Var(face->glyph->library, axes);
}

}  // namespace

FontInstance::FontInstance(const DeclaredFace& face, const FontDescription& wanted)
    : traits_(face.traits), file_(face.file), shaper_(open_for_shaping(*file_), hb_font_destroy) {
  read_settings(traits_->features, hb_feature_from_string, features_);
  read_settings(wanted.features, hb_feature_from_string, features_);
  const std::vector<hb_variation_t> variations = choose_variations(wanted);
  hb_font_set_variations(shaper_.get(), variations.data(), static_cast<unsigned>(variations.size()));
  const bool can_be_bold = traits_->weight ? traits_->weight->last >= kLightestBold
                                           : has_axis(shaper_.get(), HB_OT_TAG_VAR_AXIS_WEIGHT);
  open_for_drawing(variations, wanted.weight >= kLightestBold && !can_be_bold);
}

// Later settings win: https://drafts.csswg.org/css-fonts/#feature-variation-precedence
std::vector<hb_variation_t> FontInstance::choose_variations(const FontDescription& wanted) {
  std::vector<hb_variation_t> variations{
      {HB_OT_TAG_VAR_AXIS_WEIGHT, within(traits_->weight, static_cast<float>(wanted.weight))},
      {HB_OT_TAG_VAR_AXIS_WIDTH, within(traits_->stretch, wanted.stretch)},
      {HB_OT_TAG_VAR_AXIS_OPTICAL_SIZE, wanted.size}};
  if (wanted.is_italic && has_axis(shaper_.get(), HB_OT_TAG_VAR_AXIS_SLANT)) {
    variations.push_back({HB_OT_TAG_VAR_AXIS_SLANT, -kObliqueDegrees});
  } else if (wanted.is_italic && has_axis(shaper_.get(), HB_OT_TAG_VAR_AXIS_ITALIC)) {
    variations.push_back({HB_OT_TAG_VAR_AXIS_ITALIC, 1});
  } else if (wanted.is_italic && !traits_->is_italic) {
    is_slanted_ = hb_style_get_value(shaper_.get(), HB_STYLE_TAG_ITALIC) == 0;
  }
  read_settings(traits_->variations, hb_variation_from_string, variations);
  read_settings(wanted.variations, hb_variation_from_string, variations);
  return variations;
}

void FontInstance::open_for_drawing(const std::vector<hb_variation_t>& variations, bool emboldens) {
  static constexpr cairo_user_data_key_t kOwner{};
  auto font = std::make_unique<DrawnFont>(file_);
  FT_Face face = font->face.get();
  if (face == nullptr) return;
  if (FT_HAS_MULTIPLE_MASTERS(face)) set_variations(face, variations);
  drawn_.reset(cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_BITMAP));
  if (emboldens && (face->style_flags & FT_STYLE_FLAG_BOLD) == 0)
    cairo_ft_font_face_set_synthesize(drawn_.get(), CAIRO_FT_SYNTHESIZE_BOLD);
  const auto destroy = [](void* owned) { delete static_cast<DrawnFont*>(owned); };
  DrawnFont* owned = font.release();
  if (cairo_font_face_set_user_data(drawn_.get(), &kOwner, owned, destroy) == CAIRO_STATUS_SUCCESS) return;
  drawn_.reset();
  destroy(owned);
}

bool FontInstance::has_glyph_for(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return drawn_ && hb_font_get_nominal_glyph(shaper_.get(), character, &glyph) != 0;
}

// Outlines are not hinted, so a font's own bytecode never runs.
display::Font FontInstance::drawable(float size) const {
  constexpr float kLargestSize = 16'000;  // FreeType's sizes have 16 bits.
  if (!drawn_) return nullptr;
  const double scale = std::clamp(size * traits_->size_adjust, 1.0F / 64, kLargestSize);
  const cairo_matrix_t matrix{scale, 0, is_slanted_ ? -kSyntheticSlant * scale : 0, scale, 0, 0};
  const cairo_matrix_t identity{1, 0, 0, 1, 0, 0};
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  display::Font scaled(cairo_scaled_font_create(drawn_.get(), &matrix, &identity, options),
                       cairo_scaled_font_destroy);
  cairo_font_options_destroy(options);
  return cairo_scaled_font_status(scaled.get()) == CAIRO_STATUS_SUCCESS ? scaled : nullptr;
}

FontMetrics FontInstance::metrics(float size) const {
  const float adjusted = size * traits_->size_adjust;
  FontMetrics metrics = measure(drawable(size), adjusted);
  if (traits_->ascent) metrics.ascent = std::round(*traits_->ascent * adjusted);
  if (traits_->descent) metrics.descent = std::round(*traits_->descent * adjusted);
  if (traits_->line_gap) metrics.line_gap = std::round(*traits_->line_gap * adjusted);
  const auto read_baseline = [&](hb_ot_layout_baseline_tag_t tag, float& height) {
    hb_position_t position = 0;
    if (hb_ot_layout_get_baseline(shaper_.get(), tag, HB_DIRECTION_LTR, HB_OT_TAG_DEFAULT_SCRIPT,
                                  HB_OT_TAG_DEFAULT_LANGUAGE, &position) != 0)
      height = static_cast<float>(position) * adjusted / kUnitsPerEm;
  };
  read_baseline(HB_OT_LAYOUT_BASELINE_TAG_HANGING, metrics.hanging_baseline);
  read_baseline(HB_OT_LAYOUT_BASELINE_TAG_IDEO_EMBOX_BOTTOM_OR_LEFT, metrics.ideographic_baseline);
  return metrics;
}

double FontInstance::shape(std::string_view word, std::string_view run, bool is_right_to_left,
                           FontIndex index, double x, std::vector<ShapedGlyph>& glyphs) const {
  const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer(hb_buffer_create(),
                                                                          hb_buffer_destroy);
  hb_buffer_add_utf8(buffer.get(), word.data(), static_cast<int>(word.size()),
                     static_cast<unsigned>(run.data() - word.data()), static_cast<int>(run.size()));
  hb_buffer_set_direction(buffer.get(), is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_language(buffer.get(), hb_language_from_string("en", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(shaper_.get(), buffer.get(), features_.data(), static_cast<unsigned>(features_.size()));

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  const double ems = static_cast<double>(traits_->size_adjust) / kUnitsPerEm;
  for (unsigned at = 0; at < count; ++at) {
    const Point position{static_cast<float>(x + positions[at].x_offset * ems),
                         static_cast<float>(positions[at].y_offset * -ems)};
    glyphs.push_back({static_cast<std::uint16_t>(infos[at].codepoint), index, position});
    x += positions[at].x_advance * ems;
  }
  return x;
}

}  // namespace bulkhead::text
