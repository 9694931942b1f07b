// https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes

#include <map>

#include "common/url/percent_encoding.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {
namespace {

template <dom::ElementState state>
bool is_in_state(const dom::Element& element) {
  return element.has_state(state);
}

bool is_link(const dom::Element& element) {
  return (element.is_html("a"_name) || element.is_html("area"_name)) && element.has_attribute("href"_name);
}

bool is_target(const dom::Element& element) {
  const auto& fragment = element.document().url().fragment();
  return fragment && !element.id().empty() && element.id() == percent_decode(*fragment);
}

bool is_open(const dom::Element& element) {
  return (element.is_html("details"_name) || element.is_html("dialog"_name)) &&
         element.has_attribute("open"_name);
}

std::vector<SimpleSelector> state(bool (*holds)(const dom::Element&)) {
  return {StateSelector{holds}};
}

}  // namespace

const std::vector<SimpleSelector>* find_pseudo_class(std::string_view name) {
  using dom::ElementState;
  static const NthSelector first{};
  static const NthSelector last{.from_end = true};
  static const NthSelector first_of_type{.of_type = true};
  static const NthSelector last_of_type{.from_end = true, .of_type = true};
  static const std::vector<SimpleSelector> never =
      state([](const dom::Element& /*element*/) { return false; });
  static const std::map<std::string_view, std::vector<SimpleSelector>> table{
      {"first-child", {first}},
      {"last-child", {last}},
      {"only-child", {first, last}},
      {"first-of-type", {first_of_type}},
      {"last-of-type", {last_of_type}},
      {"only-of-type", {first_of_type, last_of_type}},
      {"root", {StructureSelector::root}},
      {"scope", {StructureSelector::scope}},
      {"empty", {StructureSelector::empty}},
      {"link", state(is_link)},
      {"any-link", state(is_link)},
      {"target", state(is_target)},
      {"open", state(is_open)},
      {"hover", state(is_in_state<ElementState::hover>)},
      {"active", state(is_in_state<ElementState::active>)},
      {"focus", state(is_in_state<ElementState::focus>)},
      {"focus-visible", state(is_in_state<ElementState::focus_visible>)},
      {"focus-within", state(is_in_state<ElementState::focus_within>)},
      {"modal", state(is_in_state<ElementState::modal>)},
      {"checked", state(dom::is_checked)},
      {"indeterminate", state(dom::is_indeterminate)},
      {"default", state(dom::is_default)},
      {"disabled", state(dom::is_disabled)},
      {"enabled", state(dom::is_enabled)},
      {"required", state(dom::is_required)},
      {"optional", state(dom::is_optional)},
      {"read-write", state(dom::is_read_write)},
      {"read-only", state([](const dom::Element& element) { return !dom::is_read_write(element); })},
      {"placeholder-shown", state(dom::is_placeholder_shown)},
      {"valid", state(dom::is_valid)},
      {"invalid", state(dom::is_invalid)},
      {"in-range", state(dom::is_in_range)},
      {"out-of-range", state(dom::is_out_of_range)},
      {"defined", state([](const dom::Element& element) {
         return element.local_name().view().find('-') == std::string::npos;
       })},
      // There is no record of visits, and no shadow tree, autofill, popover or full screen.
      {"visited", never},
      {"host", never},
      {"autofill", never},
      {"popover-open", never},
      {"fullscreen", never}};
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

}  // namespace bulkhead::style
