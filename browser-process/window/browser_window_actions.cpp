// The part of BrowserWindow that carries out what its buttons and shortcuts ask for.
#include "browser-process/navigation/address.h"
#include "browser-process/window/browser_window.h"
#include "common/text.h"

namespace bulkhead::window {
namespace {

constexpr int kLastTabShortcut = 9;

// One that is longer, such as a data: URL, is not offered for editing.
constexpr std::size_t kLongestEditedAddress = 8 << 10;

}  // namespace

void BrowserWindow::perform(const Action& action) {
  TabList& tabs = browser().tabs();
  Tab* tab = action.tab ? tabs.find(action.tab) : tabs.in_front();
  switch (action.kind) {
    case Action::Kind::quit:
      return on_closed_();
    case Action::Kind::toggle_outlines:
      shows_outlines_ = !shows_outlines_;
      return;
    case Action::Kind::toggle_task_manager:
      stop_editing_address();
      page_is_stale_ = true;
      if (task_manager_) return task_manager_.reset();
      task_manager_.emplace(commands_, [this] { redraw_page_soon(); });
      return;
    case Action::Kind::edit_address: {
      const std::string address = tab != nullptr ? tab->url().href() : "";
      return edit_address(address == "about:blank" || address.size() > kLongestEditedAddress ? "" : address);
    }
    case Action::Kind::new_tab:
      execute(command::Open{.waits_for_load = false});
      return edit_address({});
    default:
      if (tab != nullptr) return perform_on(*tab, action);
      if (action.kind == Action::Kind::close_tab && tabs.all().empty()) on_closed_();
  }
}

void BrowserWindow::perform_on(Tab& tab, const Action& action) {
  const std::map<TabId, Tab>& tabs = browser().tabs().all();
  const std::ptrdiff_t count = std::ssize(tabs);
  switch (action.kind) {
    case Action::Kind::close_tab:
      return execute(command::Close{tab.id()});
    case Action::Kind::show_tab:
      return execute(command::Switch{tab.id()});
    case Action::Kind::show_nth_tab:
      return show_tab_at(action.number == kLastTabShortcut ? count - 1 : action.number - 1);
    case Action::Kind::step_tab:
      return show_tab_at((std::distance(tabs.begin(), tabs.find(tab.id())) + action.number + count) % count);
    case Action::Kind::traverse:
      stop_editing_address();
      return execute(command::Traverse{tab.id(), action.number});
    case Action::Kind::stop:
      return commands_.begin(command::Stop{tab.id()});
    case Action::Kind::accept_dialog:
    case Action::Kind::dismiss_dialog: {
      // An answer that was not edited is the page's own text, which may have been cut to be shown.
      const bool is_edited = overlays_.dialog && answer_.text() != overlays_.dialog->default_text;
      overlays_.dialog.reset();
      page_is_stale_ = true;
      return execute(command::AnswerDialog{tab.id(), action.kind == Action::Kind::accept_dialog,
                                           is_edited ? std::optional(answer_.text()) : std::nullopt});
    }
    case Action::Kind::wait_for_process:
      awaited_pid_ = action.number;
      awaited_until_ = SteadyClock().now() + browser().renderers().options().hang_timeout;
      return;
    case Action::Kind::end_process:
      return execute(command::Kill{action.number});
    default:
      return;
  }
}

void BrowserWindow::show_tab_at(std::ptrdiff_t position) {
  const std::map<TabId, Tab>& tabs = browser().tabs().all();
  if (position < std::ssize(tabs)) execute(command::Switch{std::next(tabs.begin(), position)->first});
}

void BrowserWindow::edit_address(std::string text) {
  const Tab* tab = browser().tabs().in_front();
  typing_in_ = tab != nullptr ? tab->id() : TabId{};
  typed_address_.emplace(std::move(text));
  address_problem_.clear();
}

void BrowserWindow::stop_editing_address() {
  edit_address({});
  typed_address_.reset();
}

void BrowserWindow::go_to_typed_address() {
  const std::string_view typed = trim(typed_address_->text());
  if (typed.empty()) return;
  const Result<Url> url = parse_address(typed, folder_);
  if (!url) {
    address_problem_ = shorten(url.error().message, 200);
    return;
  }
  execute(typing_in_ ? Command(command::GoTo{typing_in_, *url})
                     : command::Open{.url = *url, .waits_for_load = false});
  stop_editing_address();
}

// The window shows what comes of a command, so it has no use for the reply. It shows a page that is asked
// for, too.
void BrowserWindow::execute(const Command& command) {
  commands_.begin(command);
  if (task_manager_ && !std::holds_alternative<command::Close>(command)) {
    task_manager_.reset();
    page_is_stale_ = true;
  }
}

}  // namespace bulkhead::window
