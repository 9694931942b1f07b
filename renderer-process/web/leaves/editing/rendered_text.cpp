#include "renderer-process/web/leaves/editing/rendered_text.h"

#include <algorithm>
#include <optional>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web::editing {
namespace {

using Piece = RenderedText::Piece;

constexpr std::string_view kObjectCharacter = "\uFFFC";

bool has_no_text_inside(const dom::Element& element) {
  const dom::Name& tag = element.local_name();
  if (!element.is_html()) return tag == "svg"_name;
  return tag == "img"_name || tag == "hr"_name || tag == "input"_name || tag == "textarea"_name ||
         tag == "select"_name || tag == "iframe"_name || tag == "canvas"_name || tag == "video"_name ||
         tag == "embed"_name || tag == "meter"_name || tag == "progress"_name;
}

// `bytes` is an offset within the piece, which may be its length.
BoundaryPoint point_within(const Piece& piece, std::size_t bytes) {
  if (const auto* text = js::as<dom::Text>(piece.node))
    return {piece.node, dom::utf16_length(text->data().substr(0, piece.offset + bytes))};
  return bytes == 0 ? BoundaryPoint::before(*piece.node) : BoundaryPoint::after(*piece.node);
}

BoundaryPoint point_at_edge(const Piece& piece) {
  return piece.is_before_edge ? BoundaryPoint::before(*piece.edge) : BoundaryPoint::end_of(*piece.edge);
}

}  // namespace

bool is_block(const dom::Node& node) {
  const style::ComputedStyle* style =
      node.as_element() == nullptr ? nullptr : style::style_of(*node.as_element());
  return style != nullptr && style->display != style::Display::contents && !style->is_inline_level();
}

dom::Node& enclosing_block(dom::Node& node) {
  if (View* view = View::of(node)) view->styles();
  const dom::Node* host = dom::editing_host_of(node);
  dom::Node* block = nullptr;
  for (dom::Node* at = &node;; at = at->parent()) {
    if (at == host || at->parent() == nullptr) return block != nullptr ? *block : *at;
    if (at->as_element() != nullptr && has_no_text_inside(*at->as_element())) {
      block = nullptr;
    } else if (block == nullptr && is_block(*at)) {
      block = at;
    }
  }
}

class RenderedText::Builder {
 public:
  Builder(RenderedText& result, dom::Node& root)
      : text_(result.text_),
        pieces_(result.pieces_),
        root_(root),
        is_editable_(dom::is_editable(root)),
        blocks_{&root} {}

  // Trees can be too deep for recursion.
  void run() {
    for (dom::Node* node = root_.first_child(); node != nullptr;) {
      if (enter(*node) && node->first_child() != nullptr) {
        node = node->first_child();
        continue;
      }
      for (leave(*node); node->next_sibling() == nullptr && node->parent() != &root_; leave(*node)) {
        node = node->parent();
      }
      node = node->next_sibling();
    }
    end_paragraph_at(root_, false, pieces_.empty());
  }

 private:
  bool is_at_paragraph_start() const { return text_.empty() || text_.back() == '\n'; }

  // Whether to go on into its children.
  bool enter(dom::Node& node) {
    const dom::Element* styled = node.is_text() ? dom::flat_parent(node) : node.as_element();
    const style::ComputedStyle* style = styled == nullptr ? nullptr : style::style_of(*styled);
    if (node.is_text()) add_text(static_cast<dom::Text&>(node), style);
    if (style == nullptr || node.is_text()) return false;
    if (styled->is_html("br"_name)) {
      space_.reset();
      add(Piece::Kind::line_break, node, "\n");
      return false;
    }
    const bool is_object = has_no_text_inside(*styled) ||
                           (is_editable_ && dom::editability_in_attribute(*styled) == dom::Editability::none);
    if (is_object) {
      // One that floats or is positioned leaves its paragraph in one piece.
      add_object(node, is_block(node) && !style->is_floating() && !style->is_out_of_flow());
    } else if (is_block(node)) {
      end_paragraph_at(node, true, false);
      blocks_.push_back(&node);
    }
    return !is_object;
  }

  void add_object(dom::Node& node, bool is_on_own_line) {
    if (is_on_own_line) end_paragraph_at(node, true, false);
    add_content(is_on_own_line ? Piece::Kind::block_object : Piece::Kind::object, node, kObjectCharacter);
    if (is_on_own_line) end_paragraph_at(node, false, false);
  }

  void leave(dom::Node& node) {
    if (&node != blocks_.back()) return;
    // An empty block has a place for the caret only if it takes up room all the same.
    const style::ComputedStyle& style = *style::style_of(*node.as_element());
    const bool takes_room =
        style.display == style::Display::table_cell || style.display == style::Display::list_item;
    end_paragraph_at(node, false, takes_room && (pieces_.empty() || !node.contains(pieces_.back().node)));
    blocks_.pop_back();
  }

  // A line break just before the edge of a block starts no new line.
  void end_paragraph_at(dom::Node& block, bool is_before, bool even_if_empty) {
    space_.reset();
    if (!is_at_paragraph_start() || even_if_empty) add(Piece::Kind::block_edge, *blocks_.back(), "\n");
    if (pieces_.empty() || pieces_.back().edge != nullptr) return;
    pieces_.back().edge = &block;
    pieces_.back().is_before_edge = is_before;
  }

  void add_text(dom::Text& node, const style::ComputedStyle* style) {
    if (style == nullptr) return;
    const std::string_view data = node.data();
    for (std::size_t at = 0; at < data.size(); ++at) {
      if (data[at] == '\n' && style->keeps_line_breaks()) {
        space_.reset();
        add(Piece::Kind::line_break, node, "\n", at);
      } else if (style->keeps_spaces() || !layout::is_css_space(data[at])) {
        add_content(Piece::Kind::text, node, data.substr(at, 1), at);
      } else if (!space_ && !is_at_paragraph_start()) {
        space_.emplace(&node, at);
      }
    }
  }

  void add_content(Piece::Kind kind, dom::Node& node, std::string_view characters, std::size_t offset = 0) {
    if (space_) add(Piece::Kind::text, *space_->first, " ", space_->second);
    space_.reset();
    add(kind, node, characters, offset);
  }

  void add(Piece::Kind kind, dom::Node& node, std::string_view characters, std::size_t offset = 0) {
    Piece* last = pieces_.empty() ? nullptr : &pieces_.back();
    if (kind == Piece::Kind::text && last != nullptr && last->kind == kind && last->node == &node &&
        last->offset + last->length == offset) {
      last->length += characters.size();
    } else {
      pieces_.push_back({kind, &node, blocks_.back(), text_.size(), characters.size(), offset});
    }
    text_ += characters;
  }

  std::string& text_;
  std::vector<Piece>& pieces_;
  dom::Node& root_;
  const bool is_editable_;
  std::vector<dom::Node*> blocks_;                           // Those that are open, the innermost last.
  std::optional<std::pair<dom::Node*, std::size_t>> space_;  // It shows only if more content follows.
};

RenderedText::RenderedText(dom::Node& root) {
  if (View* view = View::of(root)) view->styles();
  Builder(*this, root).run();
}

const Piece& RenderedText::piece_at(std::size_t index) const {
  return *(std::ranges::upper_bound(pieces_, index, {}, &Piece::index) - 1);
}

std::size_t RenderedText::index_of(const BoundaryPoint& point) const {
  const auto piece = std::ranges::partition_point(pieces_, [&](const Piece& each) {
    return each.edge != nullptr ? point_at_edge(each) < point : point_within(each, each.length) <= point;
  });
  if (piece == pieces_.end()) return text().size();
  if (piece->kind != Piece::Kind::text || piece->node != point.node) return piece->index;
  const std::size_t offset =
      dom::byte_offset(static_cast<const dom::Text*>(point.node)->data(), point.offset);
  return piece->index + std::max(offset, piece->offset) - piece->offset;
}

BoundaryPoint RenderedText::upstream(std::size_t index) const {
  if (starts_paragraph(index)) return downstream(index);
  const Piece& piece = piece_at(index - 1);
  return point_within(piece, index - piece.index);
}

BoundaryPoint RenderedText::downstream(std::size_t index) const {
  const Piece& piece = piece_at(index);
  if (piece.kind != Piece::Kind::block_edge) return point_within(piece, index - piece.index);
  return starts_paragraph(index) ? BoundaryPoint{piece.node, 0} : upstream(index);
}

}  // namespace bulkhead::web::editing
