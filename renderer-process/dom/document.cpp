#include "renderer-process/dom/document.h"

#include <fmt/format.h>

#include "common/text.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

// https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem
bool is_found_by_name(const Element& element) {
  return element.is_html("form") || element.is_html("img") || element.is_html("embed") ||
         element.is_html("object");
}

}  // namespace

Document::Document(Url url, const js::Interface& kind)
    : Node(Type::document, this), is_html(&kind == &html_interface), kind_(kind), url_(std::move(url)) {
  is_connected_ = true;
  if (!is_html) content_type = "application/xml";
}

js::Root<Node> Document::shallow_clone(Document& /*owner*/) const {
  const js::Root<Document> copy = js::make<Document>(url_, kind_);
  copy->encoding = encoding;
  copy->content_type = content_type;
  copy->is_in_quirks_mode = is_in_quirks_mode;
  return copy;
}

js::Value Document::named_item(const std::string& name) {
  const Element* element = names_.find(name);
  return element == nullptr ? js::Value() : js::Value::of(element);
}

void Document::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(window_);
  tracer(template_document_);
  tracer(current_script);
}

void Document::set_window(EventTarget* window, DocumentObserver* observer) {
  window_ = window;
  observer_ = observer;
}

void Document::element_connected(Element& element) {
  ids_.add(element.id(), element);
  if (element.is_html("base")) ++base_elements_;
  if (element.is_html("title")) ++title_elements_;
  if (is_found_by_name(element)) names_.add(element.attribute_or_empty("name"), element);
  element.was_connected();
}

void Document::element_disconnected(Element& element) {
  ids_.remove(element.id(), element);
  if (element.is_html("base")) --base_elements_;
  if (element.is_html("title")) --title_elements_;
  if (is_found_by_name(element)) names_.remove(element.attribute_or_empty("name"), element);
}

void Document::reindex(Element& element, const std::string& changed_attribute, std::string_view old_value) {
  const bool is_id = changed_attribute == "id";
  if (!is_id && (changed_attribute != "name" || !is_found_by_name(element))) return;
  ElementIndex& index = is_id ? ids_ : names_;
  index.remove(old_value, element);
  index.add(element.attribute_or_empty(changed_attribute), element);
}

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url
Url Document::base_url() const {
  const auto is_base = [](const Element& element) {
    return element.is_html("base") && element.has_attribute("href");
  };
  const Element* base = base_elements_ == 0 ? nullptr : find_descendant(is_base);
  const Url& fallback = inherited_base_url ? *inherited_base_url : url_;
  if (base == nullptr) return fallback;
  const Result<Url> url = Url::parse(*base->attribute("href"), fallback);
  return url ? *url : fallback;
}

void Document::listener_added(std::string_view type) {
  if (observer_ != nullptr) observer_->listener_added(type);
}

std::optional<Url> Document::resolve(std::string_view relative) const {
  Result<Url> url = Url::parse(relative, base_url());
  return url ? std::optional(std::move(*url)) : std::nullopt;
}

Element* Document::child_of_root(std::string_view name) const {
  const Element* root = first_element_child();
  Element* child = root != nullptr && root->is_html("html") ? root->first_element_child() : nullptr;
  while (child != nullptr && !child->is_html(name)) {
    child = child->next_element_sibling();
  }
  return child;
}

Element* Document::head() const {
  return child_of_root("head");
}

Element* Document::body() const {
  Element* body = child_of_root("body");
  return body != nullptr ? body : child_of_root("frameset");
}

Element* Document::title_element() const {
  if (title_elements_ == 0) return nullptr;
  return find_descendant([](const Element& element) { return element.is_html("title"); });
}

std::string Document::title() const {
  const Element* element = title_element();
  return element == nullptr ? "" : fmt::format("{}", fmt::join(split(element->child_text()), " "));
}

void Document::set_title(const std::string& title) {
  js::Root<Element> element = title_element();
  if (!element) {
    if (head() == nullptr) return;
    element = create_element(*this, "title");
    append_child(*head(), *element);
  }
  replace_children_with_text(*element, title);
}

Document& Document::template_document() {
  if (template_document_ == nullptr) {
    Document& inert = js::lazily(template_document_);
    inert.template_document_ = &inert;
  }
  return *template_document_;
}

}  // namespace bulkhead::dom
