// An SVG file that has no window: an image, or a sprite sheet that a <use> names. It runs no script and loads
// nothing. It is made in a realm, and belongs to the main thread.
#pragma once

#include <deque>
#include <string_view>

#include "common/result.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/style/sheets/style_sheet.h"
#include "renderer-process/style/style_engine.h"

namespace bulkhead::svg {

// Its whole tree is held while it is read. A detailed map is a few MiB.
inline constexpr std::size_t kLargestFileBytes = std::size_t{32} << 20;

// What an image falls back on: https://drafts.csswg.org/css-images/#default-object-size
inline constexpr Size kDefaultSize{300, 150};

// Whoever holds it must keep its document alive.
class SvgFile {
 public:
  static Result<js::Root<dom::Document>> parse(std::string_view bytes, const Url& url);

  // `viewport` is for its media queries.
  SvgFile(dom::Document& document, Size viewport);

  dom::Document& document() const { return document_; }
  style::StyleEngine& styles() { return styles_; }

 private:
  dom::Document& document_;
  std::deque<style::StyleSheet> sheets_;
  style::StyleEngine styles_;
};

}  // namespace bulkhead::svg
