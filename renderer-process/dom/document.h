// A document, and the two small kinds of node that go with it:
// https://dom.spec.whatwg.org/#interface-document
#pragma once

#include <optional>
#include <string>

#include "common/enum_names.h"
#include "common/url/url.h"
#include "renderer-process/dom/document_observer.h"
#include "renderer-process/dom/element_index.h"
#include "renderer-process/dom/name.h"
#include "renderer-process/dom/node.h"
#include "renderer-process/dom/user_targets.h"

namespace bulkhead::dom {

class CustomElementRegistry;

BOOST_DEFINE_ENUM_CLASS(ReadyState, loading, interactive, complete)

class Document final : public ContainerNode, private js::ExoticBehaviour {
 public:
  static inline js::Interface own_interface{"Document", &Node::own_interface};
  static inline js::Interface html_interface{"HTMLDocument", &own_interface};
  static inline js::Interface xml_interface{"XMLDocument", &own_interface};

  explicit Document(Url url = {}, const js::Interface& kind = html_interface);

  const js::Interface& interface() const override { return kind_; }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  void trace(js::Tracer& tracer) const override;
  std::string node_name() const override { return "#document"; }
  js::Root<Node> shallow_clone(Document& owner) const override;

  // A document without a window is inert: nothing in it loads or runs. The window must outlive the observer's
  // use.
  void set_window(EventTarget* window, DocumentObserver* observer);
  EventTarget* window() const { return window_; }
  DocumentObserver* observer() const { return observer_; }

  const Url& url() const { return url_; }
  void set_url(Url url) { url_ = std::move(url); }
  Url base_url() const;
  std::optional<Url> resolve(std::string_view relative) const;

  Element* head() const;
  Element* body() const;
  std::string title() const;
  void set_title(const std::string& title);

  ElementIndex& ids() { return ids_; }

  // The element that `window[name]` finds, a collection if there are several, or undefined.
  js::Value window_named_item(std::string_view name);

  void reindex(Element& element, const Name& changed_attribute, const Name& old_value);

  UserTargets& user_targets() { return user_targets_; }

  // The tree calls these. A document's <base> and <title> elements are counted, as most have none and then
  // need no search.
  void element_connected(Element& element);
  void element_disconnected(Element& element);

  // The inert document that owns the contents of this document's templates.
  Document& template_document();

  const bool is_html;                     // Rather than XML.
  std::optional<Url> inherited_base_url;  // For about:blank and about:srcdoc.
  ReadyState ready_state = ReadyState::complete;
  std::string encoding = "UTF-8";
  std::string content_type = "text/html";
  bool is_in_quirks_mode = false;
  // These go up when one of its nodes is added, removed or has an attribute changed; and when one of its form
  // controls may show something else.
  std::uint64_t change_count = 0;
  std::uint64_t control_change_count = 0;
  bool is_in_limited_quirks_mode = false;
  bool is_in_design_mode = false;
  bool may_cancel_wheel = false;  // A node in it has had a wheel listener that is not passive.
  Element* current_script = nullptr;
  CustomElementRegistry* custom_elements = nullptr;  // Its window's, once that has a definition.

  // Above zero while the parser runs a custom element's code, which may not call document.write().
  // https://html.spec.whatwg.org/multipage/dynamic-markup-insertion.html#throw-on-dynamic-markup-insertion-counter
  int markup_insertion_blockers = 0;

 private:
  EventTarget* parent_for(const Event& event) const override {
    return event.type == "load" ? nullptr : window_;
  }
  void listener_added(std::string_view type) override;
  js::Value named_item(const std::string& name) override;
  Element* child_of_root(const Name& name) const;
  Element* title_element() const;

  const js::Interface& kind_;
  Url url_;
  EventTarget* window_ = nullptr;
  DocumentObserver* observer_ = nullptr;
  Document* template_document_ = nullptr;
  ElementIndex ids_;
  ElementIndex names_;  // Of the elements that are is_exposed_by_name().
  UserTargets user_targets_;
  int base_elements_ = 0;
  int title_elements_ = 0;
};

class DocumentFragment : public ContainerNode {
 public:
  BULKHEAD_INTERFACE("DocumentFragment", &Node::own_interface)

  explicit DocumentFragment(Document& document, Element* host = nullptr)
      : ContainerNode(Type::fragment, &document), host_(host) {}

  void trace(js::Tracer& tracer) const override;
  Element* host() const { return host_; }  // The template or shadow host that it belongs to, if any.

  std::string node_name() const override { return "#document-fragment"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<DocumentFragment>(owner); }

 private:
  Element* host_;
};

class DocumentType final : public Node {
 public:
  BULKHEAD_INTERFACE("DocumentType", &Node::own_interface)

  DocumentType(Document& document, std::string name, std::string public_name = {},
               std::string system_name = {})
      : Node(Type::doctype, &document),
        public_id(std::move(public_name)),
        system_id(std::move(system_name)),
        name_(std::move(name)) {}

  std::string node_name() const override { return name_; }
  js::Root<Node> shallow_clone(Document& owner) const override {
    return js::make<DocumentType>(owner, name_, public_id, system_id);
  }

  const std::string public_id;
  const std::string system_id;

 private:
  std::string name_;
};

}  // namespace bulkhead::dom
