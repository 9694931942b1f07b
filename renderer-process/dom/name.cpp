#include "renderer-process/dom/name.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

#include "common/check.h"
#include "common/text.h"

namespace bulkhead::dom {
namespace {

using internal::NameEntry;

// Its text follows it in the same allocation.
struct RunTimeEntry : NameEntry {
  std::unique_ptr<std::vector<Name>> tokens;
};

struct HashedText {
  explicit HashedText(std::string_view chars) : text(chars), hash(internal::hash_text(chars)) {}
  HashedText(const NameEntry* entry) : text(entry->text, entry->size), hash(entry->hash) {}

  std::string_view text;
  std::uint32_t hash;
};

struct EntryTraits {
  using is_transparent = void;

  std::size_t operator()(const HashedText& key) const { return key.hash; }
  bool operator()(const HashedText& left, const HashedText& right) const { return left.text == right.text; }
};

using EntrySet = boost::unordered_flat_set<const NameEntry*, EntryTraits, EntryTraits>;

// The literals have a set of their own, so that a renderer never writes to the pages that the zygote filled.
struct NameTable {
  static NameTable& get() {
    // Never destroyed, since Names with static storage may outlive it.
    static auto* const table = new NameTable();
    return *table;
  }

  const NameEntry* find(const HashedText& key) const {
    if (const auto found = literals.find(key); found != literals.end()) return *found;
    const auto found = run_time.find(key);
    return found == run_time.end() ? nullptr : *found;
  }

  const NameEntry* add(const HashedText& key) {
    const std::size_t size = sizeof(RunTimeEntry) + key.text.size();
    char* block = static_cast<char*>(::operator new(size));
    char* text = block + sizeof(RunTimeEntry);
    std::ranges::copy(key.text, text);
    const auto* entry = new (block)
        RunTimeEntry{{text, static_cast<std::uint32_t>(key.text.size()), key.hash, 1,
                      std::ranges::any_of(key.text, is_ascii_whitespace), internal::has_upper_case(key.text)},
                     nullptr};
    run_time.insert(entry);
    entry_bytes += size;
    return entry;
  }

  void remove(const NameEntry* entry) {
    run_time.erase(entry);
    // A set keeps its capacity, so one page with many names would otherwise cost those that follow it.
    constexpr std::size_t kSmallCapacity = 1024;
    if (run_time.bucket_count() > std::max(kSmallCapacity, 8 * run_time.size())) run_time.rehash(0);
    entry_bytes -= sizeof(RunTimeEntry) + entry->size;
    auto* block = const_cast<RunTimeEntry*>(static_cast<const RunTimeEntry*>(entry));
    std::destroy_at(block);
    ::operator delete(block);
  }

  EntrySet literals;
  EntrySet run_time;
  std::size_t entry_bytes = 0;
};

}  // namespace

bool internal::register_literal(const NameEntry& entry) {
  NameTable& table = NameTable::get();
  BULKHEAD_CHECK(table.run_time.empty());
  return table.literals.insert(&entry).second;
}

Name::Name(std::string_view text) {
  if (text.empty()) return;
  const HashedText key(text);
  NameTable& table = NameTable::get();
  entry_ = table.find(key);
  if (entry_ == nullptr) {
    entry_ = table.add(key);
  } else if (entry_->references != 0) {
    ++references();
  }
}

std::optional<Name> Name::find(std::string_view text) {
  const NameEntry* entry = text.empty() ? kEmpty : NameTable::get().find(HashedText(text));
  if (entry == nullptr) return std::nullopt;
  Name name(entry);
  if (entry->references != 0) ++name.references();
  return name;
}

std::size_t Name::table_bytes() {
  const NameTable& table = NameTable::get();
  return table.entry_bytes + table.run_time.bucket_count() * sizeof(void*);
}

void Name::destroy(const NameEntry* entry) {
  NameTable::get().remove(entry);
}

// No literal has whitespace, so the entry was made at run time.
std::span<const Name> Name::split_tokens() const {
  auto& entry = const_cast<RunTimeEntry&>(static_cast<const RunTimeEntry&>(*entry_));
  if (!entry.tokens) {
    const std::vector<std::string_view> pieces = split(view());
    entry.tokens = std::make_unique<std::vector<Name>>(pieces.begin(), pieces.end());
  }
  return *entry.tokens;
}

std::uint32_t Name::hash_in_lower_case() const {
  return internal::hash_text(bulkhead::to_ascii_lower(view()));
}

Name Name::to_ascii_lower() const {
  const bool has_upper_case = std::ranges::any_of(view(), [](char c) { return c >= 'A' && c <= 'Z'; });
  return has_upper_case ? Name(bulkhead::to_ascii_lower(view())) : *this;
}

}  // namespace bulkhead::dom
