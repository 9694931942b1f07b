// HTMLInputElement and HTMLTextAreaElement.

#include <cmath>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/step_range.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/forms/autocomplete.h"
#include "renderer-process/web/leaves/forms/bindings.h"
#include "renderer-process/web/leaves/forms/chosen_files.h"
#include "renderer-process/web/leaves/forms/control_bindings.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::InputElement;
using dom::InputType;
using dom::TextControl;

// A selection as scripts count it, in UTF-16 code units.
struct ScriptSelection {
  std::uint32_t start = 0;
  std::uint32_t end = 0;
  bool is_backward = false;
};

enum class SelectionMode { select, start, end, preserve };
constexpr auto idl_names(SelectionMode /*tag*/) {
  return js::names("select", "start", "end", "preserve");
}

bool has_selection_api(const TextControl& control) {
  return dom::has_selection_api(dom::input_type_of(control));
}

ScriptSelection selection_of(const TextControl& control) {
  if (!has_selection_api(control))
    throw js::dom_exception("InvalidStateError",
                            "an input of type " + control.control_type() + " has no selection");
  const std::string text = control.text();
  const dom::TextSelection bytes = control.selection();
  return {dom::utf16_length(text.substr(0, bytes.start)), dom::utf16_length(text.substr(0, bytes.end)),
          bytes.is_backward};
}

void apply_selection(TextControl& control, const ScriptSelection& selection) {
  const std::string text = control.text();
  control.set_selection_for_script({dom::byte_offset(text, std::min(selection.start, selection.end)),
                                    dom::byte_offset(text, selection.end), selection.is_backward});
}

void set_selection_range(TextControl& control, std::uint32_t start, std::uint32_t end,
                         const std::optional<std::string>& direction) {
  selection_of(control);  // It throws if there is none.
  apply_selection(control, {start, end, direction == "backward"});
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#dom-textarea/input-setrangetext
void set_range_text(TextControl& control, const std::string& replacement, std::uint32_t from,
                    std::uint32_t to, std::optional<SelectionMode> mode) {
  const ScriptSelection old = selection_of(control);
  if (from > to) throw js::dom_exception("IndexSizeError", "the start is after the end");
  std::string text = control.text();
  const std::uint32_t start = std::min(from, dom::utf16_length(text));
  const std::uint32_t end = std::min(to, dom::utf16_length(text));
  const std::size_t first_byte = dom::byte_offset(text, start);
  control.set_value(text.replace(first_byte, dom::byte_offset(text, end) - first_byte, replacement));

  const std::uint32_t new_end = start + dom::utf16_length(replacement);
  if (mode == SelectionMode::select) return apply_selection(control, {start, new_end});
  if (mode == SelectionMode::start) return apply_selection(control, {start, start});
  if (mode == SelectionMode::end) return apply_selection(control, {new_end, new_end});
  const auto moved = [&](std::uint32_t offset, std::uint32_t if_replaced) {
    if (offset > end) return offset - end + new_end;
    return offset > start ? if_replaced : offset;
  };
  apply_selection(control, {moved(old.start, start), moved(old.end, new_end)});
}

void replace_selected_text(TextControl& control, const std::string& replacement) {
  const ScriptSelection selection = selection_of(control);
  set_range_text(control, replacement, selection.start, selection.end, SelectionMode::preserve);
}

auto selection_getter(auto read) {
  return [read](TextControl& control) {
    return has_selection_api(control) ? js::to_js(read(selection_of(control))) : js::Value::null();
  };
}

void set_selection_start(TextControl& control, std::uint32_t start) {
  const ScriptSelection old = selection_of(control);
  apply_selection(control, {start, std::max(start, old.end), old.is_backward});
}

void set_selection_end(TextControl& control, std::uint32_t end) {
  const ScriptSelection old = selection_of(control);
  apply_selection(control, {old.start, end, old.is_backward});
}

void set_selection_direction(TextControl& control, const std::string& direction) {
  const ScriptSelection old = selection_of(control);
  apply_selection(control, {old.start, old.end, direction == "backward"});
}

// As in Chromium, it also takes the focus.
void select_all_text(TextControl& control) {
  control.set_selection({0, control.text().size()});
  focus_element(control);
}

void bind_text_control(js::Interface& interface) {
  js::Binder<TextControl>(interface, kWindow)
      .attribute("value", &TextControl::value,
                 [](TextControl& control, js::NullToEmpty value) { control.set_value(std::move(value)); })
      .attribute("selectionStart", selection_getter(std::mem_fn(&ScriptSelection::start)),
                 set_selection_start)
      .attribute("selectionEnd", selection_getter(std::mem_fn(&ScriptSelection::end)), set_selection_end)
      .attribute("selectionDirection", selection_getter([](const ScriptSelection& selection) {
                   return selection.is_backward ? "backward" : "forward";
                 }),
                 set_selection_direction)
      .method("select", select_all_text)
      .method("setSelectionRange", set_selection_range)
      .method("setRangeText", replace_selected_text, set_range_text);
  bind_form_control(interface);
  bind_labels(interface);
  reflect(interface, Reflected::string, "placeholder dirName");
  bind_autocomplete(interface);
  reflect(interface, Reflected::boolean, "disabled required readOnly");
  reflect_integers(interface, "maxLength minLength", -1);
}

void check_is_numeric(const InputElement& input) {
  if (!dom::is_numeric(input.input_type()))
    throw js::dom_exception("InvalidStateError",
                            "an input of type " + input.control_type() + " holds no number");
}

void set_value_as_number(InputElement& input, double number) {
  if (std::isinf(number)) throw js::type_error("the number is infinite");
  check_is_numeric(input);
  input.set_value(dom::number_as_value(input.input_type(), number));
}

bool holds_date(const InputElement& input) {
  return input.input_type() >= InputType::date && input.input_type() <= InputType::time;
}

js::Value value_as_date(InputElement& input) {
  const bool is_month = input.input_type() == InputType::month;
  const std::optional<double> time =
      is_month ? dom::value_as_number(InputType::date, input.value() + "-01") : input.number();
  return holds_date(input) && time ? js::make_date(*time) : js::Value::null();
}

void set_value_as_date(InputElement& input, const js::Value& date) {
  if (!date.is_null() && js::built_in_type(date) != js::BuiltInType::date)
    throw js::type_error("the value is not a Date");
  if (!holds_date(input))
    throw js::dom_exception("InvalidStateError",
                            "an input of type " + input.control_type() + " holds no date");
  const double time = date.is_null() ? NAN : date.to_number();
  if (input.input_type() != InputType::month) return set_value_as_number(input, time);
  const std::string day = dom::number_as_value(InputType::date, time);
  input.set_value(day.substr(0, day.rfind('-')));
}

auto stepper(int direction) {
  return [direction](InputElement& input, std::optional<int> count) {
    check_is_numeric(input);
    if (!dom::StepRange::of(input).step)
      throw js::dom_exception("InvalidStateError", "the input has no step");
    input.step_by(static_cast<double>(count.value_or(1)) * direction);
  };
}

dom::Element* suggestion_list(InputElement& input) {
  dom::Element* list = dom::element_by_id(input, input.attribute_or_empty("list"_name));
  return list != nullptr && list->is_html("datalist"_name) ? list : nullptr;
}

void bind_input_element() {
  js::Binder<InputElement>(kWindow)
      .attribute("type", &InputElement::control_type,
                 [](InputElement& input, const std::string& type) { input.set_attribute("type"_name, type); })
      .attribute("checked", &InputElement::checked, &InputElement::set_checked)
      .attribute("indeterminate", &InputElement::indeterminate, &InputElement::set_indeterminate)
      .attribute(
          "valueAsNumber", [](InputElement& input) { return input.number().value_or(NAN); },
          set_value_as_number)
      .attribute("valueAsDate", value_as_date, set_value_as_date)
      .attribute("files", files_of, set_files)
      .getter("list", suggestion_list)
      .method("stepUp", stepper(1))
      .method("stepDown", stepper(-1));
  js::Interface& interface = InputElement::own_interface;
  bind_text_control(interface);
  bind_form_overrides(interface);
  reflect(interface, Reflected::string, "accept alt max min pattern step defaultValue=value");
  reflect(interface, Reflected::boolean, "multiple defaultChecked=checked");
  reflect(interface, Reflected::url, "src");
  reflect_integers(interface, "size", 20, 1);
}

void bind_text_area() {
  using dom::TextAreaElement;
  js::Binder<TextAreaElement>(kWindow)
      .getter("type", &TextAreaElement::control_type)
      .getter("textLength", [](TextAreaElement& area) { return dom::utf16_length(area.value()); })
      .attribute("defaultValue", &dom::Node::child_text, dom::replace_children_with_text);
  js::Interface& interface = TextAreaElement::own_interface;
  bind_text_control(interface);
  reflect(interface, Reflected::string, "wrap");
  reflect_integers(interface, "rows", 2, 1);
  reflect_integers(interface, "cols", 20, 1);
}

}  // namespace

void bind_inputs() {
  bind_input_element();
  bind_text_area();
}

}  // namespace bulkhead::web
