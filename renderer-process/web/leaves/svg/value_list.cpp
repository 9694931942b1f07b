#include "renderer-process/web/leaves/svg/value_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {

void ListItem::refresh() const {
  if (list != nullptr) list->items();
}

void ListItem::save() const {
  if (list != nullptr) list->save();
}

void ValueList::trace(js::Tracer& tracer) const {
  tracer(&element_);
  for (ListItem* item : items_) {
    tracer(&item->cell());
  }
}

js::Value ValueList::indexed_item(std::size_t index) {
  return index < length() ? js::Value::of(&items_[index]->cell()) : js::Value();
}

js::Value ValueList::checked_item(std::size_t index) {
  if (index >= length())
    throw js::dom_exception("IndexSizeError",
                            fmt::format("there is no item {} in a list of {}", index, length()));
  return indexed_item(index);
}

const std::vector<ListItem*>& ValueList::items() {
  const dom::Name* present = element_.attribute(attribute_.name);
  const dom::Name text = present != nullptr ? *present : dom::Name();
  if (std::exchange(parsed_, text) == text) return items_;
  std::vector<std::string> texts = kind_.split(text);
  if (is_single_ && texts.size() != 1) texts = {std::string(attribute_.usual)};
  if (items_.size() > texts.size()) erase(texts.size(), items_.size());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    if (index == items_.size()) items_.push_back(dynamic_cast<ListItem*>(kind_.make().get()));
    items_[index]->list = this;
    items_[index]->assign(texts[index]);
  }
  return items_;
}

void ValueList::save() {
  std::string text;
  for (const ListItem* item : items_) {
    text += (text.empty() ? "" : " ") + item->text();
  }
  parsed_ = dom::Name(text);
  if (items_.empty()) return element_.remove_attribute(attribute_.name);
  element_.set_attribute(dom::Attribute(attribute_.name, *parsed_));
}

void ValueList::erase(std::size_t index, std::size_t count) {
  const auto first = items_.begin() + static_cast<std::ptrdiff_t>(index);
  const auto end = first + static_cast<std::ptrdiff_t>(std::min(count, items_.size() - index));
  std::for_each(first, end, [](ListItem* item) { item->list = nullptr; });
  items_.erase(first, end);
}

js::Root<js::Cell> ValueList::adopt(const js::Value& value) {
  js::Root<js::Cell> copy = kind_.make();
  js::Cell& given = js::expect_cell(value, copy->interface());
  auto* item = dynamic_cast<ListItem*>(&given);
  if (item != nullptr && item->list == nullptr) return given;
  // What is not an item is a plain DOMPoint.
  const auto* point = js::as<DomPoint>(&given);
  dynamic_cast<ListItem&>(*copy).assign(item != nullptr ? item->text()
                                                        : fmt::format("{} {}", point->x, point->y));
  return copy;
}

js::Value ValueList::splice(std::size_t index, std::size_t removed, const js::Value& added) {
  const js::Root<js::Cell> cell = adopt(added);
  index = std::min(index, length());
  erase(index, removed);
  ListItem& item = **items_.insert(items_.begin() + static_cast<std::ptrdiff_t>(index),
                                   dynamic_cast<ListItem*>(cell.get()));
  item.list = this;
  save();
  return cell.value();
}

js::Binder<ValueList> ValueList::bind(const ItemKind& kind) {
  return js::Binder<ValueList>(kind.list_interface, kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("length", &ValueList::length)
      .getter("numberOfItems", &ValueList::length)
      .method("getItem", [](ValueList& list, unsigned index) { return list.checked_item(index); })
      .method("clear",
              [](ValueList& list) {
                list.erase(0, list.length());
                list.save();
              })
      .method("initialize",
              [](ValueList& list, const js::Any& item) { return list.splice(0, list.length(), item); })
      .method("appendItem",
              [](ValueList& list, const js::Any& item) { return list.splice(list.length(), 0, item); })
      .method("insertItemBefore", [](ValueList& list, const js::Any& item,
                                     unsigned index) { return list.splice(index, 0, item); })
      .method("replaceItem",
              [](ValueList& list, const js::Any& item, unsigned index) {
                list.checked_item(index);
                return list.splice(index, 1, item);
              })
      .method("removeItem", [](ValueList& list, unsigned index) {
        js::Value removed = list.checked_item(index);
        list.erase(index, 1);
        list.save();
        return removed;
      });
}

}  // namespace bulkhead::web
