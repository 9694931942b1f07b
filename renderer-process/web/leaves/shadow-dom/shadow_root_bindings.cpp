// ShadowRoot, and how an element gets one: https://dom.spec.whatwg.org/#interface-shadowroot

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/shadow-dom/bindings.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using dom::ShadowRoot;

enum class ShadowRootMode { open, closed };

constexpr auto idl_names(ShadowRootMode /*tag*/) {
  return js::names("open", "closed");
}

enum class SlotAssignmentMode { named, manual };

constexpr auto idl_names(SlotAssignmentMode /*tag*/) {
  return js::names("named", "manual");
}

struct ShadowRootInit {
  void declare(js::Members& members) {
    members({js::required("mode", mode),
             {"clonable", clonable},
             {"delegatesFocus", delegates_focus},
             {"serializable", serializable},
             {"slotAssignment", slot_assignment}});
  }

  ShadowRootMode mode = ShadowRootMode::open;
  SlotAssignmentMode slot_assignment = SlotAssignmentMode::named;
  bool clonable = false;
  bool delegates_focus = false;
  bool serializable = false;
};

ShadowRoot& attach_shadow(Element& host, const ShadowRootInit& init) {
  return ShadowRoot::attach(host,
                            {.is_closed = init.mode == ShadowRootMode::closed,
                             .delegates_focus = init.delegates_focus,
                             .assigns_slots_manually = init.slot_assignment == SlotAssignmentMode::manual,
                             .is_clonable = init.clonable,
                             .is_serializable = init.serializable});
}

ShadowRoot* open_shadow_root(Element& host) {
  ShadowRoot* root = host.shadow_root();
  return root != nullptr && !root->options.is_closed ? root : nullptr;
}

// https://html.spec.whatwg.org/multipage/interaction.html#dom-documentorshadowroot-activeelement
dom::Node* active_element_in(ShadowRoot& root) {
  Element* focused = root.document().user_targets().focused();
  dom::Node* shown = focused == nullptr ? nullptr : &dom::retarget(*focused, &root);
  return shown != nullptr && shown->containing_shadow_root() == &root ? shown : nullptr;
}

std::vector<Element*> elements_seen_from(ShadowRoot& root, js::Finite x, js::Finite y) {
  View* view = View::of(root);
  if (view == nullptr) return {};
  std::vector<Element*> elements = view->elements_at({static_cast<float>(x), static_cast<float>(y)});
  // Text that is assigned to a slot is hit through the slot, but stands here for its own parent.
  for (Element*& element : elements) {
    if (element->is_slot() && dom::flat_first_child(*element) != element->first_child())
      element = element->containing_shadow_root()->host();
  }
  return dom::retarget_all(elements, root);
}

}  // namespace

void bind_shadow_roots() {
  js::Binder<Element>(kWindow).method("attachShadow", attach_shadow).getter("shadowRoot", open_shadow_root);
  js::Binder<ShadowRoot>(kWindow)
      .getter("host", &ShadowRoot::host)
      .getter("mode", [](ShadowRoot& root) { return root.options.is_closed ? "closed" : "open"; })
      .getter("slotAssignment",
              [](ShadowRoot& root) { return root.options.assigns_slots_manually ? "manual" : "named"; })
      .getter("delegatesFocus", [](ShadowRoot& root) { return root.options.delegates_focus; })
      .getter("clonable", [](ShadowRoot& root) { return root.options.is_clonable; })
      .getter("serializable", [](ShadowRoot& root) { return root.options.is_serializable; })
      .getter("activeElement", active_element_in)
      .method("elementsFromPoint", elements_seen_from)
      .method("elementFromPoint", [](ShadowRoot& root, js::Finite x, js::Finite y) {
        const std::vector<Element*> elements = elements_seen_from(root, x, y);
        return elements.empty() ? nullptr : elements.front();
      });
  bind_event_handlers(ShadowRoot::own_interface, {"slotchange"});
}

}  // namespace bulkhead::web
