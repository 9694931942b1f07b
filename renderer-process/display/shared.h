// A large immutable part of a drawing. Two are equal if their values are, so that a tile is kept when a later
// paint builds the same value again.
#pragma once

#include <memory>
#include <utility>

namespace bulkhead::display {

template <typename T>
struct Shared : std::shared_ptr<const T> {
  bool operator==(const Shared& other) const {
    return this->get() == other.get() || (*this && other && **this == *other);
  }
};

template <typename T>
Shared<T> share(T value) {
  return {std::make_shared<const T>(std::move(value))};
}

}  // namespace bulkhead::display
