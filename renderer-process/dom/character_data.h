// Text and comments: https://dom.spec.whatwg.org/#interface-characterdata. They are stored as UTF-8.
#pragma once

#include <string>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

class CharacterData : public Node {
 public:
  BULKHEAD_INTERFACE("CharacterData", &Node::own_interface)

  const std::string& data() const { return data_; }
  void set_data(std::string data);

  // These count in UTF-16 code units, as scripts do. An offset past the end is an IndexSizeError.
  std::uint32_t length() const;
  std::string substring(std::uint32_t offset, std::uint32_t count) const;
  void replace_data(std::uint32_t offset, std::uint32_t count, const std::string& replacement);

 protected:
  CharacterData(Type type, Document& document, std::string data);

 private:
  void store(std::string data);

  std::string data_;
};

class Text final : public CharacterData {
 public:
  BULKHEAD_INTERFACE("Text", &CharacterData::own_interface)

  Text(Document& document, std::string data) : CharacterData(Type::text, document, std::move(data)) {}

  std::string node_name() const override { return "#text"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Text>(owner, data()); }

  // Moves the text from `offset` on into a new next sibling.
  js::Root<Text> split(std::uint32_t offset);
};

class Comment final : public CharacterData {
 public:
  BULKHEAD_INTERFACE("Comment", &CharacterData::own_interface)

  Comment(Document& document, std::string data) : CharacterData(Type::comment, document, std::move(data)) {}

  std::string node_name() const override { return "#comment"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Comment>(owner, data()); }
};

}  // namespace bulkhead::dom
