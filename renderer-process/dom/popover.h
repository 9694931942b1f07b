// Popovers: https://html.spec.whatwg.org/multipage/popover.html. Unless it says not, a function here may run
// script.
//
// The standard keeps one stack of open `auto` popovers and one of `hint`s. Here both are read from the top
// layer.
#pragma once

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

enum class PopoverMode { none, automatic, hint, manual };

// What its `popover` attribute says.
PopoverMode popover_mode_of(const Element& element);

// These throw the standard's exceptions. `invoker` is the button that asked, if one did.
void show_popover(Element& element, Element* invoker = nullptr);
void hide_popover(Element& element);

// For an element that is leaving its document. This runs no script.
void hide_popover_silently(Element& element);

// The button that opened the popover, while both are there. This runs no script.
Element* popover_invoker_of(Element& element);

// Hides the popovers that close by themselves, except those that `element` is nested in.
void hide_popovers_unrelated_to(Element& element);

void popover_attribute_changed(Element& element);

// What a click on `clicked`, within a button, does to the button's `popovertarget`.
void activate_popover_target(Element& button, const Node* clicked);

// A press and its release hide the popovers that both were outside.
// https://html.spec.whatwg.org/multipage/popover.html#popover-light-dismiss
void light_dismiss_popovers(Element& pressed, Element& released);

// For the Escape key. False unless the top of the top layer is a popover that closes by itself.
bool dismiss_topmost_popover(Document& document);

}  // namespace bulkhead::dom
