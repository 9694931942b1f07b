#include "renderer-process/layout/tree/replaced_elements.h"

#include "common/text.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/layout/tree/anonymous_boxes.h"
#include "renderer-process/layout/tree/graphics_root.h"
#include "renderer-process/style/cascade/presentational_hints.h"

namespace bulkhead::layout {
namespace {

using dom::InputType;

// All as in Chromium.
constexpr NaturalSize kDefaultObjectSize{300, 150};
constexpr NaturalSize kBrokenImageSize{16, 16};
constexpr NaturalSize kCheckboxSize{13, 13};
constexpr NaturalSize kSliderSize{129, 16};
constexpr float kTextAreaScrollbarWidth = 15;
constexpr Edges kSelectPadding{1, kSelectArrowWidth, 1, 4};
constexpr int kMostCharacters = 100'000;

void make_replaced(Box& box, const NaturalSize& natural) {
  box.kind = Box::Kind::replaced;
  box.starts_formatting_context = true;
  box.clips = box.is_scroller = false;
  box.mutable_extras().natural = natural;
}

void make_widget(Box& box) {
  if (box.kind != Box::Kind::flex && box.kind != Box::Kind::grid) box.kind = Box::Kind::block;
  box.is_widget = box.starts_formatting_context = true;
  box.centers_content = box.kind == Box::Kind::block && !box.is_html("textarea"_name);
}

NaturalSize with_ratio(float width, float height) {
  return {width, height, width > 0 && height > 0 ? std::optional(width / height) : std::nullopt};
}

float count_or(const dom::Element& element, const dom::Name& attribute, int usual) {
  const int count = style::count_in_attribute(element, attribute).value_or(0);
  return static_cast<float>(count > 0 ? std::min(count, kMostCharacters) : usual);
}

NaturalSize size_of_image(const display::Image& image, Size size) {
  const NaturalSize natural = with_ratio(size.width, size.height);
  if (image.dimensions() == display::Image::Dimensions::none) return kDefaultObjectSize;
  return image.dimensions() == display::Image::Dimensions::size ? natural
                                                                : NaturalSize{.ratio = natural.ratio};
}

void set_up_image(Box& box, const ImageState& image, std::vector<BoxRef>& children) {
  if (image.loaded) return make_replaced(box, size_of_image(*image.loaded, image.natural_size));
  const dom::Name* alt = box.element()->attribute("alt"_name);
  const bool has_size = !box.style->width.is_auto() &&
                        (!box.style->height.is_auto() || box.style->aspect_ratio().terms != Size());
  if (image.is_broken && alt != nullptr && !alt->empty() && !has_size)
    return children.push_back(make_text_box(std::string(*alt), box.style));
  make_replaced(box, image.is_broken && alt == nullptr && box.element()->has_attribute("src"_name)
                         ? kBrokenImageSize
                         : NaturalSize{0, 0});
}

void set_up_graphics(Box& box, const GraphicsRoot& root) {
  make_replaced(box, root.natural_size());
  box.clips =
      box.style->overflow_x != style::Overflow::visible && box.style->overflow_x != style::Overflow::auto_;
}

// The zero-width space gives an empty field, or an empty last line, a height and a place for the caret.
void show_text(Box& box, std::vector<BoxRef>& children) {
  make_widget(box);
  box.kind = Box::Kind::block;
  children.push_back(make_text_box(dom::shown_text(*box.element()).text + "\u200B", box.style));
}

// Chromium distrusts the average width that these families give, whichever font stands in for them.
bool has_usable_average(const style::ComputedStyle& style) {
  constexpr std::string_view kDistrusted[] = {"Courier",       "Geneva", "Helvetica",
                                              "Lucida Grande", "Monaco", "Times"};
  return std::ranges::count(kDistrusted, style.font_family.cyclic(0)) == 0;
}

// The unit of a field's `size` and a text area's `cols`.
float character_width(const style::ComputedStyle& style) {
  const float average = style.font->metrics().average_width;
  return has_usable_average(style) ? std::max(average, std::round(average)) : style.font->width_of("0");
}

void set_up_input(Box& box, Resources& resources, std::vector<BoxRef>& children) {
  const InputType type = dom::input_type_of(*box.element());
  if (type == InputType::image) return set_up_image(box, resources.image_of(*box.element()), children);
  if (type == InputType::checkbox || type == InputType::radio || type == InputType::range) {
    make_replaced(box, type == InputType::range ? kSliderSize : kCheckboxSize);
    box.is_widget = true;
    return;
  }
  show_text(box, children);
  if (type == InputType::submit || type == InputType::reset || type == InputType::button) return;
  const float extra = has_usable_average(*box.style)
                          ? std::round(box.style->font->metrics().widest) - character_width(*box.style)
                          : 0;
  box.mutable_extras().natural.width =
      std::ceil(character_width(*box.style) * count_or(*box.element(), "size"_name, 20) + extra);
}

void set_up_text_area(Box& box, std::vector<BoxRef>& children) {
  show_text(box, children);
  box.mutable_extras().natural = {
      std::ceil(character_width(*box.style) * count_or(*box.element(), "cols"_name, 20)) +
          kTextAreaScrollbarWidth,
      snap(box.style->used_line_height()) * count_or(*box.element(), "rows"_name, 2)};
}

// A <select> is as wide as its widest option, whichever is chosen.
void set_up_select(Box& box, std::vector<BoxRef>& children) {
  show_text(box, children);
  float widest = 0;
  box.element()->find_descendant([&](const dom::Element& option) {
    constexpr std::size_t kLongestLabel = 1000;
    if (option.is_html("option"_name))
      widest =
          std::max(widest, box.style->font->width_of(shorten(trim(option.descendant_text()), kLongestLabel)));
    return false;
  });
  box.mutable_extras().natural.width = std::ceil(widest);
  if (box.style->appearance != style::Appearance::none) box.mutable_extras().inner_padding = kSelectPadding;
}

}  // namespace

void add_content_images(const Box& generated, Resources& resources, std::vector<BoxRef>& children) {
  const std::span<const style::ContentPart> parts = generated.style->content.items();
  bool follows_text = false;
  std::ptrdiff_t leading = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const bool is_image = parts[index].kind == style::ContentPart::Kind::image;
    follows_text |= !is_image;
    const auto image = is_image ? resources.content_image(*generated.element(), parts[index].text) : nullptr;
    if (!image) continue;
    BoxRef box = make_anonymous_box(generated, style::Display::inline_, {});
    make_replaced(*box, size_of_image(*image, image->natural_size()));
    box->mutable_extras().ordinal = static_cast<int>(index);
    children.insert(follows_text ? children.end() : children.begin() + leading++, std::move(box));
  }
}

const std::string& content_image_url(const Box& image) {
  const Box* generated = image.parent;
  while (!generated->is_generated) {
    generated = generated->parent;
  }
  return generated->style->content.items()[image.extras().ordinal].text;
}

bool set_up_replaced(Box& box, Resources& resources, std::vector<BoxRef>& children) {
  const dom::Element& element = *box.element();
  const dom::Name& tag = element.local_name();
  if (!element.is_html()) {
    const GraphicsRoot* root = GraphicsRoot::of(*box.element());
    if (root != nullptr) set_up_graphics(box, *root);
    return root != nullptr;
  }
  if (tag == "img"_name) {
    set_up_image(box, resources.image_of(element), children);
  } else if (tag == "canvas"_name) {
    make_replaced(box,
                  with_ratio(static_cast<float>(style::count_in_attribute(element, "width").value_or(300)),
                             static_cast<float>(style::count_in_attribute(element, "height").value_or(150))));
  } else if (!dom::embedded_document_url(element).empty()) {
    const Size size = resources.image_of(element).natural_size;
    make_replaced(box, size == Size() ? kDefaultObjectSize : with_ratio(size.width, size.height));
  } else if (dom::is_frame_owner(element) || tag == "video"_name || tag == "embed"_name ||
             tag == "progress"_name || tag == "meter"_name) {
    make_replaced(box, kDefaultObjectSize);
  } else if (tag == "input"_name) {
    set_up_input(box, resources, children);
  } else if (tag == "textarea"_name) {
    set_up_text_area(box, children);
  } else if (tag == "select"_name) {
    set_up_select(box, children);
  } else {
    if (tag == "button"_name) make_widget(box);
    box.starts_formatting_context |= tag == "fieldset"_name || tag == "legend"_name;
    return false;
  }
  return true;
}

}  // namespace bulkhead::layout
