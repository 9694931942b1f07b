// The web's encodings and the labels that name them: https://encoding.spec.whatwg.org/#names-and-labels
// Elsewhere an encoding is passed by its standard name, such as "Shift_JIS". Any thread.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bulkhead::encoding {

// It stands in for encodings that are unsafe to read, and decodes anything as one U+FFFD.
inline constexpr std::string_view kReplacement = "replacement";
// How old pages read binary data as text.
inline constexpr std::string_view kUserDefined = "x-user-defined";

// The standard name for a label such as "latin1", if there is such an encoding.
std::optional<std::string> for_label(std::string_view label);

// How ICU does the work for an encoding.
struct Conversion {
  // From what ICU's converter gives to what the standard wants, and back.
  char16_t correct(char16_t unit) const;
  std::optional<char16_t> undo_correction(char16_t unit) const;
  bool has_corrections() const { return is_user_defined || !icu_units.empty(); }

  std::string converter;
  std::u16string_view icu_units;
  std::u16string_view standard_units;  // One for each of the above.
  bool is_user_defined = false;
};

Conversion conversion_for(std::string_view name);

}  // namespace bulkhead::encoding
