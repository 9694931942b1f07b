// Which element gets the keys: https://html.spec.whatwg.org/multipage/interaction.html#focus. Main thread.
//
// Each document has its own focused element. Where that is an <iframe>, the focus is in the frame's document,
// so following those from a local root leads to the one window that has it. All of this may run script.
#pragma once

#include <string>

#include "renderer-process/dom/element.h"

namespace bulkhead::web {

class Window;

enum class FocusCause { script, script_without_scrolling, mouse, keyboard };

// Its `tabIndex`, whether or not it can take the focus now.
int tab_index_of(const dom::Element& element);
bool is_focusable(dom::Element& element);

// The element that takes the focus when this one is given it: itself or, for a shadow host that delegates
// focus, one in its shadow tree. Null if there is none.
dom::Element* focusable_area_of(dom::Element& element);

// It, or what is around it, is `inert` or behind a modal dialog.
bool is_inert(const dom::Element& element);

// Does nothing unless it has a focusable area.
void focus_element(dom::Element& chosen, FocusCause cause = FocusCause::script);

// Does nothing unless it has the focus.
void blur_element(dom::Element& element);

bool document_has_focus(dom::Document& document);

// Gives the focus to the window, and to no element in it.
void clear_focus(Window& window);

// Gives the focus to the window, and so to the element that last had it there.
void focus_window(Window& window);

Window& focused_window(Window& local_root);

// The browser has moved the keyboard to or from this local root.
void set_page_focus(Window& local_root, bool has_focus);

// Whether the user last used the mouse or the keys decides if a script's focus() shows a ring.
void note_input_device(Window& local_root, FocusCause device);

// `root` has just been connected.
void autofocus_within(Window& window, dom::Node& root);

// An attribute of the focused element, or of one around it, has changed, so it may have to lose the focus.
void check_focus_after_change(Window& window, const dom::Name& attribute);
void drop_focus_if_unfit(Window& window);

}  // namespace bulkhead::web
