// contentEditable, designMode and execCommand():
// https://html.spec.whatwg.org/multipage/interaction.html#editing-2

#include "common/text.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/editing/bindings.h"
#include "renderer-process/web/leaves/editing/commands.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/ui_events.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web::editing {
namespace {

// In the order of dom::Editability.
constexpr std::string_view kEditabilityKeywords[] = {"inherit", "true", "plaintext-only", "false"};

void set_content_editable(dom::Element& element, const std::string& value) {
  const std::string keyword = to_ascii_lower(value);
  if (std::ranges::count(kEditabilityKeywords, keyword) == 0)
    throw js::dom_exception("SyntaxError", "contentEditable must be true, false, plaintext-only or inherit");
  if (keyword == "inherit") return element.remove_attribute("contenteditable"_name);
  element.set_attribute("contenteditable"_name, keyword);
}

void set_design_mode(dom::Document& document, const std::string& value) {
  const bool is_on = equals_ignoring_case(value, "on");
  if ((!is_on && !equals_ignoring_case(value, "off")) ||
      std::exchange(document.is_in_design_mode, is_on) == is_on)
    return;
  Window* window = window_of(document);
  if (window == nullptr || document.body() == nullptr) return;
  View::of(*window).content_changed(*document.body());
  if (Selection& selection = Selection::of(*window); is_on && selection.range() == nullptr)
    selection.collapse({document.body(), 0});
}

// The same steps for each of the methods that take a command's name. An unknown command gives `Answer()`.
template <typename Answer>
auto command_query(Answer (Command::*ask)(Window&) const) {
  return [ask](dom::Document& document, const std::string& name) {
    const Command* command = Command::named(name);
    Window* window = window_of(document);
    return command != nullptr && window != nullptr ? (command->*ask)(*window) : Answer();
  };
}

bool exec_command(dom::Document& document, const std::string& name, std::optional<bool> /*shows_ui*/,
                  const std::optional<std::string>& argument) {
  if (!document.is_html) throw js::dom_exception("InvalidStateError", "execCommand() needs an HTML document");
  const Command* command = Command::named(name);
  const js::Root<Window> window = window_of(document);
  return command != nullptr && window && command->run_for_script(*window, argument.value_or(""));
}

// They are gone once the event has been dispatched.
std::vector<js::Value> target_ranges(dom::Event& event) {
  if (event.phase == dom::Event::Phase::none || !event.has_field(kTargetRangeField)) return {};
  return {event.field(kTargetRangeField)};
}

// The page's wish. Nothing here checks spelling.
bool checks_spelling(dom::Element& element) {
  for (const dom::Element* at = &element; at != nullptr; at = at->parent_element()) {
    const dom::Name* value = at->attribute("spellcheck"_name);
    if (value != nullptr && (value->empty() || equals_ignoring_case(*value, "true"))) return true;
    if (value != nullptr && equals_ignoring_case(*value, "false")) return false;
  }
  return true;
}

}  // namespace

void bind_editable_content() {
  js::Binder<dom::Element>(dom::html_element_interface, kWindow)
      .attribute(
          "contentEditable",
          [](dom::Element& element) {
            return kEditabilityKeywords[static_cast<std::size_t>(dom::editability_in_attribute(element))];
          },
          set_content_editable)
      .getter("isContentEditable", [](dom::Element& element) { return dom::is_editable(element); })
      .attribute("spellcheck", checks_spelling, [](dom::Element& element, bool is_on) {
        element.set_attribute("spellcheck"_name, is_on ? "true" : "false");
      });
  js::Binder<dom::Document>(kWindow)
      .attribute(
          "designMode", [](dom::Document& document) { return document.is_in_design_mode ? "on" : "off"; },
          set_design_mode)
      .method("execCommand", exec_command)
      .method("queryCommandSupported",
              [](dom::Document& /*document*/, const std::string& name) {
                return Command::named(name) != nullptr;
              })
      .method("queryCommandEnabled", command_query(&Command::is_enabled))
      .method("queryCommandState", command_query(&Command::state))
      .method("queryCommandValue", command_query(&Command::value));
  js::Binder<dom::Event>(input_event_interface, kWindow).method("getTargetRanges", target_ranges);
}

}  // namespace bulkhead::web::editing
