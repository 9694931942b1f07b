// How a feature keeps state for each global without the global knowing the feature. The state is a cell that
// is made on first use, so a page that does not use the feature pays nothing. It belongs to the global's
// thread.
#pragma once

#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

// A cell that refers to its global, and keeps that global alive.
template <typename Scope = GlobalScope, typename Base = js::Cell>
class ScopedCell : public Base {
 public:
  explicit ScopedCell(Scope& scope) : scope_(scope) {}

  void trace(js::Tracer& tracer) const override {
    Base::trace(tracer);
    tracer(&scope_);
  }

  Scope& scope() const { return scope_; }

 private:
  Scope& scope_;
};

// The one `Self` of a global, such as its `performance`. It lives as long as the global. A class that is
// declared in one source file is thereby private to that file.
template <typename Self, typename Scope = GlobalScope, typename Base = js::Cell>
class Supplement : public ScopedCell<Scope, Base> {
 public:
  using ScopedCell<Scope, Base>::ScopedCell;

  static Self* find(const Scope& scope) {
    return static_cast<Self*>(static_cast<const GlobalScope&>(scope).find_supplement(Self::own_interface));
  }

  static Self& of(Scope& scope) {
    Self* existing = find(scope);
    return existing != nullptr ? *existing : add_to(scope);
  }

  // For a class whose constructor needs more than the global.
  template <typename... Args>
  static Self& add_to(Scope& scope, Args&&... args) {
    const js::RealmScope realm(scope);
    const js::Root<Self> made = js::make<Self>(scope, std::forward<Args>(args)...);
    static_cast<GlobalScope&>(scope).supplements_.emplace_back(&Self::own_interface, made.get());
    return *made;
  }
};

}  // namespace bulkhead::web
