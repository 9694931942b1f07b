#include "renderer-process/dom/document.h"

#include <fmt/format.h>

#include "common/text.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/node_lists.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

const Name& id_of(const Element& element) {
  return element.id();
}

const Name& exposed_name_of(const Element& element) {
  const Name* name = element.is_exposed_by_name() ? element.attribute("name"_name) : nullptr;
  return name != nullptr ? *name : ""_name;
}

// https://html.spec.whatwg.org/multipage/dom.html#dom-document-nameditem-filter
bool has_document_name(const Element& element, const Name& name) {
  const bool answers_to_id =
      element.is_html("object"_name) || (element.is_html("img"_name) && !exposed_name_of(element).empty());
  return exposed_name_of(element) == name || (answers_to_id && element.id() == name);
}

}  // namespace

Document::Document(Url url, const js::Interface& kind)
    : ContainerNode(Type::document, this),
      is_html(&kind == &html_interface),
      kind_(kind),
      url_(std::move(url)),
      ids_(*this, id_of),
      names_(*this, exposed_name_of) {
  is_connected_ = true;
  if (!is_html) content_type = "application/xml";
}

js::Root<Node> Document::shallow_clone(Document& /*owner*/) const {
  const js::Root<Document> copy = js::make<Document>(url_, kind_);
  copy->encoding = encoding;
  copy->content_type = content_type;
  copy->is_in_quirks_mode = is_in_quirks_mode;
  copy->is_in_limited_quirks_mode = is_in_limited_quirks_mode;
  return copy;
}

js::Value Document::named_item(const std::string& name) {
  const std::optional<Name> key = Name::find(name);
  if (!key) return {};
  // An image or an object also answers to its id, though an image only if it has a name too.
  const Element* with_id = ids_.find(*key);
  if (with_id != nullptr && (!has_document_name(*with_id, *key) || exposed_name_of(*with_id) == *key))
    with_id = nullptr;
  const std::size_t count = names_.count(*key) + (with_id != nullptr ? 1 : 0);
  if (count == 0) return {};
  if (count == 1) return (with_id != nullptr ? with_id : names_.find(*key))->value_by_name();
  const auto matches = [](const Element& element, const Node& /*root*/, const NodeQuery& query) {
    return has_document_name(element, query.arguments[0]);
  };
  return js::make<HtmlCollection>(*this, NodeQuery{matches, {*key}, {"id"_name, "name"_name}}).value();
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
js::Value Document::window_named_item(std::string_view name) {
  const std::optional<Name> key = Name::find(name);
  if (!key || ids_.count(*key) + names_.count(*key) == 0) return {};
  Element* with_id = ids_.find(*key);
  Element* with_name = names_.find(*key);
  // A window finds its frames by their own names, which need not be those of their elements.
  if (names_.count(*key) == 1 && with_name->is_html("iframe"_name)) with_name = nullptr;
  if (with_id == nullptr && with_name == nullptr) return {};
  const bool is_unique = ids_.count(*key) <= 1 && names_.count(*key) <= 1 &&
                         (with_id == nullptr || with_name == nullptr || with_id == with_name);
  if (is_unique) return js::Value::of(with_id != nullptr ? with_id : with_name);
  const auto matches = [](const Element& element, const Node& /*root*/, const NodeQuery& query) {
    return element.id() == query.arguments[0] || exposed_name_of(element) == query.arguments[0];
  };
  return js::make<HtmlCollection>(*this, NodeQuery{matches, {*key}, {"id"_name, "name"_name}}).value();
}

void Document::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(window_);
  tracer(template_document_);
  tracer(current_script);
  tracer(custom_elements);
}

void Document::set_window(EventTarget* window, DocumentObserver* observer) {
  window_ = window;
  observer_ = observer;
  custom_elements = nullptr;
}

void Document::element_connected(Element& element) {
  if (!element.is_in_shadow_tree()) {
    ids_.add(element.id(), element);
    if (element.is_html("base"_name)) ++base_elements_;
    if (element.is_html("title"_name)) ++title_elements_;
    names_.add(exposed_name_of(element), element);
  }
  element.was_connected();
  if (element.is_custom()) custom_element_of(element)->connected();
  if (element.custom_state() == CustomState::undefined) try_to_upgrade(element);
}

void Document::element_disconnected(Element& element) {
  if (!element.is_in_shadow_tree()) {
    ids_.remove(element.id(), element);
    if (element.is_html("base"_name)) --base_elements_;
    if (element.is_html("title"_name)) --title_elements_;
    names_.remove(exposed_name_of(element), element);
  }
  element.was_disconnected();
  if (element.is_custom()) custom_element_of(element)->disconnected();
}

void Document::reindex(Element& element, const Name& changed_attribute, const Name& old_value) {
  const bool is_id = changed_attribute == "id"_name;
  if (!is_id && (changed_attribute != "name"_name || !element.is_exposed_by_name())) return;
  ElementIndex& index = is_id ? ids_ : names_;
  index.remove(old_value, element);
  index.add(is_id ? element.id() : exposed_name_of(element), element);
}

// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-url
Url Document::base_url() const {
  const auto is_base = [](const Element& element) {
    return element.is_html("base"_name) && element.has_attribute("href"_name);
  };
  const Element* base = base_elements_ == 0 ? nullptr : find_descendant(is_base);
  const Url& fallback = inherited_base_url ? *inherited_base_url : url_;
  if (base == nullptr) return fallback;
  const Result<Url> url = Url::parse(*base->attribute("href"_name), fallback);
  return url && (observer_ == nullptr || observer_->allows_base_url(*url)) ? *url : fallback;
}

void Document::listener_added(std::string_view type) {
  if (observer_ != nullptr) observer_->listener_added(type);
}

std::optional<Url> Document::resolve(std::string_view relative) const {
  Result<Url> url = Url::parse(relative, base_url());
  return url ? std::optional(std::move(*url)) : std::nullopt;
}

Element* Document::child_of_root(const Name& name) const {
  const Element* root = first_element_child();
  Element* child = root != nullptr && root->is_html("html"_name) ? root->first_element_child() : nullptr;
  while (child != nullptr && !child->is_html(name)) {
    child = child->next_element_sibling();
  }
  return child;
}

Element* Document::head() const {
  return child_of_root("head"_name);
}

Element* Document::body() const {
  Element* body = child_of_root("body"_name);
  return body != nullptr ? body : child_of_root("frameset"_name);
}

Element* Document::title_element() const {
  if (title_elements_ == 0) return nullptr;
  return find_descendant([](const Element& element) { return element.is_html("title"_name); });
}

std::string Document::title() const {
  const Element* element = title_element();
  return element == nullptr ? "" : fmt::format("{}", fmt::join(split(element->child_text()), " "));
}

void Document::set_title(const std::string& title) {
  js::Root<Element> element = title_element();
  if (!element) {
    if (head() == nullptr) return;
    element = create_element(*this, "title"_name);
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

void DocumentFragment::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(host_);
}

}  // namespace bulkhead::dom
