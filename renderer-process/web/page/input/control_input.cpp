#include "renderer-process/web/page/input/control_input.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/dom/forms/step_range.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/input/text_boundaries.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

using dom::InputElement;
using dom::InputType;
using dom::OptionElement;
using dom::SelectElement;

InputElement* as_slider(dom::Element& element) {
  return dom::input_type_of(element) == InputType::range ? js::as<InputElement>(&element) : nullptr;
}

std::size_t offset_under(dom::Element& field, const MouseEvents& mouse) {
  return dom::offset_behind_shown(field, View::of(mouse.window()).text_offset_at(field, mouse.position()));
}

void press_in_text(dom::TextControl& field, const MouseEvents& mouse) {
  const std::size_t offset = offset_under(field, mouse);
  const std::string text = field.text();
  if (mouse.input().click_count >= 3)
    return field.set_selection({line_start(text, offset), line_end(text, offset)});
  if (mouse.input().click_count == 2) {
    const auto [start, end] = word_around(text, offset);
    return field.set_selection({start, end});
  }
  const bool extends = (mouse.input().modifiers & msg::kShiftKey) != 0;
  field.set_selection(dom::TextSelection::between(extends ? field.selection().anchor() : offset, offset));
}

// The `change` event follows with finish_editing().
void set_number_as_user(InputElement& input, std::optional<double> number) {
  if (!number) return;
  const std::string value = dom::number_as_value(input.input_type(), *number);
  if (value == input.value()) return;
  input.edit(value, value.size());
  input.fire("input", {.bubbles = true, .composed = true});
}

void slide_to_mouse(InputElement& slider, const MouseEvents& mouse) {
  const Rect track = View::of(mouse.window()).content_rect(slider);
  if (track.is_empty()) return;
  const dom::StepRange range = dom::StepRange::of(slider);
  const double fraction = (mouse.position().x - track.x) / track.width;
  set_number_as_user(slider, range.fit(*range.minimum + fraction * (*range.maximum - *range.minimum)));
}

// The options that the user can choose, and where the selected one is among them: -1 if there is none.
struct Choices {
  explicit Choices(const SelectElement& select) : options(select.options()) {
    std::erase_if(options,
                  [](const OptionElement* option) { return option->is_disabled() && !option->selected(); });
    const auto found = std::ranges::find_if(options, &OptionElement::selected);
    if (found != options.end()) current = found - options.begin();
  }

  std::vector<OptionElement*> options;
  std::ptrdiff_t current = -1;
};

void choose_as_user(OptionElement& option) {
  SelectElement& select = *option.select();
  const bool is_only_choice =
      option.selected() && std::ranges::count_if(select.options(), &OptionElement::selected) == 1;
  if (is_only_choice || option.is_disabled()) return;
  select.select_only(&option);
  select.fire_input_and_change();
}

void press_on_option(OptionElement& option, msg::Modifiers modifiers) {
  SelectElement* select = option.select();
  if (select == nullptr || option.is_disabled()) return;
  if (!select->is_multiple() || (modifiers & msg::kControlKey) == 0) return choose_as_user(option);
  option.set_selected(!option.selected());
  select->fire_input_and_change();
}

// 1 for a key that moves forwards, -1 for a key that moves backwards, otherwise 0.
int direction_in_list(const std::string& key) {
  if (key == "ArrowDown" || key == "ArrowRight") return 1;
  return key == "ArrowUp" || key == "ArrowLeft" ? -1 : 0;
}

bool navigate_in_select(SelectElement& select, const std::string& key) {
  const Choices choices(select);
  const int direction = direction_in_list(key);
  if (choices.options.empty() || (direction == 0 && key != "Home" && key != "End")) return false;
  const std::ptrdiff_t last = std::ssize(choices.options) - 1;
  const std::ptrdiff_t end = key == "Home" ? 0 : last;
  choose_as_user(
      *choices
           .options[direction == 0 ? end : std::clamp<std::ptrdiff_t>(choices.current + direction, 0, last)]);
  return true;
}

bool navigate_in_radio_group(InputElement& radio, int direction) {
  std::vector<InputElement*> group = radio.radio_group();
  std::erase_if(group, [&](InputElement* other) { return other != &radio && !is_focusable(*other); });
  if (direction == 0 || group.size() < 2) return direction != 0;
  const std::ptrdiff_t index = std::ranges::find(group, &radio) - group.begin();
  const js::Root<InputElement> next = group[(index + direction + std::ssize(group)) % std::ssize(group)];
  focus_element(*next, FocusCause::keyboard);
  next->click(true);
  return true;
}

bool navigate_in_numbers(InputElement& input, const std::string& key) {
  const bool is_slider = input.input_type() == InputType::range;
  const dom::StepRange range = dom::StepRange::of(input);
  const double current = input.number().value_or(0);
  if (key == "ArrowUp" || (is_slider && key == "ArrowRight")) {
    set_number_as_user(input, range.step_from(current, 1));
  } else if (key == "ArrowDown" || (is_slider && key == "ArrowLeft")) {
    set_number_as_user(input, range.step_from(current, -1));
  } else if (is_slider && (key == "Home" || key == "End")) {
    set_number_as_user(input, range.fit(key == "Home" ? *range.minimum : *range.maximum));
  } else {
    return false;
  }
  input.finish_editing();
  return true;
}

}  // namespace

void press_in_control(dom::Element& element, const MouseEvents& mouse, bool had_focus) {
  if (dom::is_text_field(element)) return press_in_text(*dom::TextControl::from(&element), mouse);
  if (InputElement* slider = as_slider(element)) return slide_to_mouse(*slider, mouse);
  if (auto* option = js::as<OptionElement>(&element))
    return press_on_option(*option, mouse.input().modifiers);

  // There is no menu to open: the first click only focuses, and each further one takes the next option.
  const auto* select = js::as<SelectElement>(&element);
  if (select == nullptr || !had_focus) return;
  const Choices choices(*select);
  if (!choices.options.empty())
    choose_as_user(*choices.options[(choices.current + 1) % std::ssize(choices.options)]);
}

void drag_in_control(dom::Element& element, const MouseEvents& mouse) {
  if (InputElement* slider = as_slider(element)) return slide_to_mouse(*slider, mouse);
  if (!dom::is_text_field(element)) return;
  dom::TextControl& field = *dom::TextControl::from(&element);
  field.set_selection(dom::TextSelection::between(field.selection().anchor(), offset_under(field, mouse)));
}

void release_in_control(dom::Element& element) {
  if (InputElement* slider = as_slider(element)) slider->finish_editing();
}

bool navigate_in_control(dom::Element& element, const std::string& key) {
  if (auto* select = js::as<SelectElement>(&element)) return navigate_in_select(*select, key);
  auto* input = js::as<InputElement>(&element);
  if (input == nullptr) return false;
  const InputType type = input->input_type();
  if (type == InputType::radio) return navigate_in_radio_group(*input, direction_in_list(key));
  const bool takes_steps = type == InputType::range || (type == InputType::number && input->is_editable());
  return takes_steps && navigate_in_numbers(*input, key);
}

bool type_ahead(dom::Element& element, const std::string& text) {
  const auto* select = js::as<SelectElement>(&element);
  if (select == nullptr) return false;
  const Choices choices(*select);
  const std::ptrdiff_t count = std::ssize(choices.options);
  for (std::ptrdiff_t step = 1; step <= count; ++step) {
    OptionElement& option = *choices.options[(choices.current + step) % count];
    if (!equals_ignoring_case(option.label().substr(0, text.size()), text)) continue;
    choose_as_user(option);
    break;
  }
  return true;
}

}  // namespace bulkhead::web
