// A face whose list of families names a web font. Each character goes to the first font that has it, and
// asks for that font if it has yet to load: https://drafts.csswg.org/css-fonts/#font-matching-algorithm
#pragma once

#include <memory>
#include <vector>

#include "renderer-process/text/font_instance.h"
#include "renderer-process/text/installed_face.h"

namespace bulkhead::text {

class WebFace final : public Face {
 public:
  // Descriptions that differ only in size give the same face, unless a font has optical sizes.
  static std::shared_ptr<WebFace> get(FontDescription description);

  explicit WebFace(const FontDescription& description);

  FontMetrics metrics(FontIndex font, float size) const override;
  display::Font drawable(FontIndex font, float size) const override;
  ShapedWord shape(std::string_view word, bool is_right_to_left, std::vector<ShapedGlyph>& glyphs) override;

 private:
  // One entry of the list of families: a web font, or else an installed family.
  struct Candidate {
    const DeclaredFace* declared = nullptr;
    std::shared_ptr<InstalledFace> installed;
    std::unique_ptr<FontInstance> instance;  // Made when a character first comes to it.
  };

  // A web font, or else one of the fonts of `fallback_`.
  struct Source {
    bool operator==(const Source&) const = default;

    const FontInstance* instance = nullptr;
    FontIndex installed = kPrimaryFont;
  };

  struct Choice {
    bool operator==(const Choice&) const = default;

    const FontInstance* instance = nullptr;
    bool is_hidden = false;  // It takes room, but waits for its font before it shows.
  };

  struct Run {
    std::string_view text;
    Choice choice;
  };

  const FontInstance& instance_of(Candidate& candidate);
  Choice choose(char32_t character);
  std::vector<Run> split_into_runs(std::string_view word);
  double add_installed(const Run& run, bool is_right_to_left, double x, std::vector<ShapedGlyph>& glyphs);
  FontIndex index_of(const Source& source);

  FontDescription description_;
  std::vector<Candidate> candidates_;
  std::shared_ptr<InstalledFace> fallback_;
  std::vector<Source> sources_;  // By FontIndex.
};

}  // namespace bulkhead::text
