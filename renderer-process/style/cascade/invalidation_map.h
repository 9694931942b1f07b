// For each kind of change to an element, the other elements whose selectors may then match differently.
// Chromium calls these invalidation sets. The changed element itself is always restyled, so a selector such
// as
// ".a.b" needs no entry. For the main thread.
#pragma once

#include <span>

#include "renderer-process/style/cascade/active_rules.h"
#include "renderer-process/style/cascade/key_table.h"

namespace bulkhead::style {

enum class Change : std::uint8_t {
  key,         // The element gained or lost a class or an id, or an attribute changed.
  state,       // The answer of a state pseudo-class or of :empty.
  position,    // Its place among its siblings, or what an earlier sibling matches.
  has_result,  // The answer of a :has() whose anchor it is.
  presence     // It was inserted or removed. Only :has() cares.
};

struct Invalidation {
  enum class Reach : std::uint8_t {
    self,
    children,
    descendants,  // Those that have `subject_key`.
    subtree,
    next_sibling,  // These three undergo Change::position.
    later_siblings,
    all_siblings,
    has_anchors,  // The ancestors and earlier siblings that :has() was tested on.
    all_has_anchors
  };

  Reach reach = Reach::self;
  KeyFilter::Fingerprint subject_key = 0;
};

class InvalidationMap {
 public:
  explicit InvalidationMap(std::span<const ActiveRule> rules);

  void add(std::span<const ActiveRule> rules);

  // For Change::key, `key` is what changed. For the others it is any key of the element, or kAnyElement.
  template <typename Visit>
  void for_each(Change change, Key key, const Visit& visit) const {
    entries_.for_each_with(trigger_of(change, key), visit);
  }

  // Whether a change outside the tree that the rules are in, and above its host, can matter to them.
  bool has_host_context() const { return has_host_context_; }

  std::size_t bytes() const { return entries_.bytes(); }

 private:
  // What is known of a compound from the selectors around it.
  struct Context {
    Invalidation effect;     // Of a change in whether an element matches the compound.
    Key subject_key;         // Of the outermost selector's subject.
    Key element_key;         // One that any element has if its match with this compound matters.
    bool is_in_nth = false;  // It is tested on the siblings that an :nth-child(... of) counts.
    bool is_in_has = false;
  };

  static Key trigger_of(Change change, Key key) { return mix_key(key, static_cast<std::uint32_t>(change)); }

  void add_selector(ComplexSelector selector, Context context);
  void add_relative_selector(ComplexSelector selector, Context context);
  void add_compound(Compound compound, const Context& context);
  void add_arguments(const SimpleSelector& simple, Context context);
  void add_entry(Change change, Key key, Invalidation effect);

  KeyTable<Invalidation> entries_;
  bool has_host_context_ = false;
};

}  // namespace bulkhead::style
