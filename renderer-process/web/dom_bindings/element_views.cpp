// Live views of an element's attributes: `classList` and its like, and `dataset`.

#include <fmt/format.h>

#include <algorithm>

#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/dom_bindings/names.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

class ElementView : public js::Cell, public js::ExoticBehaviour {
 public:
  explicit ElementView(dom::Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }

  dom::Element& element() const { return element_; }
  js::Value item(std::uint32_t index) { return index < length() ? indexed_item(index) : js::Value::null(); }

 private:
  dom::Element& element_;
};

// https://dom.spec.whatwg.org/#interface-domtokenlist
class ClassList final : public ElementView {
 public:
  BULKHEAD_INTERFACE("DOMTokenList", nullptr)
  using ElementView::ElementView;

  std::size_t length() override { return tokens().size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < length() ? js::to_js(tokens()[index]) : js::Value();
  }

  std::string_view value() const { return element().attribute_or_empty("class"); }
  void set_value(std::string value) { element().set_attribute("class", std::move(value)); }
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
    if (!all.empty() || element().has_attribute("class"))
      set_value(fmt::format("{}", fmt::join(without_repeats(all), " ")));
  }
};

// https://html.spec.whatwg.org/multipage/dom.html#domstringmap
class Dataset final : public ElementView {
 public:
  BULKHEAD_INTERFACE("DOMStringMap", nullptr)
  using ElementView::ElementView;

  bool has_writable_names() const override { return true; }

  js::Value named_item(const std::string& name) override {
    const std::string* value = element().attribute(attribute_for(name));
    return value == nullptr ? js::Value() : js::Value::string(*value);
  }

  void set_named_item(const std::string& name, const js::Value& value) override {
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

template <typename T, dom::View kKind>
T& element_view(dom::Element& element) {
  return dom::view_of<T>(element, kKind, element);
}

}  // namespace

void bind_element_views() {
  js::Binder<dom::Element>(kWindow).attribute(
      "classList", element_view<ClassList, dom::View::class_list>,
      [](dom::Element& element, std::string value) { element.set_attribute("class", std::move(value)); });
  js::Binder<dom::Element>(dom::html_element_interface, kWindow)
      .getter("dataset", element_view<Dataset, dom::View::dataset>);

  js::Binder<ClassList>(kWindow)
      .kind(js::Interface::Kind::array_like)
      .getter("length", &ClassList::length)
      .attribute("value", &ClassList::value, &ClassList::set_value)
      .method("toString", &ClassList::value)
      .method("item", &ClassList::item)
      .method("contains", &ClassList::contains)
      .method("add", &ClassList::add)
      .method("remove", &ClassList::remove)
      .method("toggle", &ClassList::toggle)
      .method("replace", &ClassList::replace);
  js::Binder<Dataset>{kWindow};
}

}  // namespace bulkhead::web
