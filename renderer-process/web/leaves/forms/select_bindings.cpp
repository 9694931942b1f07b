// HTMLSelectElement with its options, and the controls that only show a number.

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/forms/autocomplete.h"
#include "renderer-process/web/leaves/forms/bindings.h"
#include "renderer-process/web/leaves/forms/control_bindings.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

using dom::OptionElement;
using dom::OptionsCollection;
using dom::SelectElement;

using OptionOrGroup = std::variant<js::Root<OptionElement>, js::Root<dom::OptGroupElement>>;
using ElementOrIndex = std::optional<js::Nullable<std::variant<js::Root<dom::Element>, std::int32_t>>>;

// Without `before`, or with an index past the end, it appends.
void add_option(SelectElement& select, const OptionOrGroup& added, const ElementOrIndex& before) {
  dom::Element& element = std::visit([](const auto& root) -> dom::Element& { return *root; }, added);
  dom::Node* next = nullptr;
  if (before && *before) {
    const auto* index = std::get_if<std::int32_t>(&**before);
    next = index != nullptr ? select.options_collection().item(*index) : std::get<0>(**before).get();
  }
  if (next != nullptr && !select.contains(next))
    throw js::dom_exception("NotFoundError", "the reference element is not in this select");
  dom::insert_before(next != nullptr && next != &select ? *next->parent() : select, element, next);
}

void remove_option(SelectElement& select, std::uint32_t index) {
  if (dom::Node* option = select.options_collection().item(index)) dom::remove(*option);
}

void bind_select_element() {
  js::Binder<SelectElement>(kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("type", &SelectElement::control_type)
      .getter("options", &SelectElement::options_collection)
      .getter("selectedOptions", &SelectElement::selected_options)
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
      .method("remove", [](SelectElement& select) { dom::remove(select); }, remove_option);
  js::Interface& interface = SelectElement::own_interface;
  bind_autocomplete(interface);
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
      .method("add", [](OptionsCollection& options, const OptionOrGroup& added,
                        const ElementOrIndex& before) { add_option(options.select(), added, before); })
      .method("remove", [](OptionsCollection& options, std::uint32_t index) {
        remove_option(options.select(), index);
      });
}

// https://html.spec.whatwg.org/multipage/form-elements.html#dom-option
js::Root<dom::Element> construct_option(const std::optional<std::string>& text,
                                        const std::optional<std::string>& value,
                                        std::optional<bool> is_default, std::optional<bool> is_selected) {
  js::Root<dom::Element> option = dom::create_element(Window::current().document(), "option"_name);
  dom::replace_children_with_text(*option, text.value_or(""));
  if (value) option->set_attribute("value"_name, *value);
  option->toggle_attribute("selected"_name, is_default.value_or(false));
  static_cast<OptionElement&>(*option).store_selected(is_selected.value_or(false));
  return option;
}

auto attribute_writer(const dom::Name& name) {
  return [name](dom::Element& element, const std::string& value) { element.set_attribute(name, value); };
}

void bind_option() {
  js::Binder<OptionElement>(kWindow)
      .attribute("value", &OptionElement::value, attribute_writer("value"_name))
      .attribute("label", &OptionElement::label_for_script, attribute_writer("label"_name))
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

void bind_gauge_number(js::Interface& interface, const dom::Name& name, double dom::Gauge::* number) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          name, [number](dom::Element& element) { return dom::Gauge::of(element).*number; },
          [name](dom::Element& element, js::Finite value) {
            element.set_attribute(name, dom::number_as_value(dom::InputType::number, value));
          });
}

void bind_gauges() {
  js::Interface& meter = dom::interface_of_tag("meter");
  js::Interface& progress = dom::interface_of_tag("progress");
  for (js::Interface* interface : {&meter, &progress}) {
    bind_gauge_number(*interface, "value"_name, &dom::Gauge::value);
    bind_gauge_number(*interface, "max"_name, &dom::Gauge::maximum);
    bind_labels(*interface);
  }
  bind_gauge_number(meter, "min"_name, &dom::Gauge::minimum);
  bind_gauge_number(meter, "low"_name, &dom::Gauge::low);
  bind_gauge_number(meter, "high"_name, &dom::Gauge::high);
  bind_gauge_number(meter, "optimum"_name, &dom::Gauge::optimum);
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
