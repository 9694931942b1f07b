// What a window does when its document changes: it starts scripts and frames, follows links, submits forms,
// reports the title, and under the classic loop fires the old mutation events. It is part of that window.
#pragma once

#include "renderer-process/dom/document_observer.h"
#include "renderer-process/web/scope/browser_events.h"

namespace bulkhead::web {

class ScriptRunner;
class Window;

// For the zygote: how the forms, which are a leaf, get to turn a submitted form into a navigation.
using SubmitForm = void (*)(Window& window, dom::FormElement& form, dom::FormControl* submitter);
void submit_forms_with(SubmitForm submit);

class PageObserver final : public dom::DocumentObserver {
 public:
  PageObserver(Window& window, ScriptRunner& scripts) : window_(window), scripts_(scripts) {}

  void node_inserted(dom::Node& node) override;
  void node_will_be_removed(dom::Node& node) override;
  void node_removed(dom::Node& node) override;
  void children_changed(dom::Node& parent) override;
  void attribute_changed(dom::Element& element, const std::string& name) override;
  void text_changed(dom::CharacterData& node, const std::string& old_data) override;
  void link_activated(const dom::Element& link, const Url& url) override;
  void listener_added(std::string_view type) override;
  void state_changed(dom::Element& element) override;
  void form_submitted(dom::FormElement& form, dom::FormControl* submitter) override;
  void focus_requested(dom::Element& element) override;
  void queue_task(std::string name, std::function<void()> steps) override;

 private:
  void prepare_if_inserted_script(dom::Node* node);
  void check_title(dom::Node* changed);

  bool fires_mutation_events() const;
  static void fire_mutation_event(dom::Node& target, const char* type, EventFields fields = {});
  static void fire_at_subtree(dom::Node& root, const char* type);

  Window& window_;
  ScriptRunner& scripts_;
};

}  // namespace bulkhead::web
