// https://drafts.csswg.org/css-color-5/. A departure: every computed colour is clipped to 8-bit sRGB.

#include <pango/pango-color.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <map>

#include "common/text.h"
#include "renderer-process/style/values/color_spaces.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

std::optional<PreciseColor> precise_color(const Token& token, const ValueContext& context);

std::optional<PreciseColor> from_hex(std::string_view digits) {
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
  return PreciseColor{{channel(0), channel(1), channel(2)}, count == 4 ? channel(3) : 1};
}

// https://drafts.csswg.org/css-color/#css-system-colors, with the deprecated ones.
std::optional<PreciseColor> from_system_name(std::string_view name) {
  static const auto by_name = [] {
    constexpr std::pair<std::string_view, std::string_view> kNames[] = {
        {"0000", "transparent"},
        {"fff",
         "canvas field highlighttext selecteditemtext accentcolortext activecaption appworkspace background "
         "inactivecaption infobackground menu scrollbar window"},
        {"000", "canvastext fieldtext buttontext marktext captiontext infotext menutext windowtext"},
        {"efefef", "buttonface buttonhighlight buttonshadow threedface"},
        {"767676",
         "buttonborder activeborder inactiveborder threeddarkshadow threedhighlight threedlightshadow "
         "threedshadow windowframe"},
        {"808080", "graytext inactivecaptiontext"},
        {"0000ee", "linktext"},
        {"551a8b", "visitedtext"},
        {"f00", "activetext"},
        {"ff0", "mark"},
        {"0075ff", "accentcolor"},
        {"3367d1", "highlight selecteditem"}};
    std::map<std::string_view, std::string_view> index;
    for (const auto& [digits, names] : kNames) {
      for (const std::string_view each : split(names)) {
        index.emplace(each, digits);
      }
    }
    return index;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? std::nullopt : from_hex(found->second);
}

std::optional<PreciseColor> from_name(const std::string& name) {
  if (std::optional<PreciseColor> system = from_system_name(name)) return system;

  // Pango knows CSS's names, and also X11's numbered shades.
  PangoColor named{};
  if (!std::ranges::all_of(name, is_ascii_alpha) || pango_color_parse(&named, name.c_str()) == FALSE)
    return std::nullopt;
  constexpr double kFull = 0xffff;
  return PreciseColor{{named.red / kFull, named.green / kFull, named.blue / kFull}};
}

std::optional<double> color_channel(const Token& token, double hundred_percent, const ValueContext& context) {
  const Tokens alone(&token, 1);
  if (token.is_keyword("none")) return 0;
  // A length holds a float, which could put a level such as 70% of 255 on the wrong side of a half.
  if (token.kind == Token::Kind::percentage && std::abs(token.number) <= 100)
    return token.number * hundred_percent / 100;
  if (const std::optional<float> plain = number(alone, context)) return plain;
  if (const std::optional<float> hue = degrees(alone, context)) return hue;
  const std::optional<Length> share = length(alone, context);
  return share && share->has_percent ? std::optional(share->resolve(1) * hundred_percent) : std::nullopt;
}

// Only rgb() and hsl() may have commas, and then take fewer kinds of argument:
// https://drafts.csswg.org/css-color/#color-syntax-legacy
bool is_legacy_syntax(const ColorSpace& space, Tokens arguments, const ValueContext& context) {
  const auto is_percentage = [&](std::size_t channel) {
    const std::optional<Length> share = length(arguments.subspan(2 * channel, 1), context);
    return share && share->has_percent;
  };
  if (!arguments[3].is_delimiter(',') ||
      contains_token(arguments, [](const Token& token) { return token.is_keyword("none"); }))
    return false;
  if (space.name == "hsl") return !is_percentage(0) && is_percentage(1) && is_percentage(2);
  return space.name == "rgb" && is_percentage(0) == is_percentage(1) && is_percentage(0) == is_percentage(2);
}

// "a, b, c[, alpha]" or "a b c[ / alpha]".
std::optional<PreciseColor> from_channels(const ColorSpace& space, Tokens arguments, double usual_alpha,
                                          const ValueContext& context) {
  const bool has_commas = arguments.size() > 1 && arguments[1].is_delimiter(',');
  const std::size_t stride = has_commas ? 2 : 1;
  const std::size_t without_alpha = 2 * stride + 1;
  std::optional<double> alpha = usual_alpha;
  if (arguments.size() == without_alpha + 2 &&
      arguments[without_alpha].is_delimiter(has_commas ? ',' : '/')) {
    alpha = arguments.back().is_keyword("none") ? 0.0F : fraction(arguments.last(1), context);
    arguments = arguments.first(without_alpha);
  }
  if (!alpha || arguments.size() != without_alpha ||
      (has_commas && !is_legacy_syntax(space, arguments, context)))
    return std::nullopt;
  Channels channels{};
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const auto value = color_channel(arguments[index * stride], space.hundred_percent[index], context);
    if (!value) return std::nullopt;
    channels[index] = *value;
  }
  return PreciseColor{space.to_srgb(channels), *alpha};
}

// https://drafts.csswg.org/css-color-5/#relative-colors
void replace_channel_names(std::span<Token> tokens, const ColorSpace& space, const Channels& channels,
                           double alpha) {
  for (Token& token : tokens) {
    replace_channel_names(token.children, space, channels, alpha);
    const bool is_letter = token.kind == Token::Kind::identifier && token.text.size() == 1;
    const std::size_t at =
        is_letter ? space.channel_names.find(to_ascii_lower(token.text[0])) : std::string::npos;
    if (at == std::string::npos && !token.is_keyword("alpha")) continue;
    token.kind = Token::Kind::number;
    token.number = is_letter ? channels[at] : alpha;
  }
}

// rgb(), lab() and the like, or color(), whose arguments name the space.
std::optional<PreciseColor> from_function(std::string name, Tokens arguments, const ValueContext& context) {
  std::optional<PreciseColor> origin;
  if (arguments.size() > 2 && arguments[0].is_keyword("from")) {
    origin = precise_color(arguments[1], context);
    if (!origin) return std::nullopt;
    arguments = arguments.subspan(2);
  }
  const bool names_space = name == "color" && !arguments.empty();
  if (names_space) {
    name = to_ascii_lower(arguments[0].spelling);
    arguments = arguments.subspan(1);
  }
  if (name == "rgba" || name == "hsla") name.pop_back();
  const ColorSpace* space = ColorSpace::named(name);
  if (space == nullptr || space->has_own_function == names_space) return std::nullopt;
  if (!origin) return from_channels(*space, arguments, 1, context);
  std::vector<Token> replaced(arguments.begin(), arguments.end());
  replace_channel_names(replaced, *space, space->from_srgb(origin->srgb), origin->alpha);
  return from_channels(*space, replaced, origin->alpha, context);
}

struct Ingredient {
  PreciseColor color;
  std::optional<double> share;
};

// A colour, and perhaps a percentage on either side of it.
std::optional<Ingredient> read_ingredient(Tokens tokens, const ValueContext& context) {
  if (tokens.empty() || tokens.size() > 2) return std::nullopt;
  const bool share_is_first = tokens.size() == 2 && length(tokens.first(1), context);
  const std::optional<PreciseColor> color = precise_color(tokens[share_is_first ? 1 : 0], context);
  if (!color) return std::nullopt;
  if (tokens.size() == 1) return Ingredient{*color};
  const std::optional<Length> share = positive_length(tokens.subspan(share_is_first ? 0 : 1, 1), context);
  if (!share || !share->has_percent || share->resolve(1) > 1) return std::nullopt;
  return Ingredient{*color, share->resolve(1)};
}

// https://drafts.csswg.org/css-color-5/#color-mix
std::optional<PreciseColor> from_mixture(Tokens arguments, const ValueContext& context) {
  const std::vector<Tokens> parts = split_at(arguments, ',');
  if (parts.size() != 2 && parts.size() != 3) return std::nullopt;
  const std::optional<InterpolationMethod> method = parts.size() == 2
                                                        ? InterpolationMethod{ColorSpace::named("oklab")}
                                                        : InterpolationMethod::parse(parts[0]);
  const std::optional<Ingredient> first = read_ingredient(parts[parts.size() - 2], context);
  const std::optional<Ingredient> second = read_ingredient(parts.back(), context);
  if (!method || !first || !second) return std::nullopt;
  const double first_share = first->share.value_or(1 - second->share.value_or(0.5));
  const double second_share = second->share.value_or(1 - first_share);
  const double sum = first_share + second_share;
  PreciseColor mixture = method->mix(first->color, second->color, sum == 0 ? 0.5 : second_share / sum);
  mixture.alpha *= std::min(sum, 1.0);
  return mixture;
}

// Inside another colour, `currentcolor` is replaced at once, where the standard waits until it is used.
std::optional<PreciseColor> precise_color(const Token& token, const ValueContext& context) {
  if (token.kind == Token::Kind::hash) return from_hex(token.text);
  if (token.is_keyword("currentcolor")) return PreciseColor::of(context.current_color);
  if (token.kind == Token::Kind::identifier) return from_name(to_ascii_lower(token.text));
  if (token.kind != Token::Kind::function) return std::nullopt;
  if (token.is_function("color-mix")) return from_mixture(token.children, context);
  if (!token.is_function("light-dark"))
    return from_function(to_ascii_lower(token.text), token.children, context);
  const bool is_pair = token.children.size() == 3 && token.children[1].is_delimiter(',');
  return is_pair ? precise_color(token.children[0], context) : std::nullopt;
}

}  // namespace

std::optional<Color> color(Tokens tokens, const ValueContext& context) {
  if (tokens.size() != 1) return std::nullopt;
  if (tokens[0].is_keyword("currentcolor")) return Color{.is_current = true};
  const std::optional<PreciseColor> precise = precise_color(tokens[0], context);
  return precise ? std::optional(precise->rounded()) : std::nullopt;
}

}  // namespace bulkhead::style
