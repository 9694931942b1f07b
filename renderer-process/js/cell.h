// The C++ objects that scripts can see: nodes, events, workers. They belong to their Runtime's thread.
//
// SpiderMonkey has no cycle collector, so cells are marked along with its own objects and deleted when it has
// finished (cell_heap.h). A cell gets its wrapper, the object that scripts hold, when a script first needs
// it. Hence the rules:
//   - A Cell refers to other cells by plain pointers and to values by Traced, and reports both in trace().
//   - Code that makes a Value or runs script may cause a collection, so it holds a Root to each cell that
//     might otherwise be unreachable. Making a cell causes none.
//   - A destructor touches no other cell.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "renderer-process/js/interface.h"
#include "renderer-process/js/value.h"

class JSTracer;

namespace bulkhead::js {

class Tracer {
 public:
  explicit Tracer(JSTracer* tracer) : tracer_(tracer) {}

  void operator()(const Cell* cell);
  void operator()(const Traced& value);

 private:
  JSTracer* tracer_;
};

class CellHeap;
class ExoticBehaviour;
class GuardedBehaviour;

class Cell {
 public:
  Cell() = default;
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;
  virtual ~Cell();

  // These count the bytes of cells.
  static void* operator new(std::size_t size);
  static void operator delete(void* memory, std::size_t size);

  virtual const Interface& interface() const = 0;
  virtual void trace(Tracer& /*tracer*/) const {}

  // For a collection that answers to `object[0]` or `object.name`.
  virtual ExoticBehaviour* exotic_behaviour() { return nullptr; }

  // For an object that other origins may hold.
  virtual GuardedBehaviour* guarded_behaviour() { return nullptr; }

  // How much memory would be freed with this cell, beyond its own size: text, pixels, a parsed sheet. Growth
  // brings the next collection nearer.
  void set_outside_bytes(std::size_t bytes);
  void report_allocation(std::size_t bytes) { set_outside_bytes(outside_bytes_ + bytes); }

 private:
  friend class CellHeap;

  // The wrapper or, until there is one, the global in whose realm it will be made. The low bits are flags.
  mutable std::uintptr_t object_ = 0;
  std::uint32_t outside_bytes_ = 0;
};

// https://webidl.spec.whatwg.org/#idl-legacy-platform-objects. Undefined means that there is no such item.
class ExoticBehaviour {
 public:
  virtual std::size_t length() { return 0; }
  virtual Value indexed_item(std::size_t /*index*/) { return {}; }

  virtual bool has_writable_indices() const { return false; }
  // False if the items cannot be assigned to.
  virtual bool set_indexed_item(std::size_t /*index*/, const Value& /*value*/) { return false; }

  virtual std::vector<std::string> names() { return {}; }
  virtual Value named_item(const std::string& /*name*/) { return {}; }

  // https://webidl.spec.whatwg.org/#LegacyOverrideBuiltIns. No access to such an object can be cached.
  virtual bool names_hide_properties() const { return false; }

  // https://webidl.spec.whatwg.org/#LegacyUnenumerableNamedProperties
  virtual bool has_enumerable_names() const { return has_writable_names(); }

  // Every string is then a name, even one that looks like an index, and comes before the prototype's members.
  virtual bool has_writable_names() const { return false; }
  virtual void set_named_item(const std::string& /*name*/, const Value& /*value*/) {}
  virtual void delete_named_item(const std::string& /*name*/) {}

 protected:
  ~ExoticBehaviour() = default;
};

// Gives a Cell class its interface, named as scripts see it.
#define BULKHEAD_INTERFACE(name, parent)                               \
  static inline ::bulkhead::js::Interface own_interface{name, parent}; \
  const ::bulkhead::js::Interface& interface() const override {        \
    return own_interface;                                              \
  }

// Null unless `cell` is a T.
template <std::derived_from<Cell> T>
T* as(Cell* cell) {
  return cell != nullptr && cell->interface().is_a(T::own_interface) ? static_cast<T*>(cell) : nullptr;
}

template <std::derived_from<Cell> T>
const T* as(const Cell* cell) {
  return as<T>(const_cast<Cell*>(cell));
}

namespace detail {

// A pointer to a cell that, unless it is null, is in a list that the collector walks.
class CellLink {
 public:
  CellLink(const Cell* cell, CellLink*& list) { link(cell, list); }
  CellLink(const CellLink&) = delete;
  ~CellLink() { unlink(); }

  Cell* cell() const { return cell_; }

  void reset(const Cell* cell, CellLink*& list) {
    unlink();
    link(cell, list);
  }

 private:
  friend class js::CellHeap;

  void link(const Cell* cell, CellLink*& list) {
    cell_ = const_cast<Cell*>(cell);
    if (cell == nullptr) return;
    next_ = list;
    if (next_ != nullptr) next_->referrer_ = &next_;
    referrer_ = &list;
    list = this;
  }

  void unlink() {
    if (cell_ == nullptr) return;
    *referrer_ = next_;
    if (next_ != nullptr) next_->referrer_ = referrer_;
    cell_ = nullptr;
  }

  Cell* cell_;
  CellLink* next_;
  CellLink** referrer_;  // The list's head, or the `next_` of the link before.
};

extern constinit thread_local CellLink* root_links;
extern constinit thread_local CellLink* weak_links;

}  // namespace detail

// A pointer that keeps its cell alive.
template <typename T>
class Root {
 public:
  Root(T* cell = nullptr) : link_(cell, detail::root_links) {}
  Root(T& cell) : Root(&cell) {}
  Root(const Root& other) noexcept : link_(other.link_.cell(), detail::root_links) {}
  template <std::derived_from<T> Derived>
  Root(const Root<Derived>& other) : Root(other.get()) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the cell is read before the link lets go of it.
  Root& operator=(const Root& other) noexcept {
    link_.reset(other.link_.cell(), detail::root_links);
    return *this;
  }

  T* get() const { return static_cast<T*>(link_.cell()); }
  T* operator->() const { return get(); }
  T& operator*() const { return *get(); }
  explicit operator bool() const { return link_.cell() != nullptr; }
  Value value() const { return Value::of(link_.cell()); }

 private:
  detail::CellLink link_;
};

// A pointer that becomes null when its cell is collected. A cell that holds one does not trace it.
template <typename T>
class Weak {
 public:
  Weak(T* cell = nullptr) : link_(cell, detail::weak_links) {}
  Weak(const Weak& other) noexcept : link_(other.link_.cell(), detail::weak_links) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the cell is read before the link lets go of it.
  Weak& operator=(const Weak& other) noexcept {
    link_.reset(other.link_.cell(), detail::weak_links);
    return *this;
  }

  T* get() const { return static_cast<T*>(link_.cell()); }
  explicit operator bool() const { return link_.cell() != nullptr; }

 private:
  detail::CellLink link_;
};

// Hands a cell that came from `new` to the collector. It belongs to the current realm.
void adopt(Cell* cell);

template <std::derived_from<Cell> T, typename... Args>
Root<T> make(Args&&... args) {
  T* cell = new T(std::forward<Args>(args)...);
  adopt(cell);
  return cell;
}

// For a member that is made on first use and is then always the same object.
template <typename T, typename... Args>
T& lazily(T*& member, Args&&... args) {
  if (member == nullptr) member = make<T>(std::forward<Args>(args)...).get();
  return *member;
}

}  // namespace bulkhead::js
