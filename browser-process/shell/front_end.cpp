#include "browser-process/shell/front_end.h"

#include "browser-process/window/browser_window.h"

namespace bulkhead {

void FrontEnd::fill_window() {
  if (context_.window == nullptr) return;
  window_ = std::make_shared<window::BrowserWindow>(*context_.window, context_.commands,
                                                    context_.options.folder, context_.options.is_kiosk,
                                                    [this] { context_.exit(Outcome::done); });
}

void FrontEnd::print_for(TabId tab, Stream stream, std::string_view text) {
  context_.output.write(stream, text);
  if (text.empty() || !context_.output.is_congested()) return;
  context_.commands.pause_events(tab);
  if (std::exchange(resume_is_scheduled_, true)) return;
  context_.output.when_written([this] {
    resume_is_scheduled_ = false;
    context_.commands.resume_events();
  });
}

void FrontEnd::complain(std::string_view message) const {
  context_.output.write(Stream::err, fmt::format("bulkhead: {}\n", message));
}

void FrontEnd::exit_with(Outcome outcome, const Error& error) const {
  complain(error.message);
  context_.exit(outcome);
}

}  // namespace bulkhead
