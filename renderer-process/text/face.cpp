#include "renderer-process/text/face.h"

#include <cairo-ft.h>
#include <fmt/ranges.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <span>

#include "common/text.h"

// After cairo-ft.h, which defines the name.
#include FT_TRUETYPE_TABLES_H

namespace bulkhead::text {
namespace {

// In pixels. So large that Pango's rounding loses nothing.
constexpr float kShapingSize = 1024;

constexpr std::string_view kDefaultFamily = "Times New Roman";

// Not Pango's default one, which would belong to the thread that warmed it up.
PangoFontMap* font_map = nullptr;

std::string family_of(const FcPattern* face) {
  FcChar8* family = nullptr;
  const bool has_one = face != nullptr && FcPatternGetString(face, FC_FAMILY, 0, &family) == FcResultMatch;
  return has_one ? reinterpret_cast<const char*>(family) : "";
}

// Within a list of families, Fontconfig would rank such a name below the real ones that follow it.
std::string family_behind(const char* generic_name) {
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(generic_name)), FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  return family_of(Pattern(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy).get());
}

// Fontconfig offers a substitute for any name, but CSS wants the next family tried. So only these may be
// substituted: the generic families, as Chromium sets them, and the faces that have twins with equal metrics.
std::optional<std::string> usable_family(const std::string& name) {
  static const std::string monospace = family_behind("monospace");
  static const std::string sans = family_behind("sans");
  static const std::map<std::string, std::string_view> substituted{{"serif", kDefaultFamily},
                                                                   {"sans-serif", "Arial"},
                                                                   {"monospace", monospace},
                                                                   {"system-ui", sans},
                                                                   {"cursive", kDefaultFamily},
                                                                   {"fantasy", kDefaultFamily},
                                                                   {"arial", "Arial"},
                                                                   {"helvetica", "Arial"},
                                                                   {"times", kDefaultFamily},
                                                                   {"courier", "Courier New"},
                                                                   {"courier new", "Courier New"},
                                                                   {"times new roman", kDefaultFamily},
                                                                   {"sans", sans}};
  if (const auto found = substituted.find(to_ascii_lower(name)); found != substituted.end()) {
    return std::string(found->second);
  }
  const FcFontSet* installed = FcConfigGetFonts(nullptr, FcSetSystem);
  for (FcPattern* face : std::span(installed->fonts, installed->nfont)) {
    if (equals_ignoring_case(family_of(face), name)) return name;
  }
  return std::nullopt;
}

std::string usable_families(const std::vector<std::string>& names) {
  std::vector<std::string> families;
  const auto add = [&](std::string_view family) {
    if (std::ranges::count(families, family) == 0) families.emplace_back(family);
  };
  for (const std::string& name : names) {
    if (const std::optional<std::string> family = usable_family(name)) add(*family);
  }
  add(kDefaultFamily);
  return fmt::to_string(fmt::join(families, ","));
}

PangoContext* make_context(const std::string& families, int weight, bool is_italic) {
  PangoFontDescription* description = pango_font_description_new();
  pango_font_description_set_family(description, families.c_str());
  pango_font_description_set_absolute_size(description, kShapingSize * PANGO_SCALE);
  pango_font_description_set_weight(description, static_cast<PangoWeight>(weight));
  pango_font_description_set_style(description, is_italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);

  // Text may be drawn on a transparent layer or scaled, so it is grey and its widths are not hinted.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);

  if (font_map == nullptr) font_map = pango_cairo_font_map_new();
  PangoContext* context = pango_font_map_create_context(font_map);
  pango_context_set_font_description(context, description);
  pango_context_set_language(context, pango_language_from_string("en"));
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_font_description_free(description);
  return context;
}

// Cairo keeps one of each.
display::Font at_size(PangoFont* font, float size) {
  cairo_scaled_font_t* large =
      font == nullptr ? nullptr : pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font));
  if (large == nullptr) return nullptr;
  cairo_matrix_t matrix;
  cairo_matrix_t to_device;
  cairo_scaled_font_get_font_matrix(large, &matrix);
  cairo_scaled_font_get_ctm(large, &to_device);
  cairo_matrix_scale(&matrix, size / kShapingSize, size / kShapingSize);
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_scaled_font_get_font_options(large, options);
  display::Font scaled(
      cairo_scaled_font_create(cairo_scaled_font_get_font_face(large), &matrix, &to_device, options),
      cairo_scaled_font_destroy);
  cairo_font_options_destroy(options);
  return scaled;
}

FontMetrics measure(PangoFont* font, float size) {
  const display::Font scaled = at_size(font, size);
  FT_Face face = scaled ? cairo_ft_scaled_font_lock_face(scaled.get()) : nullptr;
  if (face == nullptr) return {.ascent = std::round(size)};

  const auto pixels = [&](FT_Pos units) {
    return static_cast<float>(units) * size / std::max<float>(face->units_per_EM, 1);
  };
  const auto* os2 = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
  FontMetrics metrics{.ascent = std::round(pixels(face->ascender)),
                      .descent = std::round(pixels(-face->descender)),
                      .line_gap = std::round(pixels(face->height - face->ascender + face->descender)),
                      .average_width = os2 == nullptr ? size / 2 : pixels(os2->xAvgCharWidth),
                      .widest = pixels(face->bbox.xMax - face->bbox.xMin)};
  cairo_ft_scaled_font_unlock_face(scaled.get());

  cairo_text_extents_t x{};
  cairo_scaled_font_text_extents(scaled.get(), "x", &x);
  metrics.x_height = static_cast<float>(-x.y_bearing);
  return metrics;
}

// Adds one stretch of a word, all in one font and script, to the right of what is there.
void append_run(ShapedText& shaped, std::string_view word, const PangoItem& item, float size,
                display::Font font) {
  const auto to_pixels = [size](int units) {
    return static_cast<float>(units) / (kShapingSize * PANGO_SCALE) * size;
  };
  PangoGlyphString* glyphs = pango_glyph_string_new();
  pango_shape_with_flags(word.data() + item.offset, item.length, word.data(), static_cast<int>(word.size()),
                         &item.analysis, glyphs, PANGO_SHAPE_NONE);
  ShapedText::Run run;
  for (const PangoGlyphInfo& info : std::span(glyphs->glyphs, glyphs->num_glyphs)) {
    const Point position{shaped.width + to_pixels(info.geometry.x_offset), to_pixels(info.geometry.y_offset)};
    // Every font's first glyph is its sign for a character that it lacks.
    const bool is_missing = (info.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0;
    if (info.glyph != PANGO_GLYPH_EMPTY) run.glyphs.push_back({is_missing ? 0 : info.glyph, position});
    shaped.width += to_pixels(info.geometry.width);
  }
  pango_glyph_string_free(glyphs);
  shaped.glyph_count += run.glyphs.size();
  run.font = std::move(font);
  if (run.font) shaped.runs.push_back(std::move(run));
}

bool is_printable_ascii(char byte) {
  return byte >= ' ' && byte <= '~';
}

bool has_all_of_ascii(PangoFont* font) {
  return font != nullptr && std::ranges::all_of(std::views::iota(int{' '}, '~' + 1), [&](int character) {
           return pango_font_has_char(font, character) != FALSE;
         });
}

}  // namespace

std::shared_ptr<const Face> Face::get(const FontDescription& description) {
  static std::map<std::tuple<std::string, int, bool>, std::weak_ptr<const Face>> faces;
  std::erase_if(faces, [](const auto& entry) { return entry.second.expired(); });
  const std::string families = usable_families(description.families);
  std::weak_ptr<const Face>& known = faces[{families, description.weight, description.is_italic}];
  std::shared_ptr<const Face> face = known.lock();
  if (!face) known = face = std::make_shared<Face>(families, description.weight, description.is_italic);
  return face;
}

void Face::drop_font_map() {
  g_clear_object(&font_map);
}

Face::Face(const std::string& families, int weight, bool is_italic)
    : context_(make_context(families, weight, is_italic), g_object_unref) {
  primary_.reset(pango_context_load_font(context_.get(), pango_context_get_font_description(context_.get())));
  if (!has_all_of_ascii(primary_.get())) return;
  GList* items = itemize("a", false);
  ascii_.reset(static_cast<PangoItem*>(items->data));
  g_list_free(items);
  if (ascii_->analysis.font != primary_.get()) ascii_.reset();
}

GList* Face::itemize(std::string_view text, bool is_right_to_left) const {
  return pango_itemize_with_base_dir(context_.get(),
                                     is_right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR,
                                     text.data(), 0, static_cast<int>(text.size()), nullptr, nullptr);
}

display::Font Face::primary_at(float size) const {
  return at_size(primary_.get(), size);
}

FontMetrics Face::metrics(float size) const {
  return measure(primary_.get(), size);
}

ShapedText Face::shape(std::string_view word, bool is_right_to_left, float size,
                       const display::Font& primary) const {
  ShapedText shaped;
  if (ascii_ && !is_right_to_left && !word.empty() && std::ranges::all_of(word, is_printable_ascii)) {
    append_run(shaped, word, {.length = static_cast<int>(word.size()), .analysis = ascii_->analysis}, size,
               primary);
    return shaped;
  }

  GList* items = itemize(word, is_right_to_left);
  GList* from_the_left = pango_reorder_items(items);
  for (GList* link = from_the_left; link != nullptr; link = link->next) {
    auto* item = static_cast<PangoItem*>(link->data);
    const bool is_fallback = item->analysis.font != primary_.get();
    append_run(shaped, word, *item, size, is_fallback ? at_size(item->analysis.font, size) : primary);
    if (is_fallback) shaped.fallbacks.push_back(measure(item->analysis.font, size));
    pango_item_free(item);
  }
  g_list_free(from_the_left);
  g_list_free(items);
  return shaped;
}

}  // namespace bulkhead::text
