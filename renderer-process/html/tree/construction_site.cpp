#include "renderer-process/html/tree/construction_site.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/form_control.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/html/tree/foreign_names.h"
#include "renderer-process/js/ce_reactions.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::html {

dom::Node& ConstructionSite::container_of(const OpenElement& open) const {
  if (open.tag == Tag::template_) return open.element->content();
  if (open.tag == Tag::html && root_->type() == dom::Node::Type::fragment) return *root_;
  return *open.element;
}

// https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node
ConstructionSite::Place ConstructionSite::appropriate_place(const OpenElement& target) const {
  using enum Tag;
  if (!is_foster_parenting || !is_one_of(target.tag, table, tbody, tfoot, thead, tr))
    return {&container_of(target)};
  const OpenElement& last = *open_.last({table, template_, html});
  if (last.tag != table) return {&container_of(last)};
  if (dom::Node* parent = last.element->parent()) return {parent, last.element.get()};
  return {&container_of(*last.below())};
}

// Text that is waiting goes in first, since doing so may run a script that changes the answer.
ConstructionSite::Place ConstructionSite::place_for_new_node() {
  flush_text();
  const Place place = appropriate_place(open_.current());
  dom::Node* grandparent = open_.current().element->parent();
  const bool is_too_deep =
      open_.size() > kDeepestParsedElement && place.before == nullptr && grandparent != nullptr;
  return is_too_deep ? Place{grandparent} : place;
}

// It takes `attributes_`.
js::Root<dom::Element> ConstructionSite::create_element(dom::Document& document, std::string_view name,
                                                        const dom::Name& space) {
  js::Root<dom::Element> element = dom::create_element(document, names_.intern(name), space);
  mark_if_parsed_script(*element, scripting_);
  // Errors and traces give the line of a script, a style sheet or an event handler.
  const bool is_cited = name == "script" || name == "style" || name == "link" ||
                        std::ranges::any_of(attributes_, [](const dom::Attribute& each) {
                          return each.name.view().starts_with("on");
                        });
  const TextPosition position = is_cited ? input_.position() : TextPosition();
  element->parser_set_attributes(attributes_, {position.line, position.column});
  attributes_.clear();
  if (const dom::Name* is = element->attribute("is"_name)) dom::set_is_value(*element, *is);
  return element;
}

js::Root<dom::Element> ConstructionSite::create_html_element(std::string_view name, Attributes attributes,
                                                             dom::Document& document) {
  for (const TokenAttribute& attribute : attributes) {
    attributes_.emplace_back(names_.intern(attribute.name), names_.intern(attribute.value));
  }
  return create_element(document, name, dom::kHtmlNamespace);
}

void ConstructionSite::open_root(Attributes attributes) {
  const js::Root<dom::Element> element = create_html_element("html", attributes, root_->document());
  open_.push(*element, ElementTraits::of_html(Tag::html), "html");
  if (root_->type() == dom::Node::Type::document && has_room_for(*root_, *element))
    dom::parser_insert(*root_, *element);
}

OpenElement& ConstructionSite::insert_html_element(Tag tag, const std::string& name, Attributes attributes) {
  const Place place = place_for_new_node();
  const js::Root<dom::Element> element = create_html_element(name, attributes, place.parent->document());
  if (dom::can_be_upgraded(*element)) [[unlikely]] {
    if (root_->type() == dom::Node::Type::document) return insert_custom_element(tag, name, *element);
    dom::try_to_upgrade(*element);
  }
  if (form) associate_with_form(*element, *place.parent);
  if (has_room_for(*place.parent, *element)) dom::parser_insert(*place.parent, *element, place.before);
  return open_.push(*element, ElementTraits::of_html(tag), name);
}

// A document's parser runs the constructor at once, where a fragment's leaves the element to be upgraded.
OpenElement& ConstructionSite::insert_custom_element(Tag tag, const std::string& name, dom::Element& parsed) {
  const js::Root<dom::Element> element = construct_custom_element(parsed, scripting_);
  {
    const js::ReactionScope reactions;
    move_to(place_for_new_node(), *element);
  }
  return open_.push(*element, ElementTraits::of_html(tag), name);
}

// Null if the template declares none, or its parent cannot take one.
dom::ShadowRoot* ConstructionSite::attach_declared_shadow_root(const Token& token) {
  const std::string* mode = allows_shadow_roots ? token.attribute("shadowrootmode") : nullptr;
  if (mode == nullptr || (!equals_ignoring_case(*mode, "open") && !equals_ignoring_case(*mode, "closed")))
    return nullptr;
  flush_text();
  dom::Element& host = *open_.current().element;
  if (host.is_shadow_host()) return nullptr;
  try {
    const dom::ShadowRootOptions options{
        .is_closed = equals_ignoring_case(*mode, "closed"),
        .delegates_focus = token.attribute("shadowrootdelegatesfocus") != nullptr,
        .is_clonable = token.attribute("shadowrootclonable") != nullptr,
        .is_serializable = token.attribute("shadowrootserializable") != nullptr};
    dom::ShadowRoot& root = dom::ShadowRoot::attach(host, options);
    root.is_declarative = root.is_available_to_internals = true;
    return &root;
  } catch (const js::Exception& /*refusal*/) {
    return nullptr;
  }
}

// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inhead
void ConstructionSite::insert_template(const Token& token) {
  dom::ShadowRoot* shadow_root = attach_declared_shadow_root(token);
  if (shadow_root == nullptr) {
    insert_html_element(Tag::template_, token.name, token.attributes);
    return;
  }
  const js::Root<dom::Element> element = create_html_element(token.name, {}, shadow_root->document());
  static_cast<dom::TemplateElement&>(*element).set_content(*shadow_root);
  open_.push(*element, ElementTraits::of_html(Tag::template_), token.name);
}

void ConstructionSite::insert_foreign_element(const Token& token, Vocabulary vocabulary) {
  const Place place = place_for_new_node();
  for (const TokenAttribute& attribute : token.attributes) {
    attributes_.push_back(adjust_foreign_attribute(attribute, vocabulary));
  }
  dom::Document& document = place.parent->document();
  const js::Root<dom::Element> element =
      vocabulary == Vocabulary::svg
          ? create_element(document, adjust_svg_element_name(token.name), dom::kSvgNamespace)
          : create_element(document, token.name, dom::kMathMlNamespace);
  open_.push(*element, traits_of(*element), token.name);
  if (has_room_for(*place.parent, *element)) dom::parser_insert(*place.parent, *element, place.before);
}

// A control finds a form that is its ancestor by itself. This is for one that markup has closed early, as in
// <table><form><tr><td><input>.
void ConstructionSite::associate_with_form(dom::Element& element, dom::Node& parent) {
  dom::FormControl* control = dom::FormControl::from(&element);
  if (control == nullptr || element.has_attribute("form"_name) || open_.last(Tag::template_) != nullptr)
    return;
  const OpenElement* open_form = open_.last(Tag::form);
  if ((open_form != nullptr && open_form->element.get() == form.get()) || &form->root() != &parent.root())
    return;
  control->associate_by_parser(*js::as<dom::FormElement>(form.get()));
}

void ConstructionSite::insert_doctype(const Doctype& doctype) {
  const js::Root<dom::Node> node = js::make<dom::DocumentType>(
      root_->document(), doctype.name, doctype.public_id.value_or(""), doctype.system_id.value_or(""));
  if (has_room_for(*root_, *node)) dom::parser_insert(*root_, *node);
}

void ConstructionSite::insert_comment(const Token& token, dom::Node* parent) {
  flush_text();
  const Place place = parent != nullptr ? Place{parent} : place_for_new_node();
  dom::Document& document = place.parent->document();
  const js::Root<dom::Node> node =
      token.type == Token::Type::comment
          ? js::Root<dom::Node>(js::make<dom::Comment>(document, token.data))
          : js::Root<dom::Node>(js::make<dom::ProcessingInstruction>(document, token.name, token.data));
  dom::parser_insert(*place.parent, *node, place.before);
}

void ConstructionSite::insert_text(std::string_view text) {
  if (text.empty()) return;
  Place place = appropriate_place(open_.current());
  if (!pending_text_.empty() &&
      (place.parent != pending_parent_.get() || place.before != pending_before_.get())) {
    flush_text();
    place = appropriate_place(open_.current());
  }
  pending_parent_ = place.parent;
  pending_before_ = place.before;
  pending_text_ += text;
}

void ConstructionSite::flush_text() {
  if (pending_text_.empty()) return;
  const bool is_still_there = pending_before_ && pending_before_->parent() == pending_parent_.get();
  text_inserter_.insert(*pending_parent_, pending_text_, is_still_there ? pending_before_.get() : nullptr);
  pending_text_.clear();
}

void ConstructionSite::merge_attributes(dom::Element& element, const Token& token) {
  for (const TokenAttribute& attribute : token.attributes) {
    const dom::Name name(attribute.name);
    if (!element.has_attribute(name)) element.set_attribute(name, attribute.value);
  }
}

void ConstructionSite::remove(dom::Node& node) {
  flush_text();
  dom::remove(node);
}

// Scripts may have rearranged the open elements, so the move may be one that the DOM cannot hold.
void ConstructionSite::move_to(Place place, dom::Node& node) {
  if (node.parent() != nullptr) return;
  try {
    dom::check_can_insert(*place.parent, node, place.before);
  } catch (const js::Exception& /*refusal*/) {
    return;
  }
  dom::parser_insert(*place.parent, node, place.before);
}

void ConstructionSite::move_into(dom::Node& parent, dom::Node& node) {
  remove(node);
  move_to({&parent}, node);
}

void ConstructionSite::move_to_appropriate_place(dom::Node& node, const OpenElement& target) {
  remove(node);
  move_to(appropriate_place(target), node);
}

void ConstructionSite::wrap_children(dom::Element& parent, dom::Element& wrapper) {
  while (const js::Root<dom::Node> child = parent.first_child()) {
    move_into(wrapper, *child);
  }
  move_into(parent, wrapper);
}

void ConstructionSite::finish() {
  flush_text();
  text_inserter_.finish();
}

}  // namespace bulkhead::html
