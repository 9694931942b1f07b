// The description of a Web IDL interface: https://webidl.spec.whatwg.org/#idl-interfaces
// Binders fill these in once, in the zygote. After that they are only read, by any thread.
#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/js/idl_type.h"
#include "renderer-process/js/value.h"

namespace bulkhead::js {

// A set of kinds of global, one bit each. The bits mean nothing to this layer.
using Exposure = unsigned;
inline constexpr Exposure kEverywhere = ~0U;

// A call from script.
class Call {
 public:
  Call(Cell* self, const void* arguments, std::size_t count)
      : self_(self), arguments_(arguments), count_(count) {}

  Cell& self() const { return *self_; }
  std::size_t count() const { return count_; }
  Value argument(std::size_t index) const;  // Undefined past the end.

 private:
  Cell* self_;
  const void* arguments_;  // On the engine's stack.
  std::size_t count_;
};

// A C++ function that scripts can call. js::native (binder.h) makes one.
struct Native {
  // What functions of one signature share.
  struct Type {
    Value (*invoke)(const void* function, const Call& call);
    void (*destroy)(const void* function);
    std::span<const IdlType> parameters;
    bool returns_promise;  // Then a failure rejects, and does not throw.
  };

  // These are not inline, since every bound function would repeat them.
  Native();
  Native(const Type& function_type, const void* owned_function);
  Native(const Native&);
  Native& operator=(const Native&);
  ~Native();

  explicit operator bool() const { return type != nullptr; }
  Value run(const Call& call) const { return type->invoke(function.get(), call); }

  const Type* type = nullptr;
  std::shared_ptr<const void> function;
  unsigned required_arguments = 0;
  const Interface* receiver = nullptr;  // What `this` must be, if it matters.
  std::string name;
};

struct Member {
  enum class Kind {
    method,
    static_method,
    static_attribute,
    attribute,
    replaceable_attribute,
    unforgeable_attribute,
    constant
  };

  Kind kind;
  std::string name;
  Exposure exposure = kEverywhere;
  Native native;  // The method or the getter.
  Native setter;
  double constant = 0;
};

// What a structured clone keeps of an object. A field may hold any bytes.
using CloneFields = std::array<std::string, 4>;

struct Interface {
  enum class Kind {
    ordinary,
    mixin,             // Scripts never see it: its members appear on the interfaces that derive from it.
    name_space,        // A plain object of functions, such as `console`.
    error,             // Its prototype inherits from Error.prototype.
    factory,           // Only a constructor, such as `Option`, for objects of its parent.
    indexed,           // It has `length` and indices, and so an iterator.
    array_like,        // The same, with `forEach`, `keys`, `values` and `entries`.
    iterable_entries,  // It iterates by its `entries` method.
    iterable_values,   // It iterates by its `values` method.
    iterator,          // It has `next`, and inherits the rest from the language's iterators.
    async_iterable,    // `for await` iterates by its `values` method.
  };

  Interface(std::string_view interface_name, const Interface* parent_interface);
  Interface(const Interface&) = delete;

  static const std::vector<Interface*>& all();
  static const Interface* named(std::string_view name);

  bool is_a(const Interface& other) const {
    for (const Interface* at = this; at != nullptr; at = at->parent) {
      if (at == &other) return true;
    }
    return false;
  }

  std::string name;
  const Interface* parent;
  std::size_t index;  // In all().
  Kind kind = Kind::ordinary;
  Exposure exposure = 0;
  Native constructor;
  // In place of `constructor`: https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors
  Value (*html_constructor)(const Interface& interface, const Value& new_target) = nullptr;
  struct {
    std::function<CloneFields(const Cell&)> save;
    std::function<Value(const CloneFields&)> revive;
  } clone;  // Empty if its objects cannot be cloned.
  std::deque<Member> members;
  std::vector<const char*> unscopables;
  bool has_unforgeable_members = false;
};

}  // namespace bulkhead::js
