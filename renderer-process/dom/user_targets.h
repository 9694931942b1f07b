// The elements of a document that the user is pointing at, pressing and typing into. It keeps their
// ElementStates true, and fires no events: web/page/input does that.
#pragma once

#include <vector>

namespace bulkhead::dom {

class Element;
class Node;

// It need not be traced: an element is forgotten when it leaves the document.
class UserTargets {
 public:
  // Each may be in a shadow tree.
  Element* hovered() const { return first_of(hovered_); }
  Element* pressed() const { return first_of(pressed_); }
  Element* focused() const { return first_of(focused_); }

  // Each takes a connected element, or null.
  void set_hovered(Element* element);
  void set_pressed(Element* element);
  void set_focused(Element* element, bool shows_ring = false);

  // While a modal dialog is open, everything outside the newest such dialog is inert.
  Element* modal_dialog() const;
  void set_modal(Element& dialog, bool is_modal);
  void set_popover_open(Element& popover, bool is_open);

  // The modal dialogs and open popovers, from the bottom up:
  // https://drafts.csswg.org/css-position-4/#top-layer
  const std::vector<Element*>& top_layer() const { return top_layer_; }

  // `root` is about to leave the document.
  void forget_subtree(Node& root);

 private:
  // An element, and then the ancestors that share its state. They are stored because a change of slots can
  // give it others meanwhile.
  using Chain = std::vector<Element*>;

  static Element* first_of(const Chain& chain) { return chain.empty() ? nullptr : chain.front(); }
  void update_top_layer(Element& element);

  Chain hovered_;
  Chain pressed_;
  Chain focused_;
  std::vector<Element*> top_layer_;
};

}  // namespace bulkhead::dom
