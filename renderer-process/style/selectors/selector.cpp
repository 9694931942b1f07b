#include "renderer-process/style/selectors/selector.h"

#include <algorithm>

namespace bulkhead::style {
namespace {

constexpr Specificity kTypeWeight = 1;
constexpr Specificity kClassWeight = 1 << 10;
constexpr Specificity kIdWeight = 1 << 20;

Specificity most_specific(const SelectorList& selectors) {
  Specificity most = 0;
  for (const ComplexSelector selector : selectors) {
    most = std::max(most, selector.specificity());
  }
  return most;
}

Specificity weight_of(const SimpleSelector& simple) {
  using Kind = SimpleSelector::Kind;
  switch (simple.kind) {
    case Kind::any:
    case Kind::namespace_:
    case Kind::where:
      return 0;
    case Kind::type:
    case Kind::mixed_case_type:
    case Kind::part:
      return kTypeWeight;
    case Kind::id:
      return kIdWeight;
    case Kind::slotted:
      return kTypeWeight + most_specific(simple.arguments->selectors);
    case Kind::nth:
    case Kind::host:
    case Kind::host_context:
      return kClassWeight + most_specific(simple.arguments->selectors);
    case Kind::is:
    case Kind::not_:
    case Kind::has:
      return most_specific(simple.arguments->selectors);
    default:
      return kClassWeight;
  }
}

}  // namespace

Compound::Compound(const SimpleSelector& first) {
  const SimpleSelector* last = &first;
  while (last->combinator == Combinator::same_compound) {
    ++last;
  }
  parts_ = {&first, last + 1};
}

// https://drafts.csswg.org/selectors/#specificity-rules
Specificity ComplexSelector::specificity() const {
  Specificity sum = pseudo() == Pseudo::none ? 0 : kTypeWeight;
  for (const SimpleSelector* part = first_;; ++part) {
    sum += weight_of(*part);
    if (part->combinator == Combinator::end) return sum;
  }
}

SelectorList::Iterator& SelectorList::Iterator::operator++() {
  while (at->combinator != Combinator::end) {
    ++at;
  }
  at = at->ends_list ? nullptr : at + 1;
  return *this;
}

SelectorList::SelectorList(std::span<const SimpleSelector> parts) {
  if (parts.empty()) return;
  parts_ = std::make_unique<SimpleSelector[]>(parts.size());
  std::ranges::copy(parts, parts_.get());
  parts_[parts.size() - 1].ends_list = true;
}

std::span<const SimpleSelector> SelectorList::parts() const {
  if (empty()) return {};
  std::size_t count = 1;
  while (!parts_[count - 1].ends_list) {
    ++count;
  }
  return {parts_.get(), count};
}

std::size_t SelectorList::heap_bytes() const {
  std::size_t sum = 0;
  for (const SimpleSelector& part : parts()) {
    sum += sizeof(part) +
           (part.arguments ? sizeof(SelectorArguments) + part.arguments->selectors.heap_bytes() : 0);
  }
  return sum;
}

}  // namespace bulkhead::style
