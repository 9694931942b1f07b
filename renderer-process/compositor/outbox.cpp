#include "renderer-process/compositor/outbox.h"

#include <utility>

#include "common/overloaded.h"

namespace bulkhead::compositor {
namespace {

bool is_awaited(const News& news) {
  const auto* forwarded = std::get_if<ForwardedInput>(&news);
  return forwarded != nullptr && forwarded->id;
}

// Nobody awaits an answer to either item, so an input here can only be a turn of the wheel.
bool merge(News& earlier, const News& later) {
  return std::visit(Overloaded{
                        [](Scrolled& old, const Scrolled& now) {
                          if (old.document != now.document || old.scroller != now.scroller) return false;
                          old = now;
                          return true;
                        },
                        [](ForwardedInput& old, const ForwardedInput& now) {
                          if (old.document != now.document) return false;
                          msg::WheelInput sum = std::get<msg::WheelInput>(now.input);
                          sum.delta_x += std::get<msg::WheelInput>(old.input).delta_x;
                          sum.delta_y += std::get<msg::WheelInput>(old.input).delta_y;
                          old.input = sum;
                          return true;
                        },
                        [](auto&, const auto&) { return false; },
                    },
                    earlier, later);
}

}  // namespace

void Outbox::add(News news) {
  const std::scoped_lock lock(mutex_);
  for (auto old = waiting_.rbegin(); old != waiting_.rend() && !is_awaited(*old) && !is_awaited(news);
       ++old) {
    if (merge(*old, news)) return;
  }
  waiting_.push_back(std::move(news));
  if (waiting_.size() == 1) on_news_();
}

std::vector<News> Outbox::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(waiting_, {});
}

}  // namespace bulkhead::compositor
