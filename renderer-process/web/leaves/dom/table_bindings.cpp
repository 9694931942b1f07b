// The rows and cells of tables: https://html.spec.whatwg.org/multipage/tables.html

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using dom::Node;
using Parts = dom::HtmlCollection;

Parts& children_tagged(Node& parent, dom::View view, const dom::Name& tag, const dom::Name& other_tag = {}) {
  dom::NodeQuery query = dom::html_elements_query(tag, other_tag);
  query.depth = 1;
  return dom::view_of<Parts>(parent, view, parent, query);
}

Parts& cells_of(Node& row) {
  return children_tagged(row, dom::View::cells, "td"_name, "th"_name);
}

Parts& bodies_of(Node& table) {
  return children_tagged(table, dom::View::bodies, "tbody"_name);
}

Parts& rows_of_section(Node& section) {
  return children_tagged(section, dom::View::section_rows, "tr"_name);
}

bool is_section(const Element* element) {
  return element != nullptr &&
         (element->is_html("tbody"_name) || element->is_html("thead"_name) || element->is_html("tfoot"_name));
}

// The table that `row` is a child of, or a child of a section of.
Element* table_of(const Element& row) {
  Element* above = row.parent_element();
  if (is_section(above)) above = above->parent_element();
  return above != nullptr && above->is_html("table"_name) ? above : nullptr;
}

// The head's come first and the foot's last, wherever those are.
Parts& rows_of_table(Node& table) {
  const auto is_its_row = [](const Element& element, const Node& root, const dom::NodeQuery& /*query*/) {
    return element.is_html("tr"_name) && table_of(element) == &root;
  };
  const auto rank = [](const Node& row) {
    if (row.parent_element()->is_html("thead"_name)) return 0;
    return row.parent_element()->is_html("tfoot"_name) ? 2 : 1;
  };
  return dom::view_of<Parts>(table, dom::View::rows, table,
                             dom::NodeQuery{.matches = is_its_row, .depth = 2, .rank = rank});
}

Node* first_child_tagged(const Node& parent, const dom::Name& tag) {
  Element* child = parent.first_element_child();
  while (child != nullptr && !child->is_html(tag)) {
    child = child->next_element_sibling();
  }
  return child;
}

// The part that a new one at `index` goes before. Null for the end, which -1 also means.
Node* part_after(Parts& parts, int index) {
  if (index < -1 || index > std::ssize(parts.nodes()))
    throw js::dom_exception("IndexSizeError", "there is no such place");
  return index == -1 ? nullptr : parts.item(index);
}

Element* insert_part(Node& parent, const dom::Name& tag, const js::Root<Node>& before) {
  const js::Root<Element> part = dom::create_element(parent.document(), tag);
  dom::insert_before(parent, *part, before.get());
  return part.get();
}

auto part_inserter(const dom::Name& tag, Parts& (*parts_of)(Node&)) {
  return [=](Node& parent, std::optional<int> index) {
    return insert_part(parent, tag, part_after(parts_of(parent), index.value_or(-1)));
  };
}

auto part_deleter(Parts& (*parts_of)(Node&)) {
  return [=](Node& parent, int index) {
    Parts& parts = parts_of(parent);
    if (index < -1 || index >= std::ssize(parts.nodes()))
      throw js::dom_exception("IndexSizeError", "there is no such row or cell");
    if (parts.length() > 0) dom::remove(index == -1 ? *parts.nodes().back() : *parts.item(index));
  };
}

Element* insert_table_row(Node& table, std::optional<int> index) {
  Parts& rows = rows_of_table(table);
  if (Node* next = part_after(rows, index.value_or(-1))) return insert_part(*next->parent(), "tr"_name, next);
  if (rows.length() > 0) return insert_part(*rows.nodes().back()->parent(), "tr"_name, nullptr);
  const std::span<Node* const> bodies = bodies_of(table).nodes();
  return insert_part(bodies.empty() ? *insert_part(table, "tbody"_name, nullptr) : *bodies.back(), "tr"_name,
                     nullptr);
}

int row_index(Element& row) {
  Element* table = table_of(row);
  return table == nullptr ? -1 : rows_of_table(*table).index_of(row);
}

int section_row_index(Element& row) {
  Element* parent = row.parent_element();
  if (is_section(parent)) return rows_of_section(*parent).index_of(row);
  return row_index(row);
}

int cell_index(Element& cell) {
  Element* row = cell.parent_element();
  return row != nullptr && row->is_html("tr"_name) ? cells_of(*row).index_of(cell) : -1;
}

Node* place_for_head(const Node& table) {
  Element* child = table.first_element_child();
  while (child != nullptr && (child->is_html("caption"_name) || child->is_html("colgroup"_name))) {
    child = child->next_element_sibling();
  }
  return child;
}

void check_is_part(const Element& part, const dom::Name& tag) {
  if (part.is_html(tag)) return;
  const std::string message = std::string("the element is not a <").append(tag.view()).append(">");
  if (!part.interface().is_a(dom::interface_of_tag(tag))) throw js::type_error(message);
  throw js::dom_exception("HierarchyRequestError", message);
}

// A table's one caption, head or foot. A new one goes before what `place` finds.
void bind_single_part(const char* property, const std::string& name, const dom::Name& tag,
                      Node* (*place)(const Node&)) {
  js::Binder<Node>(dom::interface_of_tag("table"), kWindow)
      .attribute(
          property, [tag](Node& table) { return first_child_tagged(table, tag); },
          [=](Node& table, Element* part) {
            if (part != nullptr) check_is_part(*part, tag);
            if (Node* existing = first_child_tagged(table, tag)) dom::remove(*existing);
            if (part != nullptr) dom::insert_before(table, *part, place(table));
          })
      .method("create" + name,
              [=](Node& table) {
                Node* existing = first_child_tagged(table, tag);
                return existing != nullptr ? existing : insert_part(table, tag, place(table));
              })
      .method("delete" + name, [tag](Node& table) {
        if (Node* existing = first_child_tagged(table, tag)) dom::remove(*existing);
      });
}

void bind_table() {
  js::Binder<Node>(dom::interface_of_tag("table"), kWindow)
      .getter("rows", rows_of_table)
      .getter("tBodies", bodies_of)
      .method("insertRow", insert_table_row)
      .method("deleteRow", part_deleter(rows_of_table))
      .method("createTBody", [](Node& table) {
        const std::span<Node* const> bodies = bodies_of(table).nodes();
        return insert_part(table, "tbody"_name, bodies.empty() ? nullptr : bodies.back()->next_sibling());
      });
  bind_single_part("caption", "Caption", "caption"_name,
                   [](const Node& table) { return table.first_child(); });
  bind_single_part("tHead", "THead", "thead"_name, place_for_head);
  bind_single_part("tFoot", "TFoot", "tfoot"_name, [](const Node& /*table*/) -> Node* { return nullptr; });
}

}  // namespace

void bind_tables() {
  bind_table();
  js::Binder<Node>(dom::interface_of_tag("tbody"), kWindow)
      .getter("rows", rows_of_section)
      .method("insertRow", part_inserter("tr"_name, rows_of_section))
      .method("deleteRow", part_deleter(rows_of_section));
  js::Binder<Element>(dom::interface_of_tag("tr"), kWindow)
      .getter("cells", cells_of)
      .getter("rowIndex", row_index)
      .getter("sectionRowIndex", section_row_index)
      .method("insertCell", part_inserter("td"_name, cells_of))
      .method("deleteCell", part_deleter(cells_of));
  js::Interface& cell = dom::interface_of_tag("td");
  js::Binder<Element>(cell, kWindow).getter("cellIndex", cell_index);
  reflect_integers(cell, "colSpan", 1, 1);
  reflect_integers(cell, "rowSpan", 1);
  reflect_integers(dom::interface_of_tag("col"), "span", 1, 1);
}

}  // namespace bulkhead::web
