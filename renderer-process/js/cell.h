// The C++ objects that scripts can see: nodes, events, workers. They belong to their Runtime's thread.
//
// SpiderMonkey has no cycle collector, so its own collector owns them. Each Cell is made together with its
// wrapper, and is deleted when that wrapper is collected. Hence the rules:
//   - A Cell refers to other cells by plain pointers and to values by Traced, and reports both in trace().
//   - Code that allocates or runs script holds a Root to each cell that might otherwise be unreachable.
//   - A constructor makes no other cell, and a destructor touches none.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>

#include "renderer-process/js/interface.h"
#include "renderer-process/js/value.h"

class JSObject;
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

class ExoticBehaviour;
class GuardedBehaviour;

class Cell {
 public:
  Cell() = default;
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;
  virtual ~Cell() = default;

  virtual const Interface& interface() const = 0;
  virtual void trace(Tracer& /*tracer*/) const {}

  // For a collection that answers to `object[0]` or `object.name`.
  virtual ExoticBehaviour* exotic_behaviour() { return nullptr; }

  // For an object that other origins may hold.
  virtual GuardedBehaviour* guarded_behaviour() { return nullptr; }

 protected:
  // Tells the collector of memory held outside its heap, so that it runs often enough.
  void report_allocation(std::size_t bytes);

 private:
  friend class Engine;
  friend class Tracer;

  JSObject* wrapper_ = nullptr;  // It never moves: it is not in the nursery, and the heap is not compacted.
  std::size_t reported_bytes_ = 0;
};

// https://webidl.spec.whatwg.org/#idl-legacy-platform-objects. Undefined means that there is no such item.
class ExoticBehaviour {
 public:
  virtual std::size_t length() { return 0; }
  virtual Value indexed_item(std::size_t /*index*/) { return {}; }
  virtual Value named_item(const std::string& /*name*/) { return {}; }

  // False if the items cannot be assigned to.
  virtual bool set_indexed_item(std::size_t /*index*/, const Value& /*value*/) { return false; }

  // https://webidl.spec.whatwg.org/#LegacyOverrideBuiltIns
  virtual bool names_hide_properties() const { return false; }

  // An object whose names can be written lists them too.
  virtual bool has_writable_names() const { return false; }
  virtual std::vector<std::string> names() { return {}; }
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

// A pointer that keeps its cell alive.
template <typename T>
class Root {
 public:
  Root(T* cell = nullptr) : cell_(cell), wrapper_(Value::wrapper_of(cell)) {}
  Root(T& cell) : Root(&cell) {}
  template <std::derived_from<T> Derived>
  Root(const Root<Derived>& other) : Root(other.get()) {}

  T* get() const { return cell_; }
  T* operator->() const { return cell_; }
  T& operator*() const { return *cell_; }
  explicit operator bool() const { return cell_ != nullptr; }
  Value value() const { return Value::of(cell_); }

 private:
  T* cell_;
  Value wrapper_;
};

// Gives the cell its wrapper, in the current realm, and hands it to the collector.
void adopt(std::unique_ptr<Cell> cell, std::size_t size);

template <std::derived_from<Cell> T, typename... Args>
Root<T> make(Args&&... args) {
  auto owned = std::make_unique<T>(std::forward<Args>(args)...);
  T* cell = owned.get();
  adopt(std::move(owned), sizeof(T));
  return cell;
}

// For a member that is made on first use and is then always the same object.
template <typename T, typename... Args>
T& lazily(T*& member, Args&&... args) {
  if (member == nullptr) member = make<T>(std::forward<Args>(args)...).get();
  return *member;
}

}  // namespace bulkhead::js
