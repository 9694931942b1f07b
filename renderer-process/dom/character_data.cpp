#include "renderer-process/dom/character_data.h"

#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/tree_cursor.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {

CharacterData::CharacterData(Type type, Document& document, std::string data)
    : Node(type, &document), data_(std::move(data)) {
  report_allocation(data_.size());
}

std::uint32_t CharacterData::length() const {
  return utf16_length(data_);
}

std::string CharacterData::substring(std::uint32_t offset, std::uint32_t count) const {
  if (offset > length()) throw js::dom_exception("IndexSizeError", "the offset is past the end");
  const std::string_view rest = std::string_view(data_).substr(byte_offset(data_, offset));
  return std::string(rest.substr(0, byte_offset(rest, count)));
}

void CharacterData::set_data(std::string data) {
  TreeCursor::text_was_replaced(*this, {.offset = 0, .removed = kToTheEnd, .added = 0});
  store(std::move(data));
}

// https://dom.spec.whatwg.org/#concept-cd-replace
void CharacterData::replace_data(std::uint32_t offset, std::uint32_t count, const std::string& replacement) {
  const std::string removed = substring(offset, count);
  TreeCursor::text_was_replaced(*this, {offset, utf16_length(removed), utf16_length(replacement)});
  store(std::string(data_).replace(byte_offset(data_, offset), removed.size(), replacement));
}

void CharacterData::parser_append(std::string_view text) {
  record_text_mutation(*this, data_);
  report_allocation(text.size());
  data_ += text;
  if (parent() != nullptr) parent()->child_changed(nullptr);
  // Only mutation events use the old data, and the parser causes none.
  if (DocumentObserver* observer = document().observer()) observer->text_changed(*this, {});
  if (Element* element = parent_element()) element->after_children_change();
}

void CharacterData::store(std::string data) {
  if (data.size() > data_.size()) report_allocation(data.size() - data_.size());
  const std::string old_data = std::exchange(data_, std::move(data));
  record_text_mutation(*this, old_data);
  if (parent() != nullptr) parent()->child_changed(nullptr);
  if (DocumentObserver* observer = document().observer()) observer->text_changed(*this, old_data);
  if (Element* element = parent_element()) element->after_children_change();
}

// https://dom.spec.whatwg.org/#concept-text-split
js::Root<Text> Text::split(std::uint32_t offset) {
  js::Root<Text> rest = js::make<Text>(document(), substring(offset, kToTheEnd));
  if (parent() != nullptr) {
    insert_before(*parent(), *rest, next_sibling());
    TreeCursor::text_was_split(*this, offset, *rest);
  }
  replace_data(offset, kToTheEnd, "");
  return rest;
}

}  // namespace bulkhead::dom
