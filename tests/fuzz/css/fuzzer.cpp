// The input is a style sheet, and a `style` attribute that a script reads and writes back.
#include "renderer-process/style/cascade/style_sheet.h"
#include "renderer-process/style/properties/declaration_block.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  style::parse_style_sheet(input);

  style::DeclarationBlock block;
  block.add_all(input);
  block.add_all(block.text());
}

}  // namespace bulkhead
