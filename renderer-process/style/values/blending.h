// Values part of the way from one to another: https://drafts.csswg.org/css-values/#combining-values
// A type with no blend() here changes in one step. These are pure, so the compositor's thread may call them.
#pragma once

#include <optional>

#include "renderer-process/style/values/values.h"

namespace bulkhead::style {

Length weighted_sum(const Length& one, float one_weight, const Length& other, float other_weight);

// The transform of a box of this size, about the point (0, 0).
Affine to_matrix(std::span<const TransformStep> steps, Size box);

// Each gives nothing if the two values cannot be interpolated, such as `auto` and `10px`.
std::optional<float> blend(const float& from, const float& to, double progress);
std::optional<Length> blend(const Length& from, const Length& to, double progress);
std::optional<LengthPair> blend(const LengthPair& from, const LengthPair& to, double progress);
std::optional<Color> blend(const Color& from, const Color& to, double progress);
std::optional<FontSize> blend(const FontSize& from, const FontSize& to, double progress);
std::optional<LineHeight> blend(const LineHeight& from, const LineHeight& to, double progress);
std::optional<Visibility> blend(const Visibility& from, const Visibility& to, double progress);
std::optional<List<Shadow>> blend(const List<Shadow>& from, const List<Shadow>& to, double progress);
std::optional<List<LengthPair>> blend(const List<LengthPair>& from, const List<LengthPair>& to,
                                      double progress);
std::optional<List<TransformStep>> blend(const List<TransformStep>& from, const List<TransformStep>& to,
                                         double progress);

// One value on top of another: https://drafts.csswg.org/css-values/#addition. Any other type replaces.
float add(const float& under, const float& over);
Length add(const Length& under, const Length& over);
List<TransformStep> add(const List<TransformStep>& under, const List<TransformStep>& over);

}  // namespace bulkhead::style
