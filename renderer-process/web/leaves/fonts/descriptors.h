// The descriptors of an @font-face rule or a FontFace: https://drafts.csswg.org/css-fonts/#font-face-rule
// Any thread.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/style/syntax/token.h"
#include "renderer-process/text/font_collection.h"

namespace bulkhead::web {

// https://drafts.csswg.org/css-fonts/#font-display-desc
enum class FontDisplay { auto_, block, swap, fallback, optional };

struct FaceSettings {
  text::FaceTraits traits;
  FontDisplay display = FontDisplay::auto_;
};

struct Descriptor {
  std::string_view css_name;
  const char* script_name;
  std::string_view initial;

  // Gives the value as scripts will read it. If it is invalid, nothing, and the settings stay as they were.
  std::optional<std::string> (*read)(style::Tokens value, FaceSettings& settings);
};

// All but `font-family` and `src`, in the order of their names for scripts.
inline constexpr std::size_t kDescriptorCount = 12;
extern const std::array<Descriptor, kDescriptorCount> kDescriptors;

struct FontSource {
  std::string name;  // A URL, which may be relative, or an installed font's name.
  bool is_local = false;
};

// The entries of `src` whose formats can be read. Nothing if no entry is well formed.
std::optional<std::vector<FontSource>> parse_font_sources(std::string_view css);

}  // namespace bulkhead::web
