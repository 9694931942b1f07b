// SVG's lists of lengths, numbers, points and transforms:
// https://svgwg.org/svg2-draft/types.html#ListInterfaces An attribute that holds one value is a list of one,
// which scripts never see.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/svg/reflected_values.h"

namespace bulkhead::web {

class ValueList;

// The part of a cell that lets it be in a list.
class ListItem {
 public:
  virtual js::Cell& cell() = 0;
  virtual std::string text() const = 0;
  virtual void assign(std::string_view text) = 0;  // What text() gave, for this or another item.

  ValueList* list = nullptr;  // The cell traces it.

 protected:
  ~ListItem() = default;

  void refresh() const;  // Before a read.
  void save() const;     // After a write. It may run script.
};

// What differs between the kinds of list.
struct ItemKind {
  js::Interface& list_interface;
  std::vector<std::string> (*split)(std::string_view attribute);  // Into each item's text.
  js::Root<js::Cell> (*make)();
};

class ValueList final : public js::Cell, public js::ExoticBehaviour {
 public:
  // If `is_single`, it always has one item.
  ValueList(const ItemKind& kind, dom::Element& element, const ReflectedAttribute& attribute, bool is_single)
      : kind_(kind), element_(element), attribute_(attribute), is_single_(is_single) {}

  static js::Binder<ValueList> bind(const ItemKind& kind);

  const js::Interface& interface() const override { return kind_.list_interface; }
  void trace(js::Tracer& tracer) const override;
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return items().size(); }
  js::Value indexed_item(std::size_t index) override;

  dom::Element& element() const { return element_; }
  const dom::Name& name() const { return attribute_.name; }

  // As the attribute now is. An item keeps its identity, and takes the new value at its index.
  const std::vector<ListItem*>& items();
  void save();

  // Puts `added` in place of `removed` items, and gives what went in: a copy, if it was in a list already.
  js::Value splice(std::size_t index, std::size_t removed, const js::Value& added);

 private:
  js::Root<js::Cell> adopt(const js::Value& value);
  void erase(std::size_t index, std::size_t count);
  js::Value checked_item(std::size_t index);

  const ItemKind& kind_;
  dom::Element& element_;
  const ReflectedAttribute& attribute_;
  const bool is_single_;
  std::optional<dom::Name> parsed_;  // The text that the items stand for.
  std::vector<ListItem*> items_;
};

}  // namespace bulkhead::web
