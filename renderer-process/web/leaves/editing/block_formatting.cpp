#include "renderer-process/web/leaves/editing/block_formatting.h"

#include <algorithm>
#include <functional>

#include "common/text.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/leaves/editing/deletion.h"
#include "renderer-process/web/page/input/text_boundaries.h"

namespace bulkhead::web::editing {
namespace {

constexpr std::string_view kParagraphTags[] = {"address", "article", "aside",  "blockquote", "dd",     "div",
                                               "dl",      "dt",      "footer", "h1",         "h2",     "h3",
                                               "h4",      "h5",      "h6",     "header",     "hgroup", "main",
                                               "nav",     "p",       "pre",    "section"};

// Chromium's, which editors look for.
constexpr std::string_view kIndentStyle = "margin: 0 0 0 40px; border: none; padding: 0px;";

bool is_element(const dom::Node* node, const dom::Name& tag) {
  return node != nullptr && node->as_element() != nullptr && node->as_element()->is_html(tag);
}

bool is_list(const dom::Node* node) {
  return is_element(node, "ul"_name) || is_element(node, "ol"_name);
}

bool holds_paragraph(const dom::Element& element) {
  return element.is_html() && std::ranges::count(kParagraphTags, element.local_name().view()) > 0;
}

// The nearest element around the node that passes the test, inside its editing host and its table cell.
dom::Element* closest_editable(dom::Node& node, const std::function<bool(const dom::Element&)>& passes) {
  const dom::Element* host = dom::editing_host_of(node);
  for (dom::Node* at = &node; at != nullptr && at != host && !is_table_cell(*at); at = at->parent()) {
    if (at->as_element() != nullptr && passes(*at->as_element())) return at->as_element();
  }
  return nullptr;
}

dom::Element* list_item_around(dom::Node& node) {
  return closest_editable(node, [&](const dom::Element& each) {
    return each.is_html("li"_name) && is_list(each.parent()) && !dom::is_editing_host(*each.parent_element());
  });
}

// The paragraphs that the selection touches. Formatting them changes no text, so the selection is kept by its
// indices.
class Paragraphs {
 public:
  explicit Paragraphs(Edit& edit) : edit_(edit) {
    const RenderedText text(edit.host());
    span_ = selected_span(edit.selection(), text);
    // A selection that ends at the very start of a paragraph does not include it.
    const std::size_t last =
        span_.to > span_.from && text.starts_paragraph(span_.to) ? span_.to - 1 : span_.to;
    for (std::size_t start = line_start(text.text(), span_.from); start <= last;) {
      const std::size_t end = line_end(text.text(), start);
      const RenderedText::Piece& first = text.piece_at(start);
      const RenderedText::Piece& final = text.piece_at(end);
      // Lines of one text node, as in a <pre>, stay together.
      const bool shares_text = !all_.empty() && all_.back().last == first.node;
      if (!shares_text) all_.push_back({first.block, first.node});
      Paragraph& paragraph = all_.back();
      paragraph.last = final.kind == RenderedText::Piece::Kind::block_edge && end > start
                           ? text.piece_at(end - 1).node
                           : final.node;
      paragraph.is_whole_block =
          (shares_text ? paragraph.is_whole_block
                       : start == 0 || !first.block->contains(text.piece_at(start - 1).node));
      paragraph.ends_block = end == text.text().size() || !first.block->contains(text.piece_at(end + 1).node);
      start = end + 1;
    }
  }

  // Gives each paragraph an element that holds it alone: its own block if `may_reuse` that, or a new <div>.
  std::vector<dom::Element*> isolate(const std::function<bool(const dom::Element&)>& may_reuse) const {
    std::vector<dom::Element*> elements;
    for (const Paragraph& paragraph : all_) {
      dom::Element& block = *paragraph.block->as_element();
      const bool is_reusable =
          &block != &edit_.host() && paragraph.is_whole_block && paragraph.ends_block && may_reuse(block);
      elements.push_back(is_reusable ? &block : &wrap(paragraph));
    }
    return elements;
  }

  // What `find` gives for each paragraph's block, without nulls or repeats.
  std::vector<dom::Element*> find_each(const std::function<dom::Element*(dom::Node&)>& find) const {
    std::vector<dom::Element*> found;
    for (const Paragraph& paragraph : all_) {
      dom::Element* element = find(*paragraph.block);
      if (element != nullptr && (found.empty() || !found.back()->contains(element))) found.push_back(element);
    }
    return found;
  }

  bool are_all_in(const std::function<dom::Element*(dom::Node&)>& find) const {
    return std::ranges::all_of(all_,
                               [&](const Paragraph& paragraph) { return find(*paragraph.block) != nullptr; });
  }

  void restore_selection() const { select_span(edit_.selection(), RenderedText(edit_.host()), span_); }

 private:
  struct Paragraph {
    dom::Node* block;
    dom::Node* first;  // Its first and last nodes that show. They are the block itself if it is empty.
    dom::Node* last = nullptr;
    bool is_whole_block = false;  // Nothing comes before it in its block.
    bool ends_block = false;
  };

  dom::Element& wrap(const Paragraph& paragraph) const {
    dom::Element& wrapper = edit_.create("div"_name);
    dom::Node& block = *paragraph.block;
    if (paragraph.first == &block) {
      edit_.insert(wrapper, block, nullptr);
      edit_.insert(edit_.create("br"_name), wrapper, nullptr);
      return wrapper;
    }
    const dom::Node* end = edit_.split_up_to(BoundaryPoint::after(*paragraph.last), block);
    dom::Node* first = edit_.split_up_to(BoundaryPoint::before(*paragraph.first), block);
    edit_.insert(wrapper, block, first);
    edit_.move_siblings(first, end, wrapper, nullptr);
    if (paragraph.last != paragraph.first && is_element(paragraph.last, "br"_name))
      edit_.remove(*paragraph.last);
    return wrapper;
  }

  Edit& edit_;
  TextSpan span_{};
  std::vector<Paragraph> all_;
};

void remove_if_blank(Edit& edit, dom::Node& node) {
  if (node.first_element_child() == nullptr && trim(node.child_text()).empty()) edit.remove(node);
}

// Cuts the node's parent around it, and takes it out of the part that is left.
void lift_out_of(Edit& edit, dom::Node& node, dom::Element& ancestor) {
  dom::Node& outer = *ancestor.parent();
  edit.split_up_to(BoundaryPoint::after(node), outer);
  dom::Node& own_part = *edit.split_up_to(BoundaryPoint::before(node), outer);
  dom::Node* after = own_part.next_sibling();
  dom::Node* before = own_part.previous_sibling();
  edit.unwrap(*own_part.as_element());
  // The cuts may have left halves that hold only white space.
  for (dom::Node* half : {before, after}) {
    if (is_element(half, ancestor.local_name())) remove_if_blank(edit, *half);
  }
}

// Puts the element into the list or the quotation before it, if there is one like `made`, or else into
// `made`.
void gather_into(Edit& edit, dom::Element& element, dom::Element& made) {
  const auto is_like = [&](const dom::Element* other) {
    return is_element(other, made.local_name()) &&
           other->attribute_or_empty("style"_name) == made.attribute_or_empty("style"_name);
  };
  const auto neighbor = [](dom::Node* node, dom::Node* (dom::Node::*step)() const) {
    while (node != nullptr && node->is_text() && trim(static_cast<dom::Text*>(node)->data()).empty()) {
      node = (node->*step)();
    }
    return node == nullptr ? nullptr : node->as_element();
  };
  dom::Element* holder = neighbor(element.previous_sibling(), &dom::Node::previous_sibling);
  dom::Element* next = neighbor(element.next_sibling(), &dom::Node::next_sibling);
  if (!is_like(holder)) {
    holder = &made;
    edit.insert(made, *element.parent(), &element);
  }
  edit.insert(element, *holder, nullptr);
  if (!is_like(next)) return;
  edit.move_siblings(next->first_child(), nullptr, *holder, nullptr);
  edit.remove(*next);
}

// An item of a nested list joins the outer list, and any other becomes a paragraph.
void lift_list_item(Edit& edit, dom::Element& item) {
  lift_out_of(edit, item, *item.parent_element());
  if (dom::Element* outer = item.parent_element(); outer->is_html("li"_name) && outer != &edit.host()) {
    dom::Node& list = *outer->parent();
    edit.split_up_to(BoundaryPoint::after(item), list);
    edit.insert(item, list, outer->next_sibling());
    remove_if_blank(edit, *outer);
  } else if (!is_list(outer)) {
    dom::Element& paragraph = edit.rename(item, edit.history().paragraph_tag);
    if (paragraph.first_child() == nullptr) edit.insert(edit.create("br"_name), paragraph, nullptr);
  }
}

dom::Node& first_block_of(const Selection& selection) {
  const RenderedText text(enclosing_block(*selection.range()->start().node));
  return *text.piece_at(text.index_of(selection.range()->start())).block;
}

}  // namespace

bool format_block(Edit& edit, std::string_view tag) {
  if (tag.starts_with('<') && tag.ends_with('>')) tag = tag.substr(1, tag.size() - 2);
  const dom::Name name(to_ascii_lower(tag));
  if (std::ranges::count(kParagraphTags, name.view()) == 0) return false;
  const Paragraphs paragraphs(edit);
  for (dom::Element* element : paragraphs.isolate(holds_paragraph)) {
    if (!element->is_html(name)) edit.rename(*element, name);
  }
  paragraphs.restore_selection();
  return true;
}

void align_paragraphs(Edit& edit, std::string_view side) {
  const Paragraphs paragraphs(edit);
  for (dom::Element* element : paragraphs.isolate([](const dom::Element& /*block*/) { return true; })) {
    edit.set_style(*element, "text-align", side);
  }
  paragraphs.restore_selection();
}

void toggle_list(Edit& edit, const dom::Name& tag) {
  const Paragraphs paragraphs(edit);
  const auto item_of_this_kind = [&](dom::Node& block) {
    dom::Element* item = list_item_around(block);
    return item != nullptr && is_element(item->parent(), tag) ? item : nullptr;
  };
  if (paragraphs.are_all_in(item_of_this_kind)) return outdent(edit);
  const auto is_reusable = [](const dom::Element& block) { return !is_table_cell(block); };
  const std::vector<dom::Element*> elements = paragraphs.are_all_in(list_item_around)
                                                  ? paragraphs.find_each(list_item_around)
                                                  : paragraphs.isolate(is_reusable);
  for (dom::Element* item : elements) {
    if (item->is_html("li"_name) && list_item_around(*item) == item) {
      if (is_element(item->parent(), tag)) continue;
      lift_out_of(edit, *item, *item->parent_element());
    } else if (item->is_html("div"_name) || item->is_html("p"_name)) {
      item = &edit.rename(*item, "li"_name);
    } else {
      dom::Element& holder = edit.create("li"_name);
      edit.insert(holder, *item->parent(), item);
      edit.insert(*std::exchange(item, &holder), holder, nullptr);
    }
    gather_into(edit, *item, edit.create(tag));
  }
  paragraphs.restore_selection();
}

void indent(Edit& edit) {
  const Paragraphs paragraphs(edit);
  const bool is_in_list = paragraphs.are_all_in(list_item_around);
  const auto is_reusable = [](const dom::Element& block) { return !is_table_cell(block); };
  for (dom::Element* element :
       is_in_list ? paragraphs.find_each(list_item_around) : paragraphs.isolate(is_reusable)) {
    const bool is_item = list_item_around(*element) == element;
    dom::Element& made = edit.create(is_item ? element->parent_element()->local_name() : "blockquote"_name);
    if (!is_item) made.set_attribute("style"_name, kIndentStyle);
    gather_into(edit, *element, made);
  }
  paragraphs.restore_selection();
}

void outdent(Edit& edit) {
  const Paragraphs paragraphs(edit);
  const auto quotation_around = [](dom::Node& node) {
    return closest_editable(node, [](const dom::Element& each) { return each.is_html("blockquote"_name); });
  };
  if (const std::vector<dom::Element*> items = paragraphs.find_each(list_item_around); !items.empty()) {
    for (dom::Element* item : items) {
      // Lifting a nested item removes an outer one that it leaves blank.
      if (edit.host().contains(item) && list_item_around(*item) == item) lift_list_item(edit, *item);
    }
  } else if (paragraphs.are_all_in(quotation_around)) {
    for (dom::Element* element :
         paragraphs.isolate([](const dom::Element& block) { return !block.is_html("blockquote"_name); })) {
      if (dom::Element* quotation = quotation_around(*element)) lift_out_of(edit, *element, *quotation);
    }
  }
  paragraphs.restore_selection();
}

std::string block_format_of(const Selection& selection) {
  const dom::Element* block = closest_editable(first_block_of(selection), holds_paragraph);
  return block == nullptr ? "" : std::string(block->local_name());
}

std::string_view alignment_of(const Selection& selection) {
  const dom::Element* block = first_block_of(selection).as_element();
  const style::ComputedStyle* style = block == nullptr ? nullptr : style::style_of(*block);
  if (style == nullptr) return "";
  using enum style::TextAlign;
  const style::TextAlign align = style->text_align;
  if (align == justify) return "justify";
  if (align == center || align == _webkit_center) return "center";
  if (align == start || align == end) return (align == end) != style->is_right_to_left() ? "right" : "left";
  return align == right || align == _webkit_right ? "right" : "left";
}

bool is_in_list(const Selection& selection, const dom::Name& tag) {
  const dom::Element* item = list_item_around(first_block_of(selection));
  return item != nullptr && is_element(item->parent(), tag);
}

}  // namespace bulkhead::web::editing
