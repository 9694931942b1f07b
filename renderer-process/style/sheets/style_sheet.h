// One document's use of a style sheet: https://drafts.csswg.org/cssom/#css-style-sheets. It shares its list
// of rules with other documents until a script changes the list, and the unchanged rules even then.
// For the main thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "renderer-process/style/sheets/shared_sheet.h"

namespace bulkhead::style {

class StyleSheet {
 public:
  struct Import {
    RuleRef rule;
    std::shared_ptr<StyleSheet> sheet;
    Url url;
    bool is_readable = true;  // By scripts.
  };

  struct Insertion {
    std::size_t index;
    RuleRef rule;
  };

  // No two sheets ever have the same one.
  using Revision = std::uint64_t;

  explicit StyleSheet(Ref<const SharedSheet> shared);

  const Ref<const SharedSheet>& shared() const { return shared_; }
  const Rules& rules() const { return edits_ ? edits_->rules : shared_->rules(); }
  bool is_edited() const { return edits_ != nullptr; }

  void insert_rule(std::size_t index, RuleRef rule);
  Rules& rules_to_edit();  // For any other change.

  // CSS-in-JS libraries insert thousands of rules one by one, so those are listed, for whoever uses the sheet
  // to catch up on. Any other change, also to an imported sheet, begins a new revision and a new list.
  Revision revision() const;
  std::span<const Insertion> insertions() const;

  std::vector<Import> imports;  // Those that have arrived.

 private:
  struct Edits {
    Rules rules;
    std::vector<Insertion> insertions;
    Revision last_change = 0;  // Insertions count.
  };

  Ref<const SharedSheet> shared_;
  std::unique_ptr<Edits> edits_;
  Revision revision_;
};

}  // namespace bulkhead::style
