#include "renderer-process/text/installed_face.h"

#include <fmt/ranges.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <span>

#include "common/text.h"
#include "common/wtf8.h"
#include "renderer-process/text/per_thread.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::text {
namespace {

// In pixels. So large that Pango's rounding loses nothing.
constexpr float kShapingSize = 1024;

constexpr std::string_view kDefaultFamily = "Times New Roman";

// Pango's default font map is per thread, and so would belong to the thread that warmed it up.
struct FontMap {
  std::unique_ptr<PangoFontMap, void (*)(gpointer)> pango{nullptr, g_object_unref};
};

PangoStretch nearest_stretch(float percent) {
  const auto is_nearer = [&](const auto& one, const auto& other) {
    return std::abs(one.second - percent) < std::abs(other.second - percent);
  };
  return static_cast<PangoStretch>(std::ranges::min_element(kStretches, is_nearer) - kStretches.begin());
}

std::string family_of(const FcPattern* face) {
  FcChar8* family = nullptr;
  const bool has_one = face != nullptr && FcPatternGetString(face, FC_FAMILY, 0, &family) == FcResultMatch;
  return has_one ? reinterpret_cast<const char*>(family) : "";
}

// Within a list of families, Fontconfig would rank a generic name below the real families after it.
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

PangoContext* make_context(const std::string& families, const FontDescription& wanted) {
  PangoFontDescription* description = pango_font_description_new();
  pango_font_description_set_family(description, families.c_str());
  pango_font_description_set_absolute_size(description, kShapingSize * PANGO_SCALE);
  pango_font_description_set_weight(description, static_cast<PangoWeight>(wanted.weight));
  pango_font_description_set_stretch(description, nearest_stretch(wanted.stretch));
  pango_font_description_set_style(description, wanted.is_italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);

  // Text may be drawn on a transparent layer or scaled, so it is grey and its widths are not hinted.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);

  auto& font_map = per_thread<FontMap>().pango;
  if (!font_map) font_map.reset(pango_cairo_font_map_new());
  PangoContext* context = pango_font_map_create_context(font_map.get());
  pango_context_set_font_description(context, description);
  pango_context_set_language(context, pango_language_from_string("en"));
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_font_description_free(description);
  return context;
}

// Cairo caches scaled fonts, so asking again gives the same object.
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

double to_ems(int pango_units) {
  return pango_units / double{kShapingSize * PANGO_SCALE};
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

std::shared_ptr<InstalledFace> InstalledFace::get(const FontDescription& description) {
  using Key = std::tuple<std::string, int, bool, PangoStretch, std::string>;
  auto& faces = per_thread<std::map<Key, std::weak_ptr<InstalledFace>>>();
  std::erase_if(faces, [](const auto& entry) { return entry.second.expired(); });
  const std::string families = usable_families(description.families);
  std::weak_ptr<InstalledFace>& known = faces[{families, description.weight, description.is_italic,
                                               nearest_stretch(description.stretch), description.features}];
  std::shared_ptr<InstalledFace> face = known.lock();
  if (!face) known = face = std::make_shared<InstalledFace>(families, description);
  return face;
}

void InstalledFace::drop_font_map() {
  per_thread<FontMap>().pango.reset();
}

bool InstalledFace::has_family(const std::string& name) {
  return usable_family(name).has_value();
}

InstalledFace::InstalledFace(const std::string& families, const FontDescription& description)
    : context_(make_context(families, description), g_object_unref) {
  if (!description.features.empty()) {
    features_.reset(pango_attr_list_new());
    pango_attr_list_insert(features_.get(), pango_attr_font_features_new(description.features.c_str()));
  }
  fonts_.emplace_back(
      pango_context_load_font(context_.get(), pango_context_get_font_description(context_.get())),
      g_object_unref);
  if (!has_all_of_ascii(primary())) return;
  GList* items = itemize("a", false);
  ascii_.reset(static_cast<PangoItem*>(items->data));
  g_list_free(items);
  if (ascii_->analysis.font != primary()) ascii_.reset();
}

GList* InstalledFace::itemize(std::string_view text, bool is_right_to_left) const {
  return pango_itemize_with_base_dir(context_.get(),
                                     is_right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR,
                                     text.data(), 0, static_cast<int>(text.size()), features_.get(), nullptr);
}

display::Font InstalledFace::drawable(FontIndex font, float size) const {
  return at_size(fonts_[font].get(), size);
}

FontMetrics InstalledFace::metrics(FontIndex font, float size) const {
  return measure(drawable(font, size), size);
}

bool InstalledFace::has_glyph_for(char32_t character) const {
  return primary() != nullptr && pango_font_has_char(primary(), character) != FALSE;
}

FontIndex InstalledFace::index_of(PangoFont* font) {
  const auto found = std::ranges::find(fonts_, font, &Owned<PangoFont>::get);
  if (found != fonts_.end()) return static_cast<FontIndex>(found - fonts_.begin());
  fonts_.emplace_back(static_cast<PangoFont*>(g_object_ref(font)), g_object_unref);
  return static_cast<FontIndex>(fonts_.size() - 1);
}

// Control characters never reach Pango, which would hide some and draw others as their codes.
ShapedWord InstalledFace::shape(std::string_view word, bool is_right_to_left,
                                std::vector<ShapedGlyph>& glyphs) {
  const std::string valid = to_well_formed(std::string(word));
  std::vector<std::string_view> pieces = split_at_control_characters(valid);
  if (is_right_to_left) std::ranges::reverse(pieces);
  Shaping shaping{glyphs};
  for (const std::string_view& piece : pieces) {
    if (&piece != pieces.data()) add_missing_glyph(shaping);
    if (!piece.empty()) add_text(shaping, piece, is_right_to_left);
  }
  const auto is_fallback = [](const ShapedGlyph& glyph) { return glyph.font != kPrimaryFont; };
  return {glyphs, static_cast<float>(shaping.width), std::ranges::any_of(glyphs, is_fallback)};
}

void InstalledFace::add_text(Shaping& shaping, std::string_view text, bool is_right_to_left) {
  if (ascii_ && !is_right_to_left && std::ranges::all_of(text, is_printable_ascii))
    return add_item(shaping, text, {.length = static_cast<int>(text.size()), .analysis = ascii_->analysis});

  GList* items = itemize(text, is_right_to_left);
  GList* from_the_left = pango_reorder_items(items);
  for (GList* link = from_the_left; link != nullptr; link = link->next) {
    auto* item = static_cast<PangoItem*>(link->data);
    add_item(shaping, text, *item);
    pango_item_free(item);
  }
  g_list_free(from_the_left);
  g_list_free(items);
}

// An item is a stretch of the text that is all in one font and one script.
void InstalledFace::add_item(Shaping& shaping, std::string_view text, const PangoItem& item) {
  if (item.analysis.font == nullptr) return;
  const FontIndex font = index_of(item.analysis.font);
  PangoGlyphString* glyphs = pango_glyph_string_new();
  pango_shape_with_flags(text.data() + item.offset, item.length, text.data(), static_cast<int>(text.size()),
                         &item.analysis, glyphs, PANGO_SHAPE_NONE);
  for (const PangoGlyphInfo& info : std::span(glyphs->glyphs, glyphs->num_glyphs)) {
    if ((info.glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0) {
      add_missing_glyph(shaping);
      continue;
    }
    const Point position{static_cast<float>(shaping.width + to_ems(info.geometry.x_offset)),
                         static_cast<float>(to_ems(info.geometry.y_offset))};
    if (info.glyph != PANGO_GLYPH_EMPTY)
      shaping.glyphs.push_back({static_cast<std::uint16_t>(info.glyph), font, position});
    shaping.width += to_ems(info.geometry.width);
  }
  pango_glyph_string_free(glyphs);
}

// Every font's first glyph is its sign for a character that it lacks.
void InstalledFace::add_missing_glyph(Shaping& shaping) const {
  if (primary() == nullptr) return;
  PangoRectangle advance{};
  pango_font_get_glyph_extents(primary(), 0, nullptr, &advance);
  shaping.glyphs.push_back({.position = {static_cast<float>(shaping.width), 0}});
  shaping.width += to_ems(advance.width);
}

}  // namespace bulkhead::text
