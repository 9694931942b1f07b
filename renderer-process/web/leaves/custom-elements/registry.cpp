// `customElements`, and the constructors that its classes derive from:
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-elements-api

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/js/subclassing.h"
#include "renderer-process/web/leaves/custom-elements/autonomous_element.h"
#include "renderer-process/web/leaves/custom-elements/bindings.h"
#include "renderer-process/web/leaves/custom-elements/instance.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using dom::Element;

struct DefinitionOptions {
  void declare(js::Members& members) { members({{"extends", extends}}); }

  std::optional<std::string> extends;
};

js::Exception not_supported(std::string_view message) {
  return js::dom_exception("NotSupportedError", message);
}

js::Exception invalid_name(std::string_view name) {
  return js::dom_exception("SyntaxError", fmt::format("'{}' is not a valid name for a custom element", name));
}

bool is_unknown_tag(std::string_view tag) {
  return dom::interface_of_tag(tag).name == "HTMLUnknownElement";
}

template <typename Visit>
void for_each_shadow_including(dom::Node& root, const Visit& visit) {
  for (dom::Node* node = &root; node != nullptr; node = dom::next_shadow_including(*node, root)) {
    if (Element* element = node->as_element()) visit(*element);
  }
}

// https://dom.spec.whatwg.org/#concept-create-element. It throws unless the result can stand for `blank`.
Element& checked_construction(const js::Value& result, const Element& blank) {
  auto* element = js::as<Element>(result.cell());
  if (element == nullptr || !element->is_html())
    throw js::type_error("the constructor did not return an HTML element");
  if (!element->attributes().empty()) throw not_supported("the constructor gave the element an attribute");
  if (element->first_child() != nullptr) throw not_supported("the constructor gave the element a child");
  if (element->parent() != nullptr) throw not_supported("the constructor gave the element a parent");
  if (&element->document() != &blank.document() || element->local_name() != blank.local_name())
    throw not_supported("the constructor returned an element of another document, or of another name");
  return *element;
}

class Registry final : public Supplement<Registry, Window, dom::CustomElementRegistry> {
 public:
  BULKHEAD_INTERFACE("CustomElementRegistry", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override;

  void define(const std::string& name, const js::Callback& constructor, const DefinitionOptions& options);
  js::Promise when_defined(const std::string& name);

  // Each gives null if there is none.
  CustomDefinition* named(std::string_view name) const;
  CustomDefinition* with_constructor(const js::Value& constructor) const;
  CustomDefinition* definition_for(const Element& element) const;

  bool defines(const Element& element) const override { return definition_for(element) != nullptr; }
  bool refuses_shadow_root(const Element& element) const override {
    return defines(element) && definition_for(element)->disables_shadow;
  }
  void queue_upgrade(Element& element) override {
    CustomInstance::attach(element, *definition_for(element)).queue_upgrade();
  }
  js::Root<Element> construct(Element& blank) override;
  void subtree_moved(dom::Node& root) override;
  void attribute_changed(Element& element, const dom::Name& name) override;

 private:
  void check_can_define(const std::string& name, const js::Value& constructor,
                        const DefinitionOptions& options) const;

  std::unordered_map<dom::Name, CustomDefinition*> definitions_;
  std::unordered_map<std::string, js::Traced> promises_;  // Of whenDefined().
  bool is_reading_class_ = false;
  bool has_form_associated_ = false;
};

void Registry::trace(js::Tracer& tracer) const {
  Supplement::trace(tracer);
  for (const auto& [name, definition] : definitions_) {
    tracer(definition);
  }
  for (const auto& [name, promise] : promises_) {
    tracer(promise);
  }
}

CustomDefinition* Registry::named(std::string_view name) const {
  const auto found = definitions_.find(dom::Name(name));
  return found == definitions_.end() ? nullptr : found->second;
}

CustomDefinition* Registry::with_constructor(const js::Value& constructor) const {
  const auto found = std::ranges::find_if(
      definitions_, [&](const auto& entry) { return entry.second->constructor().is_same(constructor); });
  return found == definitions_.end() ? nullptr : found->second;
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#look-up-a-custom-element-definition
CustomDefinition* Registry::definition_for(const Element& element) const {
  for (const dom::Name* name : {&element.local_name(), &dom::is_value_of(element)}) {
    const auto found = definitions_.find(*name);
    if (found != definitions_.end() && element.is_html(found->second->local_name)) return found->second;
  }
  return nullptr;
}

void Registry::check_can_define(const std::string& name, const js::Value& constructor,
                                const DefinitionOptions& options) const {
  if (!js::is_constructor(constructor)) throw js::type_error("the second argument is not a constructor");
  if (!dom::is_valid_custom_element_name(name)) throw invalid_name(name);
  if (named(name) != nullptr) throw not_supported(fmt::format("'{}' has already been defined", name));
  if (const CustomDefinition* other = with_constructor(constructor))
    throw not_supported(fmt::format("the class has already been defined as '{}'", other->name.view()));
  if (options.extends &&
      (dom::is_valid_custom_element_name(*options.extends) || is_unknown_tag(*options.extends)))
    throw not_supported(fmt::format("'{}' is not a built-in element", *options.extends));
  if (is_reading_class_) throw not_supported("another element is in the middle of being defined");
}

// https://html.spec.whatwg.org/multipage/custom-elements.html#dom-customelementregistry-define
void Registry::define(const std::string& name, const js::Callback& constructor,
                      const DefinitionOptions& options) {
  check_can_define(name, constructor, options);
  const js::RealmScope realm(*this);
  const js::Root<CustomDefinition> definition =
      js::make<CustomDefinition>(dom::Name(name), dom::Name(options.extends.value_or(name)), constructor);
  is_reading_class_ = true;
  try {
    definition->read_class();
  } catch (const js::Exception& /*failure*/) {
    is_reading_class_ = false;
    throw;
  }
  is_reading_class_ = false;

  definitions_.emplace(definition->name, definition.get());
  has_form_associated_ |= definition->is_form_associated;
  dom::Document& document = scope().document();
  if (document.window() != nullptr) document.custom_elements = this;
  for_each_shadow_including(document, [&](Element& element) {
    if (element.local_name() == definition->local_name && definition_for(element) == definition.get())
      dom::try_to_upgrade(element);
  });
  if (const auto waiting = promises_.find(name); waiting != promises_.end()) {
    const js::Promise promise(waiting->second.get());
    promises_.erase(waiting);
    promise.resolve(constructor);
  }
}

js::Promise Registry::when_defined(const std::string& name) {
  if (!dom::is_valid_custom_element_name(name)) throw invalid_name(name);
  if (const CustomDefinition* definition = named(name))
    return js::Promise::resolved_with(definition->constructor());
  if (!promises_.contains(name)) promises_.emplace(name, js::Promise::pending().value());
  return js::Promise(promises_.at(name).get());
}

js::Root<Element> Registry::construct(Element& blank) {
  CustomDefinition& definition = *definition_for(blank);
  if (!definition.is_autonomous()) {
    CustomInstance::attach(blank, definition).upgrade();
    return blank;
  }
  js::Root<Element> element;
  {
    const js::RealmScope own_realm(*this);
    const js::RealmScope realm(js::global_of_callback(definition.constructor()));
    js::Value result;
    if (js::run_script([&] { result = definition.constructor().construct({}); }))
      js::report_exceptions([&] { element = checked_construction(result, blank); });
  }
  if (!element) return dom::create_failed_element(blank.document(), blank.local_name(), blank.prefix());
  if (!blank.prefix().empty()) element->rare_data().prefix = blank.prefix();
  return element;
}

void check_form_states_within(dom::Node& root) {
  for_each_shadow_including(root, [](Element& element) {
    if (element.is_custom() && element.is_listed() &&
        CustomInstance::of(element)->definition().is_autonomous())
      CustomInstance::of(element)->check_form_state();
  });
}

// A `form` attribute anywhere in the document may name a form that has an id.
void Registry::subtree_moved(dom::Node& root) {
  if (!has_form_associated_) return;
  check_form_states_within(root);
  const auto is_named_form = [](const Element& element) {
    return element.is_html("form"_name) && !element.id().empty();
  };
  if (dom::FormControl::any_has_distant_form() && root.as_element() != nullptr &&
      (is_named_form(*root.as_element()) || root.find_descendant(is_named_form) != nullptr))
    check_form_states_within(root.document());
}

void Registry::attribute_changed(Element& element, const dom::Name& name) {
  if (!has_form_associated_) return;
  if (element.is_listed() && (name == "disabled"_name || name == "form"_name))
    check_form_states_within(element);
  if (name == "id"_name && element.is_html("form"_name)) check_form_states_within(element.document());
}

// https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
js::Value construct_html_element(const js::Interface& interface, const js::Value& new_target) {
  Window& window = Window::current();
  const Registry* registry = Registry::find(window);
  CustomDefinition* definition = registry == nullptr ? nullptr : registry->with_constructor(new_target);
  if (definition == nullptr)
    throw js::type_error("Illegal constructor: the class has not been passed to customElements.define()");
  if (&dom::interface_of_tag(definition->local_name) != &interface)
    throw js::type_error(fmt::format("Illegal constructor: a <{}> is not an {}",
                                     definition->local_name.view(), interface.name));

  const js::Value prototype = js::prototype_from_constructor(new_target, interface);
  js::Root<Element> element;
  if (definition->construction_stack.empty()) {
    element = dom::create_element(window.document(), definition->local_name);
    if (!definition->is_autonomous()) dom::set_is_value(*element, definition->name);
    CustomInstance::attach(*element, *definition).become_custom();
  } else {
    element = std::exchange(definition->construction_stack.back(), nullptr);
    if (!element) throw js::type_error("the element that is being upgraded has already been constructed");
  }
  js::Value wrapper = element.value();
  js::set_prototype(wrapper, prototype);
  return wrapper;
}

}  // namespace

void bind_registry() {
  dom::define_autonomous_elements(
      [](dom::Document& document, const dom::ElementKind& kind) -> js::Root<Element> {
        return js::make<AutonomousElement>(document, kind);
      });
  for (js::Interface* interface : js::Interface::all()) {
    if (interface->is_a(dom::html_element_interface) && interface->kind != js::Interface::Kind::factory)
      interface->html_constructor = construct_html_element;
  }
  js::Binder<Window>(kWindow).getter("customElements", [](Window& window) { return &Registry::of(window); });
  js::Binder<Registry>(kWindow)
      .method("define", &Registry::define)
      .method("get",
              [](Registry& registry, const std::string& name) {
                const CustomDefinition* definition = registry.named(name);
                return definition != nullptr ? definition->constructor() : js::Value();
              })
      .method("getName",
              [](Registry& registry, const js::Callback& constructor) {
                const CustomDefinition* definition = registry.with_constructor(constructor);
                return definition != nullptr ? std::optional(definition->name.view()) : std::nullopt;
              })
      .method("whenDefined", &Registry::when_defined)
      .method("upgrade", [](Registry& /*registry*/, dom::Node& root) {
        for_each_shadow_including(root, dom::try_to_upgrade);
      });
}

}  // namespace bulkhead::web
