// How scripts and buttons reach popovers, whose algorithms are in dom/popover.h:
// https://html.spec.whatwg.org/multipage/popover.html

#include <variant>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/popovers/bindings.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using dom::Element;

struct ShowOptions {
  void declare(js::Members& members) { members({{"source", source}}); }

  js::Root<Element> source;
};

struct ToggleOptions : ShowOptions {
  void declare(js::Members& members) {
    ShowOptions::declare(members);
    members({{"force", force}});
  }

  std::optional<bool> force;
};

std::optional<std::string_view> popover_keyword(Element& element) {
  switch (dom::popover_mode_of(element)) {
    case dom::PopoverMode::automatic:
      return "auto";
    case dom::PopoverMode::hint:
      return "hint";
    case dom::PopoverMode::manual:
      return "manual";
    case dom::PopoverMode::none:
      break;
  }
  return std::nullopt;
}

void set_popover_keyword(Element& element, const js::Nullable<std::string>& keyword) {
  keyword ? element.set_attribute("popover"_name, *keyword) : element.remove_attribute("popover"_name);
}

// https://html.spec.whatwg.org/multipage/popover.html#dom-togglepopover
bool toggle_popover(Element& element, const std::optional<std::variant<ToggleOptions, bool>>& argument) {
  ToggleOptions options;
  if (const bool* force = argument ? std::get_if<bool>(&*argument) : nullptr) {
    options.force = *force;
  } else if (argument) {
    options = std::get<ToggleOptions>(*argument);
  }
  const auto is_open = [&] { return element.has_state(dom::ElementState::popover_open); };
  options.force.value_or(!is_open()) ? dom::show_popover(element, options.source.get())
                                     : dom::hide_popover(element);
  return is_open();
}

}  // namespace

void bind_popovers() {
  js::Binder<Element>(dom::html_element_interface, kWindow)
      .attribute("popover", popover_keyword, set_popover_keyword)
      .method("showPopover",
              [](Element& element, const ShowOptions& options) {
                dom::show_popover(element, options.source.get());
              })
      .method("hidePopover", dom::hide_popover)
      .method("togglePopover", toggle_popover);
  for (const std::string_view tag : {"button", "input"}) {
    reflect_element(dom::interface_of_tag(tag), "popoverTargetElement", "popovertarget"_name);
    reflect_keyword(dom::interface_of_tag(tag), "popoverTargetAction", "show hide", "toggle");
  }
}

}  // namespace bulkhead::web
