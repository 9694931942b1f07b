#include "browser-process/commands/browser.h"

#include "browser-process/views/views.h"

namespace bulkhead {

Result<std::unique_ptr<Browser>> Browser::create(UiThread& ui, StorageService& storage, TraceSession* trace,
                                                 const BrowserOptions& options) {
  auto browser = std::make_unique<Browser>();
  const auto on_violation = [self = browser.get()](RendererId id, const Error& reason) {
    if (const auto renderer = self->renderers_->find(id)) renderer->kill(reason.message);
  };
  auto network = NetworkService::start(ui.io(), storage, options.network, on_violation);
  if (!network) return network.error();

  browser->network_ = std::move(*network);
  browser->renderers_.emplace(ui, *browser->network_, trace, options.processes);
  browser->views_ = std::make_shared<Views>(*browser->renderers_);
  browser->context_.emplace(TabContext{ui, *browser->network_, storage, *browser->renderers_,
                                       browser->navigator_, *browser->views_,
                                       options.viewport.value_or(msg::kDefaultViewport)});
  browser->tabs_.emplace(*browser->context_);
  return browser;
}

}  // namespace bulkhead
