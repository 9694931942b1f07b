// Places the characters of a <text>: https://svgwg.org/svg2-draft/text.html#TextLayoutAlgorithm
// It departs from the standard in that runs are never reordered: right-to-left text is right within one run.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/display/drawing.h"
#include "renderer-process/svg/attributes.h"

namespace bulkhead::svg {

// Characters of one element that follow each other on one baseline. In its own coordinates it starts at the
// origin.
struct TextRun {
  // How far a part of its text moves the pen.
  float advance_of(std::string_view part) const;

  text::FontMetrics metrics() const;
  Rect box() const;
  std::vector<display::GlyphRun> glyphs(Point start) const;  // One for each font, with no colour.

  dom::Element* element = nullptr;
  style::StyleRef style;
  std::string text;
  float spacing = 0;  // After each character.
  float advance = 0;
  Affine to_text;  // Into the coordinates of the <text>.
};

// Null for an element that is not displayed.
using StyleOfChild = std::function<style::StyleRef(dom::Element& child, const style::StyleRef& parent)>;

std::vector<TextRun> lay_out_text(dom::Element& text, const style::StyleRef& style, Size viewport,
                                  const StyleOfChild& style_of);

// The UTF-8 of each code point, which is what SVG counts as a character.
std::vector<std::string_view> characters_of(std::string_view text);

}  // namespace bulkhead::svg
