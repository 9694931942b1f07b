#include "renderer-process/style/values/blending.h"

#include <cmath>
#include <numbers>

namespace bulkhead::style {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

float mix(double from, double to, double progress) {
  return static_cast<float>(std::lerp(from, to, progress));
}

Affine matrix_of(const TransformStep& step, Size box) {
  const double x = step.by.x.resolve(box.width);
  const double y = step.by.y.resolve(box.height);
  // So that a quarter turn is exact.
  const auto tidy = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  switch (step.kind) {
    case TransformStep::Kind::translate:
      return {.e = x, .f = y};
    case TransformStep::Kind::scale:
      return {.a = x, .d = y};
    case TransformStep::Kind::rotate: {
      const double sine = tidy(std::sin(x * kRadiansPerDegree));
      const double cosine = tidy(std::cos(x * kRadiansPerDegree));
      return {cosine, sine, -sine, cosine};
    }
    case TransformStep::Kind::skew:
      return {.b = std::tan(y * kRadiansPerDegree), .c = std::tan(x * kRadiansPerDegree)};
    case TransformStep::Kind::matrix:
      break;
  }
  return step.matrix;
}

// The same transform as a translation, a rotation, a skew and a scaling, which can be blended one by one.
// Percentages are lost, as the box's size is not known here.
std::vector<TransformStep> decompose(std::span<const TransformStep> steps) {
  using Kind = TransformStep::Kind;
  const Affine m = to_matrix(steps, {});
  const double scale_x = std::hypot(m.a, m.b);
  const double determinant = m.a * m.d - m.b * m.c;
  const double scale_y = scale_x == 0 ? m.d : determinant / scale_x;
  const double skew = determinant == 0 ? 0 : std::atan((m.a * m.c + m.b * m.d) / determinant);
  const auto step = [](Kind kind, double x, double y) {
    return TransformStep{kind, {Length::of(static_cast<float>(x)), Length::of(static_cast<float>(y))}};
  };
  return {step(Kind::translate, m.e, m.f), step(Kind::rotate, std::atan2(m.b, m.a) / kRadiansPerDegree, 0),
          step(Kind::skew, skew / kRadiansPerDegree, 0), step(Kind::scale, scale_x, scale_y)};
}

TransformStep neutral_like(const TransformStep& step) {
  const Length neutral = Length::of(step.kind == TransformStep::Kind::scale ? 1 : 0);
  return {step.kind, {neutral, neutral}};
}

Shadow neutral_like(const Shadow& shadow) {
  return {.is_inset = shadow.is_inset};
}

LengthPair neutral_like(const LengthPair& pair) {
  return pair;
}

std::optional<Shadow> blend(const Shadow& from, const Shadow& to, double progress) {
  if (from.is_inset != to.is_inset) return std::nullopt;
  return Shadow{style::blend(from.color, to.color, progress).value_or(to.color),
                {mix(from.offset.x, to.offset.x, progress), mix(from.offset.y, to.offset.y, progress)},
                std::max(mix(from.blur, to.blur, progress), 0.0F),
                mix(from.spread, to.spread, progress),
                from.is_inset,
                from.has_spread && to.has_spread};
}

std::optional<TransformStep> blend(const TransformStep& from, const TransformStep& to, double progress) {
  if (from.kind != to.kind || from.kind == TransformStep::Kind::matrix) return std::nullopt;
  return TransformStep{from.kind, *style::blend(from.by, to.by, progress)};
}

// The shorter list is made up with values that do nothing.
template <typename T>
std::optional<List<T>> blend_pairwise(std::span<const T> from, std::span<const T> to, double progress) {
  std::vector<T> items;
  for (std::size_t at = 0; at < std::max(from.size(), to.size()); ++at) {
    const std::optional<T> item = blend(at < from.size() ? from[at] : neutral_like(to[at]),
                                        at < to.size() ? to[at] : neutral_like(from[at]), progress);
    if (!item) return std::nullopt;
    items.push_back(*item);
  }
  return List<T>(std::move(items), "");
}

}  // namespace

Length weighted_sum(const Length& one, float one_weight, const Length& other, float other_weight) {
  const auto sum = [=](float a, float b) {
    return std::clamp(a * one_weight + b * other_weight, -kLongestLength, kLongestLength);
  };
  Length result{.has_percent = one.has_percent || other.has_percent};
  if (one.formula || other.formula) {
    result.formula =
        make_ref<Formula>([=](float base) { return sum(one.resolve(base), other.resolve(base)); });
  } else {
    result.px = sum(one.px, other.px);
    result.percent = sum(one.percent, other.percent);
  }
  return result;
}

Affine to_matrix(std::span<const TransformStep> steps, Size box) {
  Affine matrix;
  for (const TransformStep& step : steps) {
    matrix = matrix * matrix_of(step, box);
  }
  return matrix;
}

std::optional<float> blend(const float& from, const float& to, double progress) {
  return mix(from, to, progress);
}

std::optional<Length> blend(const Length& from, const Length& to, double progress) {
  if (from == to) return from;
  if (!from.is_length() || !to.is_length()) return std::nullopt;
  return weighted_sum(from, static_cast<float>(1 - progress), to, static_cast<float>(progress));
}

std::optional<LengthPair> blend(const LengthPair& from, const LengthPair& to, double progress) {
  const std::optional<Length> x = blend(from.x, to.x, progress);
  const std::optional<Length> y = blend(from.y, to.y, progress);
  return x && y ? std::optional(LengthPair{*x, *y}) : std::nullopt;
}

// Each colour counts for as much as it is opaque, so that a fade to `transparent` does not go grey.
std::optional<Color> blend(const Color& from, const Color& to, double progress) {
  if (from.is_current || to.is_current) return std::nullopt;
  const display::Color& a = from.rgba;
  const display::Color& b = to.rgba;
  const float alpha = std::clamp(mix(a.alpha, b.alpha, progress), 0.0F, 1.0F);
  if (alpha == 0) return Color();
  const auto channel = [&](float first, float second) {
    const float value = mix(first * a.alpha, second * b.alpha, progress) / alpha;
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
  };
  return Color{{channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue), alpha}};
}

std::optional<FontSize> blend(const FontSize& from, const FontSize& to, double progress) {
  const float px = std::max(mix(from.px, to.px, progress), 0.0F);
  return FontSize{px, px};
}

std::optional<LineHeight> blend(const LineHeight& from, const LineHeight& to, double progress) {
  if (from.kind != to.kind) return std::nullopt;
  return LineHeight{from.kind, std::max(mix(from.value, to.value, progress), 0.0F)};
}

std::optional<Visibility> blend(const Visibility& from, const Visibility& to, double progress) {
  if (from != Visibility::visible && to != Visibility::visible) return std::nullopt;
  return progress <= 0 ? from : progress >= 1 ? to : Visibility::visible;
}

std::optional<List<Shadow>> blend(const List<Shadow>& from, const List<Shadow>& to, double progress) {
  return blend_pairwise(from.items(), to.items(), progress);
}

std::optional<List<LengthPair>> blend(const List<LengthPair>& from, const List<LengthPair>& to,
                                      double progress) {
  return blend_pairwise(from.items(), to.items(), progress);
}

std::optional<List<TransformStep>> blend(const List<TransformStep>& from, const List<TransformStep>& to,
                                         double progress) {
  if (auto alike = blend_pairwise(from.items(), to.items(), progress)) return alike;
  return blend_pairwise<TransformStep>(decompose(from.items()), decompose(to.items()), progress);
}

float add(const float& under, const float& over) {
  return under + over;
}

Length add(const Length& under, const Length& over) {
  return under.is_length() && over.is_length() ? weighted_sum(under, 1, over, 1) : over;
}

List<TransformStep> add(const List<TransformStep>& under, const List<TransformStep>& over) {
  std::vector<TransformStep> steps(under.items().begin(), under.items().end());
  steps.insert(steps.end(), over.items().begin(), over.items().end());
  return {std::move(steps), ""};
}

}  // namespace bulkhead::style
