// <details> and <dialog>: https://html.spec.whatwg.org/multipage/interactive-elements.html
#pragma once

#include <optional>
#include <string>

#include "renderer-process/dom/html_elements.h"

namespace bulkhead::dom {

// An element that is open or closed, and fires `toggle` soon after that changes.
class OpenableElement : public Element {
 public:
  using Element::Element;

  bool is_open() const { return has_attribute("open"_name); }

 protected:
  // Returns false if a listener cancelled it.
  bool fire_toggle_event(const char* type, bool from_open, bool to_open, EventFlags flags = {});
  void queue_toggle_event();

 private:
  bool has_queued_toggle_ = false;
};

class DetailsElement final : public OpenableElement {
 public:
  static inline js::Interface own_interface{"HTMLDetailsElement", &html_element_interface};
  using OpenableElement::OpenableElement;

 private:
  void attribute_changed(const Name& name, const Name* value) override;
  void after_attribute_change(const Name& name) override;

  bool was_open_ = false;
};

class SummaryElement final : public Element {
 public:
  using Element::Element;

  // The <details> that a click on `element` opens. Null unless `element` is the first <summary> of a
  // <details>.
  static DetailsElement* details_for(const Element& element);

  bool is_focusable_by_default() const override { return details_for(*this) != nullptr; }

 private:
  bool is_activatable() const override { return details_for(*this) != nullptr; }
  void activate(Event& click) override;
};

class DialogElement final : public OpenableElement {
 public:
  static inline js::Interface own_interface{"HTMLDialogElement", &html_element_interface};
  using OpenableElement::OpenableElement;

  void trace(js::Tracer& tracer) const override;
  bool is_focusable_by_script() const override { return true; }

  void show(bool is_modal);
  void close(const std::optional<std::string>& result);

  // Closes it, unless a listener for `cancel` objects.
  void request_close(const std::optional<std::string>& result);

  std::string return_value;

 private:
  void attribute_changed(const Name& name, const Name* value) override;
  void focus_contents();

  Element* previously_focused_ = nullptr;
};

}  // namespace bulkhead::dom
