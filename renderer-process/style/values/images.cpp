// The values of backgrounds and shadows: https://drafts.csswg.org/css-backgrounds/, and css-images.

#include "common/text.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/color_spaces.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

Length percentage(float percent) {
  return {.has_percent = true, .percent = percent};
}

// One coordinate of a position: a keyword, a length, or an edge and a distance from it.
struct Coordinate {
  enum class Axis { either, x, y };

  Axis axis = Axis::either;
  Length value = percentage(50);
};

std::optional<Coordinate> take_coordinate(Tokens& tokens, bool edges_take_distances,
                                          const ValueContext& context) {
  using Axis = Coordinate::Axis;
  const Token& first = tokens[0];
  const std::optional<Length> plain = length(tokens.first(1), context);
  tokens = tokens.subspan(1);
  if (plain) return Coordinate{Axis::either, *plain};
  if (first.is_keyword("center")) return Coordinate();
  const bool is_far = first.is_keyword("right") || first.is_keyword("bottom");
  if (!is_far && !first.is_keyword("left") && !first.is_keyword("top")) return std::nullopt;

  std::optional<Length> distance;
  if (edges_take_distances && !tokens.empty()) distance = length(tokens.first(1), context);
  if (distance) tokens = tokens.subspan(1);
  return Coordinate{first.is_keyword("left") || first.is_keyword("right") ? Axis::x : Axis::y,
                    is_far ? weighted_sum(percentage(100), 1, distance.value_or(Length()), -1)
                           : distance.value_or(percentage(0))};
}

bool read_direction(Tokens tokens, Image& gradient, const ValueContext& context) {
  if (const std::optional<float> angle = degrees(tokens, context)) {
    gradient.degrees = *angle;
    return true;
  }
  const std::optional<LengthPair> target =
      tokens[0].is_keyword("to") ? position(tokens.subspan(1), context) : std::nullopt;
  if (!target) return false;
  const Point towards{target->x.resolve(2) - 1, target->y.resolve(2) - 1};
  if (towards.x != 0 && towards.y != 0) gradient.to_corner = towards;
  gradient.degrees = towards.x != 0 ? 180 - 90 * towards.x : 90 + 90 * towards.y;
  return true;
}

bool read_ellipse(Tokens tokens, Image& gradient, const ValueContext& context) {
  for (; !tokens.empty() && !tokens[0].is_keyword("at"); tokens = tokens.subspan(1)) {
    const std::string word = to_ascii_lower(tokens[0].text);
    if (const std::optional<Length> size = positive_length(tokens.first(1), context)) {
      gradient.radii = {gradient.radii ? gradient.radii->x : *size, *size};
    } else if (word.starts_with("closest-") || word.starts_with("farthest-")) {
      gradient.reaches_closest = word.starts_with("closest-");
      gradient.reaches_side = word.ends_with("-side");
    } else if (word == "circle" || word == "ellipse") {
      gradient.is_circle = word == "circle";
    } else {
      return false;
    }
  }
  if (tokens.empty()) return true;
  const std::optional<LengthPair> center = position(tokens.subspan(1), context);
  if (center) gradient.center = *center;
  return center.has_value();
}

// A colour with up to two positions. A position alone is a hint, and is passed over.
bool read_stop(Tokens tokens, Image& gradient, const ValueContext& context) {
  if (tokens.empty() || tokens.size() > 3) return false;
  const std::optional<Color> stop_color = color(tokens.first(1), context);
  if (!stop_color) return !gradient.stops.empty() && length(tokens, context);
  if (tokens.size() == 1) gradient.stops.push_back({*stop_color, {LengthKind::auto_}});
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const std::optional<Length> where = length(tokens.subspan(at, 1), context);
    if (!where) return false;
    gradient.stops.push_back({*stop_color, *where});
  }
  return true;
}

// Gradients are drawn in sRGB, so another space is followed by adding stops, between two whose places are
// known.
void add_stops_for(const InterpolationMethod& method, std::vector<ColorStop>& stops) {
  constexpr int kSteps = 8;
  constexpr std::size_t kMostStopsToDivide = 64;
  if (method.space->name == "srgb" || stops.size() < 2 || stops.size() > kMostStopsToDivide) return;
  const bool are_even =
      std::ranges::all_of(stops, [](const ColorStop& stop) { return stop.position.is_auto(); });
  for (std::size_t at = 0; at < stops.size(); ++at) {
    if (stops[at].position.is_auto() && (are_even || at == 0 || at + 1 == stops.size()))
      stops[at].position = percentage(100 * static_cast<float>(at) / static_cast<float>(stops.size() - 1));
  }
  std::vector<ColorStop> divided{stops[0]};
  for (std::size_t at = 1; at < stops.size(); ++at) {
    const ColorStop& from = stops[at - 1];
    const ColorStop& to = stops[at];
    const bool is_known = from.position.is_length() && to.position.is_length() && !from.color.is_current &&
                          !to.color.is_current;
    for (int step = 1; is_known && step < kSteps; ++step) {
      const double progress = static_cast<double>(step) / kSteps;
      divided.push_back(
          {method.mix(PreciseColor::of(from.color.rgba), PreciseColor::of(to.color.rgba), progress).rounded(),
           *blend(from.position, to.position, progress)});
    }
    divided.push_back(to);
  }
  stops = std::move(divided);
}

// Takes a method such as "in oklab" off either end of a gradient's first argument.
std::optional<InterpolationMethod> take_method(Tokens& tokens) {
  for (const std::size_t size : {4, 2}) {
    if (size > tokens.size()) continue;
    const bool is_first = tokens[0].is_keyword("in");
    const auto method = InterpolationMethod::parse(is_first ? tokens.first(size) : tokens.last(size));
    if (!method) continue;
    tokens = is_first ? tokens.subspan(size) : tokens.first(tokens.size() - size);
    return method;
  }
  return std::nullopt;
}

std::optional<Image> parse_gradient(const Token& function, const ValueContext& context) {
  const std::string name = to_ascii_lower(function.text);
  Image gradient{.repeats = name.starts_with("repeating-"), .center = {percentage(50), percentage(50)}};
  const std::string shape = gradient.repeats ? name.substr(name.find('-') + 1) : name;
  const bool is_linear = shape == "linear-gradient";
  if (!is_linear && shape != "radial-gradient") return std::nullopt;
  gradient.kind = is_linear ? Image::Kind::linear_gradient : Image::Kind::radial_gradient;

  std::vector<Tokens> parts = split_at(function.children, ',');
  std::optional<InterpolationMethod> method;
  if (!parts[0].empty() && !color(parts[0].first(1), context)) {
    Tokens geometry = parts[0];
    method = take_method(geometry);
    if (!geometry.empty() && !(is_linear ? read_direction : read_ellipse)(geometry, gradient, context))
      return std::nullopt;
    parts.erase(parts.begin());
  }
  const bool is_valid =
      std::ranges::all_of(parts, [&](Tokens stop) { return read_stop(stop, gradient, context); });
  if (method) add_stops_for(*method, gradient.stops);
  return is_valid && !gradient.stops.empty() ? std::optional(gradient) : std::nullopt;
}

std::optional<LengthPair> one_or_two(Tokens tokens, Parser<Length>* parse, const ValueContext& context) {
  if (tokens.empty() || tokens.size() > 2) return std::nullopt;
  const std::optional<Length> x = parse(tokens.first(1), context);
  const std::optional<Length> y = parse(tokens.last(1), context);
  return x && y ? std::optional(LengthPair{*x, *y}) : std::nullopt;
}

}  // namespace

std::optional<std::string> url_in(const Token& token) {
  if (token.kind == Token::Kind::url) return token.text;
  const bool is_quoted =
      token.is_function("url") && token.children.size() == 1 && token.children[0].kind == Token::Kind::string;
  return is_quoted ? std::optional(token.children[0].text) : std::nullopt;
}

std::optional<Image> image(Tokens tokens, const ValueContext& context) {
  if (tokens.size() != 1) return std::nullopt;
  if (tokens[0].is_keyword("none")) return Image();
  if (const std::optional<std::string> written = url_in(tokens[0])) {
    if (written->starts_with('#')) return Image{Image::Kind::url, *written};  // An element of this document.
    if (written->empty() || context.base_url == nullptr) return Image();
    const Result<Url> url = Url::parse(*written, *context.base_url);
    return url ? Image{Image::Kind::url, url->href()} : Image();
  }
  return tokens[0].kind == Token::Kind::function ? parse_gradient(tokens[0], context) : std::nullopt;
}

std::optional<List<Image>> images(Tokens tokens, const ValueContext& context) {
  auto layers = parse_items<image>(split_at(tokens, ','), context);
  return layers ? std::optional(List(std::move(*layers), computed_text(tokens, context))) : std::nullopt;
}

std::optional<List<Image>> one_image(Tokens tokens, const ValueContext& context) {
  return tokens.size() == 1 ? images(tokens, context) : std::nullopt;
}

std::optional<LengthPair> position(Tokens tokens, const ValueContext& context) {
  using Axis = Coordinate::Axis;
  if (tokens.empty()) return std::nullopt;
  const bool edges_take_distances = tokens.size() > 2;
  std::optional<Coordinate> x = take_coordinate(tokens, edges_take_distances, context);
  std::optional<Coordinate> y =
      tokens.empty() ? Coordinate() : take_coordinate(tokens, edges_take_distances, context);
  if (!x || !y || !tokens.empty()) return std::nullopt;
  if (x->axis == Axis::y || y->axis == Axis::x) std::swap(x, y);
  if (x->axis == Axis::y || y->axis == Axis::x) return std::nullopt;
  return LengthPair{x->value, y->value};
}

std::optional<LengthPair> background_size(Tokens tokens, const ValueContext& context) {
  const std::optional<LengthKind> kind = keyword<LengthKind>(tokens);
  if (kind == LengthKind::cover || kind == LengthKind::contain) return LengthPair{{*kind}, {*kind}};
  std::optional<LengthPair> size = one_or_two(tokens, length_or<positive_length, LengthKind::auto_>, context);
  if (size && tokens.size() == 1) size->y = {LengthKind::auto_};
  return size;
}

std::optional<LengthPair> radius(Tokens tokens, const ValueContext& context) {
  return one_or_two(tokens, positive_length, context);
}

std::optional<LengthPair> border_spacing(Tokens tokens, const ValueContext& context) {
  return one_or_two(tokens, positive_pixels, context);
}

std::optional<Repeat> background_repeat(Tokens tokens, const ValueContext& /*context*/) {
  if (tokens.size() != 2) return keyword<Repeat>(tokens);
  const std::optional<Repeat> x = keyword<Repeat>(tokens.first(1));
  const std::optional<Repeat> y = keyword<Repeat>(tokens.last(1));
  if (!x || !y) return std::nullopt;
  return x == y ? *x : x == Repeat::repeat ? Repeat::repeat_x : Repeat::repeat_y;
}

std::optional<Shadow> shadow(Tokens tokens, const ValueContext& context) {
  Shadow result{.color = {.is_current = true}};
  std::vector<float> lengths;
  for (const Token& token : tokens) {
    if (token.is_keyword("inset")) {
      result.is_inset = true;
    } else if (const std::optional<Length> size = pixels({&token, 1}, context)) {
      lengths.push_back(size->px);
    } else if (const std::optional<Color> tint = color({&token, 1}, context)) {
      result.color = *tint;
    } else {
      return std::nullopt;
    }
  }
  if (lengths.size() < 2 || lengths.size() > 4) return std::nullopt;
  lengths.resize(4);
  result.offset = {lengths[0], lengths[1]};
  result.blur = lengths[2];
  result.spread = lengths[3];
  return result.blur < 0 ? std::nullopt : std::optional(result);
}

}  // namespace bulkhead::style
