// One editing command's changes to the DOM. Every change goes through here, so that it can be undone.
//
// A page's listener can run during a change, as when an inserted frame loads. If it alters the tree, the
// command's picture of the tree is wrong, and the change throws to end the command. Main thread.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/web/leaves/editing/selection.h"

namespace bulkhead::web::editing {

// One change. Applying it turns it into its own opposite, so that undo and redo are the same thing.
struct Change {
  enum class Kind { move, text, attribute };

  void apply();
  void trace(js::Tracer& tracer) const;

  Kind kind;
  dom::Node* node;
  dom::Node* parent = nullptr;  // Where the node goes. With no parent, it is removed.
  dom::Node* next = nullptr;
  std::uint32_t offset = 0;  // The characters that `text` replaces.
  std::uint32_t count = 0;
  dom::Name attribute;
  std::optional<std::string> text;  // None removes the attribute.
};

// A window's edits, which can be undone and redone, and the settings of its execCommand().
class EditHistory final : public Supplement<EditHistory, Window> {
 public:
  BULKHEAD_INTERFACE("EditHistory", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override;

  // The editing host that undo, or redo, would change. Null if there is nothing to do.
  dom::Element* host_to_revert(bool is_undo) const;
  void revert(bool is_undo);

  bool is_editing() const { return is_editing_; }

  dom::Name paragraph_tag = "div"_name;
  bool styles_with_css = false;

 private:
  friend class Edit;

  struct Entry {
    dom::Element* host;
    std::vector<Change> changes;
    BoundaryPoint anchor;  // The selection that reverting it restores.
    BoundaryPoint focus;
  };

  std::deque<Entry> done_;
  std::deque<Entry> undone_;
  bool is_editing_ = false;
};

class Edit final : private dom::DispatchObserver {
 public:
  // The selection must be in an editing host. Edits that are `typing` in a row are undone together.
  Edit(Selection& selection, bool is_typing);
  Edit(const Edit&) = delete;
  ~Edit();

  Selection& selection() const { return selection_; }
  EditHistory& history() const { return history_; }
  dom::Element& host() const { return *host_; }
  bool has_changes() const { return has_changes_; }
  bool is_plain_text() const;

  // What these make lasts at least as long as the edit.
  dom::Element& create(const dom::Name& tag);
  dom::Text& create_text(std::string_view data);

  void insert(dom::Node& node, dom::Node& parent, dom::Node* next);
  void insert_at(const BoundaryPoint& point, dom::Node& node);
  void remove(dom::Node& node);
  void replace_text(dom::Text& text, std::uint32_t offset, std::uint32_t count, std::string_view replacement);
  void set_attribute(dom::Element& element, const dom::Name& name, std::optional<std::string> value);
  void set_style(dom::Element& element, std::string_view property,
                 std::string_view value);  // Empty removes it.

  // Moves the siblings from `first` up to but not including `end`. Either may be null.
  void move_siblings(dom::Node* first, const dom::Node* end, dom::Node& parent, dom::Node* next);
  void unwrap(dom::Element& element);
  dom::Element& rename(dom::Element& element, const dom::Name& tag);

  // Cuts in two whatever is between the point and `ancestor`, but makes no empty half. Gives the child of
  // `ancestor` that comes after the cut, or null if there is none.
  dom::Node* split_up_to(const BoundaryPoint& point, dom::Node& ancestor);

 private:
  void around_listener(const dom::Event& event, const std::function<void()>& call) override;
  void make(Change change);

  Selection& selection_;
  EditHistory& history_;
  const js::Root<dom::Element> host_;
  std::vector<js::Root<dom::Node>> created_;
  dom::DispatchObserver* const outer_observer_;
  const bool is_typing_;
  bool has_own_entry_ = true;
  bool has_changes_ = false;
  bool was_disturbed_ = false;
};

}  // namespace bulkhead::web::editing
