// HTMLSelectElement with its options, and the controls that only show a number.

#include "renderer-process/dom/control_state.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/select_element.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/forms/bindings.h"
#include "renderer-process/web/leaves/forms/control_bindings.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

using dom::OptionElement;
using dom::OptionsCollection;
using dom::SelectElement;

// `before` is an element, an index, or nothing for the end.
void add_option(SelectElement& select, dom::Element& element, const js::Value& before) {
  if (!element.is_html("option") && !element.is_html("optgroup"))
    throw js::type_error("the element is not an option or a group of them");
  dom::Node* next = js::as<dom::Element>(before.cell());
  if (next != nullptr && !select.contains(next))
    throw js::dom_exception("NotFoundError", "the reference element is not in this select");
  if (next == nullptr && !before.is_nullish()) next = select.options_collection().item(before.to_int32());
  dom::insert_before(next != nullptr && next != &select ? *next->parent() : select, element, next);
}

void remove_option(SelectElement& select, std::uint32_t index) {
  if (dom::Node* option = select.options_collection().item(index)) dom::remove(*option);
}

std::vector<dom::Node*> selected_options_of(const dom::Node& select) {
  std::vector<dom::Node*> selected;
  std::ranges::copy_if(static_cast<const SelectElement&>(select).options(), std::back_inserter(selected),
                       &OptionElement::selected);
  return selected;
}

void bind_select_element() {
  js::Binder<SelectElement>(kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("type", &SelectElement::control_type)
      .getter("options", &SelectElement::options_collection)
      .getter("selectedOptions",
              [](dom::Node& select) {
                return &dom::view_of<dom::HtmlCollection>(select, dom::View::selected_options, select,
                                                          selected_options_of);
              })
      .attribute("value", &SelectElement::value, &SelectElement::set_value)
      .attribute("selectedIndex", &SelectElement::selected_index, &SelectElement::set_selected_index)
      .attribute(
          "length", [](SelectElement& select) { return select.options_collection().length(); },
          [](SelectElement& select, std::uint32_t length) { select.options_collection().set_length(length); })
      .method("item", [](SelectElement& select,
                         std::uint32_t index) { return select.options_collection().item(index); })
      .method("namedItem",
              [](SelectElement& select, const std::string& name) {
                return select.options_collection().find_by_name(name);
              })
      .method("add", add_option)
      .method("remove", [](SelectElement& select, std::optional<std::uint32_t> index) {
        index ? remove_option(select, *index) : dom::remove(select);
      });
  js::Interface& interface = SelectElement::own_interface;
  bind_form_control(interface);
  bind_labels(interface);
  reflect(interface, Reflected::boolean, "disabled multiple required");
  reflect_integers(interface, "size", 0);
}

void bind_options_collection() {
  js::Binder<OptionsCollection>(kWindow)
      .attribute("length", &OptionsCollection::length, &OptionsCollection::set_length)
      .attribute(
          "selectedIndex", [](OptionsCollection& options) { return options.select().selected_index(); },
          [](OptionsCollection& options, int index) { options.select().set_selected_index(index); })
      .method("add", [](OptionsCollection& options, dom::Element& element,
                        const js::Value& before) { add_option(options.select(), element, before); })
      .method("remove", [](OptionsCollection& options, std::uint32_t index) {
        remove_option(options.select(), index);
      });
}

// https://html.spec.whatwg.org/multipage/form-elements.html#dom-option
js::Root<dom::Element> construct_option(const std::optional<std::string>& text,
                                        const std::optional<std::string>& value,
                                        std::optional<bool> is_default, std::optional<bool> is_selected) {
  js::Root<dom::Element> option = dom::create_element(Window::current().document(), "option");
  dom::replace_children_with_text(*option, text.value_or(""));
  if (value) option->set_attribute("value", *value);
  option->toggle_attribute("selected", is_default.value_or(false));
  static_cast<OptionElement&>(*option).store_selected(is_selected.value_or(false));
  return option;
}

auto attribute_writer(const char* name) {
  return [name](dom::Element& element, std::string value) { element.set_attribute(name, std::move(value)); };
}

void bind_option() {
  js::Binder<OptionElement>(kWindow)
      .attribute("value", &OptionElement::value, attribute_writer("value"))
      .attribute("label", &OptionElement::label, attribute_writer("label"))
      .attribute("text", &OptionElement::text, dom::replace_children_with_text)
      .attribute("selected", &OptionElement::selected, &OptionElement::set_selected)
      .getter("index", &OptionElement::index)
      .getter("form", [](OptionElement& option) {
        return option.select() == nullptr ? nullptr : option.select()->form();
      });
  reflect(OptionElement::own_interface, Reflected::boolean, "disabled defaultSelected=selected");
  reflect(dom::OptGroupElement::own_interface, Reflected::boolean, "disabled");
  reflect(dom::OptGroupElement::own_interface, Reflected::string, "label");

  static js::Interface factory{"Option", &OptionElement::own_interface};
  js::Binder<OptionElement>(factory, kWindow)
      .kind(js::Interface::Kind::factory)
      .constructor(construct_option);

  js::Binder<dom::Element>(dom::interface_of_tag("datalist"), kWindow)
      .getter("options", [](dom::Element& list) { return dom::elements_by_tag_name(list, "option"); });
}

void bind_gauge_number(js::Interface& interface, const char* name, double dom::Gauge::* number) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          name, [number](dom::Element& element) { return dom::Gauge::of(element).*number; },
          [name](dom::Element& element, double value) {
            const std::string text = dom::number_as_value(dom::InputType::number, value);
            if (text.empty()) throw js::type_error("the number is not finite");
            element.set_attribute(name, text);
          });
}

void bind_gauges() {
  js::Interface& meter = dom::interface_of_tag("meter");
  js::Interface& progress = dom::interface_of_tag("progress");
  for (js::Interface* interface : {&meter, &progress}) {
    bind_gauge_number(*interface, "value", &dom::Gauge::value);
    bind_gauge_number(*interface, "max", &dom::Gauge::maximum);
    bind_labels(*interface);
  }
  bind_gauge_number(meter, "min", &dom::Gauge::minimum);
  js::Binder<dom::Element>(progress, kWindow).getter("position", [](dom::Element& element) {
    return dom::is_indeterminate(element) ? -1 : dom::range_fraction(element);
  });
}

}  // namespace

void bind_selects() {
  bind_select_element();
  bind_options_collection();
  bind_option();
  bind_gauges();
}

}  // namespace bulkhead::web
