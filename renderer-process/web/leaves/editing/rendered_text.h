// A subtree's content as one string, as the user sees it: white space is collapsed, an image is one
// character, and every paragraph ends in a line feed. Many places in the DOM look the same to the user, and
// they share one index in this string, which makes moving and deleting a matter of plain text.
//
// It is a snapshot, and any change to the subtree outdates it. Main thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/dom/range.h"

namespace bulkhead::web::editing {

using dom::BoundaryPoint;

// Whether the element's style, which must be up to date, puts it on lines of its own.
bool is_block(const dom::Node& node);

// The nearest block that is or holds the node, but nothing outside its editing host.
dom::Node& enclosing_block(dom::Node& node);

class RenderedText {
 public:
  // Consecutive characters that come from one node.
  struct Piece {
    enum class Kind : std::uint8_t {
      text,
      object,        // An image, a control, or something that cannot be edited inside an editing host.
      block_object,  // The same, as a paragraph of its own, such as a rule.
      line_break,    // A <br>, or a line feed that is kept.
      block_edge     // The end of a paragraph that has no line break. Its node is its block.
    };

    Kind kind;
    dom::Node* node;
    dom::Node* block;
    std::size_t index;       // In the rendered text.
    std::size_t length;      // In bytes, like the other two.
    std::size_t offset = 0;  // In a text node's data.

    // If it is the last piece before a block starts or ends: that block.
    dom::Node* edge = nullptr;
    bool is_before_edge = false;  // The block starts there.
  };

  // It brings the document's style up to date.
  explicit RenderedText(dom::Node& root);

  // Without the last paragraph's line feed, so an index is from 0 to its size.
  std::string_view text() const { return std::string_view(text_).substr(0, text_.size() - 1); }
  const std::vector<Piece>& pieces() const { return pieces_; }
  const Piece& piece_at(std::size_t index) const;  // The one that has the character after `index`.

  char character_at(std::size_t index) const { return text_[index]; }
  bool starts_paragraph(std::size_t index) const { return index == 0 || text_[index - 1] == '\n'; }
  bool ends_paragraph(std::size_t index) const { return text_[index] == '\n'; }

  // The point must be in the root's tree.
  std::size_t index_of(const BoundaryPoint& point) const;

  // Of the points that have this index: the one just after the previous character, and the one just before
  // the next. At an end of a paragraph, only one of them exists and both give it.
  BoundaryPoint upstream(std::size_t index) const;
  BoundaryPoint downstream(std::size_t index) const;

 private:
  class Builder;

  std::string text_;
  std::vector<Piece> pieces_;
};

}  // namespace bulkhead::web::editing
