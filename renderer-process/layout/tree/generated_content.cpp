#include "renderer-process/layout/tree/generated_content.h"

#include <fmt/core.h>

#include "common/text.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/layout/tree/anonymous_boxes.h"

namespace bulkhead::layout {

struct Counter {
  std::string name;
  std::int64_t value = 0;
};

namespace {

using style::ListType;

std::string alphabetic(std::int64_t number) {
  constexpr int kLetters = 26;
  std::string letters;
  for (; number > 0; number = (number - 1) / kLetters) {
    letters.insert(letters.begin(), static_cast<char>('a' + (number - 1) % kLetters));
  }
  return letters;
}

std::string roman(std::int64_t number) {
  constexpr std::pair<int, std::string_view> kNumerals[] = {
      {1000, "m"}, {900, "cm"}, {500, "d"}, {400, "cd"}, {100, "c"}, {90, "xc"}, {50, "l"},
      {40, "xl"},  {10, "x"},   {9, "ix"},  {5, "v"},    {4, "iv"},  {1, "i"}};
  std::string numerals;
  for (const auto& [value, numeral] : kNumerals) {
    for (; number >= value; number -= value) {
      numerals += numeral;
    }
  }
  return numerals;
}

bool is_numbering(ListType type) {
  return type >= ListType::decimal && type <= ListType::upper_roman;
}

std::string symbol_for(std::int64_t number, ListType type) {
  constexpr int kLargestRoman = 3999;
  const bool is_roman = type == ListType::lower_roman || type == ListType::upper_roman;
  const bool is_alphabetic = type >= ListType::lower_alpha && type <= ListType::upper_latin;
  if (number > 0 && (is_alphabetic || (is_roman && number <= kLargestRoman))) {
    const std::string lower = is_roman ? roman(number) : alphabetic(number);
    const bool is_upper =
        type == ListType::upper_alpha || type == ListType::upper_latin || type == ListType::upper_roman;
    return is_upper ? to_ascii_upper(lower) : lower;
  }
  if (is_numbering(type))
    return fmt::format("{:0{}}", number, type == ListType::decimal_leading_zero ? 2 : 1);
  return type == ListType::disc                ? "\u2022"
         : type == ListType::circle            ? "\u25E6"
         : type == ListType::square            ? "\u25AA"
         : type == ListType::disclosure_closed ? "\u25B8"
         : type == ListType::disclosure_open   ? "\u25BE"
                                               : "";
}

// `counters` are those in scope, from the outermost.
std::string generated_text(const dom::Element& element, const style::ComputedStyle& style,
                           std::span<const Counter> counters) {
  using Kind = style::ContentPart::Kind;
  std::string text;
  for (const style::ContentPart& part : style.content.items()) {
    if (part.kind == Kind::image) continue;
    if (part.kind == Kind::text || part.kind == Kind::attribute) {
      text += part.kind == Kind::text ? part.text : element.attribute_or_empty(dom::Name(part.text));
      continue;
    }
    std::string numbers;
    for (const Counter& counter : counters) {
      if (counter.name != part.text) continue;
      if (part.kind != Kind::counters) numbers.clear();
      if (!numbers.empty()) numbers += part.separator;
      numbers += symbol_for(counter.value, part.numbering);
    }
    text += numbers.empty() ? symbol_for(0, part.numbering) : numbers;
  }
  return text;
}

// The element's box has the answer, unless something in the element has changed.
bool may_use_counters(const dom::Element& element) {
  if (style::style_of(element) == nullptr) return false;
  const style::ElementData& data = *style::ElementData::find(element);
  const auto* box = static_cast<const Box*>(data.layout.get());
  return box == nullptr || box->has_counters || box->needs_building || data.needs_layout ||
         data.descendant_needs_layout;
}

}  // namespace

class GeneratedContent::CounterWalk {
 public:
  CounterWalk(const Texts& before, Texts& texts) : before_(before), texts_(texts) {}

  // A counter lasts until the end of the parent of the element that made it.
  void visit(dom::Element& element, std::size_t siblings_start) {
    apply(*style::style_of(element), siblings_start);
    const std::size_t children_start = counters_.size();
    visit_pseudo(element, style::Pseudo::before, children_start);
    for (dom::Element* child = dom::flat_first_element_child(element); child != nullptr;
         child = dom::flat_next_element_sibling(*child)) {
      if (may_use_counters(*child)) visit(*child, children_start);
    }
    visit_pseudo(element, style::Pseudo::after, children_start);
    counters_.resize(children_start);
  }

 private:
  void visit_pseudo(dom::Element& element, style::Pseudo pseudo, std::size_t siblings_start) {
    const style::StyleRef& style = style::ElementData::of(element).style(pseudo);
    if (!style || !uses_counters(*style)) return;
    apply(*style, siblings_start);
    const std::string& text = texts_[{&element, pseudo}] = generated_text(element, *style, counters_);
    const auto old = before_.find({&element, pseudo});
    if (old == before_.end() || old->second != text) style::mark_for_layout(element);
  }

  void apply(const style::ComputedStyle& style, std::size_t siblings_start) {
    for (const style::CounterChange& reset : style.counter_reset().items()) {
      innermost(reset.name, siblings_start).value = reset.amount.value_or(0);
    }
    for (const style::CounterChange& increment : style.counter_increment().items()) {
      innermost(increment.name, 0).value += increment.amount.value_or(1);
    }
  }

  // Makes a new counter if none from index `first` on has that name.
  Counter& innermost(const std::string& name, std::size_t first) {
    for (std::size_t at = counters_.size(); at > first; --at) {
      if (counters_[at - 1].name == name) return counters_[at - 1];
    }
    return counters_.emplace_back(Counter{name});
  }

  const Texts& before_;
  Texts& texts_;
  std::vector<Counter> counters_;
};

void GeneratedContent::update_counters(dom::Element& root) {
  const Texts before = std::exchange(counted_, {});
  CounterWalk(before, counted_).visit(root, 0);
}

std::string GeneratedContent::text_of(const dom::Element& element, style::Pseudo pseudo) const {
  const style::ComputedStyle& style = *style::ElementData::find(element)->style(pseudo);
  const auto found = uses_counters(style) ? counted_.find({&element, pseudo}) : counted_.end();
  return found != counted_.end() ? found->second : generated_text(element, style, {});
}

bool is_numbered(const style::ComputedStyle& style) {
  return style.display == style::Display::list_item && is_numbering(style.list_style_type().keyword);
}

void add_marker(Box& item, std::vector<BoxRef>& children) {
  const style::ListStyleType& type = item.style->list_style_type();
  if (type.keyword == ListType::none && type.text.empty()) return;
  // These spaces do not collapse. A bullet is followed by a wider space than a number is.
  const char* suffix = is_numbering(type.keyword) ? ".\u00A0" : "\u2002";
  BoxRef text = make_text_box(
      type.text.empty() ? symbol_for(item.extras().ordinal, type.keyword) + suffix : type.text, item.style);
  if (item.style->list_style_position == style::ListPosition::inside)
    return children.push_back(std::move(text));
  item.mutable_extras().marker.reset(
      make_anonymous_box(item, style::Display::inline_block, {&text, 1}).release());
  item.marker()->parent = &item;
}

}  // namespace bulkhead::layout
