#include "renderer-process/layout/inline/text_transform.h"

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "common/wtf8.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::layout {
namespace {

// Turkish, Lithuanian and Greek have case rules of their own.
icu::Locale language_of(const dom::Node* node) {
  for (; node != nullptr; node = node->parent()) {
    const dom::Name* tag =
        node->as_element() == nullptr ? nullptr : node->as_element()->attribute("lang"_name);
    if (tag != nullptr) return {std::string(tag->view().substr(0, tag->view().find('-'))).c_str()};
  }
  return icu::Locale::getRoot();
}

bool is_word_character(UChar32 character) {
  return (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK | U_GC_PC_MASK)) != 0;
}

bool is_apostrophe(UChar32 character) {
  return character == '\'' || character == U'\u2019';
}

icu::UnicodeString capitalized(const icu::UnicodeString& text, bool is_in_word) {
  icu::UnicodeString result;
  for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const UChar32 character = text.char32At(at);
    result.append(is_in_word ? character : u_totitle(character));
    is_in_word = is_word_character(character) || (is_in_word && is_apostrophe(character));
  }
  return result;
}

// Only ASCII is widened: half-width kana and hangul stay.
void widen(icu::UnicodeString& text) {
  constexpr char16_t kDistanceToFullWidth = 0xFF01 - '!';
  for (int at = 0; at < text.length(); ++at) {
    if (text[at] >= '!' && text[at] <= '~')
      text.setCharAt(at, static_cast<char16_t>(text[at] + kDistanceToFullWidth));
  }
}

}  // namespace

std::string transform_text(std::string_view text, style::TextTransform transform, const dom::Node* node,
                           bool follows_letter) {
  if (transform == style::TextTransform::none) return std::string(text);
  icu::UnicodeString characters = icu::UnicodeString::fromUTF8(to_well_formed(std::string(text)));
  if (transform == style::TextTransform::uppercase) characters.toUpper(language_of(node));
  if (transform == style::TextTransform::lowercase) characters.toLower(language_of(node));
  if (transform == style::TextTransform::capitalize) characters = capitalized(characters, follows_letter);
  if (transform == style::TextTransform::full_width) widen(characters);
  std::string result;
  return characters.toUTF8String(result);
}

bool ends_within_word(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = '\'';
  for (auto at = static_cast<std::int32_t>(text.size()); at > 0 && is_apostrophe(character);) {
    U8_PREV_OR_FFFD(bytes, 0, at, character);
  }
  return is_word_character(character);
}

}  // namespace bulkhead::layout
