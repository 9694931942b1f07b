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
using TableParts = std::vector<Node*>;

TableParts children_tagged(const Node& parent, std::string_view name, std::string_view other_name = {}) {
  TableParts found;
  for (Element* child = parent.first_element_child(); child != nullptr;
       child = child->next_element_sibling()) {
    if (child->is_html(name) || child->is_html(other_name)) found.push_back(child);
  }
  return found;
}

Node* first_child_tagged(const Node& parent, std::string_view name) {
  const TableParts found = children_tagged(parent, name);
  return found.empty() ? nullptr : found.front();
}

TableParts cells_of(const Node& row) {
  return children_tagged(row, "td", "th");
}

TableParts bodies_of(const Node& table) {
  return children_tagged(table, "tbody");
}

TableParts rows_of_section(const Node& section) {
  return children_tagged(section, "tr");
}

// The head's come first and the foot's last, wherever those are.
TableParts rows_of_table(const Node& table) {
  TableParts rows;
  for (const TableParts& parts : {children_tagged(table, "thead"), children_tagged(table, "tbody", "tr"),
                                  children_tagged(table, "tfoot")}) {
    for (Node* part : parts) {
      std::ranges::copy(part->as_element()->is_html("tr") ? TableParts{part} : rows_of_section(*part),
                        std::back_inserter(rows));
    }
  }
  return rows;
}

auto part_collection(dom::View view, TableParts (*find)(const Node&)) {
  return [=](Node& node) { return &dom::view_of<dom::HtmlCollection>(node, view, node, find); };
}

// The part that a new one at `index` goes before. Null for the end, which -1 also means.
Node* part_after(const TableParts& parts, int index) {
  if (index < -1 || index > std::ssize(parts))
    throw js::dom_exception("IndexSizeError", "there is no such place");
  return index == -1 || index == std::ssize(parts) ? nullptr : parts[index];
}

Element* insert_part(Node& parent, const char* tag, const js::Root<Node>& before) {
  const js::Root<Element> part = dom::create_element(parent.document(), tag);
  dom::insert_before(parent, *part, before.get());
  return part.get();
}

auto part_inserter(const char* tag, TableParts (*find)(const Node&)) {
  return [=](Node& parent, std::optional<int> index) {
    return insert_part(parent, tag, part_after(find(parent), index.value_or(-1)));
  };
}

auto part_deleter(TableParts (*find)(const Node&)) {
  return [=](Node& parent, int index) {
    const TableParts parts = find(parent);
    if (index < -1 || index >= std::ssize(parts))
      throw js::dom_exception("IndexSizeError", "there is no such row or cell");
    if (!parts.empty()) dom::remove(index == -1 ? *parts.back() : *parts[index]);
  };
}

Element* insert_table_row(Node& table, std::optional<int> index) {
  const TableParts rows = rows_of_table(table);
  if (Node* next = part_after(rows, index.value_or(-1))) return insert_part(*next->parent(), "tr", next);
  if (!rows.empty()) return insert_part(*rows.back()->parent(), "tr", nullptr);
  const TableParts bodies = bodies_of(table);
  return insert_part(bodies.empty() ? *insert_part(table, "tbody", nullptr) : *bodies.back(), "tr", nullptr);
}

int index_in(const TableParts& parts, const Node& part) {
  const auto found = std::ranges::find(parts, &part);
  return found == parts.end() ? -1 : static_cast<int>(found - parts.begin());
}

Node* place_for_head(const Node& table) {
  Element* child = table.first_element_child();
  while (child != nullptr && (child->is_html("caption") || child->is_html("colgroup"))) {
    child = child->next_element_sibling();
  }
  return child;
}

// A table's one caption, head or foot. A new one goes before what `place` finds.
void bind_single_part(const char* property, const std::string& name, const char* tag,
                      Node* (*place)(const Node&)) {
  js::Binder<Node>(dom::interface_of_tag("table"), kWindow)
      .getter(property, [tag](Node& table) { return first_child_tagged(table, tag); })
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
      .getter("rows", part_collection(dom::View::rows, rows_of_table))
      .getter("tBodies", part_collection(dom::View::bodies, bodies_of))
      .method("insertRow", insert_table_row)
      .method("deleteRow", part_deleter(rows_of_table))
      .method("createTBody", [](Node& table) {
        const TableParts bodies = bodies_of(table);
        return insert_part(table, "tbody", bodies.empty() ? nullptr : bodies.back()->next_sibling());
      });
  bind_single_part("caption", "Caption", "caption", [](const Node& table) { return table.first_child(); });
  bind_single_part("tHead", "THead", "thead", place_for_head);
  bind_single_part("tFoot", "TFoot", "tfoot", [](const Node& /*table*/) -> Node* { return nullptr; });
}

}  // namespace

void bind_tables() {
  bind_table();
  js::Binder<Node>(dom::interface_of_tag("tbody"), kWindow)
      .getter("rows", part_collection(dom::View::rows, rows_of_section))
      .method("insertRow", part_inserter("tr", rows_of_section))
      .method("deleteRow", part_deleter(rows_of_section));
  js::Binder<Element>(dom::interface_of_tag("tr"), kWindow)
      .getter("cells", part_collection(dom::View::cells, cells_of))
      .getter("rowIndex",
              [](Element& row) {
                const Element* table = row.closest_html("table");
                return table == nullptr ? -1 : index_in(rows_of_table(*table), row);
              })
      .getter("sectionRowIndex",
              [](Node& row) {
                return row.parent() == nullptr ? -1 : index_in(rows_of_section(*row.parent()), row);
              })
      .method("insertCell", part_inserter("td", cells_of))
      .method("deleteCell", part_deleter(cells_of));
  js::Interface& cell = dom::interface_of_tag("td");
  js::Binder<Node>(cell, kWindow).getter("cellIndex", [](Node& node) {
    return node.parent() == nullptr ? -1 : index_in(cells_of(*node.parent()), node);
  });
  reflect_integers(cell, "colSpan", 1, 1);
  reflect_integers(cell, "rowSpan", 1);
  reflect_integers(dom::interface_of_tag("col"), "span", 1, 1);
}

}  // namespace bulkhead::web
