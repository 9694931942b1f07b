// The computed values of properties. They are immutable, and cheap to copy.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer-process/display/drawing.h"
#include "renderer-process/style/values/keywords.h"
#include "renderer-process/style/values/ref.h"

namespace bulkhead::style {

// About Chromium's limit. It keeps every sum of lengths finite.
inline constexpr float kLongestLength = 33'554'400.0F;

// A length that cannot be reduced to pixels plus a percentage, such as min() of a percentage.
struct Formula : RefCounted<Formula> {
  explicit Formula(std::function<float(float base)> function) : evaluate(std::move(function)) {}

  std::function<float(float base)> evaluate;
};

// So many pixels plus a percentage of something, or a keyword in its place.
struct Length {
  static Length of(float pixels) { return {.px = pixels}; }

  bool operator==(const Length&) const = default;
  bool is_length() const { return kind == LengthKind::length; }
  bool is_auto() const { return kind == LengthKind::auto_; }
  bool is_fixed() const { return is_length() && !has_percent; }

  // A keyword counts as zero.
  float resolve(float base) const {
    return std::clamp(formula ? formula->evaluate(base) : px + percent * base / 100, -kLongestLength,
                      kLongestLength);
  }

  // Nothing for a keyword, or for a percentage of what is not known.
  std::optional<float> try_resolve(std::optional<float> base) const {
    if (!is_length() || (has_percent && !base)) return std::nullopt;
    return resolve(base.value_or(0));
  }

  LengthKind kind = LengthKind::length;
  bool has_percent = false;
  float px = 0;
  float percent = 0;
  Ref<const Formula> formula;
};

struct LengthPair {
  Length x;
  Length y;

  bool operator==(const LengthPair&) const = default;
};

struct Color {
  display::Color rgba;
  bool is_current = false;  // `currentcolor`, which stays a keyword until it is used.

  bool operator==(const Color&) const = default;
};

template <typename T>
class List {
 public:
  List() = default;
  List(std::vector<T> items, std::string text) : data_(make_ref<Data>(std::move(items), std::move(text))) {}

  // Empty lists differ in the keyword that stands for them: `none` or `auto`.
  bool operator==(const List& other) const {
    if (empty()) return other.empty() && text() == other.text();
    return data_ == other.data_ || std::ranges::equal(items(), other.items());
  }

  std::span<const T> items() const { return data_ ? std::span<const T>(data_->items) : std::span<const T>(); }
  bool empty() const { return items().empty(); }

  // A list that is shorter than its partners is repeated.
  const T& cyclic(std::size_t index) const { return items()[index % items().size()]; }

  // The list as the style sheet specified it.
  std::string_view text() const { return data_ ? std::string_view(data_->text) : "none"; }

 private:
  struct Data : RefCounted<Data> {
    Data(std::vector<T> all, std::string written) : items(std::move(all)), text(std::move(written)) {}

    std::vector<T> items;
    std::string text;
  };

  Ref<const Data> data_;
};

// A size that goes back to a keyword such as `medium` is smaller in the `monospace` family.
struct FontSize {
  float px = 0;
  float unscaled = 0;
  bool is_from_keyword = false;

  bool operator==(const FontSize&) const = default;
};

// An OpenType feature, or an axis of a variable font.
struct FontSetting {
  std::string tag;
  float value = 0;

  bool operator==(const FontSetting&) const = default;
};

using FontSettings = List<FontSetting>;

struct LineHeight {
  enum class Kind : std::uint8_t { normal, factor, pixels };

  Kind kind = Kind::normal;
  float value = 0;

  bool operator==(const LineHeight&) const = default;
};

struct VerticalAlign {
  InlineAlign keyword = InlineAlign::baseline;
  Length raise;

  bool operator==(const VerticalAlign&) const = default;
};

struct AspectRatio {
  Size terms;
  bool prefers_natural = true;

  bool operator==(const AspectRatio&) const = default;
};

struct ListStyleType {
  ListType keyword = ListType::disc;
  std::string text;  // In place of the keyword.

  bool operator==(const ListStyleType&) const = default;
};

struct Shadow {
  Color color;
  Point offset;
  float blur = 0;
  float spread = 0;
  bool is_inset = false;
  bool has_spread = true;  // The shadows of text and of filters are written without one.

  bool operator==(const Shadow&) const = default;
};

struct ColorStop {
  Color color;
  Length position;  // `auto` if it has none.

  bool operator==(const ColorStop&) const = default;
};

struct Image {
  enum class Kind : std::uint8_t { none, url, linear_gradient, radial_gradient };

  Kind kind = Kind::none;
  std::string url;
  std::vector<ColorStop> stops;
  bool repeats = false;
  float degrees = 180;
  std::optional<Point> to_corner;  // In place of an angle. Each coordinate is 1 or -1.
  LengthPair center;
  std::optional<LengthPair> radii;
  bool is_circle = false;
  bool reaches_closest = false;
  bool reaches_side = false;

  bool operator==(const Image&) const = default;
};

struct TransformStep {
  enum class Kind : std::uint8_t { translate, scale, rotate, skew, matrix };

  Kind kind = Kind::translate;
  LengthPair by;  // Scale factors and degrees are in `px`.
  Affine matrix;

  bool operator==(const TransformStep&) const = default;
};

struct ContentPart {
  enum class Kind : std::uint8_t { text, image, attribute, counter, counters };

  Kind kind = Kind::text;
  std::string text;  // Or the image's URL, or the name of the attribute or the counter.
  std::string separator;
  ListType numbering = ListType::decimal;

  bool operator==(const ContentPart&) const = default;
};

struct CounterChange {
  std::string name;
  std::optional<int> amount;

  bool operator==(const CounterChange&) const = default;
};

// One entry of a grid's track list: a track, the name of the next line, or tracks that repeat to fill the
// room.
struct GridTrack {
  Length min{LengthKind::auto_};
  Length max{LengthKind::auto_};
  std::optional<float> fraction;  // In place of `max`.
  std::string line_name;
  bool repeats_to_fill = false;
  bool collapses_if_empty = false;

  bool operator==(const GridTrack&) const = default;
};

using GridAreas = List<std::vector<std::string>>;  // The name of each cell, row by row.

struct GridLine {
  int number = 0;  // Zero for none.
  bool is_span = false;
  std::string name;

  bool operator==(const GridLine&) const = default;
};

// https://drafts.csswg.org/css-easing/
struct Easing {
  std::array<float, 4> bezier = {0, 0, 1, 1};
  int steps = 0;  // In place of the curve.
  bool jumps_at_start = false;
  bool jumps_at_end = false;
  List<Point> points;  // Of linear(), in place of the curve.

  bool operator==(const Easing&) const = default;

  // `is_before` is the standard's before flag: a step at this very point has not yet been taken.
  double operator()(double progress, bool is_before = false) const;
};

struct Seconds {
  double count = 0;

  bool operator==(const Seconds&) const = default;
};

}  // namespace bulkhead::style
