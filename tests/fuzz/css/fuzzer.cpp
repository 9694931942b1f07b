// The input is a style sheet, and a `style` attribute that a script reads and writes back.
#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/sheets/rule_text.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  // A rule's declarations are parsed only when they are needed, as they are for its text.
  for (const style::RuleRef& rule : style::parse_rules(std::string(input))) {
    style::parse_rule(style::rule_text(*rule), {}, {});
    style::with_prelude(*rule, input.substr(0, input.find('{')), {});
  }

  style::DeclarationBlock block;
  block.add_all(input);
  block.add_all(block.text());
}

}  // namespace bulkhead
