// Finds where each rule or declaration begins and ends, without making tokens:
// https://drafts.csswg.org/css-syntax/#consume-block-contents. Most of a large sheet applies to no element,
// and so is never read more closely than this.
#pragma once

#include <optional>
#include <string_view>

namespace bulkhead::style {

// A rule or a declaration. It points into the scanned text.
struct Statement {
  bool is_at_rule() const { return prelude.starts_with('@'); }
  bool is_declaration() const { return !block && !is_at_rule(); }

  std::string_view prelude;               // What comes before the block or the semicolon.
  std::optional<std::string_view> block;  // Without its braces.
};

class Scanner {
 public:
  enum class Contents { sheet, rules, declarations_and_rules };

  Scanner(std::string_view css, Contents contents) : rest_(css), contents_(contents) {}

  // Nothing at the end of the text.
  std::optional<Statement> next();

 private:
  void skip_space_and_comments();
  std::string_view take_until(std::string_view stops);

  std::string_view rest_;
  Contents contents_;
};

}  // namespace bulkhead::style
