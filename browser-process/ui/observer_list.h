// Callbacks that are told of events. It belongs to the ui thread.
#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace bulkhead {

// An observer is told for as long as this is kept.
using Subscription = std::shared_ptr<void>;

template <typename... Event>
class ObserverList {
 public:
  using Observer = std::function<void(const Event&...)>;

  [[nodiscard]] Subscription add(Observer observer) {
    std::erase_if(observers_, [](const auto& old) { return old.expired(); });
    auto subscription = std::make_shared<Observer>(std::move(observer));
    observers_.push_back(subscription);
    return subscription;
  }

  // An observer may subscribe and unsubscribe. Anything that could destroy the event's source, it posts.
  void notify(const Event&... event) const {
    for (const std::weak_ptr<Observer>& subscribed : std::vector(observers_)) {
      if (const std::shared_ptr<Observer> observer = subscribed.lock()) (*observer)(event...);
    }
  }

 private:
  std::vector<std::weak_ptr<Observer>> observers_;
};

}  // namespace bulkhead
