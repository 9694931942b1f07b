// The HTML elements that have state or behaviour of their own, apart from forms and their controls.
#pragma once

#include <optional>
#include <string>

#include "common/url/url.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

class DocumentFragment;

inline js::Interface html_element_interface{"HTMLElement", &Element::own_interface};

// <a> and <area>, and SVG's <a>:
// https://html.spec.whatwg.org/multipage/links.html#links-created-by-a-and-area-elements
class AnchorElement final : public Element {
 public:
  using Element::Element;

  bool is_link() const override { return href() != nullptr; }
  bool is_focusable_by_default() const override { return is_link(); }

  std::optional<Url> url() const;

 private:
  const Name* href() const;
  bool is_activatable() const override { return is_link(); }
  void activate(Event& click) override;
};

// <body> and <frameset>, whose handler attributes are mostly the window's.
class BodyElement final : public Element {
 public:
  using Element::Element;

  EventTarget& owner_of_handler(std::string_view type) override;
};

// The address of the document that an <embed> or an <object> shows in a frame. There are no plug-ins, so this
// is empty unless its `type`, or else its address, says that it is SVG or HTML.
std::string_view embedded_document_url(const Element& element);

// An <iframe>, a <frame>, or an element that has such an address.
bool is_frame_owner(const Element& element);

// https://html.spec.whatwg.org/multipage/scripting.html#script-processing-model
class ScriptElement : public Element {
 public:
  static inline js::Interface own_interface{"HTMLScriptElement", &html_element_interface};
  using Element::Element;

  // Null unless `node` is an HTML or SVG script. js::as() finds only the first kind.
  static ScriptElement* from(Node* node);

  js::Root<Node> shallow_clone(Document& owner) const override;

  bool is_async() const { return force_async || has_attribute("async"_name); }

  bool already_started = false;
  bool is_parser_inserted = false;
  bool force_async = true;

 protected:
  void attribute_changed(const Name& name, const Name* value) override;
};

// https://html.spec.whatwg.org/multipage/scripting.html#the-template-element
class TemplateElement final : public Element {
 public:
  static inline js::Interface own_interface{"HTMLTemplateElement", &html_element_interface};
  using Element::Element;

  void trace(js::Tracer& tracer) const override;
  Node& content() override;
  void was_adopted() override;

  // For a declarative shadow root. The parser fills it through this element, which is never inserted.
  void set_content(DocumentFragment& content) { content_ = &content; }

 private:
  DocumentFragment* content_ = nullptr;
};

}  // namespace bulkhead::dom
