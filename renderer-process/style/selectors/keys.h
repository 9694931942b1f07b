// A key is a hash of something that a selector can require of an element: a tag, an id, a class or an
// attribute's name. Keys rule selectors out cheaply. Two that collide cost time, and never a wrong answer.
#pragma once

#include <array>
#include <cstdint>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

using Key = std::uint32_t;

inline constexpr Key kAnyElement = 0;  // For a selector that requires none.

enum class KeyKind : std::uint8_t { tag = 1, id, class_, attribute };

// Spreads `value` over all the bits, so that any of them can index a table. It is never kAnyElement.
constexpr Key mix_key(std::uint32_t value, std::uint32_t salt) {
  const std::uint64_t product = (std::uint64_t{salt} << 32 | value) * 0x9e3779b97f4a7c15;
  return static_cast<Key>(product >> 32 ^ product) | 1U << 31;
}

// Case makes no difference to a key, since in quirks mode it makes none to a class or an id.
inline Key key_of(KeyKind kind, const dom::Name& name) {
  return mix_key(name.lower_case_hash(), static_cast<std::uint32_t>(kind));
}

// The rarest key that an element must have in order to match.
Key key_of(Compound compound);

template <typename Visit>
void for_each_key(const dom::Element& element, const Visit& visit) {
  visit(key_of(KeyKind::tag, element.local_name()));
  for (const dom::Attribute& attribute : element.attributes()) {
    visit(key_of(KeyKind::attribute, attribute.name));
    if (attribute.name == "id"_name) visit(key_of(KeyKind::id, attribute.value));
    if (attribute.name != "class"_name) continue;
    for (const dom::Name& name : attribute.value.tokens()) {
      visit(key_of(KeyKind::class_, name));
    }
  }
}

// A Bloom filter: a set of keys that may seem to hold one that it does not, but never the reverse.
class KeyFilter {
 public:
  // The bits of a key that a filter uses. It is zero only for kAnyElement.
  using Fingerprint = std::uint16_t;
  static Fingerprint fingerprint_of(Key key) { return static_cast<Fingerprint>(key >> 16); }

  void add(Fingerprint print) {
    set(print);
    set(print >> kSecondShift);
  }
  void add(const KeyFilter& other);
  void add_keys_of(const dom::Element& element);

  bool may_have(Fingerprint print) const { return is_set(print) && is_set(print >> kSecondShift); }
  bool may_have_key_of(const dom::Element& element) const;

 private:
  // Enough for the hundred or so keys of a deep element's ancestors to leave four bits in five clear.
  static constexpr unsigned kBits = 1024;
  static constexpr unsigned kSecondShift = 5;

  void set(unsigned bit) { words_[bit % kBits / 64] |= std::uint64_t{1} << bit % 64; }
  bool is_set(unsigned bit) const { return (words_[bit % kBits / 64] >> bit % 64 & 1) != 0; }

  std::array<std::uint64_t, kBits / 64> words_{};
};

}  // namespace bulkhead::style
