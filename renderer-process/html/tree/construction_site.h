// Makes the tree builder's nodes and decides where each goes. It is the only part that changes the DOM.
// https://html.spec.whatwg.org/multipage/parsing.html#creating-and-inserting-nodes
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/html/tokenizer/input_stream.h"
#include "renderer-process/html/tokenizer/token.h"
#include "renderer-process/html/tree/open_elements.h"
#include "renderer-process/html/tree/parsed_nodes.h"
#include "renderer-process/html/tree/recent_names.h"

namespace bulkhead::html {

class ConstructionSite {
 public:
  using Attributes = std::span<const TokenAttribute>;

  // `root` is a document, or the fragment that gets the children of the <html> element.
  ConstructionSite(dom::Node& root, OpenElements& open, InputStream& input, ScriptingMode scripting)
      : root_(root), open_(open), input_(input), scripting_(scripting) {}

  dom::Node& root() const { return *root_; }
  bool is_scripting_enabled() const { return scripting_ != ScriptingMode::disabled; }

  // The node that gets the children of `open`.
  dom::Node& container_of(const OpenElement& open) const;

  // These push the new element onto the stack of open elements.
  void open_root(Attributes attributes);
  OpenElement& insert_html_element(Tag tag, const std::string& name, Attributes attributes);
  void insert_template(const Token& token);  // Or, in its place, the shadow root that it declares.
  void insert_foreign_element(const Token& token, Vocabulary vocabulary);

  void insert_doctype(const Doctype& doctype);
  // Or a processing instruction. A null `parent` means the usual place.
  void insert_comment(const Token& token, dom::Node* parent);
  void insert_text(std::string_view text);
  void flush_text();

  // For a second <html> or <body> tag.
  void merge_attributes(dom::Element& element, const Token& token);

  // For the adoption agency algorithm.
  js::Root<dom::Element> create_html_element(std::string_view name, Attributes attributes,
                                             dom::Document& document);
  void move_into(dom::Node& parent, dom::Node& node);
  void move_to_appropriate_place(dom::Node& node, const OpenElement& target);
  void wrap_children(dom::Element& parent, dom::Element& wrapper);
  void remove(dom::Node& node);

  ScriptingMode scripting() const { return scripting_; }
  void finish();

  js::Root<dom::Element> form;  // The standard's "form element pointer".
  bool is_foster_parenting = false;
  bool allows_shadow_roots = false;

 private:
  struct Place {
    dom::Node* parent;
    dom::Node* before = nullptr;
  };

  Place appropriate_place(const OpenElement& target) const;
  Place place_for_new_node();
  js::Root<dom::Element> create_element(dom::Document& document, std::string_view name,
                                        const dom::Name& space);
  OpenElement& insert_custom_element(Tag tag, const std::string& name, dom::Element& parsed);
  dom::ShadowRoot* attach_declared_shadow_root(const Token& token);
  void associate_with_form(dom::Element& element, dom::Node& parent);
  void move_to(Place place, dom::Node& node);

  js::Root<dom::Node> root_;
  OpenElements& open_;
  InputStream& input_;
  const ScriptingMode scripting_;
  RecentNames names_;
  std::vector<dom::Attribute> attributes_;  // Of the element that is being made.

  std::string pending_text_;
  js::Root<dom::Node> pending_parent_;
  js::Root<dom::Node> pending_before_;
  TextInserter text_inserter_;
};

}  // namespace bulkhead::html
