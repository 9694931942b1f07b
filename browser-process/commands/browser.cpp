#include "browser-process/commands/browser.h"

#include <algorithm>

#include "browser-process/downloads/download_manager.h"
#include "browser-process/lifecycle/lifecycle_manager.h"
#include "browser-process/views/views.h"

namespace bulkhead {
namespace {

// A short wait for a user. Unload listeners have a shorter deadline of their own.
constexpr auto kLongestWindDown = std::chrono::seconds(2);

}  // namespace

Result<std::unique_ptr<Browser>> Browser::create(UiThread& ui, StorageService& storage, TraceSession* trace,
                                                 const BrowserOptions& options) {
  auto network = NetworkService::start(ui.io(), storage, options.network);
  if (!network) return network.error();
  std::unique_ptr<Browser> browser(new Browser(ui, storage, std::move(*network), trace, options));
  if (const Status watching = browser->lifecycle().apply_options(); !watching) return watching.error();
  return browser;
}

// The navigator and the tabs refer to each other, and neither uses the other while it is being constructed.
Browser::Browser(UiThread& ui, StorageService& storage, std::unique_ptr<NetworkService> network,
                 TraceSession* trace, const BrowserOptions& options)
    : ui_(ui),
      storage_(storage),
      network_(std::move(network)),
      renderers_(ui, *network_, trace, options.processes),
      views_(std::make_unique<Views>(ui, renderers_)),
      downloads_(std::make_unique<DownloadManager>(ui, *network_, events_, options.download_folder)),
      tokens_(*network_, storage),
      messages_(frames_, renderers_.pipes()),
      unloading_(ui, messages_, tokens_, events_),
      navigator_({ui, *network_, frames_, renderers_, tokens_, tabs_, *downloads_,
                  options.network.allows_file_access},
                 {frames_, tabs_, messages_, *views_, tokens_, unloading_}),
      tabs_(ui, frames_, events_, *views_, navigator_, storage),
      lifecycle_(std::make_unique<LifecycleManager>(ui, renderers_, tabs_, events_)) {
  if (options.viewport) tabs_.set_new_tab_size(*options.viewport);
  network_->on_violation([this](RendererId id, const Error& reason) {
    if (const auto renderer = renderers_.find(id)) renderer->kill(reason.message);
  });
}

Browser::~Browser() = default;

void Browser::wind_down() {
  const auto listens = [](const Frame* frame) {
    return frame->document() != nullptr && frame->document()->listens_for_unload();
  };
  if (std::ranges::any_of(frames_.all(), listens)) tabs_.close_all();
  const auto is_done = [this] { return unloading_.is_empty() && downloads_->is_idle(); };
  if (is_done()) return;

  const auto stop_if_done = [&](const auto&... /*event*/) {
    if (is_done()) ui_.stop();
  };
  const Subscription unloads = unloading_.on_emptied(stop_if_done);
  const Subscription downloads = events_.add(stop_if_done);
  IoTimer deadline(ui_.io());
  deadline.start(kLongestWindDown, [this] { ui_.stop(); });
  ui_.run();
}

}  // namespace bulkhead
