// An attribute that scripts edit in place as they would an array, such as `adoptedStyleSheets`:
// https://webidl.spec.whatwg.org/#js-observable-array. Its items are cells.
#pragma once

#include <span>
#include <vector>

#include "renderer-process/js/cell.h"

namespace bulkhead::js {

class ObservableArray : public Cell {
 public:
  // It is inline because this class's source file has no type information, which its subclasses need.
  void trace(Tracer& tracer) const override {
    for (const Cell* item : items_) {
      tracer(item);
    }
    tracer(proxy_);
    tracer(target_);
  }

  const std::vector<Cell*>& items() const { return items_; }

  // The attribute's getter and setter. Scripts get the same object every time.
  Value array();
  void assign(std::span<const Value> values);

 protected:
  // The cell that `value` stands for. It throws if that cannot be an item.
  virtual Cell& checked_item(const Value& value) const = 0;

  // This must run no script.
  virtual void items_changed() = 0;

 private:
  friend class ObservableArrayHandler;

  void fill_target() const;

  std::vector<Cell*> items_;

  // What scripts hold, and the array behind it, which mirrors the items. Both are made on first use.
  Traced proxy_;
  Traced target_;
};

}  // namespace bulkhead::js
