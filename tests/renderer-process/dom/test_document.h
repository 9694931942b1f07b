// A document for unit tests, with <html> and <body>, in a realm of its own.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/definitions.h"
#include "renderer-process/dom/tree_mutation.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead::dom {

class TestDocument {
 public:
  using Attributes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  TestDocument() {
    define_form_elements();
    add(add(*document_, "html"), "body");
  }

  const js::TestRealm& realm() const { return realm_; }
  Document& document() const { return *document_; }
  Element& body() const { return *document_->body(); }

  js::Root<Element> make(std::string_view tag, Attributes attributes = {}) const {
    js::Root<Element> element = create_element(*document_, Name(tag));
    for (const auto& [name, value] : attributes) {
      element->set_attribute(Name(name), value);
    }
    return element;
  }

  // These append a new child to `parent`.
  template <typename T = Element>
  T& add(Node& parent, std::string_view tag, Attributes attributes = {}) const {
    const js::Root<Element> element = make(tag, attributes);
    append_child(parent, *element);
    return static_cast<T&>(*element);
  }

  Text& add_text(Node& parent, std::string_view data) const {
    const js::Root<Text> text = js::make<Text>(*document_, data);
    append_child(parent, *text);
    return *text;
  }

 private:
  js::TestRealm realm_;
  js::Root<Document> document_ = js::make<Document>();
};

}  // namespace bulkhead::dom
