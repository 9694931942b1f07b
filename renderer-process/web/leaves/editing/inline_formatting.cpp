#include "renderer-process/web/leaves/editing/inline_formatting.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "common/text.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/leaves/cssom/resolved_values.h"
#include "renderer-process/web/leaves/editing/deletion.h"
#include "renderer-process/web/leaves/editing/insertion.h"

namespace bulkhead::web::editing {
namespace {

struct InlineFormat {
  bool is_toggle() const { return attribute.empty() && (!css_value.empty() || property.empty()); }

  std::string_view command;
  std::string_view tags;       // The elements that give it. The first is the one to make.
  std::string_view attribute;  // Of those elements, for a format that has a value.
  std::string_view property;   // The same in CSS.
  std::string_view css_value;
};

constexpr InlineFormat kInlineFormats[] = {
    {"bold", "b strong", "", "font-weight", "bold"},
    {"italic", "i em", "", "font-style", "italic"},
    {"underline", "u", "", "text-decoration-line", "underline"},
    {"strikethrough", "strike s", "", "text-decoration-line", "line-through"},
    {"subscript", "sub", "", "", ""},
    {"superscript", "sup", "", "", ""},
    {"forecolor", "font", "color", "color", ""},
    {"fontname", "font", "face", "font-family", ""},
    {"fontsize", "font", "size", "", ""},
    {"backcolor", "", "", "background-color", ""},
    {"hilitecolor", "", "", "background-color", ""},
    {"createlink", "a", "href", "", ""}};

constexpr std::string_view kFormattingTags =
    "abbr acronym b bdo big cite code dfn em font i ins kbd nobr q s samp small strike strong sub sup tt u "
    "var";

const InlineFormat& format_for(std::string_view command) {
  return *std::ranges::find(kInlineFormats, command, &InlineFormat::command);
}

bool has_tag_among(const dom::Element& element, std::string_view tags) {
  return element.is_html() && std::ranges::count(split(tags), element.local_name().view()) > 0;
}

bool gives_by_tag(const dom::Element& element, const InlineFormat& format) {
  return has_tag_among(element, format.tags) &&
         (format.attribute.empty() || element.has_attribute(dom::Name(format.attribute)));
}

bool gives_by_style(const dom::Element& element, const InlineFormat& format) {
  if (format.property.empty() || !element.has_attribute("style"_name)) return false;
  style::DeclarationBlock declarations;
  declarations.add_all(element.attribute_or_empty("style"_name));
  const std::string value = declarations.value_of(format.property);
  return format.property == "text-decoration-line" ? value.find(format.css_value) != std::string::npos
                                                   : !value.empty();
}

// Whether the node is shown with a format that is either on or off. Style must be up to date.
bool shows_format(const dom::Node& node, const InlineFormat& format) {
  for (const dom::Element* at = node.as_element() != nullptr ? node.as_element() : node.parent_element();
       at != nullptr; at = at->parent_element()) {
    const style::ComputedStyle* style = style::style_of(*at);
    if (style == nullptr) return false;
    if (format.command == "bold") return style->font_weight >= 600;
    if (format.command == "italic") return style->font_style != style::FontStyle::normal;
    const auto line = format.command == "underline" ? style::DecorationLine::underline
                                                    : style::DecorationLine::line_through;
    if (format.property.empty() ? gives_by_tag(*at, format)
                                : std::ranges::count(style->text_decoration_line().items(), line) > 0)
      return true;
  }
  return false;
}

// The text nodes, objects and line breaks of a span, in order. An empty paragraph counts by its <br>.
std::vector<dom::Node*> leaves_in(const RenderedText& text, TextSpan span) {
  std::vector<dom::Node*> leaves;
  for (const RenderedText::Piece& piece : text.pieces()) {
    const bool is_inside = piece.index < span.to && piece.index + piece.length > span.from;
    if (is_inside && piece.node != piece.block && piece.kind != RenderedText::Piece::Kind::block_object &&
        (leaves.empty() || leaves.back() != piece.node))
      leaves.push_back(piece.node);
  }
  return leaves;
}

// Changes the formats of one span of an editing host. Its text stays the same, and so do its indices.
class Formatter {
 public:
  Formatter(Edit& edit, const RenderedText& text, TextSpan span) : edit_(edit), span_(span) {
    for (const BoundaryPoint& cut : {text.upstream(span.to), text.downstream(span.from)}) {
      if (cut.node->is_text()) edit.split_up_to(cut, *cut.node->parent());
    }
    leaves_ = leaves_in(RenderedText(edit.host()), span);
  }

  // Calls `strip` with each inline element around the span that `is_wanted`, once it holds nothing else.
  void strip_elements(const std::function<bool(const dom::Element&)>& is_wanted,
                      const std::function<void(dom::Element&)>& strip) {
    if (leaves_.empty()) return;
    if (const std::vector<dom::Element*> around = wanted_around(*leaves_.back(), is_wanted); !around.empty())
      edit_.split_up_to(BoundaryPoint::after(*leaves_.back()), *around.back()->parent());
    if (const std::vector<dom::Element*> around = wanted_around(*leaves_.front(), is_wanted); !around.empty())
      edit_.split_up_to(BoundaryPoint::before(*leaves_.front()), *around.back()->parent());
    edit_.selection().view().styles();
    std::vector<dom::Element*> elements;
    std::unordered_set<const dom::Element*> seen;
    for (dom::Node* leaf : leaves_) {
      std::ranges::copy_if(wanted_around(*leaf, is_wanted), std::back_inserter(elements),
                           [&](const dom::Element* element) { return seen.insert(element).second; });
    }
    for (dom::Element* element : elements) {
      strip(*element);
    }
  }

  // Puts the leaves that `needs_wrapper` into elements from `make`, as few as can be.
  void wrap(const std::function<bool(const dom::Node&)>& needs_wrapper,
            const std::function<dom::Element&()>& make) {
    edit_.selection().view().styles();
    std::vector<dom::Node*> chosen;
    std::ranges::copy_if(leaves_, std::back_inserter(chosen),
                         [&](const dom::Node* leaf) { return needs_wrapper(*leaf); });
    for (dom::Node* node : outermost_covered_by(chosen)) {
      dom::Element& wrapper = make();
      if (is_twin(node->previous_sibling(), wrapper)) {
        edit_.insert(*node, *node->previous_sibling(), nullptr);
      } else {
        edit_.insert(wrapper, *node->parent(), node);
        edit_.insert(*node, wrapper, nullptr);
      }
      if (dom::Node* next = node->parent()->next_sibling(); is_twin(next, wrapper)) {
        edit_.move_siblings(next->first_child(), nullptr, *node->parent(), nullptr);
        edit_.remove(*next);
      }
    }
  }

  void restore_selection() const { select_span(edit_.selection(), RenderedText(edit_.host()), span_); }

 private:
  bool is_inline(const dom::Node& node) const { return &node != &edit_.host() && !is_block(node); }

  static bool is_twin(const dom::Node* node, const dom::Element& model) {
    const dom::Element* element = node == nullptr ? nullptr : node->as_element();
    const auto are_same = [](const dom::Attribute& one, const dom::Attribute& other) {
      return one.name == other.name && one.value == other.value;
    };
    return element != nullptr && element->is_html(model.local_name()) &&
           std::ranges::equal(element->attributes(), model.attributes(), are_same);
  }

  // The innermost first.
  std::vector<dom::Element*> wanted_around(const dom::Node& leaf,
                                           const std::function<bool(const dom::Element&)>& is_wanted) const {
    std::vector<dom::Element*> found;
    for (dom::Element* at = leaf.parent_element(); is_inline(*at); at = at->parent_element()) {
      if (is_wanted(*at)) found.push_back(at);
    }
    return found;
  }

  // An inline element stands for its children if they are all chosen.
  std::vector<dom::Node*> outermost_covered_by(const std::vector<dom::Node*>& chosen) const {
    std::vector<dom::Node*> nodes;
    for (dom::Node* node : chosen) {
      nodes.push_back(node);
      while (node->next_sibling() == nullptr && is_inline(*node->parent())) {
        auto first = nodes.end() - 1;
        while (first != nodes.begin() && *(first - 1) == (*first)->previous_sibling()) {
          --first;
        }
        if ((*first)->previous_sibling() != nullptr) break;
        nodes.erase(first, nodes.end());
        node = nodes.emplace_back(node->parent());
      }
    }
    return nodes;
  }

  Edit& edit_;
  const TextSpan span_;
  std::vector<dom::Node*> leaves_;
};

void strip_format(Edit& edit, Formatter& formatter, const InlineFormat& format) {
  formatter.strip_elements(
      [&](const dom::Element& element) {
        return gives_by_tag(element, format) || gives_by_style(element, format);
      },
      [&](dom::Element& element) {
        if (gives_by_style(element, format)) edit.set_style(element, format.property, "");
        const bool is_by_tag = gives_by_tag(element, format);
        if (is_by_tag && element.is_html("font"_name))
          edit.set_attribute(element, dom::Name(format.attribute), std::nullopt);
        if (has_tag_among(element, "font span") ? element.attributes().empty() : is_by_tag) {
          if (element.has_attribute("style"_name)) {
            edit.rename(element, "span"_name);
          } else {
            edit.unwrap(element);
          }
        }
      });
}

dom::Element& make_span(Edit& edit, std::string_view property, std::string_view value) {
  dom::Element& span = edit.create("span"_name);
  edit.set_style(span, property, value);
  return span;
}

dom::Element& make_wrapper(Edit& edit, const InlineFormat& format, std::string_view value) {
  if (format.tags.empty() || (edit.history().styles_with_css && !format.property.empty()))
    return make_span(edit, format.property, format.is_toggle() ? format.css_value : value);
  const dom::Name tag(split(format.tags)[0]);
  dom::Element& wrapper = edit.create(tag);
  if (!format.attribute.empty()) wrapper.set_attribute(dom::Name(format.attribute), value);
  return wrapper;
}

void note_pending_format(Selection& selection, const InlineFormat& format, std::string_view value) {
  const std::size_t replaced = std::erase_if(
      selection.pending_formats, [&](const PendingFormat& each) { return each.command == format.command; });
  if (replaced == 0 || !format.is_toggle())
    selection.pending_formats.push_back({std::string(format.command), std::string(value)});
}

// The node whose format the selection is said to have.
dom::Node& first_selected_node(const Selection& selection, const RenderedText& text) {
  const TextSpan span = selected_span(selection, text);
  return *(span.from == span.to ? text.upstream(span.from) : text.downstream(span.from)).node;
}

}  // namespace

void apply_inline_format(Edit& edit, std::string_view command, std::string_view value) {
  const InlineFormat& format = format_for(command);
  const bool turns_off = format.is_toggle() && has_inline_format(edit.selection(), command);
  const RenderedText text(edit.host());
  const TextSpan span = selected_span(edit.selection(), text);
  if (span.from == span.to) {
    note_pending_format(edit.selection(), format, value);
    if (command == "createlink") insert_text(edit, value);
    return;
  }
  Formatter formatter(edit, text, span);
  strip_format(edit, formatter, format);
  if (command == "subscript" || command == "superscript")
    strip_format(edit, formatter, format_for(command == "subscript" ? "superscript" : "subscript"));
  if (!turns_off) {
    formatter.wrap([&](const dom::Node& leaf) { return !format.is_toggle() || !shows_format(leaf, format); },
                   [&]() -> dom::Element& { return make_wrapper(edit, format, value); });
  } else if (command == "bold" || command == "italic") {
    // What a heading or a style sheet gives cannot be stripped, only overridden.
    formatter.wrap([&](const dom::Node& leaf) { return shows_format(leaf, format); },
                   [&]() -> dom::Element& { return make_span(edit, format.property, "normal"); });
  }
  formatter.restore_selection();
}

void remove_inline_formats(Edit& edit) {
  const RenderedText text(edit.host());
  const TextSpan span = selected_span(edit.selection(), text);
  if (span.from == span.to) return;
  Formatter formatter(edit, text, span);
  formatter.strip_elements(
      [](const dom::Element& element) {
        return has_tag_among(element, kFormattingTags) || element.has_attribute("style"_name);
      },
      [&](dom::Element& element) {
        edit.set_attribute(element, "style"_name, std::nullopt);
        if (has_tag_among(element, kFormattingTags) ||
            (element.is_html("span"_name) && element.attributes().empty()))
          edit.unwrap(element);
      });
  formatter.restore_selection();
}

void remove_links(Edit& edit) {
  const RenderedText text(edit.host());
  const TextSpan span = selected_span(edit.selection(), text);
  if (span.from == span.to) return;
  Formatter formatter(edit, text, span);
  strip_format(edit, formatter, format_for("createlink"));
  formatter.restore_selection();
}

bool has_inline_format(const Selection& selection, std::string_view command) {
  const InlineFormat& format = format_for(command);
  const RenderedText text(enclosing_block(selection.range()->common_ancestor()));
  const std::vector<dom::Node*> leaves =
      selection.is_collapsed() ? std::vector<dom::Node*>() : leaves_in(text, selected_span(selection, text));
  if (!leaves.empty())
    return std::ranges::all_of(leaves, [&](const dom::Node* leaf) { return shows_format(*leaf, format); });
  const bool is_toggled = std::ranges::count(selection.pending_formats, command, &PendingFormat::command) > 0;
  return shows_format(first_selected_node(selection, text), format) != is_toggled;
}

std::string inline_format_value(const Selection& selection, std::string_view command) {
  const InlineFormat& format = format_for(command);
  const RenderedText text(enclosing_block(selection.range()->common_ancestor()));
  dom::Node& node = first_selected_node(selection, text);
  dom::Element* element = node.as_element() != nullptr ? node.as_element() : node.parent_element();
  if (element == nullptr) return "";
  if (command == "fontsize") {
    // The sizes from 1 to 7 end halfway between these.
    constexpr float kBounds[] = {11.5F, 14.5F, 17, 21, 28, 40};
    const float size =
        std::strtof(resolved_value(*element, style::Pseudo::none, "font-size").c_str(), nullptr);
    return std::to_string(std::ranges::upper_bound(kBounds, size) - kBounds + 1);
  }
  const auto is_see_through = [](const dom::Element& each) {
    const style::ComputedStyle* style = style::style_of(each);
    return style == nullptr || !style->used(style->background_color).is_visible();
  };
  while (format.property == "background-color" && is_see_through(*element) &&
         element->parent_element() != nullptr) {
    element = element->parent_element();
  }
  return resolved_value(*element, style::Pseudo::none, format.property);
}

}  // namespace bulkhead::web::editing
