// JavaScript values for C++. They belong to the thread whose Runtime made them.
//
// This folder is the only one that includes SpiderMonkey. Everything above it uses these types, and never
// has to think about rooting: a Value keeps what it holds alive for as long as it exists.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::js {

class Cell;

// A root. Use it on the stack and in tasks. Inside a Cell use Traced, or a cycle through it would leak.
// Whatever can run script or allocate may throw Exception.
class Value {
 public:
  Value() = default;  // undefined
  Value(const Value& other) : bits_(other.bits_) { link_after(other); }
  Value& operator=(const Value& other) {
    if (this == &other) return *this;
    unlink();
    bits_ = other.bits_;
    link_after(other);
    return *this;
  }
  ~Value() { unlink(); }

  static Value null();
  static Value boolean(bool value);
  static Value number(double value);
  static Value string(std::string_view wtf8);  // Malformed bytes become U+FFFD.

  // These make the cell's wrapper if it has none.
  static Value of(const Cell* cell);          // null for none, and its WindowProxy for a window.
  static Value wrapper_of(const Cell* cell);  // Not for scripts: for a window it is the global itself.

  static Value object();
  static Value array(std::span<const Value> elements);

  bool is_undefined() const { return bits_ == kUndefinedBits; }
  bool is_null() const;
  bool is_nullish() const { return is_undefined() || is_null(); }
  bool is_boolean() const;
  bool is_number() const;
  bool is_bigint() const;
  bool is_string() const;
  bool is_symbol() const;
  bool is_object() const;
  bool is_callable() const;
  bool is_iterable() const;

  // Identity, for objects.
  bool is_same(const Value& other) const { return bits_ == other.bits_; }

  // The language's own conversions.
  bool to_boolean() const;
  double to_number() const;
  std::int32_t to_int32() const;
  std::string to_string() const;  // Valid UTF-8: a lone surrogate becomes U+FFFD.
  std::string to_wtf8() const;    // A lone surrogate is kept: see common/wtf8.h.

  // The C++ object behind this value, if there is one.
  Cell* cell() const;

  // Reading from undefined or null gives undefined, which suits optional dictionaries.
  Value get(const char* name) const;
  Value get(const Value& key) const;
  void set(const char* name, const Value& value) const;
  void define(const Value& key, const Value& value) const;  // As `set`, but it calls no inherited setter.
  std::vector<std::string> own_enumerable_keys() const;
  std::vector<Value> iterate() const;

  Value call(const Value& receiver, std::span<const Value> arguments = {}) const;
  Value call(const Value& receiver, std::initializer_list<Value> arguments) const {
    return call(receiver, std::span(arguments.begin(), arguments.size()));
  }
  Value invoke(const char* method, std::initializer_list<Value> arguments = {}) const {
    return get(method).call(*this, arguments);
  }
  Value construct(std::initializer_list<Value> arguments) const;

 private:
  friend class Engine;

  // The engine's encoding of undefined; value.cpp checks it.
  static constexpr std::uint64_t kUndefinedBits = 0xfff9'8000'0000'0000;

  void link_after(const Value& other) {
    if (other.next_ == nullptr) return;
    previous_ = &other;
    next_ = other.next_;
    next_->previous_ = this;
    other.next_ = this;
  }

  void unlink() {
    if (next_ == nullptr) return;
    previous_->next_ = next_;
    next_->previous_ = previous_;
    next_ = nullptr;
  }

  // The values that point into the heap form rings, which the collector walks and updates.
  mutable std::uint64_t bits_ = kUndefinedBits;
  mutable const Value* previous_ = nullptr;
  mutable const Value* next_ = nullptr;
};

// A value held by a Cell, which must pass it to the Tracer.
class Traced {
 public:
  Traced();
  Traced(const Value& value);
  Traced(const Traced& other);
  Traced& operator=(const Traced& other);
  ~Traced();

  Value get() const;

 private:
  friend class Engine;

  alignas(std::uint64_t) unsigned char storage_[sizeof(std::uint64_t)];  // A JS::Heap<JS::Value>.
};

}  // namespace bulkhead::js
