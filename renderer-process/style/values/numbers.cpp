// Numbers, their units, and calc(): https://drafts.csswg.org/css-values/

#include <cmath>
#include <numbers>

#include "common/text.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

enum class Dimension { number, length, angle, time };

// In pixels, degrees or seconds. Only a length uses more of `value` than its `px`.
struct Quantity {
  Dimension dimension;
  Length value;
};

float finite(double value) {
  return std::isnan(value) ? 0
                           : static_cast<float>(std::clamp<double>(value, -kLongestLength, kLongestLength));
}

std::optional<double> pixels_per(std::string_view unit, const ValueContext& context) {
  constexpr double kInch = 96;
  constexpr std::pair<std::string_view, double> kAbsolute[] = {
      {"px", 1},           {"pt", kInch / 72},   {"pc", kInch / 6},
      {"in", kInch},       {"cm", kInch / 2.54}, {"mm", kInch / 25.4},
      {"q", kInch / 101.6}};
  for (const auto& [name, size] : kAbsolute) {
    if (unit == name) return size;
  }
  const float em = context.font_size.px;
  if (unit == "em") return em;
  if (unit == "rem") return context.root_font_size;
  if (unit == "ex") return context.font == nullptr ? em / 2 : context.font->metrics().x_height;
  if (unit == "ch") return context.font == nullptr ? em / 2 : context.font->width_of("0");
  if (unit == "lh") {
    const LineHeight& line = context.line_height;
    if (line.kind == LineHeight::Kind::normal)
      return context.font == nullptr ? em : context.font->metrics().line_spacing();
    return line.value * (line.kind == LineHeight::Kind::factor ? em : 1);
  }

  // The small, large and dynamic viewports are all the same here.
  if (unit.starts_with("sv") || unit.starts_with("lv") || unit.starts_with("dv")) unit.remove_prefix(1);
  const bool is_of_container = unit.starts_with("cq");
  if (!is_of_container && !unit.starts_with('v')) return std::nullopt;
  const auto [width, height] =
      is_of_container ? context.container.value_or(context.viewport) : context.viewport;
  const std::string_view axis = unit.substr(is_of_container ? 2 : 1);
  if (axis == "w" || axis == "i") return width / 100.0;
  if (axis == "h" || axis == "b") return height / 100.0;
  if (axis == "min") return std::min(width, height) / 100.0;
  if (axis == "max") return std::max(width, height) / 100.0;
  return std::nullopt;
}

std::optional<Quantity> with_unit(const Token& token, const ValueContext& context) {
  const auto in = [&](Dimension dimension, double factor) {
    return Quantity{dimension, Length::of(finite(token.number * factor))};
  };
  if (const std::optional<double> factor = pixels_per(token.text, context))
    return in(Dimension::length, *factor);
  if (token.text == "deg") return in(Dimension::angle, 1);
  if (token.text == "turn") return in(Dimension::angle, 360);
  if (token.text == "grad") return in(Dimension::angle, 0.9);
  if (token.text == "rad") return in(Dimension::angle, 180 / std::numbers::pi);
  if (token.text == "s") return in(Dimension::time, 1);
  if (token.text == "ms") return in(Dimension::time, 0.001);
  return std::nullopt;
}

std::optional<Quantity> evaluate_sum(Tokens tokens, const ValueContext& context);

Length smaller_or_larger(const Length& one, const Length& other, bool wants_smaller) {
  const auto pick = [=](float base) {
    const float a = one.resolve(base);
    const float b = other.resolve(base);
    return wants_smaller ? std::min(a, b) : std::max(a, b);
  };
  if (!one.has_percent && !other.has_percent) return Length::of(pick(0));
  return {.has_percent = true, .formula = make_ref<Formula>(pick)};
}

std::optional<Quantity> evaluate_comparison(const Token& function, const ValueContext& context) {
  constexpr std::size_t kMostArguments = 32;  // Each adds a level to a formula.
  const std::vector<Tokens> arguments = split_at(function.children, ',');
  const bool is_clamp = function.is_function("clamp");
  if (is_clamp ? arguments.size() != 3 : arguments.size() > kMostArguments) return std::nullopt;
  // From the right, since clamp(a, b, c) is max(a, min(b, c)).
  std::optional<Quantity> result = evaluate_sum(arguments.back(), context);
  for (std::size_t at = arguments.size() - 1; result && at-- > 0;) {
    const std::optional<Quantity> next = evaluate_sum(arguments[at], context);
    if (!next || next->dimension != result->dimension) return std::nullopt;
    result->value =
        smaller_or_larger(next->value, result->value, is_clamp ? at == 1 : function.is_function("min"));
  }
  return result;
}

// https://drafts.csswg.org/css-values/#math. These take no percentages, and arguments of one dimension.
struct MathFunction {
  std::string_view name;
  std::size_t argument_count;
  bool takes_any_dimension;         // Otherwise it takes numbers, and an angle counts as its radians.
  std::optional<Dimension> result;  // Nothing for that of the arguments.
  double (*apply)(double first, double second);
};

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

constexpr MathFunction kMathFunctions[] = {
    {"abs", 1, true, {}, [](double a, double) { return std::abs(a); }},
    {"sign", 1, true, Dimension::number, [](double a, double) { return a == 0 ? 0 : std::copysign(1.0, a); }},
    {"round", 1, false, Dimension::number, [](double a, double) { return std::floor(a + 0.5); }},
    {"round",
     2,
     true,
     {},
     [](double a, double b) { return std::floor(a / std::abs(b) + 0.5) * std::abs(b); }},
    {"round up", 2, true, {}, [](double a, double b) { return std::ceil(a / std::abs(b)) * std::abs(b); }},
    {"round down", 2, true, {}, [](double a, double b) { return std::floor(a / std::abs(b)) * std::abs(b); }},
    {"round to-zero", 2, true, {}, [](double a, double b) { return a - std::fmod(a, b); }},
    {"mod", 2, true, {}, [](double a, double b) { return a - b * std::floor(a / b); }},
    {"rem", 2, true, {}, [](double a, double b) { return std::fmod(a, b); }},
    {"hypot", 2, true, {}, [](double a, double b) { return std::hypot(a, b); }},
    {"sin", 1, false, Dimension::number, [](double a, double) { return std::sin(a); }},
    {"cos", 1, false, Dimension::number, [](double a, double) { return std::cos(a); }},
    {"tan", 1, false, Dimension::number, [](double a, double) { return std::tan(a); }},
    {"asin", 1, false, Dimension::angle, [](double a, double) { return std::asin(a) * kDegreesPerRadian; }},
    {"acos", 1, false, Dimension::angle, [](double a, double) { return std::acos(a) * kDegreesPerRadian; }},
    {"atan", 1, false, Dimension::angle, [](double a, double) { return std::atan(a) * kDegreesPerRadian; }},
    {"atan2", 2, true, Dimension::angle,
     [](double a, double b) { return std::atan2(a, b) * kDegreesPerRadian; }},
    {"pow", 2, false, Dimension::number, [](double a, double b) { return std::pow(a, b); }},
    {"sqrt", 1, false, Dimension::number, [](double a, double) { return std::sqrt(a); }},
    {"exp", 1, false, Dimension::number, [](double a, double) { return std::exp(a); }},
    {"log", 1, false, Dimension::number, [](double a, double) { return std::log(a); }},
    {"log", 2, false, Dimension::number, [](double a, double b) { return std::log(a) / std::log(b); }}};

std::optional<Quantity> evaluate_math(const Token& function, const ValueContext& context) {
  std::string name = to_ascii_lower(function.text);
  std::vector<Tokens> arguments = split_at(function.children, ',');
  if (name == "round" && arguments.size() == 3) {
    if (!is_keyword(arguments[0], "nearest")) name += ' ' + to_ascii_lower(spelling_of(arguments[0]));
    arguments.erase(arguments.begin());
  }
  const MathFunction* math = std::ranges::find_if(kMathFunctions, [&](const MathFunction& each) {
    return each.name == name && each.argument_count == arguments.size();
  });
  if (math == std::end(kMathFunctions)) return std::nullopt;
  const std::optional<Quantity> first = evaluate_sum(arguments[0], context);
  const std::optional<Quantity> second = arguments.size() == 1 ? first : evaluate_sum(arguments[1], context);
  if (!first || !second || first->dimension != second->dimension || first->value.has_percent ||
      second->value.has_percent)
    return std::nullopt;
  const bool is_angle = !math->takes_any_dimension && first->dimension == Dimension::angle;
  if (!math->takes_any_dimension && !is_angle && first->dimension != Dimension::number) return std::nullopt;
  const double result = math->apply(first->value.px / (is_angle ? kDegreesPerRadian : 1), second->value.px);
  return Quantity{math->result.value_or(first->dimension), Length::of(finite(result))};
}

std::optional<Quantity> evaluate(const Token& token, const ValueContext& context) {
  switch (token.kind) {
    case Token::Kind::number:
      return Quantity{Dimension::number, Length::of(finite(token.number))};
    case Token::Kind::percentage:
      return Quantity{Dimension::length, {.has_percent = true, .percent = finite(token.number)}};
    case Token::Kind::dimension:
      return with_unit(token, context);
    default:
      if (token.is_function("calc")) return evaluate_sum(token.children, context);
      if (token.is_function("min") || token.is_function("max") || token.is_function("clamp")) {
        return evaluate_comparison(token, context);
      }
      return token.kind == Token::Kind::function ? evaluate_math(token, context) : std::nullopt;
  }
}

std::optional<Quantity> evaluate_factor(const Token& token, const ValueContext& context) {
  if (token.is_keyword("infinity")) return Quantity{Dimension::number, Length::of(kLongestLength)};
  if (token.is_keyword("-infinity")) return Quantity{Dimension::number, Length::of(-kLongestLength)};
  if (token.is_keyword("e")) return Quantity{Dimension::number, Length::of(std::numbers::e_v<float>)};
  if (token.is_keyword("pi")) return Quantity{Dimension::number, Length::of(std::numbers::pi_v<float>)};
  return token.is_block('(') ? evaluate_sum(token.children, context) : evaluate(token, context);
}

// Takes one product off the front of `tokens`.
std::optional<Quantity> evaluate_product(Tokens& tokens, const ValueContext& context) {
  if (tokens.empty()) return std::nullopt;
  std::optional<Quantity> product = evaluate_factor(tokens[0], context);
  for (tokens = tokens.subspan(1); product && tokens.size() >= 2; tokens = tokens.subspan(2)) {
    const bool divides = tokens[0].is_delimiter('/');
    if (!divides && !tokens[0].is_delimiter('*')) break;
    std::optional<Quantity> factor = evaluate_factor(tokens[1], context);
    if (factor && !divides && product->dimension == Dimension::number) std::swap(product, factor);
    if (!factor || factor->dimension != Dimension::number) return std::nullopt;
    product->value =
        weighted_sum(product->value, finite(divides ? 1.0 / factor->value.px : factor->value.px), {}, 0);
  }
  return product;
}

std::optional<Quantity> evaluate_sum(Tokens tokens, const ValueContext& context) {
  constexpr std::size_t kLongestSum = 128;  // Each term may add a level to a formula.
  if (tokens.size() > kLongestSum) return std::nullopt;
  std::optional<Quantity> sum = evaluate_product(tokens, context);
  while (sum && !tokens.empty()) {
    const bool subtracts = tokens[0].is_delimiter('-');
    if (!tokens[0].follows_space || !(subtracts || tokens[0].is_delimiter('+'))) return std::nullopt;
    tokens = tokens.subspan(1);
    const std::optional<Quantity> term = evaluate_product(tokens, context);
    if (!term || term->dimension != sum->dimension) return std::nullopt;
    sum->value = weighted_sum(sum->value, 1, term->value, subtracts ? -1 : 1);
  }
  return sum;
}

std::optional<Length> quantity_of(Dimension dimension, Tokens tokens, const ValueContext& context) {
  if (tokens.size() != 1) return std::nullopt;
  const std::optional<Quantity> quantity = evaluate(tokens[0], context);
  if (!quantity) return std::nullopt;
  const bool may_lack_unit =
      tokens[0].kind == Token::Kind::number && tokens[0].number == 0 && dimension != Dimension::time;
  return quantity->dimension == dimension || may_lack_unit ? std::optional(quantity->value) : std::nullopt;
}

std::optional<float> amount_of(Dimension dimension, Tokens tokens, const ValueContext& context) {
  const std::optional<Length> value = quantity_of(dimension, tokens, context);
  return value ? std::optional(value->px) : std::nullopt;
}

// Only a number written as negative is invalid. What calc() makes negative is taken as zero.
bool is_written_negative(Tokens tokens) {
  return !tokens.empty() && tokens[0].number < 0;
}

}  // namespace

std::optional<float> number(Tokens tokens, const ValueContext& context) {
  return amount_of(Dimension::number, tokens, context);
}

std::optional<float> positive_number(Tokens tokens, const ValueContext& context) {
  const std::optional<float> value = is_written_negative(tokens) ? std::nullopt : number(tokens, context);
  return value ? std::optional(std::max(*value, 0.0F)) : std::nullopt;
}

std::optional<float> fraction(Tokens tokens, const ValueContext& context) {
  std::optional<float> value = number(tokens, context);
  if (const std::optional<Length> share = value ? std::nullopt : length(tokens, context);
      share && share->has_percent)
    value = share->resolve(1);
  return value ? std::optional(std::clamp(*value, 0.0F, 1.0F)) : std::nullopt;
}

std::optional<float> degrees(Tokens tokens, const ValueContext& context) {
  return amount_of(Dimension::angle, tokens, context);
}

std::optional<int> integer(Tokens tokens, const ValueContext& context) {
  if (tokens.size() == 1 && tokens[0].kind == Token::Kind::number) {
    if (!tokens[0].is_integer) return std::nullopt;
    return static_cast<int>(std::clamp<double>(tokens[0].number, INT_MIN, INT_MAX));
  }
  const std::optional<float> value = number(tokens, context);
  return value ? std::optional(static_cast<int>(std::lround(*value))) : std::nullopt;
}

std::optional<Seconds> seconds(Tokens tokens, const ValueContext& context) {
  const std::optional<float> value = amount_of(Dimension::time, tokens, context);
  constexpr double kMicroseconds = 1e6;  // Rounding to these hides that it was a float.
  return value ? std::optional(Seconds{std::round(*value * kMicroseconds) / kMicroseconds}) : std::nullopt;
}

std::optional<Seconds> positive_seconds(Tokens tokens, const ValueContext& context) {
  const std::optional<Seconds> value = seconds(tokens, context);
  return value && value->count >= 0 ? value : std::nullopt;
}

std::optional<Length> length(Tokens tokens, const ValueContext& context) {
  return quantity_of(Dimension::length, tokens, context);
}

std::optional<Length> positive_length(Tokens tokens, const ValueContext& context) {
  std::optional<Length> value = is_written_negative(tokens) ? std::nullopt : length(tokens, context);
  if (value && !value->has_percent) value->px = std::max(value->px, 0.0F);
  return value;
}

std::optional<Length> pixels(Tokens tokens, const ValueContext& context) {
  const std::optional<Length> value = length(tokens, context);
  return value && !value->has_percent ? value : std::nullopt;
}

std::optional<Length> positive_pixels(Tokens tokens, const ValueContext& context) {
  const std::optional<Length> value = positive_length(tokens, context);
  return value && !value->has_percent ? value : std::nullopt;
}

}  // namespace bulkhead::style
