// One document's use of a style sheet: https://drafts.csswg.org/cssom/#css-style-sheets. It shares its list
// of rules with other documents until a script changes the list, and the unchanged rules even then.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "renderer-process/style/sheets/shared_sheet.h"

namespace bulkhead::style {

class StyleSheet {
 public:
  struct Import {
    RuleRef rule;
    std::shared_ptr<StyleSheet> sheet;
  };

  explicit StyleSheet(Ref<const SharedSheet> shared) : shared_(std::move(shared)) {}

  const Ref<const SharedSheet>& shared() const { return shared_; }
  const Rules& rules() const { return edited_rules_ ? *edited_rules_ : shared_->rules(); }

  Rules& rules_to_edit() {
    if (!edited_rules_) edited_rules_ = shared_->rules();
    return *edited_rules_;
  }

  std::vector<Import> imports;  // Those that have arrived.

 private:
  Ref<const SharedSheet> shared_;
  std::optional<Rules> edited_rules_;
};

}  // namespace bulkhead::style
