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

 protected:
  CharacterData(Type type, Document& document, std::string data);

 private:
  std::string data_;
};

class Text final : public CharacterData {
 public:
  BULKHEAD_INTERFACE("Text", &CharacterData::own_interface)

  Text(Document& document, std::string data) : CharacterData(Type::text, document, std::move(data)) {}

  std::string node_name() const override { return "#text"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Text>(owner, data()); }
};

class Comment final : public CharacterData {
 public:
  BULKHEAD_INTERFACE("Comment", &CharacterData::own_interface)

  Comment(Document& document, std::string data) : CharacterData(Type::comment, document, std::move(data)) {}

  std::string node_name() const override { return "#comment"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<Comment>(owner, data()); }
};

}  // namespace bulkhead::dom
