// The values of transforms, transitions and animations. Transforms are flat: depth is read and dropped.

#include <cmath>

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

using Step = TransformStep::Kind;

std::optional<Length> scale_factor(Tokens tokens, const ValueContext& context) {
  if (const std::optional<float> factor = number(tokens, context)) return Length::of(*factor);
  const std::optional<Length> share = length(tokens, context);
  return share && share->has_percent ? std::optional(Length::of(share->resolve(1))) : std::nullopt;
}

std::optional<Length> angle_as_length(Tokens tokens, const ValueContext& context) {
  const std::optional<float> angle = degrees(tokens, context);
  return angle ? std::optional(Length::of(*angle)) : std::nullopt;
}

struct StepSyntax {
  std::string_view name;
  Step kind;
  Parser<Length>* argument;
  float neutral;
};

constexpr StepSyntax kTranslate{"translate", Step::translate, length, 0};
constexpr StepSyntax kScale{"scale", Step::scale, scale_factor, 1};
constexpr StepSyntax kRotate{"rotate", Step::rotate, angle_as_length, 0};
constexpr StepSyntax kSkew{"skew", Step::skew, angle_as_length, 0};

// `axis` is what follows the name, as in "translateX" or "scale3d".
std::optional<TransformStep> make_step(const StepSyntax& syntax, std::string_view axis,
                                       std::span<const Length> arguments) {
  const Length neutral = Length::of(syntax.neutral);
  const Length& first = arguments[0];
  if (syntax.kind == Step::rotate) {
    const bool is_flat = arguments.size() == 1 && (axis.empty() || axis == "z");
    return is_flat ? std::optional(TransformStep{Step::rotate, {first}}) : std::nullopt;
  }
  if (arguments.size() == (axis == "3d" ? 3 : axis.empty() ? 2 : 0))
    return TransformStep{syntax.kind, {first, arguments[1]}};
  if (arguments.size() != 1) return std::nullopt;
  if (axis.empty()) return TransformStep{syntax.kind, {first, syntax.kind == Step::scale ? first : neutral}};
  if (axis != "x" && axis != "y" && axis != "z") return std::nullopt;
  return TransformStep{syntax.kind, {axis == "x" ? first : neutral, axis == "y" ? first : neutral}};
}

std::optional<TransformStep> read_step(const StepSyntax& syntax, std::string_view axis,
                                       const std::vector<Tokens>& parts, const ValueContext& context) {
  std::vector<Length> arguments;
  for (const Tokens part : parts) {
    const std::optional<Length> argument = syntax.argument(part, context);
    if (!argument) return std::nullopt;
    arguments.push_back(*argument);
  }
  return arguments.empty() ? std::nullopt : make_step(syntax, axis, arguments);
}

// For the properties `translate`, `rotate` and `scale`.
std::optional<List<TransformStep>> lone_step(const StepSyntax& syntax, Tokens tokens,
                                             const ValueContext& context) {
  const std::optional<TransformStep> step =
      read_step(syntax, tokens.size() == 3 ? "3d" : "", each_alone(tokens), context);
  return step ? std::optional(List<TransformStep>({*step}, canonical_text(tokens))) : std::nullopt;
}

std::optional<Easing> stepping(Tokens arguments, const ValueContext& context) {
  const std::vector<Tokens> parts = split_at(arguments, ',');
  const std::string jump = parts.size() == 1 ? "end" : canonical_text(parts[1]);
  const Easing steps{.steps = integer(parts[0], context).value_or(0),
                     .jumps_at_start = jump == "start" || jump == "jump-start" || jump == "jump-both",
                     .jumps_at_end = jump == "end" || jump == "jump-end" || jump == "jump-both"};
  const bool jumps = steps.jumps_at_start || steps.jumps_at_end;
  return steps.steps > (jumps ? 0 : 1) && (jumps || jump == "jump-none") ? std::optional(steps)
                                                                         : std::nullopt;
}

}  // namespace

std::optional<TransformStep> transform_function(Tokens tokens, const ValueContext& context) {
  if (tokens[0].kind != Token::Kind::function) return std::nullopt;
  const std::string name = to_ascii_lower(tokens[0].text);
  for (const StepSyntax& syntax : {kTranslate, kScale, kRotate, kSkew}) {
    if (!name.starts_with(syntax.name)) continue;
    return read_step(syntax, std::string_view(name).substr(syntax.name.size()),
                     split_at(tokens[0].children, ','), context);
  }
  const std::optional<List<float>> numbers = comma_list<number>(tokens[0].children, context);
  const std::span<const float> m = numbers ? numbers->items() : std::span<const float>();
  if (name == "matrix" && m.size() == 6)
    return TransformStep{Step::matrix, {}, {m[0], m[1], m[2], m[3], m[4], m[5]}};
  if (name == "matrix3d" && m.size() == 16)
    return TransformStep{Step::matrix, {}, {m[0], m[1], m[4], m[5], m[12], m[13]}};
  return std::nullopt;
}

std::optional<List<TransformStep>> translation(Tokens tokens, const ValueContext& context) {
  return lone_step(kTranslate, tokens, context);
}

std::optional<List<TransformStep>> rotation(Tokens tokens, const ValueContext& context) {
  return lone_step(kRotate, tokens, context);
}

std::optional<List<TransformStep>> scaling(Tokens tokens, const ValueContext& context) {
  return lone_step(kScale, tokens, context);
}

std::optional<Easing> easing(Tokens tokens, const ValueContext& context) {
  constexpr std::pair<std::string_view, Easing> kNamed[] = {
      {"linear", {}},
      {"ease", {{0.25, 0.1, 0.25, 1}}},
      {"ease-in", {{0.42, 0, 1, 1}}},
      {"ease-out", {{0, 0, 0.58, 1}}},
      {"ease-in-out", {{0.42, 0, 0.58, 1}}},
      {"step-start", {.steps = 1, .jumps_at_start = true}},
      {"step-end", {.steps = 1, .jumps_at_end = true}}};
  for (const auto& [name, curve] : kNamed) {
    if (is_keyword(tokens, name)) return curve;
  }
  if (tokens.size() != 1) return std::nullopt;
  if (tokens[0].is_function("steps")) return stepping(tokens[0].children, context);
  const std::optional<List<float>> numbers = comma_list<number>(tokens[0].children, context);
  if (!tokens[0].is_function("cubic-bezier") || !numbers || numbers->items().size() != 4) return std::nullopt;
  const std::span<const float> p = numbers->items();
  if (std::min(p[0], p[2]) < 0 || std::max(p[0], p[2]) > 1) return std::nullopt;
  return Easing{{p[0], p[1], p[2], p[3]}};
}

std::optional<std::string> custom_name(Tokens tokens, const ValueContext& /*context*/) {
  const bool is_name = tokens.size() == 1 &&
                       (tokens[0].kind == Token::Kind::identifier || tokens[0].kind == Token::Kind::string);
  return is_name ? std::optional(tokens[0].text) : std::nullopt;
}

std::optional<float> iteration_count(Tokens tokens, const ValueContext& context) {
  return is_keyword(tokens, "infinite") ? INFINITY : positive_number(tokens, context);
}

double Easing::operator()(double progress) const {
  if (steps > 0) {
    const double jumps = steps - 1.0 + (jumps_at_start ? 1 : 0) + (jumps_at_end ? 1 : 0);
    return std::min(std::floor(progress * steps) + (jumps_at_start ? 1 : 0), jumps) / jumps;
  }
  if (progress <= 0 || progress >= 1 || (bezier[0] == bezier[1] && bezier[2] == bezier[3])) return progress;
  const auto along = [](double t, double first, double second) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
  };
  // The curve's x only ever grows, so halving finds the point.
  constexpr int kHalvings = 24;
  double t = 0.5;
  for (int halving = 2; halving <= kHalvings; ++halving) {
    t += std::ldexp(along(t, bezier[0], bezier[2]) < progress ? 1 : -1, -halving);
  }
  return along(t, bezier[1], bezier[3]);
}

}  // namespace bulkhead::style
