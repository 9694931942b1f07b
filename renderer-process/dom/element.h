// An element and its attributes: https://dom.spec.whatwg.org/#interface-element
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/namespace.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

struct Attribute {
  std::string name;  // With its prefix, if it has one.
  std::string value;
  const Namespace* space = &kNoNamespace;

  std::string_view local_name() const {
    return std::string_view(name).substr(space->prefix.empty() ? 0 : space->prefix.size() + 1);
  }
};

// Which element it is. create_element() (element_factory.h) works it out.
struct ElementKind {
  std::string name;  // Without its prefix.
  const Namespace* space;
  const js::Interface* interface;
};

// What the user is doing to an element. The document's UserTargets keeps these true.
enum class ElementState : std::uint8_t { hover, active, focus, focus_visible, focus_within, modal };

// Where the parser found an element's content.
struct SourcePosition {
  unsigned line = 1;
  unsigned column = 1;
};

// What style and layout keep for an element. This layer only owns it.
struct RenderingData {
  virtual ~RenderingData() = default;
};

class Element : public Node {
 public:
  static inline js::Interface own_interface{"Element", &Node::own_interface};

  Element(Document& document, ElementKind kind) : Node(Type::element, &document), kind_(std::move(kind)) {}

  const js::Interface& interface() const override { return *kind_.interface; }
  std::string node_name() const override;
  js::Root<Node> shallow_clone(Document& owner) const override;

  const std::string& name() const { return kind_.name; }
  std::string qualified_name() const { return space().qualify(kind_.name); }
  const Namespace& space() const { return *kind_.space; }
  std::string_view namespace_uri() const { return space().uri; }
  bool is_html() const { return space().is_html; }
  bool is_html(std::string_view name) const { return kind_.name == name && is_html(); }

  const std::vector<Attribute>& attributes() const { return attributes_; }
  const std::string* attribute(std::string_view name) const;
  std::string_view attribute_or_empty(std::string_view name) const;
  bool has_attribute(std::string_view name) const { return attribute(name) != nullptr; }
  void set_attribute(const std::string& name, std::string value);
  void remove_attribute(const std::string& name);
  void toggle_attribute(const std::string& name, bool present);

  // The same by namespace and local name, where the above go by qualified name.
  const Attribute* find_attribute(std::string_view namespace_uri, std::string_view local_name) const;
  void set_attribute(Attribute attribute);
  void remove_attribute(const Attribute& existing);

  std::string_view id() const { return attribute_or_empty("id"); }
  bool has_class(std::string_view name) const;

  // This element or its nearest ancestor that is the HTML element `name`.
  Element* closest_html(std::string_view name) const;

  bool has_state(ElementState state) const { return (states_ & bit_of(state)) != 0; }
  void set_state(ElementState state, bool is_on);

  // Tells the document's observer that a state, or what a control shows, has changed.
  void report_state_change();

  // Called once it is in a document's tree. It must run no script.
  virtual void was_connected() {}

  // An input, button, select or textarea.
  bool is_form_control() const;
  // https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled
  bool is_disabled() const;

  // Dispatches a click, unless one is already going through this element or it is disabled.
  void click(bool is_trusted);

  // Where `onload` and the like really go: the body's are the window's.
  EventTarget& owner_of_handler(std::string_view type);

  SourcePosition source_position;
  std::unique_ptr<RenderingData> rendering;

 protected:
  std::vector<js::Value> handler_scopes() const override;

  // `value` is null if the attribute was removed.
  virtual void attribute_changed(const std::string& name, const std::string* value);

 private:
  static constexpr unsigned bit_of(ElementState state) { return 1U << static_cast<unsigned>(state); }

  void store_attribute(const Attribute* existing, Attribute attribute);
  void finish_attribute_change(const Attribute& changed, const std::optional<std::string>& old_value);

  ElementKind kind_;
  std::vector<Attribute> attributes_;
  std::uint8_t states_ = 0;
  bool is_being_clicked_ = false;
};

}  // namespace bulkhead::dom
