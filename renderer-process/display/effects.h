// What can be done to a group of drawings as a whole: a filter, then a clip, then a mask.
// https://drafts.fxtf.org/filter-effects/, https://drafts.fxtf.org/css-masking/
#pragma once

#include <array>
#include <cstdint>
#include <variant>
#include <vector>

#include "renderer-process/display/drawing.h"

namespace bulkhead::display {

// A blur's standard deviation, in pixels, is cut to this. Its cost grows with the area that it reaches.
inline constexpr float kWidestDeviation = 150;

// Each step may hold a copy of the group's pixels. A longer filter is ignored.
inline constexpr std::size_t kMostFilterSteps = 128;

struct Blur {
  Size deviation;

  bool operator==(const Blur&) const = default;
};

struct Offset {
  Point by;

  bool operator==(const Offset&) const = default;
};

// Four rows, which give red, green, blue and alpha from those four and a constant. Channels run from 0 to 1,
// and are not premultiplied.
struct ColorMatrix {
  static ColorMatrix saturation(float amount);
  static ColorMatrix hue_rotation(float degrees);
  static ColorMatrix sepia(float amount);
  static ColorMatrix linear(float slope, float intercept);  // Of each channel but alpha.
  static ColorMatrix opacity(float amount);
  static ColorMatrix silhouette(Color color);
  static ColorMatrix flood(Color color);
  static ColorMatrix luminance_to_alpha();

  std::array<float, 20> entries = {1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0};

  bool operator==(const ColorMatrix&) const = default;
};

enum class Operator : std::uint8_t { over, in, out, atop, xor_, add, multiply, screen, darken, lighten };

// Zero is the group as it was drawn, and n is the result of the filter's nth step.
using FilterInput = std::size_t;

struct Composite {
  FilterInput backdrop = 0;
  Operator op = Operator::over;

  bool operator==(const Composite&) const = default;
};

struct Filter {
  using Operation = std::variant<Blur, Offset, ColorMatrix, Composite>;

  struct Step {
    FilterInput input = 0;
    Operation operation;

    bool operator==(const Step&) const = default;
  };

  // Turns what is drawn into a mask that shows more where it is lighter.
  static Filter luminance_mask();

  bool operator==(const Filter&) const = default;
  FilterInput result() const { return steps.size(); }

  // Each gives the new result().
  FilterInput add(FilterInput input, const Operation& operation);
  FilterInput add_drop_shadow(FilterInput input, Point offset, Size deviation, Color color);

  // How far a pixel's influence spreads.
  float reach() const;

  std::vector<Step> steps;
};

struct Effects {
  bool operator==(const Effects&) const = default;
  bool needs_group() const { return mask || !filter.steps.empty() || op != Operator::over; }

  Rect bounds;  // Nothing is drawn outside it.
  Filter filter;
  Shared<path::Path> clip;
  path::FillRule clip_rule = path::FillRule::nonzero;
  Shared<DisplayList> mask;      // Its alpha says how much of the group shows.
  Operator op = Operator::over;  // How the group joins what is beneath it.
};

}  // namespace bulkhead::display
