// The values of transforms, transitions and animations. Transforms are flat: depth is read and dropped.

#include <cmath>

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/style/values/serialization.h"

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

// A point that names no input lies evenly between its neighbours that do. Until then its input is NaN.
void fill_in_inputs(std::vector<Point>& points) {
  if (std::isnan(points.front().x)) points.front().x = 0;
  if (std::isnan(points.back().x)) points.back().x = 1;
  for (std::size_t known = 0, at = 1; at < points.size(); ++at) {
    if (std::isnan(points[at].x)) continue;
    points[at].x = std::max(points[at].x, points[known].x);
    for (std::size_t between = known + 1; between < at; ++between) {
      points[between].x = std::lerp(points[known].x, points[at].x,
                                    static_cast<float>(between - known) / static_cast<float>(at - known));
    }
    known = at;
  }
}

// https://drafts.csswg.org/css-easing/#the-linear-easing-function
std::optional<Easing> polyline(Tokens arguments, const ValueContext& context) {
  std::vector<Point> points;
  for (const Tokens stop : split_at(arguments, ',')) {
    if (stop.empty() || stop.size() > 3) return std::nullopt;
    const bool output_is_first = stop[0].kind != Token::Kind::percentage;
    const std::optional<float> output = number(output_is_first ? stop.first(1) : stop.last(1), context);
    if (!output) return std::nullopt;
    if (stop.size() == 1) points.push_back({NAN, *output});
    for (const Token& input : stop.subspan(output_is_first ? 1 : 0, stop.size() - 1)) {
      if (input.kind != Token::Kind::percentage) return std::nullopt;
      points.push_back({length({&input, 1}, context)->resolve(1), *output});
    }
  }
  if (points.size() < 2) return std::nullopt;
  fill_in_inputs(points);
  std::string text;
  for (const Point& point : points) {
    text += (text.empty() ? "linear(" : ", ") + to_css(point.y) + ' ' + to_css(point.x * 100) + '%';
  }
  return Easing{.points = {std::move(points), text + ')'}};
}

double along_polyline(std::span<const Point> points, double progress) {
  const auto to = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, progress, {}, &Point::x);
  const Point& from = *(to - 1);
  return to->x == from.x ? to->y
                         : std::lerp(double{from.y}, double{to->y}, (progress - from.x) / (to->x - from.x));
}

std::string easing_text(const Easing& curve, Tokens specified) {
  if (!curve.points.empty()) return std::string(curve.points.text());
  if (curve.steps == 0) return canonical_text(specified);
  if (curve.jumps_at_end && !curve.jumps_at_start) return "steps(" + to_css(curve.steps) + ')';
  return specified[0].is_keyword("step-start") ? "steps(1, start)" : canonical_text(specified);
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
  const std::pair<std::string_view, Easing> named[] = {{"linear", {}},
                                                       {"ease", {{0.25, 0.1, 0.25, 1}}},
                                                       {"ease-in", {{0.42, 0, 1, 1}}},
                                                       {"ease-out", {{0, 0, 0.58, 1}}},
                                                       {"ease-in-out", {{0.42, 0, 0.58, 1}}},
                                                       {"step-start", {.steps = 1, .jumps_at_start = true}},
                                                       {"step-end", {.steps = 1, .jumps_at_end = true}}};
  for (const auto& [name, curve] : named) {
    if (is_keyword(tokens, name)) return curve;
  }
  if (tokens.size() != 1) return std::nullopt;
  if (tokens[0].is_function("steps")) return stepping(tokens[0].children, context);
  if (tokens[0].is_function("linear")) return polyline(tokens[0].children, context);
  const std::optional<List<float>> numbers = comma_list<number>(tokens[0].children, context);
  if (!tokens[0].is_function("cubic-bezier") || !numbers || numbers->items().size() != 4) return std::nullopt;
  const std::span<const float> p = numbers->items();
  if (std::min(p[0], p[2]) < 0 || std::max(p[0], p[2]) > 1) return std::nullopt;
  return Easing{{p[0], p[1], p[2], p[3]}};
}

std::optional<List<Easing>> easings(Tokens tokens, const ValueContext& context) {
  const std::vector<Tokens> parts = split_at(tokens, ',');
  auto curves = parse_items<easing>(parts, context);
  if (!curves) return std::nullopt;
  std::string text;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    text += (at == 0 ? "" : ", ") + easing_text((*curves)[at], parts[at]);
  }
  return List(std::move(*curves), text);
}

std::optional<std::string> custom_name(Tokens tokens, const ValueContext& /*context*/) {
  const bool is_name = tokens.size() == 1 &&
                       (tokens[0].kind == Token::Kind::identifier || tokens[0].kind == Token::Kind::string);
  return is_name ? std::optional(tokens[0].text) : std::nullopt;
}

std::optional<float> iteration_count(Tokens tokens, const ValueContext& context) {
  return is_keyword(tokens, "infinite") ? INFINITY : positive_number(tokens, context);
}

double Easing::operator()(double progress, bool is_before) const {
  if (!points.empty()) return along_polyline(points.items(), progress);
  if (steps > 0) {
    const double jumps = steps - 1.0 + (jumps_at_start ? 1 : 0) + (jumps_at_end ? 1 : 0);
    const double reached = is_before ? std::ceil(progress * steps) - 1 : std::floor(progress * steps);
    return std::clamp(reached + (jumps_at_start ? 1 : 0), 0.0, jumps) / jumps;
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
