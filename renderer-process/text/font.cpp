#include "renderer-process/text/font.h"

#include <cairo-ft.h>
#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <span>
#include <thread>

#include "common/text.h"

// After cairo-ft.h, which defines the name.
#include FT_TRUETYPE_TABLES_H

namespace bulkhead::text {
namespace {

// Beyond these, what is no longer in use is forgotten.
constexpr std::size_t kMostFonts = 256;
constexpr std::size_t kMostWordsPerFont = 20'000;

constexpr std::string_view kDefaultFamily = "Times New Roman";

template <typename T>
using Owned = std::unique_ptr<T, void (*)(gpointer)>;

float to_pixels(int pango_units) {
  return static_cast<float>(pango_units) / PANGO_SCALE;
}

PangoFontMap* font_map() {
  return pango_cairo_font_map_get_default();
}

// It keeps a share of each, so that no other thread is ever the last to hold one.
std::map<FontDescription, std::shared_ptr<Font>>& known_fonts() {
  static std::map<FontDescription, std::shared_ptr<Font>> fonts;
  return fonts;
}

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

Owned<PangoContext> make_context(const FontDescription& font) {
  std::string families;
  for (const std::string& name : font.families) {
    if (const std::optional<std::string> family = usable_family(name)) families += *family + ',';
  }
  families += kDefaultFamily;

  PangoFontDescription* description = pango_font_description_new();
  pango_font_description_set_family(description, families.c_str());
  pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
  pango_font_description_set_weight(description, static_cast<PangoWeight>(font.weight));
  pango_font_description_set_style(description, font.is_italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);

  // Text may be drawn on a transparent layer or scaled, so it is grey and its widths are not hinted.
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);

  Owned<PangoContext> context(pango_font_map_create_context(font_map()), g_object_unref);
  pango_context_set_font_description(context.get(), description);
  pango_context_set_language(context.get(), pango_language_from_string("en"));
  pango_context_set_round_glyph_positions(context.get(), FALSE);
  pango_cairo_context_set_font_options(context.get(), options);
  cairo_font_options_destroy(options);
  pango_font_description_free(description);
  return context;
}

cairo_scaled_font_t* scaled_font_of(PangoFont* font) {
  return font == nullptr ? nullptr : pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font));
}

FontMetrics measure(PangoFont* font, float size) {
  cairo_scaled_font_t* scaled = scaled_font_of(font);
  FT_Face face = scaled == nullptr ? nullptr : cairo_ft_scaled_font_lock_face(scaled);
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
  cairo_ft_scaled_font_unlock_face(scaled);

  cairo_text_extents_t x{};
  cairo_scaled_font_text_extents(scaled, "x", &x);
  metrics.x_height = static_cast<float>(-x.y_bearing);
  return metrics;
}

// Adds one stretch of a word, all in one font and script, to the right of what is there.
void append_run(ShapedText& shaped, std::string_view word, const PangoItem& item) {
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
  if (cairo_scaled_font_t* scaled = scaled_font_of(item.analysis.font)) {
    run.font = {cairo_scaled_font_reference(scaled), cairo_scaled_font_destroy};
    shaped.runs.push_back(std::move(run));
  }
}

}  // namespace

struct Font::Loaded {
  ShapedText shape(std::string_view word, bool is_right_to_left, float size) const {
    if (!context) return {};
    GList* items = pango_itemize_with_base_dir(
        context.get(), is_right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR, word.data(), 0,
        static_cast<int>(word.size()), nullptr, nullptr);
    GList* from_the_left = pango_reorder_items(items);
    ShapedText shaped;
    for (GList* link = from_the_left; link != nullptr; link = link->next) {
      auto* item = static_cast<PangoItem*>(link->data);
      append_run(shaped, word, *item);
      if (item->analysis.font != primary.get())
        shaped.fallbacks.push_back(measure(item->analysis.font, size));
      pango_item_free(item);
    }
    g_list_free(from_the_left);
    g_list_free(items);
    return shaped;
  }

  Owned<PangoContext> context{nullptr, g_object_unref};  // None if its size is zero.
  Owned<PangoFont> primary{nullptr, g_object_unref};
  FontMetrics metrics;
};

std::shared_ptr<Font> Font::get(const FontDescription& description) {
  auto& fonts = known_fonts();
  static std::size_t next_purge = kMostFonts;
  if (fonts.size() >= next_purge) {
    std::erase_if(fonts, [](const auto& entry) { return entry.second.use_count() == 1; });
    next_purge = std::max(kMostFonts, 2 * fonts.size());
  }
  std::shared_ptr<Font>& font = fonts[description];
  if (!font) font = std::make_shared<Font>(description);
  return font;
}

Font::Font(FontDescription description) : description_(std::move(description)) {}
Font::~Font() = default;

Font::Loaded& Font::loaded() {
  if (loaded_) return *loaded_;
  loaded_ = std::make_unique<Loaded>();
  if (description_.size * PANGO_SCALE >= 1) {
    loaded_->context = make_context(description_);
    PangoContext* context = loaded_->context.get();
    loaded_->primary.reset(pango_context_load_font(context, pango_context_get_font_description(context)));
    loaded_->metrics = measure(loaded_->primary.get(), description_.size);
  }
  return *loaded_;
}

void Font::unload() {
  loaded_.reset();
}

const FontMetrics& Font::metrics() {
  return loaded().metrics;
}

std::shared_ptr<const ShapedText> Font::shape(std::string_view word, bool is_right_to_left) {
  auto& words = words_by_direction_[is_right_to_left ? 1 : 0];
  if (words.size() >= kMostWordsPerFont) words.clear();
  std::shared_ptr<const ShapedText>& shaped = words[std::string(word)];
  if (!shaped)
    shaped = std::make_shared<ShapedText>(loaded().shape(word, is_right_to_left, description_.size));
  return shaped;
}

void warm_up_fonts() {
  // The sandbox hides the user's own fonts, and nothing can be rescanned from inside it.
  FcConfigEnableHome(FcFalse);
  FcConfigSetRescanInterval(nullptr, 0);
  constexpr float kUsualSize = 16;
  for (const char* family : {"serif", "sans-serif", "monospace"}) {
    Font::get({{family}, kUsualSize})->shape("Aa");
  }
  Font::get({{"serif"}, 2 * kUsualSize, PANGO_WEIGHT_BOLD})->shape("Aa");

  // After 1.50 a font map keeps a thread, which a fork would leave behind. There, each renderer makes its
  // own.
  if (pango_version() >= PANGO_VERSION_ENCODE(1, 51, 0)) {
    for (const auto& [description, font] : known_fonts())
      font->unload();
    pango_cairo_font_map_set_default(nullptr);
  }

  // Pango's threads cannot be joined.
  using Folder = std::filesystem::directory_iterator;
  std::error_code error;
  while (std::distance(Folder("/proc/self/task", error), Folder()) > 1) {
    std::this_thread::yield();
  }
}

}  // namespace bulkhead::text
