#include "renderer-process/dom/element.h"

#include <catch2/catch.hpp>

#include <string>

#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/js/exception.h"
#include "tests/renderer-process/dom/test_document.h"

namespace bulkhead::dom {
namespace {

class RecordingElement final : public Element {
 public:
  using Element::Element;

  bool has_connection_steps() const override { return true; }
  void after_connection() override {
    log += next_sibling() != nullptr && next_sibling()->is_connected() ? "connected with sibling; "
                                                                       : "connected; ";
  }
  void after_disconnection() override { log += "disconnected; "; }
  void after_attribute_change(const Name& name) override { log += std::string(name) + "; "; }
  void after_children_change() override { log += "children; "; }

  std::string log;
};

TEST_CASE("a defined element hears of each change once it is complete") {
  const TestDocument page;
  define_element<RecordingElement>("test-recorder"_name);
  const js::Root<DocumentFragment> fragment = js::make<DocumentFragment>(page.document());
  const js::Root element = &page.add<RecordingElement>(*fragment, "test-recorder", {{"title", "t"}});
  page.add(*fragment, "p");
  append_child(page.body(), *fragment);
  page.add_text(*element, "a").set_data("b");
  remove(page.body());
  CHECK(element->log == "title; connected with sibling; children; children; disconnected; ");
}

TEST_CASE("an attribute in a namespace is not the HTML attribute of that name") {
  const TestDocument page;
  Element& element = page.add(page.body(), "p");
  element.set_attribute(Attribute("id"_name, Name("foreign"), Name("urn:other")));
  CHECK(element.id().empty());
  element.set_attribute("id"_name, "own");
  CHECK(element.attributes().size() == 2);
  CHECK(page.document().ids().find("own") == &element);
  CHECK(page.document().ids().find("foreign") == nullptr);
}

TEST_CASE("a repeated id finds the first element in tree order") {
  const TestDocument page;
  Element& last = page.add(page.body(), "p", {{"id", "twin"}});
  const js::Root<Element> first = page.make("p", {{"id", "twin"}});
  insert_before(page.body(), *first, &last);
  CHECK(page.document().ids().find("twin") == first.get());
  CHECK(page.document().ids().find_all("twin"_name).back() == &last);
  remove(*first);
  CHECK(page.document().ids().find("twin") == &last);
}

TEST_CASE("an attribute lies between its element and that element's children") {
  const TestDocument page;
  Element& element = page.add(page.body(), "p", {{"title", "t"}});
  const Text& child = page.add_text(element, "text");
  const Attr& title = Attr::of(element, element.attributes()[0]);
  CHECK(element.compare_position(title) == 20);      // Contained and following.
  CHECK(title.compare_position(child) == 4);         // Following.
  CHECK(title.compare_position(page.body()) == 10);  // Containing and preceding.
}

TEST_CASE("a template cannot be put into its own contents") {
  const TestDocument page;
  Element& outer = page.add(page.body(), "template");
  Element& inner = page.add(outer.content(), "template");
  CHECK_THROWS_AS(append_child(inner.content(), outer), js::Exception);
  CHECK(outer.is_connected());
}

TEST_CASE("adopting deeply nested templates moves all their contents") {
  const TestDocument page;
  js::Root<Element> outermost = page.make("template");
  const js::Root<Element> innermost = outermost;
  Node& contents = innermost->content();
  for (int i = 0; i < 20'000; ++i) {
    const js::Root<Element> outer = create_element(page.document().template_document(), "template"_name);
    append_child(outer->content(), *outermost);
    outermost = outer;
  }
  const js::Root<Document> other = js::make<Document>();
  adopt(*other, *outermost);
  CHECK(&contents.document() == &other->template_document());
}

TEST_CASE("a drop-down has one selected option as options come and go") {
  const TestDocument page;
  auto& select = page.add<SelectElement>(page.body(), "select");
  page.add(select, "option", {{"disabled", ""}});
  CHECK(select.selected_index() == -1);
  page.add(select, "option");
  CHECK(select.selected_index() == 1);

  const js::Root<Element> group = page.make("optgroup");
  page.add(*group, "option", {{"selected", ""}});
  page.add(*group, "option", {{"selected", ""}});
  append_child(select, *group);
  CHECK(select.selected_index() == 3);
  CHECK(select.selected_options().length() == 1);
  remove(*group);
  CHECK(select.selected_index() == 1);
}

TEST_CASE("a radio button unchecks only those with its name and its form") {
  const TestDocument page;
  Element& form = page.add(page.body(), "form", {{"id", "f"}});
  const auto add_checked = [&](Node& parent, std::string_view name) -> InputElement& {
    return page.add<InputElement>(parent, "input", {{"type", "radio"}, {"name", name}, {"checked", ""}});
  };
  InputElement& first = add_checked(form, "a");
  InputElement& outside = add_checked(page.body(), "a");
  InputElement& other_name = add_checked(form, "b");
  InputElement& second = add_checked(form, "a");
  CHECK((!first.checked() && outside.checked() && other_name.checked() && second.checked()));
  CHECK(first.checked_radio() == &second);

  other_name.set_attribute("name"_name, "a");
  CHECK(!second.checked());
  outside.set_attribute("form"_name, "f");
  CHECK(!other_name.checked());
  outside.remove_attribute("form"_name);
  CHECK(first.checked_radio() == nullptr);
}

}  // namespace
}  // namespace bulkhead::dom
