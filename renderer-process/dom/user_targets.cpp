#include "renderer-process/dom/user_targets.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/popover.h"

namespace bulkhead::dom {
namespace {

// Moves a state that an element shares with its ancestors. Those that have it before and after are left
// alone.
void move_chain(ElementState state, std::vector<Element*>& chain, Element* to) {
  const std::vector<Element*> old = std::exchange(chain, {});
  for (; to != nullptr; to = composed_parent(*to)) {
    chain.push_back(to);
  }
  const auto [old_end, new_end] = std::mismatch(old.rbegin(), old.rend(), chain.rbegin(), chain.rend());
  std::for_each(old_end, old.rend(), [&](Element* element) { element->set_state(state, false); });
  std::for_each(new_end, chain.rend(), [&](Element* element) { element->set_state(state, true); });
}

// Takes the state from the part of a chain that is within `root`.
void cut_chain(ElementState state, std::vector<Element*>& chain, const Element& root) {
  if (!root.has_state(state)) return;
  std::erase_if(chain, [&](Element* element) {
    const bool is_leaving = is_shadow_including_ancestor(root, *element);
    if (is_leaving) element->set_state(state, false);
    return is_leaving;
  });
}

void set_hosts_focus(const Element* focused, bool is_on) {
  while (const ShadowRoot* tree = focused == nullptr ? nullptr : focused->containing_shadow_root()) {
    tree->host()->set_state(ElementState::hosts_focus, is_on);
    focused = tree->host();
  }
}

}  // namespace

void UserTargets::set_hovered(Element* element) {
  move_chain(ElementState::hover, hovered_, element);
}

void UserTargets::set_pressed(Element* element) {
  move_chain(ElementState::active, pressed_, element);
}

void UserTargets::set_focused(Element* element, bool shows_ring) {
  Element* old = focused();
  move_chain(ElementState::focus_within, focused_, element);
  if (old != nullptr && old != element) {
    old->set_state(ElementState::focus, false);
    old->set_state(ElementState::focus_visible, false);
    set_hosts_focus(old, false);
  }
  if (element != nullptr) {
    element->set_state(ElementState::focus, true);
    element->set_state(ElementState::focus_visible, shows_ring);
    set_hosts_focus(element, true);
  }
}

Element* UserTargets::modal_dialog() const {
  const auto found = std::find_if(top_layer_.rbegin(), top_layer_.rend(), [](const Element* element) {
    return element->has_state(ElementState::modal);
  });
  return found == top_layer_.rend() ? nullptr : *found;
}

void UserTargets::set_modal(Element& dialog, bool is_modal) {
  if (dialog.has_state(ElementState::modal) == is_modal) return;
  dialog.set_state(ElementState::modal, is_modal);
  update_top_layer(dialog);
}

void UserTargets::set_popover_open(Element& popover, bool is_open) {
  popover.set_state(ElementState::popover_open, is_open);
  update_top_layer(popover);
}

void UserTargets::update_top_layer(Element& element) {
  std::erase(top_layer_, &element);
  if (element.is_in_top_layer()) top_layer_.push_back(&element);
  if (DocumentObserver* observer = element.document().observer()) observer->top_layer_changed(element);
}

void UserTargets::forget_subtree(Node& root) {
  const Element* element = root.as_element();
  if (element == nullptr) return;
  cut_chain(ElementState::hover, hovered_, *element);
  cut_chain(ElementState::active, pressed_, *element);
  if (element->has_state(ElementState::focus_within) && is_shadow_including_ancestor(root, *focused()))
    set_focused(nullptr);
  cut_chain(ElementState::focus_within, focused_, *element);
  for (Element* shown : std::vector(top_layer_)) {
    if (!is_shadow_including_ancestor(root, *shown)) continue;
    set_modal(*shown, false);
    hide_popover_silently(*shown);
  }
}

}  // namespace bulkhead::dom
