#include "renderer-process/dom/html_elements.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/tree_mutation.h"

namespace bulkhead::dom {

const Name* AnchorElement::href() const {
  const Attribute* legacy =
      is_svg() && !has_attribute("href"_name) ? find_attribute(kXlinkNamespace, "href") : nullptr;
  return legacy != nullptr ? &legacy->value : attribute("href"_name);
}

std::optional<Url> AnchorElement::url() const {
  return is_link() ? document().resolve(*href()) : std::nullopt;
}

void AnchorElement::activate(Event& /*click*/) {
  if (is_editable(*this)) return;  // A click there places the caret.
  DocumentObserver* observer = document().observer();
  if (const std::optional<Url> target = url(); target && observer != nullptr)
    observer->link_activated(*this, *target);
}

EventTarget& BodyElement::owner_of_handler(std::string_view type) {
  const bool is_forwarded =
      std::ranges::count(kWindowEvents, type) + std::ranges::count(kBodyForwardedEvents, type) > 0;
  return is_forwarded && document().window() != nullptr ? *document().window() : *this;
}

std::string_view embedded_document_url(const Element& element) {
  if (!element.is_html("object"_name) && !element.is_html("embed"_name)) return {};
  const std::string_view url =
      trim(element.attribute_or_empty(element.is_html("object"_name) ? "data"_name : "src"_name));
  const std::string type = to_ascii_lower(trim(element.attribute_or_empty("type"_name)));
  const std::string path = to_ascii_lower(url.substr(0, url.find_first_of("?#")));
  const bool is_document = type.empty() ? path.ends_with(".svg") || path.ends_with(".html") ||
                                              path.starts_with("data:image/svg+xml")
                                        : type == "image/svg+xml" || type == "text/html";
  return is_document ? url : "";
}

bool is_frame_owner(const Element& element) {
  return element.is_html("iframe"_name) || element.is_html("frame"_name) ||
         !embedded_document_url(element).empty();
}

ScriptElement* ScriptElement::from(Node* node) {
  Element* element = node == nullptr ? nullptr : node->as_element();
  const bool is_script =
      element != nullptr && (element->is_html("script"_name) || element->is_svg("script"_name));
  return is_script ? static_cast<ScriptElement*>(element) : nullptr;
}

js::Root<Node> ScriptElement::shallow_clone(Document& owner) const {
  const js::Root<Node> copy = Element::shallow_clone(owner);
  static_cast<ScriptElement&>(*copy).already_started = already_started;
  return copy;
}

void ScriptElement::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (name == "async"_name && value != nullptr) force_async = false;
}

void TemplateElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(content_);
}

void TemplateElement::was_adopted() {
  Element::was_adopted();
  if (content_ == nullptr) return;
  // Templates can nest too deeply for recursion, so the outermost adopts the contents of all.
  static std::vector<TemplateElement*> waiting;
  waiting.push_back(this);
  if (waiting.size() > 1) return;
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (std::size_t i = 0; i < waiting.size(); ++i) {
    adopt(waiting[i]->document().template_document(), *waiting[i]->content_);
  }
  waiting.clear();
}

Node& TemplateElement::content() {
  return js::lazily(content_, document().template_document(), this);
}

}  // namespace bulkhead::dom
