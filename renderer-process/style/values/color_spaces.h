// The spaces in which CSS names and mixes colours: https://drafts.csswg.org/css-color/#color-conversion
// These are pure, so any thread may call them.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "renderer-process/style/syntax/token.h"
#include "renderer-process/style/values/values.h"

namespace bulkhead::style {

using Channels = std::array<double, 3>;

struct ColorSpace {
  // Null if there is none of that name, which is in lower case. "rgb" is sRGB with channels up to 255.
  static const ColorSpace* named(std::string_view name);

  std::string_view name;
  bool has_own_function;           // Otherwise it is written as color(name ...).
  std::string_view channel_names;  // A letter for each. `h` is a hue, in degrees.
  Channels hundred_percent;

  // sRGB's channels run from 0 to 1, and beyond for a colour that it cannot show.
  Channels (*to_srgb)(const Channels& own);
  Channels (*from_srgb)(const Channels& srgb);
};

// A colour before it is clipped and rounded for a computed style.
struct PreciseColor {
  static PreciseColor of(display::Color color);
  Color rounded() const;

  Channels srgb{};
  double alpha = 1;
};

// https://drafts.csswg.org/css-color/#interpolation
struct InterpolationMethod {
  enum class HuePath { shorter, longer, increasing, decreasing };

  // "in oklch longer hue".
  static std::optional<InterpolationMethod> parse(Tokens tokens);

  PreciseColor mix(const PreciseColor& from, const PreciseColor& to, double progress) const;

  const ColorSpace* space;
  HuePath hue_path = HuePath::shorter;
};

}  // namespace bulkhead::style
