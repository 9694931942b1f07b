// An element's `data-` attributes: https://html.spec.whatwg.org/multipage/dom.html#domstringmap

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

class Dataset final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("DOMStringMap", nullptr)

  explicit Dataset(dom::Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  bool has_writable_names() const override { return true; }

  js::Value named_item(const std::string& name) override {
    const dom::Name* value =
        camel_case(name) == name ? element_.attribute(dom::Name(attribute_for(name))) : nullptr;
    return value == nullptr ? js::Value() : js::Value::string(*value);
  }

  void set_named_item(const std::string& name, const js::Value& value) override {
    if (camel_case(name) != name)
      throw js::dom_exception("SyntaxError", "'" + name + "' has a hyphen before a small letter");
    element_.set_attribute(checked_attribute_name(attribute_for(name)), value.to_wtf8());
  }

  void delete_named_item(const std::string& name) override {
    if (camel_case(name) == name) element_.remove_attribute(dom::Name(attribute_for(name)));
  }

  std::vector<std::string> names() override {
    std::vector<std::string> found;
    for (const dom::Attribute& attribute : element_.attributes()) {
      const std::string_view name = attribute.name;
      if (name.starts_with(kPrefix) && to_ascii_lower(name) == name)
        found.push_back(camel_case(std::string(name.substr(kPrefix.size()))));
    }
    return found;
  }

 private:
  static constexpr std::string_view kPrefix = "data-";

  static std::string attribute_for(const std::string& name) {
    std::string attribute(kPrefix);
    for (const char c : name) {
      if (c != to_ascii_lower(c)) attribute += '-';
      attribute += to_ascii_lower(c);
    }
    return attribute;
  }

  static std::string camel_case(std::string name) {
    for (std::size_t i = 0; i + 1 < name.size(); ++i) {
      if (name[i] == '-' && name[i + 1] != to_ascii_upper(name[i + 1]))
        name.replace(i, 2, 1, to_ascii_upper(name[i + 1]));
    }
    return name;
  }

  dom::Element& element_;
};

}  // namespace

void bind_dataset() {
  for (js::Interface* interface :
       {&dom::html_element_interface, &dom::svg_element_interface, &dom::mathml_element_interface}) {
    js::Binder<dom::Element>(*interface, kWindow).getter("dataset", [](dom::Element& element) {
      return &dom::view_of<Dataset>(element, dom::View::dataset, element);
    });
  }
  js::Binder<Dataset>{kWindow};
}

}  // namespace bulkhead::web
