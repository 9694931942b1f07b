#include "renderer-process/web/page/local-window/page_observer.h"

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/link_download.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/local-window/bindings.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

js::Interface mutation_event_interface{"MutationEvent", &dom::Event::own_interface};

// It is told first, since what follows may run a script that measures the page.
void tell_view(Window& window, const auto& tell) {
  if (View* view = View::of(window.document())) tell(*view);
}

// Or injected CSS could read a nonce with attribute selectors.
// https://html.spec.whatwg.org/multipage/urls-and-fetching.html#nonce-attributes
void hide_nonces_within(dom::Node& root) {
  std::vector<js::Root<dom::Element>> elements;
  for (dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
    dom::Element* element = node->as_element();
    if (element != nullptr && !element->attribute_or_empty("nonce"_name).empty())
      elements.emplace_back(element);
  }
  for (const js::Root<dom::Element>& element : elements) {
    const dom::Name nonce = element->nonce();
    element->set_attribute("nonce"_name, "");
    element->set_nonce(nonce);
  }
}

}  // namespace

void PageObserver::node_inserted(dom::Node& node) {
  tell_view(window_, [&](View& view) { view.subtree_inserted(node); });
  if (node.is_connected() && window_.policies().hides_nonces()) hide_nonces_within(node);
  if (node.is_connected()) autofocus_within(window_, node);
  if (!fires_mutation_events()) return;
  fire_mutation_event(node, "DOMNodeInserted", {{"relatedNode", js::Value::of(node.parent())}});
  if (node.is_connected()) fire_at_subtree(node, "DOMNodeInsertedIntoDocument");
}

void PageObserver::node_will_be_removed(dom::Node& node) {
  if (fires_mutation_events()) {
    fire_mutation_event(node, "DOMNodeRemoved", {{"relatedNode", js::Value::of(node.parent())}});
    if (node.is_connected()) fire_at_subtree(node, "DOMNodeRemovedFromDocument");
  }
  // Last, since a listener may have moved the node's siblings.
  tell_view(window_, [&](View& view) { view.subtree_will_be_removed(node); });
}

void PageObserver::node_removed(dom::Node& node) {
  tell_view(window_, [&](View& view) { view.subtree_removed(node); });
}

void PageObserver::children_changed(dom::Node& parent) {
  tell_view(window_, [&](View& view) { view.children_changed(parent); });
  if (fires_mutation_events()) fire_mutation_event(parent, "DOMSubtreeModified");
}

void PageObserver::attribute_changed(dom::Element& element, const dom::Name& name,
                                     const dom::Name& old_value) {
  tell_view(window_, [&](View& view) { view.attribute_changed(element, name, old_value); });
  if (element.has_state(dom::ElementState::focus_within)) check_focus_after_change(window_, name);
  if (fires_mutation_events()) fire_mutation_event(element, "DOMSubtreeModified");
}

void PageObserver::text_changed(dom::CharacterData& node, const std::string& old_data) {
  if (node.is_connected()) tell_view(window_, [&](View& view) { view.children_changed(*node.parent()); });
  if (dom::Element* slot = node.is_connected() ? dom::assigned_slot(node) : nullptr)
    flat_children_changed(*slot);
  if (!fires_mutation_events()) return;
  fire_mutation_event(node, "DOMCharacterDataModified",
                      {{"prevValue", js::to_js(old_data)}, {"newValue", js::to_js(node.data())}});
  fire_mutation_event(node, "DOMSubtreeModified");
}

void PageObserver::link_activated(const dom::Element& link, const Url& url) {
  if (download_link(window_, link, url)) return;
  follow_link(window_, link, url, std::string(link.attribute_or_empty("target"_name)));
}

void PageObserver::listener_added(std::string_view type) {
  window_.listener_added(type);
}

void PageObserver::state_changed(dom::Element& element) {
  tell_view(window_, [&](View& view) { view.state_changed(element); });
}

void PageObserver::flat_children_changed(dom::Element& parent) {
  tell_view(window_, [&](View& view) { view.flat_children_changed(parent); });
}

void PageObserver::flat_parent_changed(dom::Element& element) {
  tell_view(window_, [&](View& view) { view.flat_parent_changed(element); });
}

void PageObserver::shadow_root_connected(dom::ShadowRoot& root) {
  tell_view(window_, [&](View& view) { view.style_sheets().in_shadow_trees().tree_connected(root); });
}

void PageObserver::shadow_root_disconnected(dom::ShadowRoot& root) {
  tell_view(window_, [&](View& view) { view.style_sheets().in_shadow_trees().tree_disconnected(root); });
}

void PageObserver::top_layer_changed(dom::Element& element) {
  tell_view(window_, [&](View& view) { view.top_layer_changed(element); });
}

bool PageObserver::allows_handler_attribute(dom::Element& element, const dom::Name& code) {
  return window_.is_scripting_enabled() &&
         window_.policies().allows_inline(csp::InlineKind::event_handler, code, &element);
}

// No policy governs `element.style`, which writes the attribute from declarations that are already in force.
bool PageObserver::allows_style_attribute(dom::Element& element, const dom::Name& declarations) {
  const style::ElementData* data = style::ElementData::find(element);
  const style::InlineStyle* parsed = data != nullptr ? data->inline_style_if_any() : nullptr;
  return (parsed != nullptr && parsed->text == declarations) ||
         window_.policies().allows_inline(csp::InlineKind::style_attribute, declarations, &element);
}

bool PageObserver::allows_base_url(const Url& url) {
  return window_.policies().allows_base_url(url);
}

void PageObserver::focus_requested(dom::Element& element) {
  focus_element(element);
}

void PageObserver::queue_task(std::string name, std::function<void()> steps) {
  window_.queue_task(loop::TaskSource::dom_manipulation, std::move(name), std::move(steps));
}

// https://www.w3.org/TR/DOM-Level-2-Events/events.html#Events-MutationEvent. The parser fired none.
bool PageObserver::fires_mutation_events() const {
  return window_.agent().profile() == msg::LoopProfile::classic && js::is_running_script();
}

void PageObserver::fire_mutation_event(dom::Node& target, const char* type, EventFields fields) {
  const js::Root<dom::Node> keep_target(target);
  target.fire(*make_event(mutation_event_interface, type, fields, {.bubbles = true}));
}

void PageObserver::fire_at_subtree(dom::Node& root, const char* type) {
  // Rooted, because a listener at one may take the others out of the tree.
  dom::RootedNodes nodes;
  for (dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
    nodes.emplace_back(node);
  }
  for (const js::Root<dom::Node>& node : nodes) {
    node->fire(*make_event(mutation_event_interface, type, {}));
  }
}

void bind_mutation_events() {
  using enum FieldType;
  bind_event_kind(mutation_event_interface, kClassicLoop,
                  {{"relatedNode", nullable}, {"prevValue", string}, {"newValue", string}});
}

}  // namespace bulkhead::web
