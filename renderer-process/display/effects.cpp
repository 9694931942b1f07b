// The matrices are those of https://drafts.fxtf.org/filter-effects/#ShorthandEquivalents

#include "renderer-process/display/effects.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::display {
namespace {

using ColorRows = std::array<std::array<float, 3>, 3>;

constexpr std::array<float, 3> kLuminance = {0.213F, 0.715F, 0.072F};
constexpr ColorRows kGrey = {kLuminance, kLuminance, kLuminance};

// Leaves a colour as it is if `kept` is 1, and applies `rows` if it is 0.
ColorMatrix mixed_with(const ColorRows& rows, float kept) {
  ColorMatrix matrix;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows.size(); ++column) {
      float& entry = matrix.entries[row * 5 + column];
      entry = std::lerp(rows[row][column], entry, kept);
    }
  }
  return matrix;
}

}  // namespace

ColorMatrix ColorMatrix::saturation(float amount) {
  return mixed_with(kGrey, amount);
}

ColorMatrix ColorMatrix::hue_rotation(float degrees) {
  constexpr ColorRows kQuarterTurn = {
      {{-0.213F, -0.715F, 0.928F}, {0.143F, 0.140F, -0.283F}, {-0.787F, 0.715F, 0.072F}}};
  const float radians = degrees * std::numbers::pi_v<float> / 180;
  ColorMatrix matrix = mixed_with(kGrey, std::cos(radians));
  for (std::size_t row = 0; row < kQuarterTurn.size(); ++row) {
    for (std::size_t column = 0; column < kQuarterTurn.size(); ++column) {
      matrix.entries[row * 5 + column] += std::sin(radians) * kQuarterTurn[row][column];
    }
  }
  return matrix;
}

ColorMatrix ColorMatrix::sepia(float amount) {
  return mixed_with({{{0.393F, 0.769F, 0.189F}, {0.349F, 0.686F, 0.168F}, {0.272F, 0.534F, 0.131F}}},
                    1 - amount);
}

ColorMatrix ColorMatrix::linear(float slope, float intercept) {
  ColorMatrix matrix = mixed_with({}, slope);
  matrix.entries[4] = matrix.entries[9] = matrix.entries[14] = intercept;
  return matrix;
}

ColorMatrix ColorMatrix::opacity(float amount) {
  ColorMatrix matrix;
  matrix.entries[18] = amount;
  return matrix;
}

ColorMatrix ColorMatrix::silhouette(Color color) {
  ColorMatrix matrix = flood(color);
  std::swap(matrix.entries[18], matrix.entries[19]);
  return matrix;
}

ColorMatrix ColorMatrix::flood(Color color) {
  ColorMatrix matrix{{}};
  matrix.entries[4] = static_cast<float>(color.red) / 255;
  matrix.entries[9] = static_cast<float>(color.green) / 255;
  matrix.entries[14] = static_cast<float>(color.blue) / 255;
  matrix.entries[19] = color.alpha;
  return matrix;
}

ColorMatrix ColorMatrix::luminance_to_alpha() {
  ColorMatrix matrix{{}};
  std::ranges::copy(kLuminance, matrix.entries.begin() + 15);
  return matrix;
}

Filter Filter::luminance_mask() {
  return {{{0, ColorMatrix::luminance_to_alpha()}, {1, Composite{0, Operator::in}}}};
}

FilterInput Filter::add(FilterInput input, const Operation& operation) {
  steps.push_back({input, operation});
  return result();
}

FilterInput Filter::add_drop_shadow(FilterInput input, Point offset, Size deviation, Color color) {
  const FilterInput shadow =
      add(add(add(input, ColorMatrix::silhouette(color)), Blur{deviation}), Offset{offset});
  return add(input, Composite{shadow});
}

float Filter::reach() const {
  std::vector<float> reaches = {0};
  for (const Step& step : steps) {
    float reach = reaches[step.input];
    if (const auto* blur = std::get_if<Blur>(&step.operation))
      reach += 3 * std::min(std::max(blur->deviation.width, blur->deviation.height), kWidestDeviation);
    if (const auto* offset = std::get_if<Offset>(&step.operation))
      reach += std::hypot(offset->by.x, offset->by.y);
    if (const auto* composite = std::get_if<Composite>(&step.operation))
      reach = std::max(reach, reaches[composite->backdrop]);
    reaches.push_back(reach);
  }
  return reaches.back();
}

}  // namespace bulkhead::display
