// The values that size and arrange boxes, grids among them.

#include <cmath>

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"

namespace bulkhead::style {
namespace {

// Line numbers and repetitions stop here, so that a grid's size is bounded.
constexpr int kMostGridTracks = 1000;

constexpr Parser<Length>* kTrackBreadth =
    length_or<positive_length, LengthKind::auto_, LengthKind::min_content, LengthKind::max_content>;

std::optional<GridTrack> track_between(Tokens least, Tokens most, const ValueContext& context) {
  GridTrack track;
  if (!least.empty()) {
    const std::optional<Length> min = kTrackBreadth(least, context);
    if (!min) return std::nullopt;
    track.min = *min;
  }
  if (most.size() == 1 && most[0].kind == Token::Kind::dimension && most[0].text == "fr" &&
      most[0].number >= 0) {
    track.fraction = static_cast<float>(std::min<double>(most[0].number, kLongestLength));
    return track;
  }
  const std::optional<Length> max = kTrackBreadth(most, context);
  if (!max) return std::nullopt;
  track.max = *max;
  if (least.empty()) track.min = *max;
  return track;
}

std::optional<GridTrack> single_track(const Token& token, const ValueContext& context) {
  if (token.is_function("fit-content")) return GridTrack{.max = {LengthKind::max_content}};
  if (!token.is_function("minmax")) return track_between({}, {&token, 1}, context);
  const std::vector<Tokens> limits = split_at(token.children, ',');
  return limits.size() == 2 && !limits[0].empty() ? track_between(limits[0], limits[1], context)
                                                  : std::nullopt;
}

bool append_tracks(Tokens tokens, std::vector<GridTrack>& tracks, const ValueContext& context);

bool append_repetition(const Token& function, std::vector<GridTrack>& tracks, const ValueContext& context) {
  const std::vector<Tokens> arguments = split_at(function.children, ',');
  std::vector<GridTrack> pattern;
  if (arguments.size() != 2 || !append_tracks(arguments[1], pattern, context)) return false;
  const bool fits = is_keyword(arguments[0], "auto-fit");
  const bool fills = fits || is_keyword(arguments[0], "auto-fill");
  for (GridTrack& track : pattern) {
    track.repeats_to_fill = fills;
    track.collapses_if_empty = fits;
  }
  const int count = fills ? 1 : integer(arguments[0], context).value_or(0);
  for (int made = 0; made < count && std::ssize(tracks) < kMostGridTracks; ++made) {
    tracks.insert(tracks.end(), pattern.begin(), pattern.end());
  }
  return count > 0;
}

bool append_tracks(Tokens tokens, std::vector<GridTrack>& tracks, const ValueContext& context) {
  for (const Token& token : tokens) {
    if (token.is_block('[')) {
      for (const Token& name : token.children) {
        tracks.push_back({.line_name = name.spelling});
      }
    } else if (token.is_function("repeat")) {
      if (!append_repetition(token, tracks, context)) return false;
    } else if (const std::optional<GridTrack> track = single_track(token, context)) {
      tracks.push_back(*track);
    } else {
      return false;
    }
  }
  return !tracks.empty();
}

}  // namespace

std::optional<Display> display_type(Tokens tokens, const ValueContext& /*context*/) {
  if (is_keyword(tokens, "-webkit-flex")) return Display::flex;
  if (tokens.size() != 2) return keyword<Display>(tokens);
  const std::optional<Display> inside =
      tokens[1].is_keyword("flow") ? Display::block : keyword<Display>(tokens.last(1));
  if (tokens[0].is_keyword("block")) return inside;
  if (!tokens[0].is_keyword("inline")) return std::nullopt;
  if (inside == Display::flex) return Display::inline_flex;
  if (inside == Display::grid) return Display::inline_grid;
  if (inside == Display::flow_root) return Display::inline_block;
  return inside == Display::block ? std::optional(Display::inline_) : std::nullopt;
}

// A cursor's image is never shown, so the keyword that follows the images counts.
std::optional<Cursor> cursor(Tokens tokens, const ValueContext& /*context*/) {
  const std::vector<Tokens> choices = split_at(tokens, ',');
  const auto is_image = [](Tokens choice) { return !choice.empty() && url_in(choice[0]); };
  return std::all_of(choices.begin(), choices.end() - 1, is_image) ? keyword<Cursor>(choices.back())
                                                                   : std::nullopt;
}

// Borders are a whole number of pixels wide.
std::optional<Length> border_width(Tokens tokens, const ValueContext& context) {
  if (is_keyword(tokens, "thin")) return Length::of(1);
  if (is_keyword(tokens, "medium")) return Length::of(3);
  if (is_keyword(tokens, "thick")) return Length::of(5);
  std::optional<Length> width = positive_pixels(tokens, context);
  if (width && width->px > 0) width->px = std::max(std::floor(width->px), 1.0F);
  return width;
}

std::optional<Alignment> alignment(Tokens tokens, const ValueContext& /*context*/) {
  const bool is_qualified =
      tokens.size() == 2 &&
      (tokens[0].is_keyword("safe") || tokens[0].is_keyword("unsafe") || tokens[0].is_keyword("first"));
  return keyword<Alignment>(is_qualified ? tokens.last(1) : tokens);
}

std::optional<std::optional<int>> line_count(Tokens tokens, const ValueContext& context) {
  using Count = std::optional<int>;
  if (is_keyword(tokens, "none")) return std::optional<Count>(std::in_place);
  const Count count = integer(tokens, context);
  return count > 0 ? std::optional<Count>(count) : std::nullopt;
}

// https://drafts.csswg.org/css-conditional-5/#container-name
std::optional<std::string> container_name(Tokens tokens, const ValueContext& /*context*/) {
  if (tokens.size() != 1 || tokens[0].kind != Token::Kind::identifier) return std::nullopt;
  const auto is_reserved = [&](std::string_view word) { return tokens[0].is_keyword(word); };
  if (std::ranges::any_of(split("none and not or default"), is_reserved)) return std::nullopt;
  return tokens[0].text;
}

std::optional<AspectRatio> aspect_ratio(Tokens tokens, const ValueContext& context) {
  AspectRatio ratio{.prefers_natural = !tokens.empty() && tokens[0].is_keyword("auto")};
  if (ratio.prefers_natural) tokens = tokens.subspan(1);
  if (ratio.prefers_natural && tokens.empty()) return ratio;
  const std::vector<Tokens> terms = split_at(tokens, '/');
  const std::optional<float> width = positive_number(terms[0], context);
  const std::optional<float> height = terms.size() == 1 ? 1 : positive_number(terms[1], context);
  if (!width || !height || terms.size() > 2) return std::nullopt;
  ratio.terms = {*width, *height};
  return ratio;
}

std::optional<List<Length>> clip_rectangle(Tokens tokens, const ValueContext& context) {
  constexpr Parser<Length>* kEdge = length_or<pixels, LengthKind::auto_>;
  if (is_keyword(tokens, "auto")) return List<Length>({}, "auto");
  if (tokens.size() != 1 || !tokens[0].is_function("rect")) return std::nullopt;
  const Tokens edges = tokens[0].children;
  const auto list = edges.size() == 4 ? space_list<kEdge>(edges, context) : comma_list<kEdge>(edges, context);
  if (!list || list->items().size() != 4) return std::nullopt;
  return List<Length>({list->items().begin(), list->items().end()}, canonical_text(tokens));
}

std::optional<List<GridTrack>> grid_tracks(Tokens tokens, const ValueContext& context) {
  std::vector<GridTrack> tracks;
  if (!append_tracks(tokens, tracks, context)) return std::nullopt;
  return List(std::move(tracks), canonical_text(tokens, false));
}

std::optional<GridLine> grid_line(Tokens tokens, const ValueContext& context) {
  GridLine line;
  if (is_keyword(tokens, "auto")) return line;
  for (const Token& token : tokens) {
    if (token.is_keyword("span") && !line.is_span) {
      line.is_span = true;
    } else if (token.kind == Token::Kind::identifier && line.name.empty()) {
      line.name = token.text;
    } else if (const int value = integer({&token, 1}, context).value_or(0); value != 0 && line.number == 0) {
      line.number = std::clamp(value, -kMostGridTracks, kMostGridTracks);
    } else {
      return std::nullopt;
    }
  }
  const bool is_valid = (line.number != 0 || !line.name.empty()) && !(line.is_span && line.number < 0);
  return is_valid ? std::optional(line) : std::nullopt;
}

std::optional<std::vector<std::string>> grid_area_row(Tokens tokens, const ValueContext& /*context*/) {
  const std::vector<std::string_view> names = split(tokens[0].text);
  if (tokens[0].kind != Token::Kind::string || names.empty() || std::ssize(names) > kMostGridTracks)
    return std::nullopt;
  return std::vector<std::string>(names.begin(), names.end());
}

}  // namespace bulkhead::style
