// https://drafts.csswg.org/css-color/. Every colour is brought into sRGB.

#include <pango/pango-color.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
#include <numbers>

#include "common/text.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

using Channels = std::array<double, 3>;

Color from_unit_range(const Channels& rgb, double alpha) {
  const auto byte = [](double value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(std::isnan(value) ? 0 : value, 0.0, 1.0) * 255));
  };
  return {{byte(rgb[0]), byte(rgb[1]), byte(rgb[2]), static_cast<float>(alpha)}};
}

std::optional<Color> from_hex(std::string_view digits) {
  const std::size_t width = digits.size() <= 4 ? 1 : 2;
  const std::size_t count = digits.size() / width;
  const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
  if ((count != 3 && count != 4) || digits.size() % width != 0 || !std::ranges::all_of(digits, is_hex)) {
    return std::nullopt;
  }
  const auto channel = [&](std::size_t index) {
    unsigned value = 0;
    std::from_chars(&digits[index * width], &digits[index * width] + width, value, 16);
    return value / (width == 1 ? 15.0 : 255.0);
  };
  return from_unit_range({channel(0), channel(1), channel(2)}, count == 4 ? channel(3) : 1);
}

std::optional<Color> from_name(const std::string& name) {
  static const std::map<std::string_view, std::string_view> special{
      {"transparent", "0000"}, {"canvas", "fff"},        {"canvastext", "000"},   {"field", "fff"},
      {"fieldtext", "000"},    {"buttonface", "efefef"}, {"buttontext", "000"},   {"buttonborder", "767676"},
      {"graytext", "808080"},  {"linktext", "0000ee"},   {"highlight", "3367d1"}, {"highlighttext", "fff"}};
  if (name == "currentcolor") return Color{.is_current = true};
  if (const auto found = special.find(name); found != special.end()) return from_hex(found->second);

  // Pango knows CSS's names, and also X11's numbered shades.
  PangoColor named{};
  if (!std::ranges::all_of(name, is_ascii_alpha) || pango_color_parse(&named, name.c_str()) == FALSE)
    return std::nullopt;
  constexpr double kFull = 0xffff;
  return from_unit_range({named.red / kFull, named.green / kFull, named.blue / kFull}, 1);
}

Channels hsl_to_rgb(double hue, double saturation, double lightness) {
  const double reach = std::clamp(saturation, 0.0, 1.0) * std::min(lightness, 1 - lightness);
  const auto channel = [&](double shift) {
    const double sector = std::fmod(std::fmod(shift + hue / 30, 12) + 12, 12);
    return lightness - reach * std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
  };
  return {channel(0), channel(8), channel(4)};
}

Channels oklab_to_rgb(double lightness, double a, double b) {
  const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
  const auto encode = [](double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
  };
  return {encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
          encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
          encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

struct ColorFunction {
  std::string_view name;
  Channels hundred_percent;
  Channels (*to_rgb)(double, double, double);
};

constexpr ColorFunction kColorFunctions[] = {
    {"rgb",
     {255, 255, 255},
     [](double r, double g, double b) { return Channels{r / 255, g / 255, b / 255}; }},
    {"hsl", {360, 100, 100}, [](double h, double s, double l) { return hsl_to_rgb(h, s / 100, l / 100); }},
    {"oklab", {1, 0.4, 0.4}, oklab_to_rgb},
    {"oklch", {1, 0.4, 360}, [](double lightness, double chroma, double hue) {
       const double radians = hue * std::numbers::pi / 180;
       return oklab_to_rgb(lightness, chroma * std::cos(radians), chroma * std::sin(radians));
     }}};

std::optional<double> color_channel(const Token& token, double hundred_percent, const ValueContext& context) {
  const Tokens alone(&token, 1);
  if (token.is_keyword("none")) return 0;
  if (const std::optional<float> plain = number(alone, context)) return plain;
  if (const std::optional<float> hue = degrees(alone, context)) return hue;
  const std::optional<Length> share = length(alone, context);
  return share && share->has_percent ? std::optional(share->resolve(1) * hundred_percent) : std::nullopt;
}

// "a, b, c[, alpha]" or "a b c[ / alpha]".
std::optional<Color> from_channels(const ColorFunction& function, Tokens arguments,
                                   const ValueContext& context) {
  const bool has_commas = arguments.size() > 1 && arguments[1].is_delimiter(',');
  const std::size_t stride = has_commas ? 2 : 1;
  const std::size_t without_alpha = 2 * stride + 1;
  std::optional<float> alpha = 1;
  if (arguments.size() == without_alpha + 2 &&
      arguments[without_alpha].is_delimiter(has_commas ? ',' : '/')) {
    alpha = fraction(arguments.last(1), context);
    arguments = arguments.first(without_alpha);
  }
  if (!alpha || arguments.size() != without_alpha || (has_commas && !arguments[3].is_delimiter(',')))
    return std::nullopt;
  Channels channels{};
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const auto value = color_channel(arguments[index * stride], function.hundred_percent[index], context);
    if (!value) return std::nullopt;
    channels[index] = *value;
  }
  return from_unit_range(function.to_rgb(channels[0], channels[1], channels[2]), *alpha);
}

// color-mix(). A departure: the colours are mixed in sRGB, whichever space is named.
std::optional<Color> from_mixture(Tokens arguments, const ValueContext& context) {
  const std::vector<Tokens> parts = split_at(arguments, ',');
  if (parts.size() != 3 || parts[1].empty() || parts[2].empty()) return std::nullopt;
  const std::optional<Color> first = color(parts[1].first(1), context);
  const std::optional<Color> second = color(parts[2].first(1), context);
  if (!first || !second || first->is_current || second->is_current) return std::nullopt;
  const float share = fraction(parts[2].subspan(1), context)
                          .value_or(1 - fraction(parts[1].subspan(1), context).value_or(0.5));
  return blend(*first, *second, share);
}

}  // namespace

std::optional<Color> color(Tokens tokens, const ValueContext& context) {
  if (tokens.size() != 1) return std::nullopt;
  const Token& token = tokens[0];
  if (token.kind == Token::Kind::hash) return from_hex(token.text);
  std::string name = to_ascii_lower(token.text);
  if (token.kind == Token::Kind::identifier) return from_name(name);
  if (token.kind != Token::Kind::function) return std::nullopt;
  if (name == "color-mix") return from_mixture(token.children, context);
  if (name == "light-dark") return color(split_at(token.children, ',')[0], context);
  if (name == "rgba" || name == "hsla") name.pop_back();
  const auto* function = std::ranges::find(kColorFunctions, name, &ColorFunction::name);
  return function == std::end(kColorFunctions) ? std::nullopt
                                               : from_channels(*function, token.children, context);
}

}  // namespace bulkhead::style
