// Interned strings: the names of tags and attributes, and the values of attributes. Equal text is stored
// once, so two Names are compared by pointer.
//
// A literal such as "div"_name is a constant, and any thread may use it. A Name made at run time is
// reference-counted, and belongs to the renderer's main thread. Static initializers must not make one,
// because the literals enter the table while they run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace bulkhead::dom {

class Name;

namespace internal {

// FNV-1a.
constexpr std::uint32_t hash_text(std::string_view text) {
  std::uint32_t hash = 2166136261U;
  for (const char c : text) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  }
  return hash;
}

struct NameEntry {
  const char* text;
  std::uint32_t size;
  std::uint32_t hash;
  std::uint32_t references;  // Zero for a literal, which is never freed.
  bool has_whitespace;
  bool has_upper_case;
};

constexpr bool has_upper_case(std::string_view text) {
  for (const char c : text) {
    if (c >= 'A' && c <= 'Z') return true;
  }
  return false;
}

template <std::size_t kSize>
struct LiteralText {
  consteval LiteralText(const char (&literal)[kSize]) {
    for (std::size_t i = 0; i < kSize; ++i) {
      text[i] = literal[i];
    }
  }
  constexpr std::string_view view() const { return {text, kSize - 1}; }

  char text[kSize] = {};
};

bool register_literal(const NameEntry& entry);

// The linker keeps one copy of these for each distinct literal, so no list of known names is needed.
template <LiteralText kText>
struct Literal {
  static_assert(kText.view().find_first_of(" \t\n\f\r") == std::string_view::npos);

  static constexpr NameEntry kEntry{kText.text, kText.view().size(),         hash_text(kText.view()), 0,
                                    false,      has_upper_case(kText.view())};
  static inline const bool is_registered = register_literal(kEntry);
};

}  // namespace internal

class Name {
 public:
  constexpr Name() = default;  // The empty string.
  explicit Name(std::string_view text);
  constexpr explicit Name(const internal::NameEntry* literal) : entry_(literal) {}

  // The existing Name with this text. If there is none, then no tag, attribute or value has the text.
  static std::optional<Name> find(std::string_view text);

  // The memory that the names made at run time take up.
  static std::size_t table_bytes();

  constexpr Name(const Name& other) : entry_(other.entry_) {
    if (entry_->references != 0) ++references();
  }
  constexpr Name(Name&& other) noexcept : entry_(std::exchange(other.entry_, kEmpty)) {}
  constexpr Name& operator=(Name other) noexcept {
    std::swap(entry_, other.entry_);
    return *this;
  }
  constexpr ~Name() {
    if (entry_->references != 0 && --references() == 0) destroy(entry_);
  }

  constexpr std::string_view view() const { return {entry_->text, entry_->size}; }
  constexpr operator std::string_view() const { return view(); }
  constexpr bool empty() const { return entry_->size == 0; }
  constexpr std::uint32_t hash() const { return entry_->hash; }

  // That of the text in ASCII lower case.
  std::uint32_t lower_case_hash() const { return entry_->has_upper_case ? hash_in_lower_case() : hash(); }

  // The pieces between ASCII whitespace, such as the classes in a `class` attribute. The text is split once,
  // however many elements share it. The result lasts as long as this object.
  std::span<const Name> tokens() const {
    return entry_->has_whitespace ? split_tokens() : std::span(this, empty() ? 0 : 1);
  }

  Name to_ascii_lower() const;

  friend constexpr bool operator==(const Name& left, const Name& right) {
    return left.entry_ == right.entry_;
  }
  friend constexpr bool operator==(const Name& left, std::string_view right) { return left.view() == right; }

 private:
  static constexpr const internal::NameEntry* kEmpty = &internal::Literal<"">::kEntry;

  static void destroy(const internal::NameEntry* entry);

  std::uint32_t& references() { return const_cast<internal::NameEntry*>(entry_)->references; }
  std::span<const Name> split_tokens() const;
  std::uint32_t hash_in_lower_case() const;

  const internal::NameEntry* entry_ = kEmpty;
};

namespace internal {

template <LiteralText kText>
inline constexpr Name kLiteralName{
    (static_cast<void>(&Literal<kText>::is_registered), &Literal<kText>::kEntry)};

}  // namespace internal
}  // namespace bulkhead::dom

namespace bulkhead {

template <dom::internal::LiteralText kText>
[[gnu::always_inline]] constexpr const dom::Name& operator""_name() {
  return dom::internal::kLiteralName<kText>;
}

}  // namespace bulkhead

template <>
struct std::hash<bulkhead::dom::Name> {
  std::size_t operator()(const bulkhead::dom::Name& name) const { return name.hash(); }
};
