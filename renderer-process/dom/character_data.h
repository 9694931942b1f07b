// Text and comments: https://dom.spec.whatwg.org/#interface-characterdata. They are stored as WTF-8.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/compact_string.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class CharacterData : public Node {
 public:
  BULKHEAD_INTERFACE("CharacterData", &Node::own_interface)

  // It lasts until the data changes. What is passed to the functions below must not point into it.
  std::string_view data() const { return data_.view(); }
  void set_data(std::string_view data);
  void append_data(std::string_view data);  // It leaves room for more, which shrink_to_fit() gives up.
  void shrink_to_fit() { data_.shrink_to_fit(); }

  // These count in UTF-16 code units, as scripts do. An offset past the end is an IndexSizeError.
  std::uint32_t length() const;
  std::string substring(std::uint32_t offset, std::uint32_t count) const;
  void replace_data(std::uint32_t offset, std::uint32_t count, std::string_view replacement);

 protected:
  CharacterData(Type type, Document& document, std::string_view data);

 private:
  void store(std::string_view data, bool appends);

  CompactString data_;
};

class Text : public CharacterData {
 public:
  BULKHEAD_INTERFACE("Text", &CharacterData::own_interface)

  Text(Document& document, std::string_view data) : CharacterData(Type::text, document, data) {}

  std::string node_name() const override { return "#text"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Text>(owner, data()); }

  // Moves the text from `offset` on into a new next sibling.
  js::Root<Text> split(std::uint32_t offset);

 protected:
  using CharacterData::CharacterData;
};

class CDataSection final : public Text {
 public:
  BULKHEAD_INTERFACE("CDATASection", &Text::own_interface)

  CDataSection(Document& document, std::string_view data) : Text(Type::cdata_section, document, data) {}

  std::string node_name() const override { return "#cdata-section"; }
  js::Root<Node> shallow_clone(Document& owner) const override {
    return js::make<CDataSection>(owner, data());
  }
};

class ProcessingInstruction final : public CharacterData {
 public:
  BULKHEAD_INTERFACE("ProcessingInstruction", &CharacterData::own_interface)

  ProcessingInstruction(Document& document, std::string target, std::string_view data)
      : CharacterData(Type::processing_instruction, document, data), target_(std::move(target)) {}

  const std::string& target() const { return target_; }
  std::string node_name() const override { return target_; }
  js::Root<Node> shallow_clone(Document& owner) const override {
    return js::make<ProcessingInstruction>(owner, target_, data());
  }

 private:
  std::string target_;
};

class Comment final : public CharacterData {
 public:
  BULKHEAD_INTERFACE("Comment", &CharacterData::own_interface)

  Comment(Document& document, std::string_view data) : CharacterData(Type::comment, document, data) {}

  std::string node_name() const override { return "#comment"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Comment>(owner, data()); }
};

}  // namespace bulkhead::dom
