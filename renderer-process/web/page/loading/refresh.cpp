#include "renderer-process/web/page/loading/refresh.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "common/text.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using std::chrono::seconds;

// A refresh that comes this soon is a redirect. It leaves no entry in the history, as in Chromium, and the
// page is not idle until it has happened. A later one may never be meant to end, as on a page that polls.
constexpr seconds kLongestRedirect{1};

constexpr seconds kLongestDelay = std::chrono::hours(24 * 365);

struct Instruction {
  seconds delay{};
  std::string_view address;  // Empty for the document's own.
};

std::string_view without_leading(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

std::string_view address_in(std::string_view text) {
  if (equals_ignoring_case(text.substr(0, 3), "url")) {
    const std::string_view rest = without_leading(text.substr(3), kAsciiWhitespace);
    if (!rest.starts_with('=')) return text;
    text = without_leading(rest.substr(1), kAsciiWhitespace);
  }
  if (!text.starts_with('"') && !text.starts_with('\'')) return text;
  return text.substr(1, text.find(text.front(), 1) - 1);
}

std::optional<Instruction> parse_refresh(std::string_view text) {
  text = trim(text);
  if (text.empty() || (!is_ascii_digit(text.front()) && text.front() != '.')) return std::nullopt;
  Instruction instruction;
  for (; !text.empty() && is_ascii_digit(text.front()); text.remove_prefix(1)) {
    instruction.delay = std::min(instruction.delay * 10 + seconds(text.front() - '0'), kLongestDelay);
  }
  text = without_leading(text, "0123456789.");
  const auto starts_with_separator = [&] { return text.starts_with(';') || text.starts_with(','); };
  if (!text.empty() && !starts_with_separator() && !is_ascii_whitespace(text.front())) return std::nullopt;
  text = trim(text);
  if (starts_with_separator()) text.remove_prefix(1);
  instruction.address = address_in(trim(text));
  return instruction;
}

class Refresh final : public Supplement<Refresh, Window> {
 public:
  BULKHEAD_INTERFACE("Refresh", nullptr)
  using Supplement::Supplement;

  // As in Chromium, the soonest request wins, and of those the last.
  void request(seconds delay, Url url) {
    if (delay > delay_) return;
    delay_ = delay;
    url_ = std::move(url);
    if (scope().has_loaded()) start_timer();
  }

  void start_timer() {
    loop::TaskGroup& tasks = scope().tasks();
    tasks.cancel(timer_);
    timer_ = tasks.post_at(
        {.source = loop::TaskSource::navigation, .name = "refresh the page", .steps = [this] { go(); }},
        tasks.loop().now() + delay_);
    tasks.set_keeps_page_busy(timer_, delay_ <= kLongestRedirect);
  }

 private:
  void go() {
    using enum msg::HistoryHandling;
    const auto history = std::exchange(delay_, kLongestDelay) <= kLongestRedirect ? replace : push;
    // Navigating to the document's own fragment would only scroll.
    if (url_.fragment() && url_ == scope().document().url()) return scope().traverse_history(0);
    navigate(scope(), scope().frame(), url_, {.history = history});
  }

  seconds delay_ = kLongestDelay;
  Url url_;
  loop::TaskId timer_;
};

}  // namespace

void request_refresh(Window& window, std::string_view value) {
  const std::optional<Instruction> instruction = parse_refresh(value);
  if (!instruction) return;
  const dom::Document& document = window.document();
  const std::optional<Url> url =
      instruction->address.empty() ? document.url() : document.resolve(instruction->address);
  if (!url) return;
  if (url->scheme() == "javascript")
    return window.print(msg::ConsoleLevel::error, "a page may not refresh to a javascript: URL");
  if (window.is_sandboxed(msg::kNoScripts))
    return window.print(msg::ConsoleLevel::error, "a sandboxed frame needs allow-scripts to refresh");
  Refresh::of(window).request(instruction->delay, *url);
}

void start_refresh_timer(Window& window) {
  if (Refresh* refresh = Refresh::find(window)) refresh->start_timer();
}

}  // namespace bulkhead::web
