#include "renderer-process/web/leaves/cssom/style_declaration.h"

#include <charconv>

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

// "marginTop" and "margin-top" give "margin-top". Empty if it names no property.
std::string property_named(std::string_view attribute) {
  if (attribute == "cssFloat") return "float";
  std::string name = attribute.starts_with("webkit") ? "-" : "";
  for (const char c : attribute) {
    if (c != to_ascii_lower(c)) name += '-';
    name += to_ascii_lower(c);
  }
  return style::find_property(name) != nullptr || style::find_shorthand(name) != nullptr ? name : "";
}

class ElementDeclaration : public StyleDeclaration {
 public:
  explicit ElementDeclaration(dom::Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override {
    StyleDeclaration::trace(tracer);
    tracer(&element_);
  }

 protected:
  dom::Element& element() const { return element_; }

 private:
  dom::Element& element_;
};

class InlineStyle final : public ElementDeclaration {
 public:
  using ElementDeclaration::ElementDeclaration;

 private:
  style::DeclarationBlock& block() override { return style::inline_style_of(element()); }
  void block_changed() override { style::save_inline_style(element()); }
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
  style::DeclarationBlock& block() override { return nothing_; }
  void check_writable() const override {
    throw js::dom_exception("NoModificationAllowedError", "a computed style cannot be changed");
  }
  void block_changed() override {}

  style::Pseudo pseudo_;
  style::DeclarationBlock nothing_;
};

InlineStyle& inline_style(dom::Element& element) {
  return dom::view_of<InlineStyle>(element, dom::View::style, element);
}

js::Root<ResolvedStyle> get_computed_style(Window& /*window*/, dom::Element& element,
                                           const js::Value& pseudo_element) {
  const std::string name = pseudo_element.is_nullish() ? "" : to_ascii_lower(pseudo_element.to_string());
  return js::make<ResolvedStyle>(element, name.ends_with("before")  ? style::Pseudo::before
                                          : name.ends_with("after") ? style::Pseudo::after
                                                                    : style::Pseudo::none);
}

}  // namespace

void StyleDeclaration::trace(js::Tracer& tracer) const {
  for (const auto& [name, value] : others_) {
    tracer(value);
  }
}

void StyleDeclaration::set_text(const std::string& css) {
  check_writable();
  block().clear();
  block().add_all(css);
  block_changed();
}

void StyleDeclaration::set_property(const std::string& name, const js::Value& value,
                                    const std::optional<std::string>& priority) {
  check_writable();
  const std::string text = value.is_null() ? "" : value.to_string();
  const bool is_important = equals_ignoring_case(priority.value_or(""), "important");
  if (text.empty()) {
    remove_property(name);
  } else if ((is_important || priority.value_or("").empty()) &&
             block().set(name, style::tokenize(text), is_important)) {
    block_changed();
  }
}

std::string StyleDeclaration::remove_property(const std::string& name) {
  check_writable();
  std::string old_value = value_of(name);
  if (block().remove(name)) block_changed();
  return old_value;
}

js::Value StyleDeclaration::named_item(const std::string& name) {
  std::size_t index = SIZE_MAX;
  if (std::from_chars(name.data(), name.data() + name.size(), index).ptr == name.data() + name.size()) {
    return js::to_js(name_at(index));
  }
  if (const std::string property = property_named(name); !property.empty())
    return js::to_js(value_of(property));
  const auto other = others_.find(name);
  return other == others_.end() ? js::Value() : other->second.get();
}

void StyleDeclaration::set_named_item(const std::string& name, const js::Value& value) {
  const std::string property = property_named(name);
  if (property.empty()) {
    others_[name] = value;
  } else {
    set_property(property, value, {});
  }
}

void bind_style_declaration() {
  js::Binder<StyleDeclaration>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &StyleDeclaration::length)
      .attribute("cssText", &StyleDeclaration::text, &StyleDeclaration::set_text)
      .method("item", &StyleDeclaration::name_at)
      .method("getPropertyValue", &StyleDeclaration::value_of)
      .method("getPropertyPriority", &StyleDeclaration::priority_of)
      .method("setProperty", &StyleDeclaration::set_property)
      .method("removeProperty", &StyleDeclaration::remove_property);
  for (js::Interface* styled : {&dom::html_element_interface, &dom::svg_element_interface}) {
    js::Binder<dom::Element>(*styled, kWindow)
        .attribute(
            "style", [](dom::Element& element) { return &inline_style(element); },
            [](dom::Element& element, const js::Value& css) {
              inline_style(element).set_text(css.is_null() ? "" : css.to_string());
            });
  }
  js::Binder<Window>(kWindow).method("getComputedStyle", get_computed_style);
}

}  // namespace bulkhead::web
