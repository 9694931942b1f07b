// What the compositor has to tell the main thread. While that thread is busy, scrolls and turns of the wheel
// add up here instead of piling up. Any thread.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <variant>
#include <vector>

#include "ipc/messages/widget.h"
#include "renderer-process/display/display_list.h"

namespace bulkhead::compositor {

struct Scrolled {
  DocumentId document;
  display::StableId scroller;
  Point offset;
  std::uint32_t generation = 0;
};

struct ForwardedInput {
  DocumentId document;
  msg::InputId id;  // None if the compositor has answered for it already.
  msg::Input input;
  bool may_scroll = false;  // The compositor waits to hear whether the page has used it.
};

using News = std::variant<Scrolled, ForwardedInput>;

class Outbox {
 public:
  // `on_news` runs on the thread that adds to an empty outbox.
  explicit Outbox(std::function<void()> on_news) : on_news_(std::move(on_news)) {}

  void add(News news);
  std::vector<News> take();

  // What the tiles and the frame buffers took up at the compositor's last update.
  std::atomic<std::size_t> pixel_bytes = 0;

 private:
  const std::function<void()> on_news_;
  std::mutex mutex_;
  std::vector<News> waiting_;
};

}  // namespace bulkhead::compositor
