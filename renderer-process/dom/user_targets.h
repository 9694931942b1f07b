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
  Element* hovered() const { return hovered_; }
  Element* pressed() const { return pressed_; }
  Element* focused() const { return focused_; }

  // Each takes a connected element, or null.
  void set_hovered(Element* element);
  void set_pressed(Element* element);
  void set_focused(Element* element, bool shows_ring = false);

  // While a modal dialog is open, everything outside the newest such dialog is inert.
  Element* modal_dialog() const { return modal_dialogs_.empty() ? nullptr : modal_dialogs_.back(); }
  void set_modal(Element& dialog, bool is_modal);

  // `root` is about to leave the document.
  void forget_subtree(Node& root);

 private:
  Element* hovered_ = nullptr;
  Element* pressed_ = nullptr;
  Element* focused_ = nullptr;
  std::vector<Element*> modal_dialogs_;
};

}  // namespace bulkhead::dom
