#include "renderer-process/style/selectors/state_pseudo_classes.h"

#include <algorithm>

#include "common/url/percent_encoding.h"
#include "renderer-process/dom/direction.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/control_state.h"

namespace bulkhead::style {
namespace {

using dom::ElementState;

template <ElementState state>
bool has_state(const dom::Element& element) {
  return element.has_state(state);
}

bool is_link(const dom::Element& element) {
  return (element.is_html("a"_name) || element.is_html("area"_name)) && element.has_attribute("href"_name);
}

bool is_target(const dom::Element& element) {
  const auto& fragment = element.document().url().fragment();
  return fragment && !element.id().empty() && element.id().view() == percent_decode(*fragment);
}

bool is_open(const dom::Element& element) {
  return (element.is_html("details"_name) || element.is_html("dialog"_name)) &&
         element.has_attribute("open"_name);
}

bool is_read_only(const dom::Element& element) {
  return !dom::is_read_write(element);
}

bool is_defined(const dom::Element& element) {
  return element.custom_state() == dom::CustomState::uncustomized || element.is_custom();
}

// https://html.spec.whatwg.org/multipage/semantics-other.html#element-has-the-focus
bool has_focus(const dom::Element& element) {
  return element.has_state(ElementState::focus) || element.has_state(ElementState::hosts_focus);
}

bool is_left_to_right(const dom::Element& element) {
  return !dom::is_right_to_left(element);
}

bool never(const dom::Element& /*element*/) {
  return false;
}

struct StatePseudoClass {
  std::string_view name;
  bool (*holds)(const dom::Element&);
};

constexpr StatePseudoClass kStatePseudoClasses[] = {
    {"link", is_link},
    {"any-link", is_link},
    {"target", is_target},
    {"open", is_open},
    {"hover", has_state<ElementState::hover>},
    {"active", has_state<ElementState::active>},
    {"focus", has_focus},
    {"focus-visible", has_state<ElementState::focus_visible>},
    {"focus-within", has_state<ElementState::focus_within>},
    {"modal", has_state<ElementState::modal>},
    {"popover-open", has_state<ElementState::popover_open>},
    {"checked", dom::is_checked},
    {"indeterminate", dom::is_indeterminate},
    {"default", dom::is_default},
    {"disabled", dom::is_disabled},
    {"enabled", dom::is_enabled},
    {"required", dom::is_required},
    {"optional", dom::is_optional},
    {"read-write", dom::is_read_write},
    {"read-only", is_read_only},
    {"placeholder-shown", dom::is_placeholder_shown},
    {"valid", dom::is_valid},
    {"invalid", dom::is_invalid},
    {"in-range", dom::is_in_range},
    {"out-of-range", dom::is_out_of_range},
    {"dir(ltr)", is_left_to_right},
    {"dir(rtl)", dom::is_right_to_left},
    {"defined", is_defined},
    // There is no record of visits, and no autofill or full screen.
    {"visited", never},
    {"autofill", never},
    {"fullscreen", never}};

}  // namespace

std::optional<std::uint8_t> find_state_pseudo_class(std::string_view name) {
  const auto* found = std::ranges::find(kStatePseudoClasses, name, &StatePseudoClass::name);
  if (found == std::end(kStatePseudoClasses)) return std::nullopt;
  return static_cast<std::uint8_t>(found - kStatePseudoClasses);
}

bool is_in_state(const dom::Element& element, std::uint8_t pseudo_class) {
  return kStatePseudoClasses[pseudo_class].holds(element);
}

}  // namespace bulkhead::style
