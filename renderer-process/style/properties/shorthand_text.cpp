#include "renderer-process/style/properties/shorthand_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace bulkhead::style::grammars {
namespace {

std::string join_present(LonghandTexts values, std::string_view separator) {
  std::erase(values, "");
  return fmt::format("{}", fmt::join(values, separator));
}

// The shortest form: without the values that are initial, or else `if_all_initial`.
std::string without_initial(std::string_view shorthand, LonghandTexts values,
                            std::string_view if_all_initial) {
  const Longhands& longhands = find_shorthand(shorthand)->longhands;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (values[at] == spelling_of(longhands[at]->initial)) values[at].clear();
  }
  const std::string text = join_with_spaces(values);
  return text.empty() ? std::string(if_all_initial) : text;
}

// From a list for each longhand to the values of each layer. The list at `leader` says how many layers there
// are, and shorter ones are repeated.
std::vector<LonghandTexts> layers_of(const LonghandTexts& lists, std::size_t leader) {
  const std::vector<Token> leading = tokenize(lists[leader]);
  std::vector<LonghandTexts> layers(split_at(leading, ',').size());
  for (const std::string& list : lists) {
    const std::vector<Token> tokens = tokenize(list);
    const std::vector<Tokens> items = split_at(tokens, ',');
    for (std::size_t at = 0; at < layers.size(); ++at) {
      layers[at].push_back(spelling_of(items[at % items.size()]));
    }
  }
  return layers;
}

template <typename WriteLayer>
std::string join_each(const std::vector<LonghandTexts>& layers, const WriteLayer& write) {
  LonghandTexts texts;
  for (const LonghandTexts& layer : layers) {
    texts.push_back(write(layer));
  }
  return join_present(std::move(texts), ", ");
}

// The first time is the duration, so it must be written if the delay is.
std::string timed_layer(std::string_view shorthand, LonghandTexts layer, std::size_t duration,
                        std::string_view if_all_initial) {
  const std::size_t delay = duration + 2;
  if (layer[delay] != "0s") {
    const std::string later = layer[duration + 1] == "ease" ? "" : ' ' + layer[duration + 1];
    layer[duration] += later + ' ' + layer[delay];
    layer[duration + 1] = layer[delay] = "";
  }
  return without_initial(shorthand, std::move(layer), if_all_initial);
}

enum BackgroundPart : std::size_t { kImage, kPosition, kSize, kRepeat, kAttachment, kOrigin, kClip, kColor };

// A size can only be written after a position.
void attach_size(LonghandTexts& layer) {
  if (layer[kSize].empty() || layer[kSize] == "auto") return;
  layer[kPosition] =
      (layer[kPosition].empty() ? "0% 0%" : layer[kPosition]) + " / " + std::exchange(layer[kSize], "");
}

// Only the last layer has a colour.
std::vector<LonghandTexts> background_layers(const LonghandTexts& values) {
  std::vector<LonghandTexts> layers = layers_of(values, kImage);
  for (LonghandTexts& layer : std::span(layers).first(layers.size() - 1)) {
    layer[kColor].clear();
  }
  return layers;
}

}  // namespace

std::string join_with_spaces(const LonghandTexts& values) {
  return join_present(values, " ");
}

std::string join_sides(const LonghandTexts& values) {
  LonghandTexts kept = values;
  if (std::ranges::count(kept, "") > 0 || kept.size() > 4) return {};
  while (kept.size() > 1 && kept.back() == kept[kept.size() == 4 ? 1 : 0]) {
    kept.pop_back();
  }
  return join_with_spaces(kept);
}

std::string join_copies(const LonghandTexts& values) {
  return std::ranges::count(values, values[0]) == std::ssize(values) ? values[0] : "";
}

std::string join_corners(const LonghandTexts& values) {
  LonghandTexts across;
  LonghandTexts down;
  for (const std::string& radii : values) {
    const std::vector<Token> tokens = tokenize(radii);
    if (tokens.empty()) return {};
    across.push_back(spelling_of(Tokens(tokens).first(1)));
    down.push_back(spelling_of(Tokens(tokens).last(1)));
  }
  return across == down ? join_sides(across) : join_sides(across) + " / " + join_sides(down);
}

std::string join_layers(const LonghandTexts& values) {
  const auto commas = [](const std::string& list) {
    const std::vector<Token> tokens = tokenize(list);
    return std::ranges::count_if(tokens, [](const Token& token) { return token.is_delimiter(','); });
  };
  const auto longest =
      static_cast<std::size_t>(std::ranges::max_element(values, {}, commas) - values.begin());
  return join_each(layers_of(values, longest), join_with_spaces);
}

std::string join_computed_border(const LonghandTexts& values) {
  if (!std::equal(values.begin() + 3, values.end(), values.begin())) return {};
  return join_with_spaces({values.begin(), values.begin() + 3});
}

std::string join_border(const LonghandTexts& values) {
  if (join_computed_border(values).empty()) return {};
  return without_initial("border-top", {values.begin(), values.begin() + 3}, "none");
}

std::string join_background(const LonghandTexts& values) {
  const std::vector<LonghandTexts> layers = background_layers(values);
  return join_each(layers, [is_layered = layers.size() > 1](LonghandTexts layer) {
    attach_size(layer);
    // One box stands for both the origin and the clip.
    const std::string origin = layer[kOrigin].empty() ? "padding-box" : layer[kOrigin];
    const std::string clip = layer[kClip].empty() ? "border-box" : layer[kClip];
    const bool are_initial = origin == "padding-box" && clip == "border-box";
    layer[kOrigin] = layer[kClip] = "";
    std::string color = std::exchange(layer[kColor], "");
    if (is_layered && color == "transparent") color.clear();
    const std::string text =
        join_with_spaces({without_initial("background", layer, ""), are_initial ? "" : origin,
                          are_initial || clip == origin ? "" : clip, color});
    return text.empty() ? "none" : text;
  });
}

// Every part is written, in Chromium's order.
std::string join_computed_background(const LonghandTexts& values) {
  return join_each(background_layers(values), [](const LonghandTexts& layer) {
    return join_with_spaces({layer[kColor], layer[kImage], layer[kRepeat], layer[kAttachment],
                             layer[kPosition], "/", layer[kSize], layer[kOrigin], layer[kClip]});
  });
}

std::string join_mask(const LonghandTexts& values) {
  return join_each(layers_of(values, kImage), [](LonghandTexts layer) {
    attach_size(layer);
    return without_initial("mask", layer, "none");
  });
}

std::string join_transition(const LonghandTexts& values) {
  return join_each(layers_of(values, 0),
                   [](const LonghandTexts& layer) { return timed_layer("transition", layer, 1, "all"); });
}

std::string join_computed_animation(const LonghandTexts& values) {
  return join_each(layers_of(values, values.size() - 1),
                   [](const LonghandTexts& layer) { return timed_layer("animation", layer, 0, "none"); });
}

std::string join_container(const LonghandTexts& values) {
  return values[1] == "normal" ? values[0] : join_present(values, " / ");
}

std::string join_font(const LonghandTexts& values) {
  LonghandTexts parts = values;
  std::ranges::replace(parts, std::string("normal"), std::string());
  if (parts[1] == "400") parts[1].clear();
  if (!parts[3].empty()) parts[3].insert(0, "/ ");
  return join_with_spaces(parts);
}

std::string join_flex_flow(const LonghandTexts& values) {
  return without_initial("flex-flow", values, "row");
}

std::string join_text_decoration(const LonghandTexts& values) {
  return without_initial("text-decoration", values, "none");
}

// A last line is dropped if leaving it out would give the same.
std::string join_grid_lines(const LonghandTexts& values) {
  LonghandTexts kept = values;
  while (kept.size() > 1) {
    const std::string& opposite = kept[kept.size() == 4 ? 1 : 0];
    const std::vector<Token> tokens = tokenize(opposite);
    const bool is_name = tokens.size() == 1 && tokens[0].kind == Token::Kind::identifier;
    if (kept.back() != (is_name ? opposite : "auto")) break;
    kept.pop_back();
  }
  return join_present(std::move(kept), " / ");
}

std::string join_grid_template(const LonghandTexts& values) {
  if (values[2] != "none") return {};
  return values[0] == "none" && values[1] == "none" ? "none" : values[0] + " / " + values[1];
}

}  // namespace bulkhead::style::grammars
