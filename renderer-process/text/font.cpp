#include "renderer-process/text/font.h"

#include <cairo.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <map>

#include "renderer-process/text/per_thread.h"
#include "renderer-process/text/web_face.h"
#include "renderer-process/text/word_cache.h"

namespace bulkhead::text {
namespace {

// Beyond this many, the fonts that are no longer in use are forgotten.
constexpr std::size_t kMostFonts = 256;

// Smaller text takes no room, and is not drawn.
constexpr float kSmallestSize = 0.001F;

// The map keeps a share of each font, so that no other thread is ever the last to hold one.
std::map<FontDescription, std::shared_ptr<Font>>& known_fonts() {
  return per_thread<std::map<FontDescription, std::shared_ptr<Font>>>();
}

// The first drawing sets up the face's hinter, and a glyph cache whose table alone takes 256 KiB. Done in the
// zygote, both are shared until a renderer writes to them.
void draw_once(Font& font, std::string_view word) {
  std::vector<cairo_glyph_t> glyphs;
  for (const ShapedGlyph& glyph : font.shape(word).glyphs) {
    glyphs.push_back({glyph.index, glyph.position.x * font.size(), font.size()});
  }
  const auto side = static_cast<int>(2 * font.size());
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
  cairo_t* context = cairo_create(surface);
  cairo_set_scaled_font(context, font.drawable(kPrimaryFont).get());
  cairo_show_glyphs(context, glyphs.data(), static_cast<int>(glyphs.size()));
  cairo_destroy(context);
  cairo_surface_destroy(surface);
}

void open_faces(std::initializer_list<std::pair<const char*, int>> faces) {
  constexpr float kUsualSize = 16;
  for (const auto& [family, weight] : faces) {
    const std::shared_ptr<Font> font = Font::get({{family}, kUsualSize, weight});
    draw_once(*font, "Aa0");
  }
  clear_word_cache();

  // After 1.50 a font map keeps a thread, which a fork would leave behind. So each renderer makes its own.
  if (pango_version() >= PANGO_VERSION_ENCODE(1, 51, 0)) {
    for (const auto& [description, font] : known_fonts()) {
      font->unload();
    }
    InstalledFace::drop_font_map();
  }
}

}  // namespace

std::shared_ptr<Font> Font::get(const FontDescription& description) {
  auto& fonts = known_fonts();
  thread_local std::size_t next_purge = kMostFonts;
  if (fonts.size() >= next_purge) {
    std::erase_if(fonts, [](const auto& entry) { return entry.second.use_count() == 1; });
    next_purge = std::max(kMostFonts, 2 * fonts.size());
  }
  std::shared_ptr<Font>& font = fonts[description];
  if (!font) font = std::make_shared<Font>(description);
  return font;
}

void Font::drop_unused_web_fonts() {
  std::erase_if(known_fonts(),
                [](const auto& entry) { return entry.first.web_fonts && entry.second.use_count() == 1; });
}

bool Font::names_web_font() const {
  return description_.web_fonts && std::ranges::any_of(description_.families, [&](const std::string& family) {
           return description_.web_fonts->has_family(family);
         });
}

Font::Font(FontDescription description) : description_(std::move(description)) {}

Face& Font::face() {
  if (!face_ && names_web_font()) face_ = WebFace::get(description_);
  if (!face_) face_ = InstalledFace::get(description_);
  return *face_;
}

void Font::unload() {
  sized_.clear();
  face_.reset();
}

const Font::Sized& Font::load(FontIndex font) {
  sized_.resize(std::max<std::size_t>(sized_.size(), font + 1));
  sized_[font] = std::make_unique<Sized>();
  if (size() >= kSmallestSize) *sized_[font] = {face().metrics(font, size()), face().drawable(font, size())};
  return *sized_[font];
}

ShapedWord Font::shape(std::string_view word, bool is_right_to_left) {
  return size() < kSmallestSize ? ShapedWord() : cached_word(face(), word, is_right_to_left);
}

void warm_up_fonts() {
  // Left to itself, Fontconfig would also parse the rules that are not in force, only to describe them.
  FcConfig* config = FcConfigCreate();
  if (FcConfigParseAndLoad(config, nullptr, FcTrue) != FcFalse) FcConfigSetCurrent(config);
  FcConfigDestroy(config);
  FcConfigSetRescanInterval(nullptr, 0);  // Nothing can be scanned from inside the sandbox.
  open_faces({{"serif", PANGO_WEIGHT_NORMAL},
              {"sans-serif", PANGO_WEIGHT_NORMAL},
              {"sans-serif", PANGO_WEIGHT_BOLD}});
}

void warm_up_more_fonts() {
  open_faces({{"serif", PANGO_WEIGHT_BOLD}, {"monospace", PANGO_WEIGHT_NORMAL}});
}

}  // namespace bulkhead::text
