// Reads the body of a navigation's response, and hands it on as text while it arrives. It is part of a
// DocumentLoader.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/html/document_decoder.h"
#include "renderer-process/web/services/network/resource_fetcher.h"
#include "renderer-process/web/services/network/resource_timing.h"

namespace bulkhead::web {

class Window;

class NavigationBody {
 public:
  // It is called from a task. It may run script, and may destroy the NavigationBody.
  using TextHandler =
      std::function<void(std::string_view text, bool is_last, const std::optional<Error>& error)>;

  NavigationBody(Window& window, const std::optional<MimeType>& type, TextHandler on_text);
  NavigationBody(const NavigationBody&) = delete;
  NavigationBody& operator=(const NavigationBody&) = delete;

  // No more text is handed on. Call it before destroying the object while its window lives.
  void cancel();

 private:
  void receive(const ResponsePart& part);
  void hand_on(bool is_last, const std::optional<Error>& error = {});

  Window& window_;
  html::DocumentDecoder decoder_;
  TextHandler on_text_;
  FetchTimer timer_;
  ResourceFetcher::StreamId stream_;
  std::string bytes_;  // Not yet handed on.
  std::size_t size_ = 0;
  loop::TaskId end_of_wait_;
  bool has_handed_on_ = false;
};

}  // namespace bulkhead::web
