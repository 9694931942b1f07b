// A control whose text the user can edit and select, and the simpler of the two: <textarea>.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#textFieldSelection
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "renderer-process/dom/forms/form_control.h"

namespace bulkhead::dom {

// In bytes of the control's text.
struct TextSelection {
  static TextSelection between(std::size_t anchor, std::size_t caret) {
    return caret < anchor ? TextSelection{caret, anchor, true} : TextSelection{anchor, caret};
  }

  std::size_t anchor() const { return is_backward ? end : start; }
  std::size_t caret() const { return is_backward ? start : end; }
  bool operator==(const TextSelection&) const = default;

  std::size_t start = 0;
  std::size_t end = 0;
  bool is_backward = false;
};

class TextControl : public FormControl {
 public:
  // Null unless `node` is an <input> or a <textarea>.
  static TextControl* from(const Node* node);

  using FormControl::FormControl;

  js::Root<Node> shallow_clone(Document& owner) const override;
  bool is_text_control() const override { return true; }
  bool can_be_required() const override { return true; }
  void reset() override;
  bool will_validate() const override {
    return !has_attribute("readonly"_name) && FormControl::will_validate();
  }

  // False for an <input> that is not typed into, such as a checkbox.
  virtual bool is_text_field() const { return true; }
  virtual bool is_multi_line() const { return false; }
  bool is_editable() const { return is_text_field() && !has_attribute("readonly"_name) && !is_disabled(); }

  virtual std::string value() const = 0;
  virtual void set_value(std::string value);
  bool has_own_value() const { return own_value_.has_value(); }  // Rather than that of its markup.

  // What the user sees and edits. It is the value, unless they have typed one that is not allowed.
  std::string text() const { return was_edited_ ? *own_value_ : value(); }

  // The limit that `maxlength` or `minlength` sets, in UTF-16 code units.
  std::optional<int> length_limit(const Name& attribute_name) const;

  TextSelection selection() const;
  void set_selection(TextSelection selection);

  // For scripts, which hear `select` even when the selection becomes a caret.
  void set_selection_for_script(TextSelection selection);

  // The user's change to the text. The `change` event follows when they finish_editing().
  void edit(std::string text, std::size_t caret);
  void finish_editing();

 protected:
  bool breaks_rule(Violation violation) const override;
  virtual bool has_length_limits() const { return true; }

  std::optional<std::string>& own_value() { return own_value_; }
  const std::optional<std::string>& own_value() const { return own_value_; }
  void forget_own_value();
  void store_selection(TextSelection selection) { selection_ = selection; }  // No event follows.

 private:
  std::size_t extra_outside_bytes() const override { return own_value_ ? own_value_->size() : 0; }
  void queue_selection_events();

  std::optional<std::string> own_value_;  // Empty for as long as the value follows the markup.
  std::optional<std::string> value_before_editing_;
  TextSelection selection_;
  bool was_edited_ = false;  // The user, not a script, made the last change.
  bool has_queued_selection_events_ = false;
  bool owes_select_event_ = false;
};

// https://html.spec.whatwg.org/multipage/form-elements.html#the-textarea-element
class TextAreaElement final : public TextControl {
 public:
  static inline js::Interface own_interface{"HTMLTextAreaElement", &html_element_interface};
  using TextControl::TextControl;

  bool is_multi_line() const override { return true; }
  std::string value() const override;
  void set_value(std::string value) override;

 private:
  void child_changed(Node* added) override;
};

}  // namespace bulkhead::dom
