// Who keeps whom alive, for ResizeObserver and IntersectionObserver. An element keeps its observers alive. An
// observer does not keep its targets alive, and a window does not keep its observers. So a removed element
// goes, and takes along an observer that watched nothing else, even if the observer's callback refers to the
// element. All this belongs to the main thread.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "renderer-process/dom/rare_data.h"

namespace bulkhead::web {

// The observers of one element, each with the key of its observation.
struct ObserversOfElement final : js::Cell {
  BULKHEAD_INTERFACE("ObserversOfElement", nullptr)

  static ObserversOfElement& of(dom::Element& element) {
    return dom::view_of<ObserversOfElement>(element, dom::View::layout_observers);
  }

  void trace(js::Tracer& tracer) const override {
    for (const auto& [observer, key] : keys) {
      tracer(observer);
    }
  }

  std::map<const js::Cell*, std::uint64_t> keys;
};

// One observer's targets, in the order in which it began to observe them, and what it remembers of each.
template <typename State>
class Observations {
 public:
  explicit Observations(const js::Cell& observer) : observer_(observer) {}

  // Null if the element is not observed.
  State* find(dom::Element& target) {
    const auto& keys = ObserversOfElement::of(target).keys;
    const auto found = keys.find(&observer_);
    return found == keys.end() ? nullptr : &by_key_.at(found->second).state;
  }

  // It goes last, even if it was observed already.
  void add(dom::Element& target, State state) {
    remove(target);
    // A hidden page has no frames, in which for_each() would do this.
    if (by_key_.size() >= next_purge_) {
      std::erase_if(by_key_, [](const auto& entry) { return !entry.second.target; });
      next_purge_ = 2 * by_key_.size() + 1;
    }
    ObserversOfElement::of(target).keys[&observer_] = ++last_key_;
    by_key_.emplace(last_key_, Observation{&target, state});
  }

  void remove(dom::Element& target) {
    if (const auto entry = ObserversOfElement::of(target).keys.extract(&observer_))
      by_key_.erase(entry.mapped());
  }

  void clear() {
    for_each([this](dom::Element& target, State& /*state*/) {
      ObserversOfElement::of(target).keys.erase(&observer_);
    });
    by_key_.clear();
  }

  // `visit` may cause a collection, but must run no script.
  void for_each(const auto& visit) {
    for (auto at = by_key_.begin(); at != by_key_.end();) {
      const js::Root<dom::Element> target(at->second.target.get());
      if (target) visit(*target, at->second.state);
      at = target ? std::next(at) : by_key_.erase(at);
    }
  }

 private:
  struct Observation {
    js::Weak<dom::Element> target;
    State state;
  };

  const js::Cell& observer_;
  std::map<std::uint64_t, Observation> by_key_;
  std::uint64_t last_key_ = 0;
  std::size_t next_purge_ = 0;
};

// A window's observers of one kind, in the order in which they were made.
template <typename Observer>
class ObserverList {
 public:
  void add(Observer& observer) {
    if (observers_.size() == observers_.capacity()) purge();
    observers_.emplace_back(&observer);
  }

  std::vector<js::Root<Observer>> alive() {
    purge();
    std::vector<js::Root<Observer>> roots;
    roots.reserve(observers_.size());
    for (const js::Weak<Observer>& observer : observers_) {
      roots.emplace_back(observer.get());
    }
    return roots;
  }

 private:
  void purge() {
    std::erase_if(observers_, [](const js::Weak<Observer>& observer) { return !observer; });
  }

  std::vector<js::Weak<Observer>> observers_;
};

}  // namespace bulkhead::web
