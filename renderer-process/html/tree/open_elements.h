// https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements
//
// The standard answers its questions by walking the stack, which is quadratic on deep markup. Here each is a
// comparison of the ranks of two elements, both found at the end of a chain. "Top" is the current node.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <string>
#include <unordered_map>

#include "renderer-process/dom/element.h"
#include "renderer-process/html/tree/chain.h"
#include "renderer-process/html/tree/tag.h"

namespace bulkhead::html {

struct FormattingElement;

enum class Vocabulary : std::uint8_t { html, svg, mathml };

// A foreign element whose content is parsed as HTML:
// https://html.spec.whatwg.org/multipage/parsing.html#mathml-text-integration-point
enum class IntegrationPoint : std::uint8_t { none, html, mathml_text };

// What the tree builder's rules ask about an element.
struct ElementTraits {
  static ElementTraits of_html(Tag tag) { return {tag, sets_of(tag)}; }

  Tag tag = Tag::other;  // Always `other` for a foreign element.
  TagSets sets = 0;
  Vocabulary vocabulary = Vocabulary::html;
  IntegrationPoint integration_point = IntegrationPoint::none;
  bool is_annotation_xml = false;
};

class OpenElement : public ElementTraits {
 public:
  OpenElement(dom::Element& open_element, const ElementTraits& traits)
      : ElementTraits(traits), element(open_element) {}

  OpenElement* below() const { return links_[kAll].previous(); }
  OpenElement* above() const { return links_[kAll].next(); }

  // Null counts as the bottom.
  bool is_at_or_above(const OpenElement* other) const { return other == nullptr || rank_ >= other->rank_; }

  js::Root<dom::Element> element;
  FormattingElement* formatting = nullptr;  // Its entry in the list of active formatting elements.

 private:
  friend class OpenElements;
  using Link = ChainLink<OpenElement>;

  enum ChainIndex { kAll, kHtml, kSpecials, kListItemBarriers, kScopeEnds, kSameName, kChainCount };

  std::array<Link, kChainCount> links_{Link(this), Link(this), Link(this),
                                       Link(this), Link(this), Link(this)};
  std::size_t rank_ = 0;  // It grows towards the top.
  std::list<OpenElement>::iterator storage_;
};

class OpenElements {
 public:
  enum class Scope { plain, list_item, button, table };

  std::size_t size() const { return storage_.size(); }
  OpenElement& root() { return storage_.front(); }
  OpenElement& current() const { return *chains_[OpenElement::kAll].last(); }

  // `name` is that of its token.
  OpenElement& push(dom::Element& element, const ElementTraits& traits, const std::string& name);
  void remove(OpenElement& element);
  void pop() { remove(current()); }
  void pop_until_current(const OpenElement& element);
  void pop_through(OpenElement& element);

  // It takes a step for each element that `element` passes.
  void move_above(OpenElement& element, const OpenElement& other);

  // The topmost element of a kind, or null.
  OpenElement* last(Tag tag) const { return by_tag_[static_cast<std::size_t>(tag)].last(); }
  OpenElement* last(std::initializer_list<Tag> tags) const;
  OpenElement* last_named(Tag tag, const std::string& name) const;
  OpenElement* last_foreign_named(const std::string& name) const;
  OpenElement* last_html() const { return chains_[OpenElement::kHtml].last(); }
  OpenElement* last_special() const { return chains_[OpenElement::kSpecials].last(); }
  // A special element other than address, div and p: a new list item closes no earlier one beneath it.
  OpenElement* last_list_item_barrier() const { return chains_[OpenElement::kListItemBarriers].last(); }

  // `element`, if it is in that scope; otherwise null.
  OpenElement* in_scope(OpenElement* element, Scope scope = Scope::plain) const;
  OpenElement* in_scope(Tag tag, Scope scope = Scope::plain) const { return in_scope(last(tag), scope); }

 private:
  using ChainsByName = std::unordered_map<std::string, Chain<OpenElement>>;

  std::array<Chain<OpenElement>, OpenElement::kSameName> chains_;
  std::array<Chain<OpenElement>, kTagCount> by_tag_;
  ChainsByName other_html_;
  ChainsByName foreign_;
  std::list<OpenElement> storage_;
  std::size_t last_rank_ = 0;
};

}  // namespace bulkhead::html
