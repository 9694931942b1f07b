// An element and its attributes: https://dom.spec.whatwg.org/#interface-element
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

inline constexpr std::string_view kHtmlNamespace = "http://www.w3.org/1999/xhtml";
inline constexpr std::string_view kSvgNamespace = "http://www.w3.org/2000/svg";
inline constexpr std::string_view kMathMlNamespace = "http://www.w3.org/1998/Math/MathML";

// Attributes are known by their qualified names alone: their namespaces are not kept.
struct Attribute {
  std::string name;
  std::string value;
};

// Which element it is. create_element() (element_factory.h) works it out.
struct ElementKind {
  std::string name;
  std::string_view namespace_uri;  // It lives as long as the thread. Empty for none.
  const js::Interface* interface;
};

// Where the parser found an element's content.
struct SourcePosition {
  unsigned line = 1;
  unsigned column = 1;
};

class Element : public Node {
 public:
  static inline js::Interface own_interface{"Element", &Node::own_interface};

  Element(Document& document, ElementKind kind) : Node(Type::element, &document), kind_(std::move(kind)) {}

  const js::Interface& interface() const override { return *kind_.interface; }
  std::string node_name() const override;
  js::Root<Node> shallow_clone(Document& owner) const override;

  const std::string& name() const { return kind_.name; }
  std::string_view namespace_uri() const { return kind_.namespace_uri; }
  bool is_html() const { return kind_.namespace_uri == kHtmlNamespace; }
  bool is_html(std::string_view name) const { return kind_.name == name && is_html(); }

  const std::vector<Attribute>& attributes() const { return attributes_; }
  const std::string* attribute(std::string_view name) const;
  std::string_view attribute_or_empty(std::string_view name) const;
  bool has_attribute(std::string_view name) const { return attribute(name) != nullptr; }
  void set_attribute(const std::string& name, std::string value);
  void remove_attribute(const std::string& name);

  std::string_view id() const { return attribute_or_empty("id"); }
  bool has_class(std::string_view name) const;

  // https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled
  bool is_form_control() const;
  bool is_disabled() const;

  // Dispatches a click, unless one is already going through this element or it is disabled.
  void click(bool is_trusted);

  // Where `onload` and the like really go: the body's are the window's.
  EventTarget& owner_of_handler(std::string_view type);

  SourcePosition source_position;

 protected:
  std::vector<js::Value> handler_scopes() const override;

  // `value` is null if the attribute was removed.
  virtual void attribute_changed(const std::string& name, const std::string* value);

 private:
  void finish_attribute_change(const std::string& name, const std::optional<std::string>& old_value);

  ElementKind kind_;
  std::vector<Attribute> attributes_;
  bool is_being_clicked_ = false;
};

}  // namespace bulkhead::dom
