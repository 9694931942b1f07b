// A document, and the two small kinds of node that go with it:
// https://dom.spec.whatwg.org/#interface-document
#pragma once

#include <optional>
#include <string>

#include "common/enum_names.h"
#include "common/url/url.h"
#include "renderer-process/dom/document_observer.h"
#include "renderer-process/dom/element_index.h"
#include "renderer-process/dom/node.h"

namespace bulkhead::dom {

BOOST_DEFINE_ENUM_CLASS(ReadyState, loading, interactive, complete)

class Document final : public Node {
 public:
  BULKHEAD_INTERFACE("Document", &Node::own_interface)

  explicit Document(Url url = {});

  void trace(js::Tracer& tracer) const override;
  std::string node_name() const override { return "#document"; }
  js::Root<Node> shallow_clone(Document& /*owner*/) const override { return js::make<Document>(url_); }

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

  // Each document's <base> and <title> elements are counted, as most have none and then need no search.
  void element_connected(Element& element);
  void element_disconnected(Element& element);

  // The inert document that owns the contents of this one's templates.
  Document& template_document();

  std::optional<Url> inherited_base_url;  // For about:blank and about:srcdoc.
  ReadyState ready_state = ReadyState::complete;
  std::string encoding = "UTF-8";
  std::string content_type = "text/html";
  bool is_in_quirks_mode = false;
  Element* current_script = nullptr;

 private:
  EventTarget* parent_for(const Event& event) const override {
    return event.type == "load" ? nullptr : window_;
  }
  void listener_added(std::string_view type) override;
  Element* child_of_root(std::string_view name) const;
  Element* title_element() const;

  Url url_;
  EventTarget* window_ = nullptr;
  DocumentObserver* observer_ = nullptr;
  Document* template_document_ = nullptr;
  ElementIndex ids_;
  int base_elements_ = 0;
  int title_elements_ = 0;
};

class DocumentFragment final : public Node {
 public:
  BULKHEAD_INTERFACE("DocumentFragment", &Node::own_interface)

  explicit DocumentFragment(Document& document) : Node(Type::fragment, &document) {}

  std::string node_name() const override { return "#document-fragment"; }
  js::Root<Node> shallow_clone(Document& owner) const override { return js::make<DocumentFragment>(owner); }
};

class DocumentType final : public Node {
 public:
  BULKHEAD_INTERFACE("DocumentType", &Node::own_interface)

  DocumentType(Document& document, std::string name)
      : Node(Type::doctype, &document), name_(std::move(name)) {}

  std::string node_name() const override { return name_; }
  js::Root<Node> shallow_clone(Document& owner) const override {
    return js::make<DocumentType>(owner, name_);
  }

 private:
  std::string name_;
};

}  // namespace bulkhead::dom
