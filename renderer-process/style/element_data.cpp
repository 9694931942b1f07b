#include "renderer-process/style/element_data.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/flat_tree.h"

namespace bulkhead::style {
namespace {

const StyleRef kNoStyle;

std::size_t live_element_bytes = 0;

}  // namespace

ElementData::ElementData() {
  live_element_bytes += sizeof(*this);
}

ElementData::~ElementData() {
  live_element_bytes -= sizeof(*this) + (rare_ ? sizeof(RareData) : 0) +
                        (inline_style_if_any() != nullptr ? sizeof(InlineStyle) : 0);
}

std::size_t ElementData::bytes_in_process() {
  return live_element_bytes;
}

ElementData& ElementData::of(dom::Element& element) {
  if (!element.rendering) element.rendering = std::make_unique<ElementData>();
  return *find(element);
}

ElementData::RareData& ElementData::rare() {
  if (!rare_) {
    rare_ = std::make_unique<RareData>();
    live_element_bytes += sizeof(RareData);
  }
  return *rare_;
}

const StyleRef& ElementData::pseudo_element_style(Pseudo pseudo) const {
  if (!rare_) return kNoStyle;
  if (pseudo < Pseudo::backdrop) return rare_->pseudo_element_styles[index_of(pseudo) - 1];
  return rare_->rarer_styles ? (*rare_->rarer_styles)[index_of(pseudo) - kStyledParts.size()] : kNoStyle;
}

void ElementData::set_style(Pseudo pseudo, StyleRef style) {
  if (style == this->style(pseudo)) return;
  if (pseudo == Pseudo::none) {
    style_ = std::move(style);
  } else if (pseudo < Pseudo::backdrop) {
    rare().pseudo_element_styles[index_of(pseudo) - 1] = std::move(style);
  } else {
    if (!rare().rarer_styles)
      rare_->rarer_styles = std::make_unique<decltype(rare_->rarer_styles)::element_type>();
    (*rare_->rarer_styles)[index_of(pseudo) - kStyledParts.size()] = std::move(style);
  }
}

const StyleRef& ElementData::base_style(Pseudo pseudo) const {
  const AnimatedPart* part = animated_part_if_any(pseudo);
  return part != nullptr ? part->base_style : style(pseudo);
}

std::span<const Animation> ElementData::animations(Pseudo pseudo) const {
  const AnimatedPart* part = animated_part_if_any(pseudo);
  return part != nullptr ? part->animations : std::span<const Animation>();
}

AnimatedPart* ElementData::animated_part_if_any(Pseudo pseudo) const {
  return rare_ && pseudo < Pseudo::backdrop ? rare_->animated_parts[index_of(pseudo)].get() : nullptr;
}

AnimatedPart& ElementData::animated_part(Pseudo pseudo) {
  std::unique_ptr<AnimatedPart>& part = rare().animated_parts[index_of(pseudo)];
  if (!part) part = std::make_unique<AnimatedPart>(AnimatedPart{style(pseudo)});
  return *part;
}

void ElementData::drop_animated_part(Pseudo pseudo) {
  if (rare_) rare_->animated_parts[index_of(pseudo)].reset();
}

InlineStyle& ElementData::inline_style() {
  if (!rare().inline_style) {
    rare_->inline_style = std::make_unique<InlineStyle>();
    live_element_bytes += sizeof(InlineStyle);
  }
  return *rare_->inline_style;
}

bool ElementData::has_style_marks() const {
  return needs_style || needs_animating || children_need_style || keyed_descendants_need_style ||
         subtree_needs_style || position_changed || later_positions_changed || descendant_needs_style;
}

void ElementData::clear_style_marks() {
  needs_style = needs_animating = children_need_style = keyed_descendants_need_style = false;
  subtree_needs_style = position_changed = later_positions_changed = descendant_needs_style = false;
}

DeclarationBlock& inline_style_of(dom::Element& element) {
  ElementData& data = ElementData::of(element);
  const bool is_new = data.inline_style_if_any() == nullptr;
  InlineStyle& parsed = data.inline_style();
  const dom::Name* attribute = element.style_attribute();
  const dom::Name& text = attribute != nullptr ? *attribute : ""_name;
  if (is_new || parsed.text != text) {
    parsed.declarations = DeclarationBlock(nullptr, element.document().is_in_quirks_mode);
    parsed.declarations.add_all(text);
    parsed.text = text;
  }
  return parsed.declarations;
}

void save_inline_style(dom::Element& element) {
  InlineStyle& parsed = ElementData::of(element).inline_style();
  parsed.text = dom::Name(parsed.declarations.text());
  element.set_attribute(dom::Attribute("style"_name, parsed.text));
}

void mark_for_layout(dom::Element& element) {
  if (style_of(element) == nullptr) return;
  ElementData::of(element).needs_layout = true;
  // An ancestor's flag does not end the walk: layout leaves flags set on the elements that it skips.
  for (dom::Element* at = dom::flat_parent(element); at != nullptr; at = dom::flat_parent(*at)) {
    ElementData::of(*at).descendant_needs_layout = true;
  }
}

}  // namespace bulkhead::style
