#include "renderer-process/dom/direction.h"

#include <unicode/ubidi.h>
#include <unicode/unistr.h>

#include "common/text.h"
#include "renderer-process/dom/shadow_root.h"

namespace bulkhead::dom {

bool starts_right_to_left(std::string_view text) {
  const icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  return ubidi_getBaseDirection(characters.getBuffer(), characters.length()) == UBIDI_RTL;
}

// The standard leaves out the text of descendants that have a direction of their own, which this does not.
bool is_right_to_left(const Element& element) {
  for (const Element* at = &element; at != nullptr; at = parent_element_or_host(*at)) {
    const std::string_view given = at->is_html() ? at->attribute_or_empty("dir"_name) : "";
    if (equals_ignoring_case(given, "ltr")) return false;
    if (equals_ignoring_case(given, "rtl")) return true;
    if (equals_ignoring_case(given, "auto") || at->is_html("bdi"_name))
      return starts_right_to_left(at->descendant_text());
  }
  return false;
}

}  // namespace bulkhead::dom
