// The input is a web font's file. If it can be unpacked, text is measured, shaped and drawn with it.
#include <cmath>

#include "renderer-process/canvas/painter.h"
#include "renderer-process/text/font_collection.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {
namespace {

void draw_with(const std::shared_ptr<const text::FontFile>& file) {
  const text::DeclaredFace face{std::make_shared<text::FaceTraits>(text::FaceTraits{"fuzzed"}), file};
  const text::FontDescription font{.families = {"fuzzed"},
                                   .size = 20,
                                   .weight = 700,
                                   .is_italic = true,
                                   .web_fonts = std::make_shared<text::FontCollection>(std::vector{face})};
  const canvas::TextLine line("AB CAB \u0416", {font});
  BULKHEAD_CHECK(std::isfinite(line.metrics().line_spacing()) && std::isfinite(line.width()));
  canvas::Surface surface(64, 32);
  const canvas::DrawingState state;
  canvas::Painter(surface, state).fill_text(line, {.f = 20});
  canvas::Painter(surface, state).stroke_text(line, {.f = 20});
  BULKHEAD_CHECK(!surface.failure());
}

}  // namespace

void fuzz(std::string_view input) {
  const auto file = text::FontFile::decode(input);
  if (!file) return BULKHEAD_CHECK(!file.error().message.empty());
  BULKHEAD_CHECK((*file)->tables().size() <= text::kLargestFontFile);
  draw_with(*file);
  text::Font::drop_unused_web_fonts();
}

}  // namespace bulkhead
