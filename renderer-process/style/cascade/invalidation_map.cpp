#include "renderer-process/style/cascade/invalidation_map.h"

namespace bulkhead::style {

using Reach = Invalidation::Reach;

InvalidationMap::InvalidationMap(std::span<const ActiveRule> rules) {
  add(rules);
  entries_.shrink_to_fit();
}

void InvalidationMap::add(std::span<const ActiveRule> rules) {
  for (const ActiveRule& active : rules) {
    for (const ComplexSelector selector : active.rule->selectors()) {
      if (selector.pseudo() != Pseudo::other)
        add_selector(selector, {{}, key_of(selector.subject()), kAnyElement});
    }
  }
}

void InvalidationMap::add_entry(Change change, Key key, Invalidation effect) {
  if (effect.reach != Reach::self) entries_.add(trigger_of(change, key), effect);
}

// The combinator on a compound's right decides how far a change to its element reaches.
void InvalidationMap::add_selector(ComplexSelector selector, Context context) {
  for (Compound compound = selector.subject();; compound = compound.next()) {
    if (const Key key = key_of(compound); key != kAnyElement) context.element_key = key;
    add_compound(compound, context);
    if (compound.is_last()) return;

    const Combinator combinator = compound.combinator();
    if (context.is_in_has) {
      // As in ":has(:is(.a .b))", where `.a` need not be inside the anchor.
      context.effect = {Reach::all_has_anchors};
      add_entry(Change::presence, kAnyElement, context.effect);
    } else if (is_sibling_combinator(combinator)) {
      if (context.effect.reach != Reach::all_siblings)
        add_entry(Change::position, context.element_key, context.effect);
      context.effect = {context.is_in_nth                        ? Reach::all_siblings
                        : combinator == Combinator::next_sibling ? Reach::next_sibling
                                                                 : Reach::later_siblings};
    } else if (context.subject_key != kAnyElement) {
      context.effect = {Reach::descendants, KeyFilter::fingerprint_of(context.subject_key)};
    } else {
      const bool is_parent = combinator == Combinator::child && context.effect.reach == Reach::self;
      context.effect = {is_parent ? Reach::children : Reach::subtree};
    }
    context.element_key = kAnyElement;
    context.is_in_nth &= is_sibling_combinator(combinator);
  }
}

void InvalidationMap::add_relative_selector(ComplexSelector selector, Context context) {
  context.effect = {Reach::has_anchors};
  context.is_in_has = true;
  for (Compound compound = selector.subject(); !compound.is_last();) {
    // Any element at all can come between two siblings.
    if (compound.combinator() == Combinator::next_sibling)
      add_entry(Change::presence, kAnyElement, context.effect);
    compound = compound.next();
    context.element_key = key_of(compound);
    add_entry(Change::presence, context.element_key, context.effect);
    add_compound(compound, context);
  }
}

void InvalidationMap::add_compound(Compound compound, const Context& context) {
  using Kind = SimpleSelector::Kind;
  for (const SimpleSelector& part : compound.parts()) {
    switch (part.kind) {
      case Kind::id:
        add_entry(Change::key, key_of(KeyKind::id, part.name), context.effect);
        break;
      case Kind::class_:
        add_entry(Change::key, key_of(KeyKind::class_, part.name), context.effect);
        break;
      case Kind::attribute:
        add_entry(Change::key, key_of(KeyKind::attribute, part.name), context.effect);
        if (const dom::Name& html_name = part.arguments->attribute.html_name; html_name != part.name)
          add_entry(Change::key, key_of(KeyKind::attribute, html_name), context.effect);
        break;
      case Kind::state:
      case Kind::language:
      case Kind::custom_state:
        add_entry(Change::state, context.element_key, context.effect);
        break;
      case Kind::empty:
        add_entry(context.is_in_has ? Change::presence : Change::state,
                  context.is_in_has ? kAnyElement : context.element_key, context.effect);
        break;
      default:
        if (part.arguments) add_arguments(part, context);
    }
  }
}

void InvalidationMap::add_arguments(const SimpleSelector& simple, Context context) {
  using Kind = SimpleSelector::Kind;
  if (simple.kind == Kind::host_context) {
    has_host_context_ = true;
    context.effect = {Reach::subtree};
  }
  if (simple.kind == Kind::has) add_entry(Change::has_result, context.element_key, context.effect);
  if (simple.kind == Kind::nth) {
    // The selectors after `of` are tested on the element's siblings too.
    const Key counted_key = std::exchange(context.element_key, kAnyElement);
    if (context.is_in_has) {
      add_entry(Change::presence, kAnyElement, context.effect);
      if (context.effect.reach == Reach::has_anchors) context.effect = {Reach::all_has_anchors};
    } else {
      if (context.effect.reach != Reach::all_siblings)
        add_entry(Change::position, counted_key, context.effect);
      context.effect = {Reach::all_siblings};
      context.is_in_nth = true;
    }
  }
  for (const ComplexSelector selector : simple.arguments->selectors) {
    if (simple.kind == Kind::has) {
      add_relative_selector(selector, context);
    } else {
      add_selector(selector, context);
    }
  }
}

}  // namespace bulkhead::style
