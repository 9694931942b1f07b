#include "renderer-process/web/leaves/cssom/style_declaration.h"

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/resolved_values.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

// https://drafts.csswg.org/cssom/#css-property-to-idl-attribute
std::string camel_case(std::string_view property) {
  std::string name;
  for (std::size_t at = 0; at < property.size(); ++at) {
    if (property[at] != '-')
      name += at > 0 && property[at - 1] == '-' ? to_ascii_upper(property[at]) : property[at];
  }
  return name;
}

// "margin-top" can be reached as `marginTop` and as `["margin-top"]`.
void bind_property(js::Binder<StyleDeclaration>& binder, const std::string& property) {
  const auto bind_as = [&](std::string_view attribute) {
    binder.attribute(
        attribute, [&property](StyleDeclaration& self) { return self.value_of(property); },
        [&property](StyleDeclaration& self, const js::NullToEmpty& value) {
          self.set_property(property, value, "");
        });
  };
  bind_as(property);
  if (property.find('-') != std::string::npos) bind_as(camel_case(property));
  if (property.starts_with("-webkit-")) bind_as(camel_case(std::string_view(property).substr(1)));
  if (property == "float") bind_as("cssFloat");
}

class ElementDeclaration : public StyleDeclaration {
 public:
  explicit ElementDeclaration(dom::Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }

 protected:
  dom::Element& element() const { return element_; }

 private:
  dom::Element& element_;
};

class InlineStyle final : public ElementDeclaration {
 public:
  using ElementDeclaration::ElementDeclaration;

 private:
  const style::DeclarationBlock& block() override { return style::inline_style_of(element()); }

  void edit_block(const Edit& edit) override {
    if (edit(style::inline_style_of(element()))) style::save_inline_style(element());
  }
};

class ResolvedStyle final : public ElementDeclaration {
 public:
  ResolvedStyle(dom::Element& element, style::Pseudo pseudo) : ElementDeclaration(element), pseudo_(pseudo) {}

  std::size_t length() override { return element().is_connected() ? style::kPropertyCount : 0; }
  std::string name_at(std::size_t index) override {
    return index < length() ? style::all_properties()[index].name : "";
  }
  std::string value_of(const std::string& name) override { return resolved_value(element(), pseudo_, name); }

 private:
  const style::DeclarationBlock& block() override {
    static const style::DeclarationBlock nothing;
    return nothing;
  }

  void edit_block(const Edit& /*edit*/) override {
    throw js::dom_exception("NoModificationAllowedError", "a computed style cannot be changed");
  }

  style::Pseudo pseudo_;
};

InlineStyle& inline_style(dom::Element& element) {
  return dom::view_of<InlineStyle>(element, dom::View::style, element);
}

js::Root<ResolvedStyle> get_computed_style(Window& /*window*/, dom::Element& element,
                                           const std::optional<js::NullToEmpty>& pseudo_element) {
  const std::string name = pseudo_element ? to_ascii_lower(*pseudo_element) : "";
  return js::make<ResolvedStyle>(element, name.ends_with("before")  ? style::Pseudo::before
                                          : name.ends_with("after") ? style::Pseudo::after
                                                                    : style::Pseudo::none);
}

}  // namespace

void StyleDeclaration::set_text(std::string_view css) {
  edit_block([&](style::DeclarationBlock& declarations) {
    declarations.clear();
    declarations.add_all(css);
    return true;
  });
}

void StyleDeclaration::set_property(std::string_view name, std::string_view value,
                                    std::string_view priority) {
  edit_block([&](style::DeclarationBlock& declarations) {
    if (value.empty()) return declarations.remove(name);
    const bool is_important = equals_ignoring_case(priority, "important");
    return (is_important || priority.empty()) && declarations.set(name, style::tokenize(value), is_important);
  });
}

std::string StyleDeclaration::remove_property(const std::string& name) {
  std::string old_value = block().value_of(name);
  set_property(name, "", "");
  return old_value;
}

js::Value StyleDeclaration::indexed_item(std::size_t index) {
  return index < length() ? js::to_js(name_at(index)) : js::Value();
}

void bind_style_declaration() {
  js::Binder<StyleDeclaration> binder(kWindow);
  binder.kind(js::Interface::Kind::array_like)
      .getter("length", &StyleDeclaration::length)
      .attribute("cssText", &StyleDeclaration::text,
                 [](StyleDeclaration& self, const js::NullToEmpty& css) { self.set_text(css); })
      .method("item", &StyleDeclaration::name_at)
      .method("getPropertyValue", &StyleDeclaration::value_of)
      .method("getPropertyPriority", &StyleDeclaration::priority_of)
      .method("setProperty",
              [](StyleDeclaration& self, const std::string& name, const js::NullToEmpty& value,
                 const std::optional<js::NullToEmpty>& priority) {
                self.set_property(name, value, priority.value_or(js::NullToEmpty()));
              })
      .method("removeProperty", &StyleDeclaration::remove_property);
  for (const style::Property& property : style::all_properties()) {
    bind_property(binder, property.name);
  }
  for (const style::Shorthand& shorthand : style::all_shorthands()) {
    bind_property(binder, shorthand.name);
  }

  for (js::Interface* styled : {&dom::html_element_interface, &dom::svg_element_interface}) {
    js::Binder<dom::Element>(*styled, kWindow)
        .attribute(
            "style", [](dom::Element& element) { return &inline_style(element); },
            [](dom::Element& element, const js::NullToEmpty& css) { inline_style(element).set_text(css); });
  }
  js::Binder<Window>(kWindow).method("getComputedStyle", get_computed_style);
}

}  // namespace bulkhead::web
