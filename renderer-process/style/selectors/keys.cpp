#include "renderer-process/style/selectors/keys.h"

#include <algorithm>
#include <utility>

namespace bulkhead::style {
namespace {

// The key, after a rank that is higher for the kinds that fewer elements share.
std::pair<int, Key> ranked_key_of(const SimpleSelector& simple) {
  using Kind = SimpleSelector::Kind;
  switch (simple.kind) {
    case Kind::id:
      return {5, key_of(KeyKind::id, simple.name)};
    case Kind::class_:
      return {4, key_of(KeyKind::class_, simple.name)};
    case Kind::attribute:
      if (simple.name != simple.arguments->attribute.html_name ||
          simple.arguments->attribute.is_in_any_namespace)
        break;
      return {3, key_of(KeyKind::attribute, simple.name)};
    case Kind::type:
      return {2, key_of(KeyKind::tag, simple.name)};
    case Kind::is:
    case Kind::where:
    case Kind::slotted:
      if (!simple.arguments->selectors.has_one_selector()) break;
      return {1, key_of((*simple.arguments->selectors.begin()).subject())};
    default:
      break;
  }
  return {0, kAnyElement};
}

}  // namespace

Key key_of(Compound compound) {
  std::pair<int, Key> best{0, kAnyElement};
  for (const SimpleSelector& part : compound.parts()) {
    // Of two classes the later tends to be the rarer, as in ".button.is-small".
    if (const auto ranked = ranked_key_of(part); ranked.second != kAnyElement && ranked.first >= best.first)
      best = ranked;
  }
  return best.second;
}

void KeyFilter::add(const KeyFilter& other) {
  std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or());
}

void KeyFilter::add_keys_of(const dom::Element& element) {
  for_each_key(element, [&](Key key) { add(fingerprint_of(key)); });
}

bool KeyFilter::may_have_key_of(const dom::Element& element) const {
  bool found = false;
  for_each_key(element, [&](Key key) { found |= may_have(fingerprint_of(key)); });
  return found;
}

}  // namespace bulkhead::style
