// How scripts move and read the focus:
// https://html.spec.whatwg.org/multipage/interaction.html#focus-management-apis

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/input/focus.h"

namespace bulkhead::web {
namespace {

using dom::Element;

struct FocusOptions {
  bool prevent_scroll = false;

  void declare(js::Members& members) { members({{"preventScroll", prevent_scroll}}); }
};

Element* active_element(dom::Document& document) {
  Element* focused = document.user_targets().focused();
  return focused != nullptr ? dom::retarget(*focused, &document).as_element() : document.body();
}

void bind_focusable(js::Interface& interface) {
  js::Binder<Element>(interface, kWindow)
      .attribute(
          "tabIndex", tab_index_of,
          [](Element& element, int index) { element.set_attribute("tabindex"_name, std::to_string(index)); })
      .method("focus",
              [](Element& element, const FocusOptions& options) {
                focus_element(element, options.prevent_scroll ? FocusCause::script_without_scrolling
                                                              : FocusCause::script);
              })
      .method("blur", blur_element);
  reflect(interface, Reflected::boolean, "autofocus");
}

}  // namespace

void bind_focus() {
  bind_focusable(dom::html_element_interface);
  bind_focusable(dom::svg_element_interface);
  // The standard has `window.blur()` do nothing.
  js::Binder<Window>(kWindow).method("focus", focus_window).method("blur", [](Window& /*window*/) {});
  js::Binder<dom::Document>(kWindow)
      .getter("activeElement", active_element)
      .method("hasFocus", document_has_focus);
}

}  // namespace bulkhead::web
