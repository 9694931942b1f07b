#include "renderer-process/canvas/text_line.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "common/text.h"
#include "renderer-process/raster/cairo_support.h"
#include "renderer-process/text/segmentation.h"

namespace bulkhead::canvas {
namespace {

// As in Chromium.
constexpr float kSmallCapsScale = 0.7F;

// In pixels. Outlines are taken at this one size, at which Cairo's rounding loses nothing, and then scaled.
constexpr double kOutlineSize = 1024;

// Glyphs that are further than this from the canvas's corner are outside it, and outside Cairo's range.
constexpr double kFarthestGlyph = 1 << 20;

struct BidiRun {
  std::string_view text;
  std::uint8_t level;
};

// From left to right: https://www.unicode.org/reports/tr9/#L2
std::vector<BidiRun> visual_runs(std::string_view text, bool is_right_to_left) {
  const std::vector<std::uint8_t> levels = text::find_bidi_levels(text, is_right_to_left);
  if (levels.empty()) return {{text, 0}};
  std::vector<BidiRun> runs;
  for (std::size_t start = 0, end = 1; start < text.size(); ++end) {
    if (end < text.size() && levels[end] == levels[start]) continue;
    runs.push_back({text.substr(start, end - start), levels[start]});
    start = end;
  }
  for (std::uint8_t level = std::ranges::max(levels); level > 0; --level) {
    const auto is_deep = [level](const BidiRun& run) { return run.level >= level; };
    for (auto start = runs.begin(); start != runs.end();) {
      start = std::find_if(start, runs.end(), is_deep);
      const auto end = std::find_if_not(start, runs.end(), is_deep);
      std::reverse(start, end);
      start = end;
    }
  }
  return runs;
}

// Cuts the text wherever `kind_of` a character differs from that of the one before.
std::vector<std::string_view> split_by(std::string_view text, bool is_right_to_left, const auto& kind_of) {
  std::vector<std::string_view> pieces;
  bool last_kind = false;
  for (std::size_t start = 0, end = 1; start < text.size(); ++end) {
    if (end < text.size() && !text::starts_character(text[end])) continue;
    const std::string_view character = text.substr(start, end - start);
    const bool kind = kind_of(character);
    if (pieces.empty() || kind != last_kind) pieces.push_back(character.substr(0, 0));
    pieces.back() = {pieces.back().data(), pieces.back().size() + character.size()};
    last_kind = kind;
    start = end;
  }
  if (is_right_to_left) std::ranges::reverse(pieces);
  return pieces;
}

void append_path(path::Path& outline, const cairo_path_t& source, const Affine& placement) {
  for (int at = 0; at < source.num_data; at += source.data[at].header.length) {
    const auto point = [&](int index) {
      const auto& given = source.data[at + index].point;
      return placement.map(Point{static_cast<float>(given.x), static_cast<float>(given.y)});
    };
    switch (source.data[at].header.type) {
      case CAIRO_PATH_MOVE_TO:
        outline.move_to(point(1));
        break;
      case CAIRO_PATH_LINE_TO:
        outline.line_to(point(1));
        break;
      case CAIRO_PATH_CURVE_TO:
        outline.cubic_to(point(1), point(2), point(3));
        break;
      case CAIRO_PATH_CLOSE_PATH:
        outline.close();
        break;
    }
  }
}

}  // namespace

TextLine::TextLine(std::string text, const TextOptions& options) : font_(text::Font::get(options.font)) {
  if (text.empty()) return;
  std::ranges::replace_if(text, is_ascii_whitespace, ' ');
  for (const BidiRun& run : visual_runs(text, options.is_right_to_left)) {
    add_run(run.text, run.level % 2 == 1, options);
  }
}

void TextLine::add_run(std::string_view text, bool is_right_to_left, const TextOptions& options) {
  const auto is_space = [](std::string_view character) { return character == " "; };
  for (const std::string_view piece : split_by(text, is_right_to_left, is_space)) {
    add_word(piece, is_right_to_left, options);
    if (piece[0] == ' ') width_ += options.word_spacing * static_cast<double>(piece.size());
  }
}

void TextLine::add_word(std::string_view word, bool is_right_to_left, const TextOptions& options) {
  if (options.small_caps == SmallCaps::none)
    return add_glyphs(*font_, word, is_right_to_left, options.letter_spacing);
  const auto is_small = [&](std::string_view letters) {
    return (options.small_caps != SmallCaps::upper_case && text::to_upper_case(letters) != letters) ||
           (options.small_caps != SmallCaps::lower_case && text::to_lower_case(letters) != letters);
  };
  text::FontDescription smaller = options.font;
  smaller.size *= kSmallCapsScale;
  for (const std::string_view piece : split_by(word, is_right_to_left, is_small)) {
    if (is_small(piece)) {
      add_glyphs(*text::Font::get(smaller), text::to_upper_case(piece), is_right_to_left,
                 options.letter_spacing);
    } else {
      add_glyphs(*font_, piece, is_right_to_left, options.letter_spacing);
    }
  }
}

void TextLine::add_glyphs(text::Font& font, std::string_view word, bool is_right_to_left,
                          float letter_spacing) {
  const text::ShapedWord shaped = font.shape(word, is_right_to_left);
  const double size = font.size();
  for (const text::ShapedGlyph& glyph : shaped.glyphs) {
    const display::Font& drawable = font.drawable(glyph.font);
    if (drawable && (runs_.empty() || runs_.back().font != drawable)) runs_.push_back({drawable});
    if (drawable)
      runs_.back().glyphs.push_back({glyph.index, width_ + glyph.position.x * size, glyph.position.y * size});
    width_ += letter_spacing;
  }
  width_ += shaped.width * font.size();
}

Rect TextLine::ink_bounds() const {
  Rect bounds;
  for (const Run& run : runs_) {
    cairo_text_extents_t ink{};
    ::cairo_scaled_font_glyph_extents(run.font.get(), run.glyphs.data(), static_cast<int>(run.glyphs.size()),
                                      &ink);
    bounds = bounds.united({static_cast<float>(run.glyphs[0].x + ink.x_bearing),
                            static_cast<float>(run.glyphs[0].y + ink.y_bearing),
                            static_cast<float>(ink.width), static_cast<float>(ink.height)});
  }
  return bounds;
}

path::Path TextLine::outline() const {
  path::Path outline;
  const raster::Offscreen scratch({0, 0, 1, 1}, CAIRO_FORMAT_A8);
  cairo_t* context = scratch.context();
  for (const Run& run : runs_) {
    cairo_matrix_t matrix;
    ::cairo_scaled_font_get_font_matrix(run.font.get(), &matrix);
    const double scale = matrix.yy / kOutlineSize;
    ::cairo_matrix_scale(&matrix, 1 / scale, 1 / scale);
    ::cairo_set_scaled_font(context, run.font.get());
    ::cairo_set_font_matrix(context, &matrix);
    for (const cairo_glyph_t& glyph : run.glyphs) {
      if (outline.is_full()) return outline;
      const cairo_glyph_t at_origin{glyph.index, 0, 0};
      ::cairo_new_path(context);
      ::cairo_glyph_path(context, &at_origin, 1);
      const std::unique_ptr<cairo_path_t, decltype(&::cairo_path_destroy)> shape(::cairo_copy_path(context),
                                                                                 ::cairo_path_destroy);
      append_path(outline, *shape, {scale, 0, 0, scale, glyph.x, glyph.y});
    }
  }
  return outline;
}

void TextLine::show(cairo_t* context, const Affine& to_device) const {
  const auto is_near = [&](const cairo_glyph_t& glyph) {
    return std::abs(glyph.x * to_device.a + to_device.e) < kFarthestGlyph &&
           std::abs(glyph.y * to_device.d + to_device.f) < kFarthestGlyph;
  };
  raster::set_matrix(context, to_device);
  for (const Run& run : runs_) {
    std::vector<cairo_glyph_t> near;
    std::ranges::copy_if(run.glyphs, std::back_inserter(near), is_near);
    ::cairo_set_scaled_font(context, run.font.get());
    ::cairo_show_glyphs(context, near.data(), static_cast<int>(near.size()));
  }
}

}  // namespace bulkhead::canvas
