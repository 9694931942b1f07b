#include "browser-process/lifecycle/crash_reloader.h"

#include <fmt/format.h>

#include <algorithm>

namespace bulkhead {
namespace {

// Nothing announces a hang, so the tab is looked at this often.
constexpr Duration kLookPeriod = std::chrono::milliseconds(250);

constexpr Duration kFirstPause = std::chrono::milliseconds(250);
constexpr Duration kLongestPause = std::chrono::minutes(1);

// It completes "the page ...". A frame of another site counts, since it may be all that the page shows.
std::optional<std::string_view> trouble_of(const Tab& tab) {
  if (tab.main_frame().navigation() != nullptr) return std::nullopt;
  for (const DocumentHost* document : tab.frames().documents()) {
    if (document->renderer().failure()) return "has crashed";
    if (document->renderer().is_hung()) return "is hung";
  }
  if (tab.state() == TabState::failed) return "has failed to load";
  return std::nullopt;
}

}  // namespace

CrashReloader::CrashReloader(UiThread& ui, TabList& tabs, NavigationDelegate& navigator)
    : tabs_(tabs), navigator_(navigator), next_look_(ui.io()), pause_(kFirstPause) {
  look();
}

void CrashReloader::look() {
  next_look_.start(kLookPeriod, [this] { look(); });
  const TimePoint now = SteadyClock().now();
  Tab* tab = tabs_.in_front();
  const std::optional<std::string_view> trouble = tab != nullptr ? trouble_of(*tab) : std::nullopt;
  if (tab == nullptr || !trouble) {
    troubled_since_.reset();
    if (now > last_reload_ + kLongestPause) pause_ = kFirstPause;
    return;
  }
  if (!troubled_since_) troubled_since_ = now;
  if (now < *troubled_since_ + pause_) return;

  troubled_since_.reset();
  last_reload_ = now;
  pause_ = std::min(pause_ * 2, kLongestPause);
  reload(*tab, *trouble);
}

void CrashReloader::reload(Tab& tab, std::string_view trouble) {
  tab.report(
      event::Console{msg::ConsoleLevel::warn, fmt::format("the page {}, and is being reloaded", trouble)});
  for (const DocumentHost* document : tab.frames().documents()) {
    RendererHost& renderer = document->renderer();
    if (renderer.is_usable() && renderer.is_hung()) renderer.kill("it was hung");
  }
  navigator_.restore(tab);  // Unlike a reload, this never posts a form again.
}

}  // namespace bulkhead
