#include "renderer-process/image/color_space.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::image {
namespace {

constexpr unsigned kFull = 255;

// Between linear light in the two spaces, which have the same white and the same transfer curve.
using Conversion = std::array<std::array<double, 3>, 3>;
constexpr Conversion kSrgbToP3{
    {{0.822462, 0.177538, 0}, {0.033194, 0.966806, 0}, {0.017083, 0.072397, 0.910520}}};
constexpr Conversion kP3ToSrgb{
    {{1.224940, -0.224940, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}}};

double linear_light(std::uint8_t channel) {
  const double value = channel / double{kFull};
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

std::uint8_t encoded(double light) {
  const double value = light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 1.0) * kFull));
}

}  // namespace

std::uint32_t premultiplied(Rgba color) {
  const unsigned alpha = color[3];
  const auto scaled = [alpha](unsigned channel) { return (channel * alpha + kFull / 2) / kFull; };
  return alpha << 24 | scaled(color[0]) << 16 | scaled(color[1]) << 8 | scaled(color[2]);
}

Rgba unpremultiplied(std::uint32_t pixel) {
  const unsigned alpha = pixel >> 24;
  if (alpha == 0) return {};
  const auto channel = [&](int shift) {
    const unsigned stored = pixel >> shift & kFull;
    return static_cast<std::uint8_t>(alpha == kFull ? stored
                                                    : std::min((stored * kFull + alpha / 2) / alpha, kFull));
  };
  return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

Rgba converted(Rgba color, ColorSpace from, ColorSpace to) {
  if (from == to) return color;
  const Conversion& rows = to == ColorSpace::srgb ? kP3ToSrgb : kSrgbToP3;
  const std::array light{linear_light(color[0]), linear_light(color[1]), linear_light(color[2])};
  for (std::size_t at = 0; at < rows.size(); ++at) {
    color[at] = encoded(rows[at][0] * light[0] + rows[at][1] * light[1] + rows[at][2] * light[2]);
  }
  return color;
}

void convert(display::Bitmap& bitmap, ColorSpace from, ColorSpace to) {
  if (from == to) return;
  for (std::uint32_t& pixel : bitmap.pixels) {
    if (pixel != 0) pixel = premultiplied(converted(unpremultiplied(pixel), from, to));
  }
}

display::Color converted(display::Color srgb, ColorSpace to) {
  const Rgba color = converted({srgb.red, srgb.green, srgb.blue, 0}, ColorSpace::srgb, to);
  return {color[0], color[1], color[2], srgb.alpha};
}

}  // namespace bulkhead::image
