#include "renderer-process/dom/live_nodes.h"

#include <catch2/catch.hpp>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/select_element.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/range.h"
#include "tests/renderer-process/dom/test_document.h"

namespace bulkhead::dom {
namespace {

constexpr std::uint32_t kMany = 4000;

// The nodes visited for each of `kMany` steps. Searching again at each step would make it thousands.
double visits_per_step(const std::function<void(std::uint32_t)>& step) {
  const std::uint64_t before = LiveNodes::nodes_visited();
  for (std::uint32_t i = 0; i < kMany; ++i) {
    step(i);
  }
  return static_cast<double>(LiveNodes::nodes_visited() - before) / kMany;
}

void add_items(const TestDocument& page) {
  for (std::uint32_t i = 0; i < kMany; ++i) {
    page.add(page.body(), "p", {{"class", "item"}});
  }
}

std::vector<Node*> contents(NodeCollection& collection) {
  return {collection.nodes().begin(), collection.nodes().end()};
}

TEST_CASE("changing the elements of a live collection does not search again") {
  const TestDocument page;
  add_items(page);
  const js::Root<HtmlCollection> items = elements_by_class_name(page.document(), "item");
  CHECK(visits_per_step([&](std::uint32_t i) {
          Element& item = *items->item(i)->as_element();
          item.set_attribute("style"_name, "color: red");
          item.set_attribute("class"_name, "item seen");
          page.add(item, "b");
        }) < 10);
  CHECK(items->length() == kMany);
}

TEST_CASE("emptying a live collection from its front takes constant work for each element") {
  const TestDocument page;
  add_items(page);
  const js::Root<HtmlCollection> items = elements_by_class_name(page.body(), "item");
  CHECK(visits_per_step([&](std::uint32_t i) {
          if (i % 2 == 0) return remove(*items->item(0));
          items->item(0)->as_element()->remove_attribute("class"_name);
        }) < 10);
  CHECK(items->length() == 0);
}

TEST_CASE("asking for the same collection again reuses its search") {
  const TestDocument page;
  add_items(page);
  CHECK(visits_per_step([&](std::uint32_t i) {
          elements_by_tag_name(page.document(), "P")->item(i)->as_element()->set_attribute("title"_name, "t");
        }) < 10);
}

TEST_CASE("childNodes stays cheap while children are added at either end") {
  const TestDocument page;
  NodeList& children = child_nodes(page.body());
  CHECK(visits_per_step([&](std::uint32_t i) {
          insert_before(page.body(), *page.make("p"), i % 2 == 0 ? children.item(0) : nullptr);
          REQUIRE(children.length() == i + 1);
        }) < 10);
}

TEST_CASE("a collection that is no longer read stops costing anything") {
  const TestDocument page;
  CHECK(elements_by_tag_name(page.document(), "p")->length() == 0);
  CHECK(visits_per_step([&](std::uint32_t /*i*/) { page.add(page.body(), "p"); }) < 0.1);
}

TEST_CASE("comparing and selecting siblings does not count them each time") {
  const TestDocument page;
  add_items(page);
  const std::vector<Node*> items = contents(child_nodes(page.body()));
  CHECK(visits_per_step([&](std::uint32_t i) {
          const std::uint32_t other = i * 1237 % kMany;
          REQUIRE(items[i]->precedes(*items[other]) == (i < other));
          REQUIRE(BoundaryPoint::before(*items[other]).offset == other);
        }) < 10);
}

TEST_CASE("ranges among many siblings cost nothing when other siblings change") {
  const TestDocument page;
  add_items(page);
  const std::vector<Node*> items = contents(child_nodes(page.body()));
  std::vector<js::Root<Range>> ranges;
  CHECK(visits_per_step([&](std::uint32_t i) {
          ranges.push_back(
              js::make<Range>(BoundaryPoint::before(*items[i]), BoundaryPoint::after(*items[i])));
          insert_before(page.body(), *page.make("hr"), page.body().first_child());
        }) < 10);
  CHECK(ranges[7]->start().offset == kMany + 7);
}

TEST_CASE("a form finds its controls by index and by name without searching again") {
  const TestDocument page;
  auto& form = page.add<FormElement>(page.body(), "form");
  CHECK(visits_per_step([&](std::uint32_t i) {
          const Element& input = page.add(form, "input", {{"name", "n" + std::to_string(i)}});
          REQUIRE(form.elements().item(i) == &input);
        }) < 10);
  CHECK(visits_per_step([&](std::uint32_t i) {
          form.elements().find_by_name("n" + std::to_string(i))->set_attribute("value"_name, "v");
        }) < 10);
}

TEST_CASE("a select's options stay cheap while they are added and selected") {
  const TestDocument page;
  auto& select = page.add<SelectElement>(page.body(), "select");
  CHECK(visits_per_step([&](std::uint32_t i) {
          page.add(select, "option");
          select.set_selected_index(static_cast<int>(i));
          REQUIRE(select.selected_index() == static_cast<int>(i));
        }) < 10);
  CHECK(select.selected_options().length() == 1);
}

TEST_CASE("a control that names another form moves between their collections") {
  const TestDocument page;
  auto& outer = page.add<FormElement>(page.body(), "form");
  auto& named = page.add<FormElement>(page.body(), "form", {{"id", "named"}});
  const js::Root<Element> input = page.add(outer, "input");
  CHECK(outer.elements().length() == 1);
  input->set_attribute("form"_name, "named");
  CHECK(named.elements().length() == 1);
  remove(*input);
  input->remove_attribute("form"_name);
  CHECK(outer.elements().length() == 0);
  CHECK(named.elements().length() == 0);
}

TEST_CASE("live collections agree with a fresh search through random changes") {
  const TestDocument page;
  std::mt19937 random(GENERATE(1, 2, 3));
  std::vector<js::Root<Element>> elements{page.body()};
  for (int i = 0; i < 150; ++i) {
    elements.push_back(page.make(i % 3 == 0 ? "b" : "p"));
  }
  const auto any = [&]() -> Element& { return *elements[random() % elements.size()]; };
  const js::Root<HtmlCollection> bold = elements_by_tag_name(page.document(), "b");
  const js::Root<HtmlCollection> marked = elements_by_class_name(page.body(), "x");

  for (int step = 0; step < 4000; ++step) {
    Element& element = any();
    Element& parent = random() % 2 == 0 ? page.body() : any();
    const unsigned action = random() % 8;
    if (action < 2) element.set_attribute("class"_name, action == 0 ? "x y" : "y");
    if (action == 2 && &element != &page.body()) remove(element);
    if (action > 2 && &element != &page.body() && !element.contains(&parent))
      insert_before(parent, element, child_at(parent, random() % 60));
    if (random() % 3 != 0) continue;

    REQUIRE(contents(*bold) ==
            page.document().filter_descendants([](const Element& each) { return each.is_html("b"_name); }));
    REQUIRE(contents(*marked) ==
            page.body().filter_descendants([](const Element& each) { return each.has_class("x"_name); }));
    std::uint32_t index = 0;
    for (const Node* child = parent.first_child(); child != nullptr; child = child->next_sibling(), ++index) {
      if (child_nodes(parent).item(index) != child || index_among_siblings(*child) != index)
        FAIL("step " << step);
    }
    REQUIRE(child_nodes(parent).length() == index);
  }
}

}  // namespace
}  // namespace bulkhead::dom
