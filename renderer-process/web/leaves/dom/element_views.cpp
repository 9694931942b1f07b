// Live views of an element's attributes: `classList` and its like, and `dataset`.

#include <fmt/format.h>

#include <algorithm>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/names.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/page/frames/iframe.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

class ElementView : public js::Cell, public js::ExoticBehaviour {
 public:
  explicit ElementView(dom::Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  dom::Element& element() const { return element_; }

 private:
  dom::Element& element_;
};

// https://dom.spec.whatwg.org/#interface-domtokenlist
class TokenList final : public ElementView {
 public:
  BULKHEAD_INTERFACE("DOMTokenList", nullptr)

  TokenList(dom::Element& element, const char* attribute) : ElementView(element), attribute_(attribute) {}

  std::size_t length() override { return tokens().size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < length() ? js::to_js(tokens()[index]) : js::Value();
  }

  js::Value item(std::uint32_t index) { return index < length() ? indexed_item(index) : js::Value::null(); }
  std::string_view value() const { return element().attribute_or_empty(attribute_); }
  void set_value(std::string value) { element().set_attribute(attribute_, std::move(value)); }
  bool contains(const std::string& token) const { return std::ranges::count(split(value()), token) > 0; }

  void add(const js::Rest& arguments) {
    const std::vector<std::string> added = checked_tokens(arguments);
    std::vector<std::string> all = tokens();
    all.insert(all.end(), added.begin(), added.end());
    store(all);
  }

  void remove(const js::Rest& arguments) {
    const std::vector<std::string> removed = checked_tokens(arguments);
    std::vector<std::string> all = tokens();
    std::erase_if(all, [&](const std::string& token) { return std::ranges::count(removed, token) > 0; });
    store(all);
  }

  bool toggle(const js::Value& token, std::optional<bool> force) {
    const js::Rest argument{{token}};
    const bool is_present = contains(checked_tokens(argument)[0]);
    const bool wanted = force.value_or(!is_present);
    if (wanted && !is_present) add(argument);
    if (!wanted && is_present) remove(argument);
    return wanted;
  }

  bool replace(const js::Value& old_token, const js::Value& new_token) {
    const std::vector<std::string> pair = checked_tokens({{old_token, new_token}});
    if (!contains(pair[0])) return false;
    std::vector<std::string> all = tokens();
    std::ranges::replace(all, pair[0], pair[1]);
    store(all);
    return true;
  }

  // The keywords that have an effect here.
  bool supports(const std::string& token) const {
    const std::string_view attribute = attribute_;
    if (attribute == "sandbox") return is_sandbox_keyword(to_ascii_lower(token));
    if (attribute != "rel") throw js::type_error("this attribute has no fixed set of tokens");
    return !keyword_of(token, element().is_html("link") ? "stylesheet" : "noopener noreferrer opener", "")
                .empty();
  }

 private:
  static std::vector<std::string> checked_tokens(const js::Rest& arguments) {
    std::vector<std::string> checked;
    for (const js::Value& argument : arguments) {
      std::string token = argument.to_string();
      if (token.empty()) throw js::dom_exception("SyntaxError", "the token is empty");
      checked.push_back(checked_name(std::move(token), ""));
    }
    return checked;
  }

  static std::vector<std::string> without_repeats(const auto& all) {
    std::vector<std::string> distinct;
    for (const auto& token : all) {
      if (std::ranges::count(distinct, token) == 0) distinct.emplace_back(token);
    }
    return distinct;
  }

  std::vector<std::string> tokens() const { return without_repeats(split(value())); }

  void store(const std::vector<std::string>& all) {
    if (!all.empty() || element().has_attribute(attribute_))
      set_value(fmt::format("{}", fmt::join(without_repeats(all), " ")));
  }

  const char* attribute_;
};

// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
class Dataset final : public ElementView {
 public:
  BULKHEAD_INTERFACE("DOMStringMap", nullptr)
  using ElementView::ElementView;

  bool has_writable_names() const override { return true; }

  js::Value named_item(const std::string& name) override {
    const std::string* value = camel_case(name) == name ? element().attribute(attribute_for(name)) : nullptr;
    return value == nullptr ? js::Value() : js::Value::string(*value);
  }

  void set_named_item(const std::string& name, const js::Value& value) override {
    if (camel_case(name) != name)
      throw js::dom_exception("SyntaxError", "'" + name + "' has a hyphen before a small letter");
    element().set_attribute(checked_attribute_name(attribute_for(name)), value.to_string());
  }

  void delete_named_item(const std::string& name) override {
    element().remove_attribute(attribute_for(name));
  }

  std::vector<std::string> names() override {
    std::vector<std::string> found;
    for (const dom::Attribute& attribute : element().attributes()) {
      if (attribute.name.starts_with(kPrefix))
        found.push_back(camel_case(attribute.name.substr(kPrefix.size())));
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
};

void bind_token_list(js::Interface& interface, const char* property, const char* attribute, dom::View view) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          property,
          [=](dom::Element& element) { return &dom::view_of<TokenList>(element, view, element, attribute); },
          [=](dom::Element& element, std::string value) {
            element.set_attribute(attribute, std::move(value));
          });
}

}  // namespace

void bind_element_views() {
  bind_token_list(dom::Element::own_interface, "classList", "class", dom::View::class_list);
  bind_token_list(dom::interface_of_tag("iframe"), "sandbox", "sandbox", dom::View::token_list);
  bind_token_list(dom::interface_of_tag("output"), "htmlFor", "for", dom::View::token_list);
  for (const std::string_view tag : {"a", "area", "form", "link"}) {
    bind_token_list(dom::interface_of_tag(tag), "relList", "rel", dom::View::token_list);
  }
  for (js::Interface* interface :
       {&dom::html_element_interface, &dom::svg_element_interface, &dom::mathml_element_interface}) {
    js::Binder<dom::Element>(*interface, kWindow).getter("dataset", [](dom::Element& element) {
      return &dom::view_of<Dataset>(element, dom::View::dataset, element);
    });
  }

  js::Binder<TokenList>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &TokenList::length)
      .attribute("value", &TokenList::value, &TokenList::set_value)
      .method("toString", &TokenList::value)
      .method("item", &TokenList::item)
      .method("contains", &TokenList::contains)
      .method("add", &TokenList::add)
      .method("remove", &TokenList::remove)
      .method("toggle", &TokenList::toggle)
      .method("supports", &TokenList::supports)
      .method("replace", &TokenList::replace);
  js::Binder<Dataset>{kWindow};
}

}  // namespace bulkhead::web
