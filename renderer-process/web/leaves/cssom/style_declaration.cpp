#include "renderer-process/web/leaves/cssom/style_declaration.h"

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/css_names.h"
#include "renderer-process/web/leaves/cssom/resolved_values.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {
namespace {

// "margin-top" can be reached as `marginTop` and as `["margin-top"]`.
void bind_property(js::Binder<StyleDeclaration>& binder, std::string_view property) {
  const auto bind_as = [&](std::string_view attribute) {
    binder.attribute(
        attribute, [property](StyleDeclaration& self) { return self.value_of(std::string(property)); },
        [property](StyleDeclaration& self, const js::NullToEmpty& value) {
          self.set_property(property, value, "");
        });
  };
  bind_as(property);
  if (property.find('-') != std::string::npos) bind_as(camel_case(property));
  if (property.starts_with("-webkit-")) bind_as(camel_case(property.substr(1)));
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

// The longhands, in order of name and with the prefixed ones last:
// https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
std::span<const std::string_view> listed_properties() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const style::Property& property : style::all_properties()) {
      all.push_back(property.name);
    }
    for (const style::Shorthand& shorthand : style::all_shorthands()) {
      if (shorthand.is_logical && shorthand.longhands.size() == 1) all.push_back(shorthand.name);
    }
    std::ranges::sort(all, {}, [](std::string_view name) { return std::pair(name.starts_with('-'), name); });
    return all;
  }();
  return names;
}

class ResolvedStyle final : public ElementDeclaration {
 public:
  ResolvedStyle(dom::Element& element, style::Pseudo pseudo) : ElementDeclaration(element), pseudo_(pseudo) {}

  std::size_t length() override {
    const style::StyleRef computed = computed_style(element(), pseudo_);
    if (!computed) return 0;
    if (variables_ != computed->custom_properties) {
      variables_ = computed->custom_properties;
      variable_names_ = variables_ ? variables_->names() : std::vector<std::string_view>();
    }
    return listed_properties().size() + variable_names_.size();
  }

  std::string name_at(std::size_t index) override {
    const std::size_t listed = listed_properties().size();
    return std::string(index >= length() ? ""
                       : index < listed  ? listed_properties()[index]
                                         : variable_names_[index - listed]);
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
  style::Ref<const style::CustomProperties> variables_;
  std::vector<std::string_view>
      variable_names_;  // Of `variables_`, kept because scripts ask for them one by one.
};

InlineStyle& inline_style(dom::Element& element) {
  return dom::view_of<InlineStyle>(element, dom::View::style, element);
}

js::Root<ResolvedStyle> get_computed_style(Window& /*window*/, dom::Element& element,
                                           const std::optional<js::NullToEmpty>& pseudo_element) {
  const bool names_one = pseudo_element && pseudo_element->starts_with(':');
  const std::optional<style::Pseudo> pseudo = names_one ? pseudo_named(*pseudo_element) : style::Pseudo::none;
  return js::make<ResolvedStyle>(element, pseudo.value_or(style::Pseudo::other));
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
      .getter("parentRule", &StyleDeclaration::parent_rule)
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

  // Those of @font-face that are not also properties.
  for (const std::string_view descriptor : {"font-display", "src", "unicode-range"}) {
    bind_property(binder, descriptor);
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
