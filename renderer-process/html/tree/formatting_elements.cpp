#include "renderer-process/html/tree/formatting_elements.h"

#include <algorithm>
#include <iterator>

namespace bulkhead::html {
namespace {

constexpr int kMostIdenticalEntries = 3;

// A sum, since the order of attributes makes no difference.
std::size_t hash_of_attributes(const std::vector<TokenAttribute>& attributes) {
  const std::hash<std::string> hash;
  std::size_t sum = 0;
  for (const TokenAttribute& attribute : attributes) {
    sum += hash(attribute.name) ^ (hash(attribute.value) * 31);
  }
  return sum;
}

std::vector<TokenAttribute> sorted_by_name(std::vector<TokenAttribute> attributes) {
  std::ranges::sort(attributes, {}, &TokenAttribute::name);
  return attributes;
}

bool are_identical(const FormattingElement& left, const FormattingElement& right) {
  return left.tag == right.tag && left.markers_before == right.markers_before &&
         (left.attributes == right.attributes ||
          sorted_by_name(left.attributes) == sorted_by_name(right.attributes));
}

}  // namespace

void FormattingElements::push(OpenElement& element, const std::vector<TokenAttribute>& attributes) {
  const auto position = entries_.emplace(entries_.end());
  FormattingElement& entry = *position;
  entry.position = position;
  entry.tag = element.tag;
  entry.attributes = attributes;
  entry.markers_before = markers_;
  entry.hash = hash_of_attributes(attributes) + markers_ * kTagCount + static_cast<std::size_t>(entry.tag);
  entry.bind(element);
  by_tag_[entry.tag].append(entry.same_tag);
  by_hash_[entry.hash].append(entry.same_hash);
  limit_copies_of(entry);
}

// The standard's "Noah's Ark clause".
void FormattingElements::limit_copies_of(FormattingElement& newest) {
  int count = 1;
  for (FormattingElement* each = newest.same_hash.previous(); each != nullptr;
       each = each->same_hash.previous()) {
    if (are_identical(*each, newest) && ++count > kMostIdenticalEntries) return remove(*each);
  }
}

void FormattingElements::remove(FormattingElement& entry) {
  if (entry.open != nullptr) entry.open->formatting = nullptr;
  if (entry.same_hash.previous() == nullptr && entry.same_hash.next() == nullptr) by_hash_.erase(entry.hash);
  entries_.erase(entry.position);
}

void FormattingElements::move_after(FormattingElement& entry, const FormattingElement& other) {
  entries_.splice(std::next(other.position), entries_, entry.position);
}

void FormattingElements::clear_to_last_marker() {
  while (!entries_.empty() && entries_.back().markers_before == markers_) {
    remove(entries_.back());
  }
  if (markers_ > 0) --markers_;
}

FormattingElement* FormattingElements::last(Tag tag) {
  FormattingElement* entry = by_tag_[tag].last();
  return entry != nullptr && entry->markers_before == markers_ ? entry : nullptr;
}

std::ranges::subrange<FormattingElements::List::iterator> FormattingElements::to_reconstruct() {
  auto first = entries_.end();
  while (first != entries_.begin() && std::prev(first)->open == nullptr &&
         std::prev(first)->markers_before == markers_) {
    --first;
  }
  return {first, entries_.end()};
}

}  // namespace bulkhead::html
