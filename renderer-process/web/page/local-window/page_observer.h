// What a window does when its document changes: it tells the view, follows links, moves the focus, and under
// the classic loop fires the old mutation events. It is part of that window.
#pragma once

#include "renderer-process/dom/document_observer.h"
#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {

class Window;

class PageObserver final : public dom::DocumentObserver {
 public:
  explicit PageObserver(Window& window) : window_(window) {}

  void node_inserted(dom::Node& node) override;
  void node_will_be_removed(dom::Node& node) override;
  void node_removed(dom::Node& node) override;
  void children_changed(dom::Node& parent) override;
  void attribute_changed(dom::Element& element, const dom::Name& name, const dom::Name& old_value) override;
  void text_changed(dom::CharacterData& node, const std::string& old_data) override;
  bool fires_mutation_events() const override;
  void link_activated(const dom::Element& link, const Url& url) override;
  void listener_added(std::string_view type) override;
  void state_changed(dom::Element& element) override;
  void flat_children_changed(dom::Element& parent) override;
  void flat_parent_changed(dom::Element& element) override;
  void shadow_root_connected(dom::ShadowRoot& root) override;
  void shadow_root_disconnected(dom::ShadowRoot& root) override;
  void top_layer_changed(dom::Element& element) override;
  bool allows_handler_attribute(dom::Element& element, const dom::Name& code) override;
  bool allows_style_attribute(dom::Element& element, const dom::Name& declarations) override;
  bool allows_base_url(const Url& url) override;
  void focus_requested(dom::Element& element) override;
  void queue_task(std::string name, std::function<void()> steps) override;

 private:
  static void fire_mutation_event(dom::Node& target, const char* type, EventFields fields = {});
  static void fire_at_subtree(dom::Node& root, const char* type);

  Window& window_;
};

}  // namespace bulkhead::web
