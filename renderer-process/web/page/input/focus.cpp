#include "renderer-process/web/page/input/focus.h"

#include <utility>

#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/label_element.h"
#include "renderer-process/dom/forms/text_control.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/document_editor.h"
#include "renderer-process/web/page/input/ui_events.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using dom::Element;

class FocusState final : public Supplement<FocusState, Window> {
 public:
  BULKHEAD_INTERFACE("FocusState", nullptr)

  explicit FocusState(Window& window) : Supplement(window), has_keyboard(window.frame().parent == nullptr) {}

  // These two count only in a local root.
  bool has_keyboard;
  bool was_mouse_used_last = false;

  bool has_autofocused = false;
};

Element* focused_in(const Window& window) {
  return window.document().user_targets().focused();
}

bool delegates_focus(const Element& element) {
  return element.is_shadow_host() && element.shadow_root()->options.delegates_focus;
}

bool fire_focus_event(dom::EventTarget& target, Window& window, const char* type, Element* related,
                      bool bubbles) {
  return target.fire(
      *make_event(focus_event_interface, type,
                  {{"view", js::Value::of(&window)}, {"relatedTarget", js::Value::of(related)}},
                  {.bubbles = bubbles, .composed = true}));
}

// A focused <iframe> only stands for its document, so it gets no focus events.
void announce_blur(Window& window, const js::Root<Element>& element, Element* next) {
  if (!element || dom::is_frame_owner(*element)) return;
  const js::RealmScope realm(window);
  if (dom::TextControl* field = dom::TextControl::from(element.get())) field->finish_editing();
  fire_focus_event(*element, window, "blur", next, false);
  fire_focus_event(*element, window, "focusout", next, true);
}

void announce_focus(Window& window, const js::Root<Element>& element, Element* previous) {
  if (!element || dom::is_frame_owner(*element)) return;
  const js::RealmScope realm(window);
  fire_focus_event(*element, window, "focus", previous, false);
  if (focused_in(window) == element.get()) fire_focus_event(*element, window, "focusin", previous, true);
}

void fire_at_window(Window& window, const char* type) {
  const js::RealmScope realm(window);
  if (!window.is_shut_down()) window.fire(*make_event(focus_event_interface, type, {}));
}

// Makes `window` the one that its local root's focus leads to.
void lead_focus_to(Window& window) {
  const js::Root<Window> root = local_root_of(window);
  const js::Root<Window> old = focused_window(*root);
  const bool had_keyboard = std::exchange(FocusState::of(*root).has_keyboard, true);
  if (!had_keyboard)
    root->environment().send(msg::WidgetReport{root->environment().document, msg::FocusRequested{}});
  if (old.get() == &window && had_keyboard) return;
  if (old.get() != &window) {
    const js::Root<Element> element = focused_in(*old);
    old->document().user_targets().set_focused(nullptr);
    if (had_keyboard) announce_blur(*old, element, nullptr);
    if (window_inside(focused_in(window)) != nullptr) window.document().user_targets().set_focused(nullptr);
    for (Window* inner = &window; Window* outer = window_around(*inner); inner = outer) {
      outer->document().user_targets().set_focused(inner->frame().owner);
    }
    if (had_keyboard) fire_at_window(*old, "blur");
  }
  fire_at_window(window, "focus");
}

// A frame in another process cannot take the keyboard by itself, but its parent can give it.
void pass_keyboard_to_remote_frame(Window& window, const Element& element) {
  const Frame* child = dom::is_frame_owner(element) && !window.is_shut_down()
                           ? window.frame().child_owned_by(element)
                           : nullptr;
  if (child == nullptr || focused_in(window) != &element) return;
  const Environment& root = local_root_of(window).environment();
  root.send(msg::WidgetReport{root.document, msg::FocusRequested{child->id}});
}

bool shows_focus_ring(Window& window, const Element& element, FocusCause cause) {
  if (dom::is_text_field(element) || dom::is_editing_host(element) || cause == FocusCause::keyboard)
    return true;
  return cause != FocusCause::mouse && !FocusState::of(local_root_of(window)).was_mouse_used_last;
}

// https://html.spec.whatwg.org/multipage/interaction.html#focus-update-steps
void move_focus(Window& window, const js::Root<Element>& next, FocusCause cause) {
  dom::UserTargets& targets = window.document().user_targets();
  const js::Root<Element> previous = targets.focused();
  if (previous.get() == next.get()) return;
  targets.set_focused(nullptr);
  announce_blur(window, previous, next.get());
  // A listener may have sent the focus elsewhere, or taken the element away.
  if (targets.focused() != nullptr || !next || window_of(*next) != &window || !is_focusable(*next)) return;
  targets.set_focused(next.get(), shows_focus_ring(window, *next, cause));
  document_editor->follow_focus(window, *next);
  announce_focus(window, next, previous.get());
}

}  // namespace

int tab_index_of(const Element& element) {
  const int fallback =
      element.is_focusable_by_default() || element.local_name() == "a"_name || dom::is_editing_host(element)
          ? 0
          : -1;
  return dom::parse_integer(element.attribute_or_empty("tabindex"_name)).value_or(fallback);
}

bool is_inert(const Element& element) {
  const Element* dialog = element.document().user_targets().modal_dialog();
  for (const Element* at = &element; at != nullptr; at = dom::composed_parent(*at)) {
    if (at->has_attribute("inert"_name)) return true;
    if (at == dialog) return false;
  }
  return dialog != nullptr;
}

bool is_focusable(Element& element) {
  const bool may_take_focus =
      dom::is_editing_host(element) ||
      (element.is_focusable_by_script() && !(element.is_link() && dom::is_editable(element))) ||
      dom::parse_integer(element.attribute_or_empty("tabindex"_name));
  // A canvas's fallback content has no boxes, but stands for what is drawn on the canvas.
  Element* canvas = may_take_focus ? element.closest_html("canvas"_name) : nullptr;
  Window* window = window_of(element);
  return may_take_focus && !delegates_focus(element) && window != nullptr && window->is_active() &&
         element.is_connected() && !element.is_disabled() && !is_inert(element) &&
         View::of(*window).is_rendered(canvas != nullptr ? *canvas : element);
}

// https://html.spec.whatwg.org/multipage/interaction.html#get-the-focusable-area
Element* focusable_area_of(Element& element) {
  if (!delegates_focus(element)) return is_focusable(element) ? &element : nullptr;
  if (element.has_state(dom::ElementState::hosts_focus)) return element.document().user_targets().focused();
  dom::ShadowRoot& tree = *element.shadow_root();
  Element* first = nullptr;
  for (dom::Node* node = &tree; node != nullptr; node = dom::next_shadow_including(*node, tree)) {
    Element* candidate = node->as_element();
    if (candidate == nullptr) continue;
    const bool asks = candidate->has_attribute("autofocus"_name);
    if ((first != nullptr && !asks) || !is_focusable(*candidate)) continue;
    // A nested tree counts only if its own host delegates too.
    const dom::ShadowRoot* inner = candidate->containing_shadow_root();
    while (inner != &tree && inner->options.delegates_focus) {
      inner = inner->host()->containing_shadow_root();
    }
    if (inner != &tree) continue;
    if (asks) return candidate;
    first = candidate;
  }
  return first;
}

void focus_element(Element& chosen, FocusCause cause) {
  const js::Root<Element> area = focusable_area_of(chosen);
  if (!area) {
    auto* label = js::as<dom::LabelElement>(&chosen);
    if (Element* control = label == nullptr ? nullptr : label->control()) focus_element(*control, cause);
    return;
  }
  Element& element = *area;
  if (Window* inner = window_inside(&element)) return focus_window(*inner);
  const js::Root<Window> window = window_of(element);
  lead_focus_to(*window);
  move_focus(*window, element, cause);
  if (cause == FocusCause::script) pass_keyboard_to_remote_frame(*window, element);
  const bool scrolls = cause == FocusCause::script || cause == FocusCause::keyboard;
  if (scrolls && !window->is_shut_down() && focused_in(*window) == &element)
    View::of(*window).scroll_into_view_if_needed(element);
}

void blur_element(Element& element) {
  const js::Root<Window> window = window_of(element);
  const bool has_focus = element.has_state(dom::ElementState::focus) ||
                         (element.has_state(dom::ElementState::hosts_focus) && delegates_focus(element));
  if (window && has_focus) move_focus(*window, nullptr, FocusCause::script);
}

bool document_has_focus(dom::Document& document) {
  Window* window = window_of(document);
  if (window == nullptr || !window->is_visible()) return false;
  Window& root = local_root_of(*window);
  return FocusState::of(root).has_keyboard && window->frame().contains(focused_window(root).frame());
}

void clear_focus(Window& window) {
  const js::Root<Window> keep_window(window);
  lead_focus_to(window);
  move_focus(window, nullptr, FocusCause::script);
}

void focus_window(Window& window) {
  const js::Root<Window> keep_window(window);
  if (!window.is_shut_down() && window.is_active()) lead_focus_to(window);
}

Window& focused_window(Window& local_root) {
  Window* window = &local_root;
  while (Window* inner = window_inside(focused_in(*window))) {
    window = inner;
  }
  return *window;
}

void set_page_focus(Window& local_root, bool has_focus) {
  if (std::exchange(FocusState::of(local_root).has_keyboard, has_focus) == has_focus) return;
  const js::Root<Window> window = focused_window(local_root);
  View::of(*window).invalidate_paint();  // The caret comes or goes.
  if (!has_focus) announce_blur(*window, focused_in(*window), nullptr);
  fire_at_window(*window, has_focus ? "focus" : "blur");
  if (has_focus) announce_focus(*window, focused_in(*window), nullptr);
}

void note_input_device(Window& local_root, FocusCause device) {
  FocusState::of(local_root).was_mouse_used_last = device == FocusCause::mouse;
}

// https://html.spec.whatwg.org/multipage/interaction.html#the-autofocus-attribute
void autofocus_within(Window& window, dom::Node& root) {
  dom::Node* asker = &root;
  while (asker != nullptr &&
         (asker->as_element() == nullptr || !asker->as_element()->has_attribute("autofocus"_name))) {
    asker = dom::next_shadow_including(*asker, root);
  }
  const js::Root<Element> candidate = asker == nullptr ? nullptr : asker->as_element();
  const Window* top = window.frame().root().window;
  if (!candidate || top == nullptr || !top->is_same_origin(window)) return;
  window.queue_task(loop::TaskSource::user_interaction, "autofocus", [&window, candidate] {
    Window& page = local_root_of(window);
    bool& is_done = FocusState::of(page).has_autofocused;
    if (is_done || !is_focusable(*candidate)) return;
    is_done = true;
    if (focused_in(page) == nullptr) focus_element(*candidate);
  });
}

void check_focus_after_change(Window& window, const dom::Name& attribute) {
  if (attribute != "disabled"_name && attribute != "hidden"_name && attribute != "inert"_name &&
      attribute != "open"_name && attribute != "contenteditable"_name)
    return;
  window.queue_task(loop::TaskSource::user_interaction, "check the focus",
                    [&window] { drop_focus_if_unfit(window); });
}

// https://html.spec.whatwg.org/multipage/webappapis.html#focus-fixup-rule
void drop_focus_if_unfit(Window& window) {
  Element* element = focused_in(window);
  if (element != nullptr && !is_focusable(*element)) move_focus(window, nullptr, FocusCause::script);
}

}  // namespace bulkhead::web
