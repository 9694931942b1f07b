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

CharacterData::CharacterData(Type type, Document& document, std::string_view data)
    : Node(type, &document), data_(data) {
  if (data_.heap_bytes() > 0) set_outside_bytes(data_.heap_bytes());
}

std::uint32_t CharacterData::length() const {
  return data_.is_ascii() ? data().size() : utf16_length(data());
}

std::string CharacterData::substring(std::uint32_t offset, std::uint32_t count) const {
  if (offset > length()) throw js::dom_exception("IndexSizeError", "the offset is past the end");
  return data_.is_ascii() ? std::string(data().substr(offset, count))
                          : utf16_substring(data(), offset, count);
}

void CharacterData::set_data(std::string_view data) {
  TreeCursor::text_was_replaced(*this, {.offset = 0, .removed = kToTheEnd, .added = 0});
  store(data, false);
}

// No range can have a point past the end, so none moves.
void CharacterData::append_data(std::string_view data) {
  if (!forms_surrogate_pair(this->data(), data)) return store(data, true);
  replace_data(length(), 0, data);
}

// https://dom.spec.whatwg.org/#concept-cd-replace
void CharacterData::replace_data(std::uint32_t offset, std::uint32_t count, std::string_view replacement) {
  const std::uint32_t removed = utf16_length(substring(offset, count));
  std::string changed = substring(0, offset);
  append_wtf8(changed, replacement);
  append_wtf8(changed, substring(offset + removed, kToTheEnd));
  TreeCursor::text_was_replaced(*this, {offset, removed, utf16_length(replacement)});
  store(changed, false);
}

void CharacterData::store(std::string_view text, bool appends) {
  record_text_mutation(*this, data());
  DocumentObserver* observer = document().observer();
  const std::string old_data(observer != nullptr && observer->fires_mutation_events() ? data() : "");
  if (appends) {
    data_.append(text);
  } else {
    data_.assign(text);
  }
  set_outside_bytes(data_.heap_bytes());

  const js::Root<Node> keep_node(this);
  if (parent() != nullptr) parent()->child_changed(nullptr);
  if (observer != nullptr) observer->text_changed(*this, old_data);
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
