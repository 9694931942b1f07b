// An element's text as it is rendered:
// https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/layout/inline/text_transform.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/leaves/cssom/resolved_values.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/page/frames/frame_links.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using dom::Node;

// Joins pieces of text, with the spaces and line breaks that are due between them but not at either end.
class RenderedText {
 public:
  void require_line_breaks(int count) {
    due_breaks_ = std::max(due_breaks_, count);
    is_space_due_ = false;
  }

  // Spaces beside a separator are not rendered.
  void add_separator(char separator) {
    is_space_due_ = false;
    add(separator);
    is_at_line_start_ = true;
  }

  void add_text(std::string_view text, std::string_view white_space) {
    const bool keeps_spaces =
        white_space == "pre" || white_space == "pre-wrap" || white_space == "break-spaces";
    for (const char c : text) {
      if (keeps_spaces || !is_ascii_whitespace(c)) {
        add(c);
      } else if (c == '\n' && white_space == "pre-line") {
        add_separator(c);
      } else {
        is_space_due_ = !is_at_line_start_ && due_breaks_ == 0;
      }
    }
  }

  // Something such as an image keeps the spaces on its two sides apart.
  void add_object() {
    if (std::exchange(is_space_due_, false)) text_ += ' ';
    is_at_line_start_ = is_at_line_start_ && text_.empty();
  }

  const std::string& text() const { return text_; }
  bool ends_within_word() const {
    return due_breaks_ == 0 && !is_space_due_ && layout::ends_within_word(text_);
  }

 private:
  void add(char c) {
    if (!text_.empty()) text_.append(due_breaks_, '\n');
    if (is_space_due_) text_ += ' ';
    text_ += c;
    due_breaks_ = 0;
    is_space_due_ = is_at_line_start_ = false;
  }

  std::string text_;
  int due_breaks_ = 0;
  bool is_space_due_ = false;
  bool is_at_line_start_ = true;
};

int line_breaks_around(const Element& element, std::string_view display) {
  if (element.is_html("p"_name)) return 2;
  const bool is_block = display == "block" || display == "flex" || display == "grid" ||
                        display == "list-item" || display == "flow-root" || display == "table" ||
                        display == "table-caption" || display == "table-row";
  return is_block || element.is_html("option"_name) ? 1 : 0;
}

bool hides_children(const Element& element) {
  return element.is_html("textarea"_name) || element.is_html("iframe"_name) || element.is_html("img"_name) ||
         element.is_html("input"_name);
}

bool is_folded_away(const Node& node) {
  const Element* parent = node.parent_element();
  if (parent != nullptr && dom::flat_parent(node) == nullptr) return true;
  return parent != nullptr && parent->is_html("details"_name) && !parent->has_attribute("open"_name) &&
         (node.as_element() == nullptr || !node.as_element()->is_html("summary"_name));
}

class TextCollector {
 public:
  std::string collect(Element& root) {
    for (Node* node = hides_children(root) ? nullptr : root.first_child(); node != nullptr;) {
      if (enter(*node) && node->first_child() != nullptr) {
        node = node->first_child();
        continue;
      }
      for (leave(*node); node->next_sibling() == nullptr && node->parent() != &root; leave(*node)) {
        node = node->parent();
      }
      node = node->next_sibling();
    }
    return text_.text();
  }

 private:
  // Whether to go on into its children.
  bool enter(Node& node) {
    if (is_folded_away(node)) return false;
    if (const auto* text = js::as<dom::Text>(&node)) add_text(*text, *node.parent_element());
    Element* element = node.as_element();
    if (element == nullptr) return false;
    const std::string display = resolved_value(*element, style::Pseudo::none, "display");
    if (display == "none") return false;
    if (element->is_html("br"_name)) text_.add_separator('\n');
    if (hides_children(*element)) text_.add_object();
    if (const int breaks = line_breaks_around(*element, display); breaks > 0)
      text_.require_line_breaks(breaks);
    return !hides_children(*element);
  }

  void leave(Node& node) {
    Element* element = node.as_element();
    if (element == nullptr || is_folded_away(node)) return;
    const std::string display = resolved_value(*element, style::Pseudo::none, "display");
    if (display == "none") return;
    if (display == "table-cell" && element->next_element_sibling() != nullptr) text_.add_separator('\t');
    if (const int breaks = line_breaks_around(*element, display); breaks > 0)
      text_.require_line_breaks(breaks);
  }

  void add_text(const dom::Text& text, Element& parent) {
    if (resolved_value(parent, style::Pseudo::none, "visibility") != "visible") {
      if (!trim(text.data()).empty()) text_.add_object();
      return;
    }
    const style::ComputedStyle* style = style::style_of(parent);
    text_.add_text(layout::transform_text(
                       text.data(), style == nullptr ? style::TextTransform::none : style->text_transform,
                       &text, text_.ends_within_word()),
                   resolved_value(parent, style::Pseudo::none, "white-space"));
  }

  RenderedText text_;
};

std::string inner_text(Element& element) {
  if (!element.is_connected() || window_of(element) == nullptr) return element.descendant_text();
  for (Element* at = &element; at != nullptr; at = at->parent_element()) {
    if (resolved_value(*at, style::Pseudo::none, "display") == "none") return element.descendant_text();
  }
  return TextCollector().collect(element);
}

// Each line break becomes a <br>.
js::Root<Node> fragment_of_lines(dom::Document& document, const std::string& text) {
  js::Root<Node> fragment = js::make<dom::DocumentFragment>(document);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    if (end > start)
      dom::append_child(*fragment, *js::make<dom::Text>(document, text.substr(start, end - start)));
    if (end < text.size()) dom::append_child(*fragment, *dom::create_element(document, "br"_name));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return fragment;
}

void set_outer_text(Element& element, const js::NullToEmpty& text) {
  const js::Root<Node> lines = fragment_of_lines(element.document(), text);
  if (element.parent() == nullptr)
    throw js::dom_exception("NoModificationAllowedError", "the element has no parent");
  dom::replace_child(*element.parent(), *lines, element);
}

}  // namespace

void bind_inner_text() {
  js::Binder<Element>(dom::html_element_interface, kWindow)
      .attribute("innerText", inner_text,
                 [](Element& element, const js::NullToEmpty& text) {
                   dom::replace_children(element, fragment_of_lines(element.document(), text).get());
                 })
      .attribute("outerText", inner_text, set_outer_text);
}

}  // namespace bulkhead::web
