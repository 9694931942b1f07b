// An element: https://dom.spec.whatwg.org/#interface-element. An element that has behaviour of its own is a
// subclass, which overrides the virtual functions here. create_element() (element_factory.h) picks the class.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/attribute.h"
#include "renderer-process/dom/name.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

// What create_element() passes to an element's constructor.
struct ElementKind {
  const Name& local_name;
  const Name& namespace_uri;
  const Name& prefix;
  const js::Interface& interface;
};

// What the user is doing to an element. The document's UserTargets keeps these true.
enum class ElementState : std::uint8_t {
  hover,
  active,
  focus,
  focus_visible,
  focus_within,
  hosts_focus,  // The focused element is in its shadow tree, at any depth.
  modal,
  popover_open
};

// https://dom.spec.whatwg.org/#concept-element-custom-element-state
enum class CustomState : std::uint8_t { uncustomized, undefined, failed, precustomized, custom };

// Where the parser found an element's content.
struct SourcePosition {
  unsigned line = 1;
  unsigned column = 1;
};

// What style and layout keep for an element. This layer only owns it.
struct RenderingData {
  virtual ~RenderingData() = default;
};

class Element : public ContainerNode {
 public:
  static inline js::Interface own_interface{"Element", &Node::own_interface};

  Element(Document& document, const ElementKind& kind);
  ~Element() override;

  const js::Interface& interface() const override { return *interface_; }
  std::string node_name() const override;
  js::Root<Node> shallow_clone(Document& owner) const override;

  const Name& local_name() const { return local_name_; }
  const Name& namespace_uri() const;
  const Name& prefix() const;
  std::string qualified_name() const;
  bool is_html() const { return element_bits_.space == kHtml; }
  bool is_html(const Name& name) const { return local_name_ == name && is_html(); }
  bool is_svg() const { return element_bits_.space == kSvg; }
  bool is_svg(const Name& name) const { return local_name_ == name && is_svg(); }
  bool is_mathml() const { return element_bits_.space == kMathMl; }

  // This element or its nearest ancestor that is the HTML element `name`.
  Element* closest_html(const Name& name) const;

  // A span or pointer that these return lasts until an attribute is added or removed.
  std::span<const Attribute> attributes() const { return {attributes_, element_bits_.attribute_count}; }
  const Attribute* find_attribute(std::string_view namespace_uri, std::string_view local_name) const;
  const Attribute* find_attribute_by_qualified_name(std::string_view name) const;

  // The attributes that are in no namespace, as those that HTML defines are. Null if it is absent.
  const Name* attribute(const Name& name) const {
    const Attribute* found = find_plain_attribute(name);
    return found != nullptr ? &found->value : nullptr;
  }
  bool has_attribute(const Name& name) const { return attribute(name) != nullptr; }
  std::string_view attribute_or_empty(const Name& name) const { return value_of(name); }
  const Name& id() const { return value_of("id"_name); }
  std::span<const Name> classes() const { return value_of("class"_name).tokens(); }
  bool has_class(const Name& name) const;

  // The `style` attribute, unless a Content Security Policy has blocked it.
  const Name* style_attribute() const;

  // It follows the `nonce` attribute, but outlives that attribute's hiding.
  // https://html.spec.whatwg.org/multipage/urls-and-fetching.html#nonce-attributes
  const Name& nonce() const;
  void set_nonce(const Name& nonce);

  // These may run script.
  void set_attribute(const Name& name, std::string_view value) {
    set_attribute(Attribute(name, Name(value)));
  }
  void set_attribute(Attribute attribute);
  void remove_attribute(const Name& name);
  void remove_attribute(const Attribute& existing);
  void toggle_attribute(const Name& name, bool present);

  // Moves a start tag's attributes, which must have distinct names, into a new element. Nothing observes it.
  void parser_set_attributes(std::span<Attribute> attributes, SourcePosition position = {});

  // The position is kept only for an element that runs or loads something, or that has a handler attribute.
  SourcePosition source_position() const;

  bool has_state(ElementState state) const { return (element_bits_.states & bit_of(state)) != 0; }
  void set_state(ElementState state, bool is_on);

  bool is_in_top_layer() const {
    return has_state(ElementState::modal) || has_state(ElementState::popover_open);
  }

  CustomState custom_state() const { return static_cast<CustomState>(custom_state_); }
  void set_custom_state(CustomState state);
  bool is_custom() const { return custom_state() == CustomState::custom; }

  // Whatever its mode. Null unless it is_shadow_host().
  ShadowRoot* shadow_root() const;

  // Tells the document's observer that a state, or what a control shows, has changed.
  void report_state_change();

  // The element has entered or left a document's tree, and its descendants are about to. These must run no
  // script.
  virtual void was_connected() {}
  virtual void was_disconnected() {}
  virtual void was_adopted();  // By another document.

  // These follow a change once it is complete and the document's observer has heard of it, so they may run
  // script. The first two are called only for an element that has_connection_steps().
  // https://dom.spec.whatwg.org/#concept-node-post-connection-ext
  virtual bool has_connection_steps() const { return false; }
  virtual void after_connection() {}
  virtual void after_disconnection() {}
  virtual void after_attribute_change(const Name& /*name*/) {}
  virtual void after_children_change() {}  // Also when a child's text has changed.

  // An <a> or an <area> that has an `href`.
  virtual bool is_link() const { return false; }

  // Without a `tabindex` attribute: whether the Tab key reaches it, and whether it takes the focus at all.
  virtual bool is_focusable_by_default() const { return false; }
  virtual bool is_focusable_by_script() const { return is_focusable_by_default(); }

  // Whether `document[name]` finds the element by its `name` attribute, and what it then gives.
  virtual bool is_exposed_by_name() const { return false; }
  virtual js::Value value_by_name() const { return js::Value::of(this); }

  // The categories of https://html.spec.whatwg.org/multipage/forms.html#categories
  virtual bool is_listed() const { return false; }  // It is a FormControl.
  virtual bool is_labelable() const { return false; }
  virtual bool is_form_control() const { return false; }  // An input, button, select or textarea.

  // https://html.spec.whatwg.org/multipage/semantics-other.html#concept-element-disabled
  virtual bool can_be_disabled() const { return false; }
  virtual bool is_disabled() const { return false; }

  // Dispatches a click, unless the element is disabled or is already being clicked.
  void click(bool is_trusted);

  // Where `onload` and the like really go: the body's are the window's.
  virtual EventTarget& owner_of_handler(std::string_view /*type*/) { return *this; }

  std::unique_ptr<RenderingData> rendering;

 protected:
  std::vector<js::Value> handler_scopes() const override;

  // For an attribute in no namespace. `value` is null if it was removed. It must run no script.
  virtual void attribute_changed(const Name& name, const Name* value);

  // For a subclass that holds much memory, such as a text field's value. It reports when that changes.
  virtual std::size_t extra_outside_bytes() const { return 0; }
  void report_outside_bytes();

 private:
  // Any other namespace, and a prefix, are in the rare data.
  enum KnownNamespace : std::uint8_t { kNone, kHtml, kSvg, kMathMl, kOther };

  static constexpr unsigned bit_of(ElementState state) { return 1U << static_cast<unsigned>(state); }

  const Attribute* find_plain_attribute(const Name& name) const {
    for (const Attribute& each : attributes()) {
      if (each.name == name && each.namespace_uri.empty()) return &each;
    }
    return nullptr;
  }
  const Name& value_of(const Name& name) const {
    const Name* value = attribute(name);
    return value != nullptr ? *value : ""_name;
  }
  void take_attributes(std::span<Attribute> attributes, SourcePosition position);
  void check_style_attribute();
  void replace_attribute_array(std::span<Attribute> first, std::span<Attribute> second);
  void finish_attribute_change(const Attribute& changed, const Name* old_value, bool is_removed);

  Name local_name_;
  const js::Interface* interface_;
  Attribute* attributes_ = nullptr;  // Owned, and exactly as long as needed.
};

}  // namespace bulkhead::dom
