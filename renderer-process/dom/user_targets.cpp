#include "renderer-process/dom/user_targets.h"

#include <utility>

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {
namespace {

// Moves a state that an element shares with its ancestors. Those that have it before and after are left
// alone.
void move_chain(ElementState state, Element* from, Element* to) {
  Element* shared = to;
  for (; shared != nullptr && !shared->has_state(state); shared = shared->parent_element()) {
    shared->set_state(state, true);
  }
  for (; from != shared; from = from->parent_element()) {
    from->set_state(state, false);
  }
}

}  // namespace

void UserTargets::set_hovered(Element* element) {
  move_chain(ElementState::hover, std::exchange(hovered_, element), element);
}

void UserTargets::set_pressed(Element* element) {
  move_chain(ElementState::active, std::exchange(pressed_, element), element);
}

void UserTargets::set_focused(Element* element, bool shows_ring) {
  Element* old = std::exchange(focused_, element);
  if (old != nullptr && old != element) {
    old->set_state(ElementState::focus, false);
    old->set_state(ElementState::focus_visible, false);
  }
  if (element != nullptr) {
    element->set_state(ElementState::focus, true);
    element->set_state(ElementState::focus_visible, shows_ring);
  }
  move_chain(ElementState::focus_within, old, element);
}

void UserTargets::set_modal(Element& dialog, bool is_modal) {
  std::erase(modal_dialogs_, &dialog);
  if (is_modal) modal_dialogs_.push_back(&dialog);
  dialog.set_state(ElementState::modal, is_modal);
}

void UserTargets::forget_subtree(Node& root) {
  const Element* element = root.as_element();
  if (element == nullptr) return;
  if (element->has_state(ElementState::hover)) set_hovered(root.parent_element());
  if (element->has_state(ElementState::active)) set_pressed(root.parent_element());
  if (element->has_state(ElementState::focus_within)) set_focused(nullptr);
  for (Element* dialog : std::vector(modal_dialogs_)) {
    if (root.contains(dialog)) set_modal(*dialog, false);
  }
}

}  // namespace bulkhead::dom
