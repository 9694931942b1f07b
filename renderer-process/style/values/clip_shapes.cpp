// https://drafts.fxtf.org/css-masking/#the-clip-path

#include <algorithm>
#include <utility>

#include "renderer-process/path/path_data.h"
#include "renderer-process/style/values/blending.h"
#include "renderer-process/style/values/graphics.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

constexpr float kWhole = 100;

// What comes before the keyword, and what comes after it if it is there.
std::pair<Tokens, std::optional<Tokens>> split_at_keyword(Tokens tokens, std::string_view word) {
  const auto found = std::ranges::find_if(tokens, [&](const Token& token) { return token.is_keyword(word); });
  return {Tokens(tokens.begin(), found),
          found == tokens.end() ? std::nullopt : std::optional(Tokens(found + 1, tokens.end()))};
}

// From one length to four, shared out as `margin` does.
bool read_sides(Tokens tokens, Parser<Length>* parse, ClipShape& shape, const ValueContext& context) {
  if (tokens.empty() || tokens.size() > 4) return false;
  const std::size_t first = shape.lengths.size();
  for (std::size_t side = 0; side < 4; ++side) {
    const std::optional<Length> size = side < tokens.size() ? parse(tokens.subspan(side, 1), context)
                                                            : shape.lengths[first + (side == 3 ? 1 : 0)];
    if (!size) return false;
    shape.lengths.push_back(*size);
  }
  return true;
}

// rect() and xywh() compute to inset(). A corner's second radius, after a slash, is taken to equal its first.
bool read_inset(const Token& function, ClipShape& shape, const ValueContext& context) {
  const auto [sides, radii] = split_at_keyword(function.children, "round");
  const bool is_inset = function.is_function("inset");
  Parser<Length>* const side = function.is_function("rect") ? length_or<length, LengthKind::auto_> : length;
  if ((!is_inset && sides.size() != 4) || !read_sides(sides, side, shape, context)) return false;
  const auto rest_after = [](const Length& part) {
    return part.is_auto() ? Length() : weighted_sum({.has_percent = true, .percent = kWhole}, 1, part, -1);
  };
  const std::vector<Length> given = shape.lengths;
  if (function.is_function("rect"))
    shape.lengths = {given[0], rest_after(given[1]), rest_after(given[2]), given[3]};
  if (function.is_function("xywh")) {
    shape.lengths = {given[1], rest_after(weighted_sum(given[0], 1, given[2], 1)),
                     rest_after(weighted_sum(given[1], 1, given[3], 1)), given[0]};
  }
  if (radii) return read_sides(split_at(*radii, '/')[0], positive_length, shape, context);
  shape.lengths.resize(8);
  return true;
}

bool read_round_shape(Tokens tokens, ClipShape& shape, const ValueContext& context) {
  const auto [radii, at] = split_at_keyword(tokens, "at");
  const Length half{.has_percent = true, .percent = kWhole / 2};
  const std::optional<LengthPair> center = at ? position(*at, context) : LengthPair{half, half};
  const std::size_t count = shape.kind == ShapeKind::circle ? 1 : 2;
  if (!center || (!radii.empty() && radii.size() != count)) return false;
  shape.lengths = {center->x, center->y};
  for (std::size_t index = 0; index < count; ++index) {
    const Tokens given = radii.empty() ? radii : radii.subspan(index, 1);
    const std::optional<Length> size = given.empty() || is_keyword(given, "closest-side")
                                           ? Length{LengthKind::contain}
                                       : is_keyword(given, "farthest-side") ? Length{LengthKind::cover}
                                                                            : positive_length(given, context);
    if (!size) return false;
    shape.lengths.push_back(*size);
  }
  return true;
}

bool read_outline(Tokens tokens, ClipShape& shape, const ValueContext& context) {
  std::vector<Tokens> parts = split_at(tokens, ',');
  if (const std::optional<path::FillRule> rule = keyword<path::FillRule>(parts[0]);
      rule && parts.size() > 1) {
    shape.rule = *rule;
    parts.erase(parts.begin());
  }
  if (shape.kind == ShapeKind::path) {
    if (parts.size() != 1 || parts[0].size() != 1 || parts[0][0].kind != Token::Kind::string) return false;
    shape.text = parts[0][0].text;
    return path::parse_path_data(shape.text).is_valid;
  }
  return std::ranges::all_of(parts, [&](Tokens point) {
    const std::optional<List<Length>> coordinates =
        point.size() == 2 ? space_list<length>(point, context) : std::nullopt;
    if (coordinates)
      shape.lengths.insert(shape.lengths.end(), {coordinates->items()[0], coordinates->items()[1]});
    return coordinates.has_value();
  });
}

bool read_basic_shape(const Token& function, ClipShape& shape, const ValueContext& context) {
  if (function.is_function("circle") || function.is_function("ellipse")) {
    shape.kind = function.is_function("circle") ? ShapeKind::circle : ShapeKind::ellipse;
    return read_round_shape(function.children, shape, context);
  }
  if (function.is_function("polygon") || function.is_function("path")) {
    shape.kind = function.is_function("path") ? ShapeKind::path : ShapeKind::polygon;
    return read_outline(function.children, shape, context);
  }
  shape.kind = ShapeKind::inset;
  return (function.is_function("inset") || function.is_function("rect") || function.is_function("xywh")) &&
         read_inset(function, shape, context);
}

// For a blended shape, which is made of lengths alone.
std::string shape_text(const ClipShape& shape) {
  const auto joined = [&](std::size_t first, std::size_t end) {
    std::string text;
    for (std::size_t at = first; at < end; ++at) {
      text += (at == first                                       ? ""
               : shape.kind == ShapeKind::polygon && at % 2 == 0 ? ", "
                                                                 : " ") +
              to_css(shape.lengths[at]);
    }
    return text;
  };
  const std::size_t count = shape.lengths.size();
  const std::string rule = shape.rule == path::FillRule::evenodd ? "evenodd, " : "";
  const std::string arguments = shape.kind == ShapeKind::polygon ? rule + joined(0, count)
                                : shape.kind == ShapeKind::inset ? joined(0, 4) + " round " + joined(4, count)
                                                                 : joined(2, count) + " at " + joined(0, 2);
  return to_css(shape.kind) + '(' + arguments + ')' +
         (shape.box == GeometryBox::border_box ? "" : ' ' + to_css(shape.box));
}

}  // namespace

std::optional<List<ClipShape>> clip_shape(Tokens tokens, const ValueContext& context) {
  ClipShape shape;
  if (const std::optional<Reference> reference = element_reference(tokens, context))
    return List<ClipShape>({{.kind = ShapeKind::url, .text = reference->url}}, to_css(*reference));
  bool has_box = false;
  for (const Tokens alone : each_alone(tokens)) {
    if (const std::optional<GeometryBox> box = keyword<GeometryBox>(alone);
        box && !std::exchange(has_box, true)) {
      shape.box = *box;
    } else if (shape.kind != ShapeKind::box || !read_basic_shape(alone[0], shape, context)) {
      return std::nullopt;
    }
  }
  return tokens.empty() ? std::nullopt : std::optional(List<ClipShape>({shape}, canonical_text(tokens)));
}

std::optional<List<ClipShape>> blend(const List<ClipShape>& from, const List<ClipShape>& to,
                                     double progress) {
  if (from.empty() || to.empty()) return std::nullopt;
  ClipShape shape = from.items()[0];
  const ClipShape& end = to.items()[0];
  if (shape.kind != end.kind || shape.box != end.box || shape.lengths.empty() ||
      shape.lengths.size() != end.lengths.size())
    return std::nullopt;
  for (std::size_t at = 0; at < shape.lengths.size(); ++at) {
    const std::optional<Length> mixed = blend(shape.lengths[at], end.lengths[at], progress);
    if (!mixed) return std::nullopt;
    shape.lengths[at] = *mixed;
  }
  return List<ClipShape>({shape}, shape_text(shape));
}

}  // namespace bulkhead::style
