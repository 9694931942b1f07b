#include "renderer-process/style/properties/shorthand.h"

#include <fmt/core.h>

#include <unordered_map>

#include "common/check.h"
#include "common/text.h"

namespace bulkhead::style {
namespace {

// A longhand that starts with "-" continues the shorthand's name.
Shorthand make_shorthand(std::string name, const Shorthand::Grammar& grammar, std::string_view longhands,
                         bool is_alias = false) {
  Shorthand shorthand{std::move(name), grammar, {}, is_alias};
  for (const std::string_view each : split(longhands)) {
    shorthand.longhands.push_back(
        find_property((each.starts_with('-') ? shorthand.name : "") + std::string(each)));
    BULKHEAD_CHECK(shorthand.longhands.back() != nullptr);
  }
  return shorthand;
}

std::string for_each_side(std::string_view pattern, std::string_view sides = "top right bottom left") {
  std::string names;
  for (const std::string_view side : split(sides)) {
    names += fmt::format(fmt::runtime(pattern), side) + ' ';
  }
  return names;
}

constexpr std::string_view kBorderOfSide = "border-{0}-width border-{0}-style border-{0}-color";

// In the order of the background's, whose grammar they share.
constexpr std::string_view kMaskLonghands = "-image -position -size -repeat -mode -origin -clip -composite";

std::vector<Shorthand> ordinary_shorthands() {
  using namespace grammars;
  return {
      make_shorthand("margin", sides, for_each_side("-{}")),
      make_shorthand("padding", sides, for_each_side("-{}")),
      make_shorthand("scroll-margin", sides, for_each_side("-{}")),
      make_shorthand("scroll-padding", sides, for_each_side("-{}")),
      make_shorthand("inset", sides, for_each_side("{}")),
      make_shorthand("border", border, for_each_side(kBorderOfSide)),
      make_shorthand("border-width", sides, for_each_side("border-{}-width")),
      make_shorthand("border-style", sides, for_each_side("border-{}-style")),
      make_shorthand("border-color", sides, for_each_side("border-{}-color")),
      make_shorthand("border-top", border, "-width -style -color"),
      make_shorthand("border-right", border, "-width -style -color"),
      make_shorthand("border-bottom", border, "-width -style -color"),
      make_shorthand("border-left", border, "-width -style -color"),
      make_shorthand("border-radius", corners,
                     for_each_side("border-{}-radius", "top-left top-right bottom-right bottom-left")),
      make_shorthand("outline", any_order, "-color -style -width"),
      make_shorthand("overflow", sides, "-x -y"),
      make_shorthand("background", background,
                     "-image -position -size -repeat -attachment -origin -clip -color"),
      make_shorthand("mask", mask, kMaskLonghands),
      make_shorthand("marker", copied, "-start -mid -end"),
      make_shorthand("font", font, "-style -weight -size line-height -family"),
      make_shorthand("text-decoration", text_decoration, "-line -thickness -style -color"),
      make_shorthand("list-style", list_style, "-position -image -type"),
      make_shorthand("flex", flex, "-grow -shrink -basis"),
      make_shorthand("flex-flow", flex_flow, "flex-direction flex-wrap"),
      make_shorthand("container", container, "-name -type"),
      make_shorthand("gap", sides, "row-gap column-gap"),
      make_shorthand("place-content", sides, "align-content justify-content"),
      make_shorthand("place-items", sides, "align-items justify-items"),
      make_shorthand("place-self", sides, "align-self justify-self"),
      make_shorthand("grid-row", grid_lines, "-start -end"),
      make_shorthand("grid-column", grid_lines, "-start -end"),
      make_shorthand("grid-area", grid_lines,
                     "grid-row-start grid-column-start grid-row-end grid-column-end"),
      make_shorthand("grid-template", grid_template, "-rows -columns -areas"),
      make_shorthand("transition", transition, "-property -duration -timing-function -delay"),
      make_shorthand(
          "animation", animation,
          "-duration -timing-function -delay -iteration-count -direction -fill-mode -play-state -name"),
  };
}

// https://drafts.csswg.org/css-logical/. Text is always horizontal.
void add_logical_properties(std::vector<Shorthand>& all) {
  const std::size_t first = all.size();
  constexpr std::pair<std::string_view, std::string_view> kSides[] = {
      {"block", "top bottom"},  {"block-start", "top"},   {"block-end", "bottom"},
      {"inline", "left right"}, {"inline-start", "left"}, {"inline-end", "right"}};
  for (const auto& [logical, physical] : kSides) {
    const auto add = [&](std::string_view name, const Shorthand::Grammar& grammar,
                         std::string_view longhands) {
      all.push_back(make_shorthand(fmt::format(fmt::runtime(name), logical), grammar,
                                   for_each_side(longhands, physical)));
    };
    for (const char* pattern : {"margin-{}", "padding-{}", "scroll-margin-{}", "scroll-padding-{}",
                                "border-{}-width", "border-{}-style", "border-{}-color"}) {
      add(pattern, grammars::sides, pattern);
    }
    add("inset-{}", grammars::sides, "{}");
    add("border-{}", grammars::border, kBorderOfSide);
  }
  constexpr std::pair<const char*, std::string_view> kOthers[] = {
      {"inline-size", "width"},
      {"block-size", "height"},
      {"min-inline-size", "min-width"},
      {"min-block-size", "min-height"},
      {"max-inline-size", "max-width"},
      {"max-block-size", "max-height"},
      {"border-start-start-radius", "border-top-left-radius"},
      {"border-start-end-radius", "border-top-right-radius"},
      {"border-end-start-radius", "border-bottom-left-radius"},
      {"border-end-end-radius", "border-bottom-right-radius"}};
  for (const auto& [logical, physical] : kOthers) {
    all.push_back(make_shorthand(logical, grammars::sides, physical));
  }
  for (Shorthand& shorthand : std::span(all).subspan(first)) {
    shorthand.is_logical = true;
  }
}

// https://compat.spec.whatwg.org/#css-simple-aliases
void add_prefixed_names(std::vector<Shorthand>& all) {
  constexpr std::string_view kNames =
      "align-content align-items align-self animation animation-delay animation-direction animation-duration "
      "animation-fill-mode animation-iteration-count animation-name animation-play-state "
      "animation-timing-function "
      "appearance background-clip background-origin background-size border-radius box-shadow box-sizing flex "
      "flex-basis flex-direction flex-flow flex-grow flex-shrink flex-wrap justify-content order transform "
      "transform-origin transition transition-delay transition-duration transition-property "
      "transition-timing-function user-select";
  for (const std::string_view name : split(kNames)) {
    const auto original = std::ranges::find(all, name, &Shorthand::name);
    Shorthand alias = original != all.end() ? *original : make_shorthand("", grammars::sides, name);
    alias.name = "-webkit-" + std::string(name);
    alias.is_alias = true;
    all.push_back(std::move(alias));
  }
}

void add_other_names(std::vector<Shorthand>& all) {
  constexpr std::pair<const char*, std::string_view> kOtherNames[] = {{"word-wrap", "overflow-wrap"},
                                                                      {"grid-row-gap", "row-gap"},
                                                                      {"grid-column-gap", "column-gap"},
                                                                      {"grid-gap", "row-gap column-gap"}};
  for (const auto& [name, longhands] : kOtherNames) {
    all.push_back(make_shorthand(name, grammars::sides, longhands, true));
  }
  for (const std::string_view name :
       split("filter clip-path mask-image mask-position mask-size mask-repeat mask-origin "
             "mask-clip mask-composite")) {
    all.push_back(make_shorthand(fmt::format("-webkit-{}", name), grammars::sides, name, true));
  }
  all.push_back(make_shorthand("mask", grammars::mask, kMaskLonghands, true));
  all.back().name = "-webkit-mask";
  all.push_back(make_shorthand("grid", grammars::grid_template,
                               "-template-rows -template-columns -template-areas", true));

  // `all` takes only the CSS-wide keywords.
  Shorthand everything{"all", grammars::sides};
  for (const Property& property : all_properties()) {
    if (property.id != PropertyId::direction) everything.longhands.push_back(&property);
  }
  all.push_back(everything);
}

}  // namespace

std::optional<Expansion> Shorthand::expand(Tokens value) const {
  std::optional<Expansion> values = value.empty() ? std::nullopt : grammar.expand(value, longhands);
  for (std::size_t at = 0; values && at < longhands.size(); ++at) {
    if (!(*values)[at].empty() && !longhands[at]->accepts((*values)[at])) return std::nullopt;
  }
  return values;
}

std::span<const Shorthand> all_shorthands() {
  static const std::vector<Shorthand> shorthands = [] {
    std::vector<Shorthand> all = ordinary_shorthands();
    add_logical_properties(all);
    add_prefixed_names(all);
    add_other_names(all);
    for (Shorthand& shorthand : all) {
      for (const Property* longhand : shorthand.longhands) {
        shorthand.longhand_set.set(index_of(longhand->id));
      }
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const Shorthand& each) { return each.longhands.size(); });
    return all;
  }();
  return shorthands;
}

std::span<const Shorthand* const> shorthands_of(PropertyId longhand) {
  static const auto by_longhand = [] {
    std::array<std::vector<const Shorthand*>, kPropertyCount> index;
    for (const Shorthand& shorthand : all_shorthands()) {
      for (const Property* each : shorthand.longhands) {
        index[index_of(each->id)].push_back(&shorthand);
      }
    }
    return index;
  }();
  return by_longhand[index_of(longhand)];
}

const Shorthand* find_shorthand(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Shorthand*> index;
    for (const Shorthand& shorthand : all_shorthands()) {
      index.emplace(shorthand.name, &shorthand);
    }
    return index;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace bulkhead::style
