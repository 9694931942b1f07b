// How each kind of shorthand is split into its longhands. A split only sorts
// tokens: Shorthand::expand() then checks each longhand's share.

#include <numeric>

#include "renderer-process/style/properties/shorthand.h"
#include "renderer-process/style/properties/shorthand_text.h"

namespace bulkhead::style::grammars {
namespace {

std::vector<Token> copy_of(Tokens tokens) {
  return {tokens.begin(), tokens.end()};
}

void append(std::vector<Token>& list, Tokens more) {
  list.insert(list.end(), more.begin(), more.end());
}

// Top, right, bottom, left; or first, second. What is left out copies its opposite.
std::optional<Expansion> expand_sides(Tokens value, const Longhands& longhands) {
  if (longhands.size() == 1) return Expansion{copy_of(value)};
  if (value.size() > longhands.size() || longhands.size() > 4) return std::nullopt;
  Expansion values;
  for (std::size_t at = 0; at < longhands.size(); ++at) {
    values.push_back(at < value.size() ? std::vector{value[at]} : values[at == 3 ? 1 : 0]);
  }
  return values;
}

std::optional<Expansion> expand_copies(Tokens value, const Longhands& longhands) {
  return Expansion(longhands.size(), copy_of(value));
}

std::optional<Expansion> expand_corners(Tokens value, const Longhands& longhands) {
  const std::vector<Tokens> axes = split_at(value, '/');
  if (axes.size() > 2 || axes.front().empty() || axes.back().empty()) return std::nullopt;
  std::optional<Expansion> across = expand_sides(axes.front(), longhands);
  const std::optional<Expansion> down = expand_sides(axes.back(), longhands);
  if (!across || !down) return std::nullopt;
  for (std::size_t at = 0; at < longhands.size() && axes.size() == 2; ++at) {
    append((*across)[at], (*down)[at]);
  }
  return across;
}

// Gives the longest run at the front of `value` to the first free longhand that takes one. Returns its
// length.
std::size_t give_away_front(Tokens value, const Longhands& longhands, Expansion& values) {
  constexpr std::size_t kLongestPart = 4;  // A position.
  std::vector<std::size_t> order(longhands.size());
  std::iota(order.begin(), order.end(), 0);
  // `transition-property` would take any word, so it is asked last.
  if (longhands[0]->id == PropertyId::transition_property) std::ranges::rotate(order, order.begin() + 1);
  for (const std::size_t at : order) {
    for (std::size_t size = std::min(value.size(), kLongestPart); size > 0 && values[at].empty(); --size) {
      if (!longhands[at]->accepts(value.first(size))) continue;
      values[at] = copy_of(value.first(size));
      return size;
    }
  }
  return 0;
}

std::optional<Expansion> expand_any_order(Tokens value, const Longhands& longhands) {
  Expansion values(longhands.size());
  while (!value.empty()) {
    const std::size_t taken = give_away_front(value, longhands, values);
    if (taken == 0) return std::nullopt;
    value = value.subspan(taken);
  }
  return values;
}

// Width, style and colour, for each side that the shorthand covers.
std::optional<Expansion> expand_border(Tokens value, const Longhands& longhands) {
  std::optional<Expansion> values = expand_any_order(value, {longhands.begin(), longhands.begin() + 3});
  while (values && values->size() < longhands.size()) {
    values->push_back(std::vector((*values)[values->size() % 3]));
  }
  return values;
}

using LayerExpander = std::optional<Expansion> (*)(Tokens, const Longhands&);

template <LayerExpander expand_layer>
std::optional<Expansion> expand_layers(Tokens value, const Longhands& longhands) {
  const std::vector<Tokens> layers = split_at(value, ',');
  if (layers.size() == 1) return expand_layer(value, longhands);
  Expansion lists(longhands.size());
  for (const Tokens layer : layers) {
    const std::optional<Expansion> values = layer.empty() ? std::nullopt : expand_layer(layer, longhands);
    if (!values) return std::nullopt;
    for (std::size_t at = 0; at < lists.size(); ++at) {
      if (longhands[at]->id == PropertyId::background_color)
        lists[at].clear();  // Only the last layer has one.
      if (!lists[at].empty()) append(lists[at], tokenize(","));
      append(lists[at], (*values)[at].empty() ? longhands[at]->initial : (*values)[at]);
    }
  }
  return lists;
}

// The size follows the position and a "/". One box keyword is both the origin and the clip.
std::optional<Expansion> expand_background_layer(Tokens value, const Longhands& longhands) {
  enum : std::size_t { kPosition = 1, kSize = 2, kOrigin = 5, kClip = 6 };
  Expansion values(longhands.size());
  Longhands unmarked = longhands;
  unmarked[kSize] = longhands[0];
  while (!value.empty()) {
    const bool is_size = value[0].is_delimiter('/') && !values[kPosition].empty();
    if (is_size) value = value.subspan(1);
    Expansion size(1);
    const std::size_t taken =
        is_size ? give_away_front(value, {longhands[kSize]}, size) : give_away_front(value, unmarked, values);
    if (taken == 0) return std::nullopt;
    if (is_size) values[kSize] = size[0];
    value = value.subspan(taken);
  }
  if (values[kClip].empty()) values[kClip] = values[kOrigin];
  return values;
}

// Style and weight in any order, the size, perhaps "/" and the line height, then the families.
std::optional<Expansion> expand_font(Tokens value, const Longhands& longhands) {
  Expansion values(longhands.size());
  for (; !value.empty() && !longhands[2]->accepts(value.first(1)); value = value.subspan(1)) {
    const bool sets_nothing = value[0].is_keyword("normal") || value[0].is_keyword("small-caps") ||
                              value[0].is_keyword("condensed");
    if (!sets_nothing && give_away_front(value.first(1), {longhands[0], longhands[1]}, values) == 0)
      return std::nullopt;
  }
  if (value.size() < 2) return std::nullopt;
  values[2] = {value[0]};
  const bool has_line_height = value.size() > 3 && value[1].is_delimiter('/');
  if (has_line_height) values[3] = {value[2]};
  values[4] = copy_of(value.subspan(has_line_height ? 3 : 1));
  return values;
}

std::optional<Expansion> expand_flex(Tokens value, const Longhands& longhands) {
  if (is_keyword(value, "none")) return Expansion{tokenize("0"), tokenize("0"), tokenize("auto")};
  std::optional<Expansion> values = expand_any_order(value, longhands);
  constexpr std::string_view kIfLeftOut[] = {"1", "1", "0%"};
  for (std::size_t at = 0; values && at < longhands.size(); ++at) {
    if ((*values)[at].empty()) (*values)[at] = tokenize(kIfLeftOut[at]);
  }
  return values;
}

// `none` alone is the type as well as the image.
std::optional<Expansion> expand_list_style(Tokens value, const Longhands& longhands) {
  std::optional<Expansion> values = expand_any_order(value, longhands);
  if (values && (*values)[2].empty() && is_keyword((*values)[1], "none"))
    std::swap((*values)[1], (*values)[2]);
  return values;
}

// A line that is left out is `auto`, unless its opposite is a name: then it is the same name.
std::optional<Expansion> expand_grid_lines(Tokens value, const Longhands& longhands) {
  const std::vector<Tokens> lines = split_at(value, '/');
  if (lines.size() > longhands.size() || std::ranges::any_of(lines, &Tokens::empty)) return std::nullopt;
  Expansion values;
  std::ranges::transform(lines, std::back_inserter(values), copy_of);
  while (values.size() < longhands.size()) {
    const std::vector<Token> opposite = values[values.size() == 3 ? 1 : 0];
    const bool is_name = opposite.size() == 1 && opposite[0].kind == Token::Kind::identifier;
    values.push_back(is_name ? opposite : std::vector<Token>());
  }
  return values;
}

// "rows / columns", where each row may be an area's string and then its size.
std::optional<Expansion> expand_grid_template(Tokens value, const Longhands& /*longhands*/) {
  const std::vector<Tokens> axes = split_at(value, '/');
  if (axes.size() > 2) return std::nullopt;
  Expansion values{{}, axes.size() == 2 ? copy_of(axes[1]) : std::vector<Token>(), {}};
  for (std::size_t at = 0; at < axes[0].size(); ++at) {
    const bool is_area = axes[0][at].kind == Token::Kind::string;
    values[is_area ? 2 : 0].push_back(axes[0][at]);
    const bool lacks_size = at + 1 == axes[0].size() || axes[0][at + 1].kind == Token::Kind::string ||
                            axes[0][at + 1].is_block('[');
    if (is_area && lacks_size) append(values[0], tokenize("auto"));
  }
  return values;
}

// The names, and perhaps "/" and the type.
std::optional<Expansion> expand_container(Tokens value, const Longhands& /*longhands*/) {
  const std::vector<Tokens> parts = split_at(value, '/');
  if (parts.size() > 2 || std::ranges::any_of(parts, &Tokens::empty)) return std::nullopt;
  return Expansion{copy_of(parts[0]), parts.size() == 2 ? copy_of(parts[1]) : std::vector<Token>()};
}

}  // namespace

const Shorthand::Grammar sides{expand_sides, join_sides};
const Shorthand::Grammar copied{expand_copies, join_copies};
const Shorthand::Grammar corners{expand_corners, join_corners};
const Shorthand::Grammar any_order{expand_any_order, join_with_spaces};
const Shorthand::Grammar border{expand_border, join_border, join_computed_border};
const Shorthand::Grammar transition{expand_layers<expand_any_order>, join_transition};
const Shorthand::Grammar animation{expand_layers<expand_any_order>, join_layers, join_computed_animation};
const Shorthand::Grammar background{expand_layers<expand_background_layer>, join_background,
                                    join_computed_background};
const Shorthand::Grammar mask{expand_layers<expand_background_layer>, join_mask};
const Shorthand::Grammar container{expand_container, join_container};
const Shorthand::Grammar font{expand_font, join_font};
const Shorthand::Grammar flex{expand_flex, join_with_spaces};
const Shorthand::Grammar flex_flow{expand_any_order, join_flex_flow, join_with_spaces};
const Shorthand::Grammar list_style{expand_list_style, join_with_spaces};
const Shorthand::Grammar text_decoration{expand_any_order, join_text_decoration};
const Shorthand::Grammar grid_lines{expand_grid_lines, join_grid_lines};
const Shorthand::Grammar grid_template{expand_grid_template, join_grid_template};

}  // namespace bulkhead::style::grammars
