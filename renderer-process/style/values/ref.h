// A counted reference of one word. The compositor's thread may hold and drop one, so the count is atomic.
#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <utility>

namespace bulkhead::style {

// The count is no part of an object's value: it is neither copied nor compared.
template <typename Derived>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the groups of properties are aggregates.
struct RefCounted : boost::intrusive_ref_counter<Derived> {
  bool operator==(const RefCounted& /*other*/) const { return true; }
};

// For what never leaves the main thread.
template <typename Derived>
using MainThreadRefCounted = boost::intrusive_ref_counter<Derived, boost::thread_unsafe_counter>;

template <typename T>
using Ref = boost::intrusive_ptr<T>;

template <typename T, typename... Args>
Ref<T> make_ref(Args&&... args) {
  return new T(std::forward<Args>(args)...);
}

}  // namespace bulkhead::style
