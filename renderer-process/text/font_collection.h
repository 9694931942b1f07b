// The web fonts of one document or worker at one moment, and the rules that choose among them. It does not
// change: when a font arrives, its owner makes a new collection, and so new Fonts. It belongs to its owner's
// thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/text/font.h"
#include "renderer-process/text/font_file.h"

namespace bulkhead::text {

template <typename T>
struct Range {
  bool contains(T value) const { return value >= first && value <= last; }

  T first{};
  T last{};
};

// What an @font-face rule says of its font: https://drafts.csswg.org/css-fonts/#font-face-rule
struct FaceTraits {
  bool covers(char32_t character) const;

  std::string family;
  std::optional<Range<float>> weight;   // Nothing for `auto`, which is whatever the file has.
  std::optional<Range<float>> stretch;  // In percent.
  bool is_italic = false;
  std::vector<Range<char32_t>> characters;  // Empty for all.
  std::string features;                     // As in FontDescription.
  std::string variations;

  // Shares of the font's size.
  float size_adjust = 1;
  std::optional<float> ascent;
  std::optional<float> descent;
  std::optional<float> line_gap;
};

struct DeclaredFace {
  std::shared_ptr<const FaceTraits> traits;
  std::shared_ptr<const FontFile> file;  // Null until it has loaded.
  bool hides_text = false;               // Until then, rather than show it in a fallback font.

  // Starts the loading, unless it has started. It is called from layout, and runs no script.
  std::weak_ptr<std::function<void()>> load;
};

class FontCollection {
 public:
  explicit FontCollection(std::vector<DeclaredFace> faces) : faces_(std::move(faces)) {}

  const std::vector<DeclaredFace>& faces() const { return faces_; }
  bool has_family(std::string_view family) const;

  // The family's faces that come nearest to the description, in the order in which to try them for a
  // character: https://drafts.csswg.org/css-fonts/#font-style-matching
  std::vector<const DeclaredFace*> match(std::string_view family, const FontDescription& wanted) const;

 private:
  std::vector<DeclaredFace> faces_;
};

}  // namespace bulkhead::text
