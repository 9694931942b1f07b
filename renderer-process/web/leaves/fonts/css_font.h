// A value of the `font` shorthand, as canvas and `document.fonts` take one. Any thread.
// https://drafts.csswg.org/css-fonts/#font-prop
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/style/values/parsing.h"
#include "renderer-process/text/font.h"

namespace bulkhead::web {

struct CssFont {
  // What `1em` means where there is no element to ask.
  static constexpr float kDefaultSize = 10;

  // Relative sizes and weights are relative to the context's.
  static std::optional<CssFont> parse(std::string_view css, const style::ValueContext& context);
  static style::ValueContext default_context() { return {.font_size = {kDefaultSize, kDefaultSize}}; }

  // In pixels, and without a line height.
  std::string serialize() const;

  text::FontDescription description{{"sans-serif"}, kDefaultSize};
  bool has_small_caps = false;
};

// `names` are in lower case, with spaces between them. `name` may be in any case.
bool is_one_of(std::string_view name, std::string_view names);

// One of the keywords of `font-stretch`, in percent.
std::optional<float> stretch_named(std::string_view keyword);

}  // namespace bulkhead::web
