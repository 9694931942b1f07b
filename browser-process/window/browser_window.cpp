#include "browser-process/window/browser_window.h"

#include "browser-process/views/views.h"
#include "browser-process/window/theme.h"

namespace bulkhead::window {
namespace {

using std::chrono::milliseconds;

// However fast pages change, drawing leaves the ui thread this long for other work.
constexpr Duration kRestBetweenRefreshes = milliseconds(4);

// Nothing announces a hang, so the window looks this often.
constexpr Duration kLookPeriod = milliseconds(1000);
constexpr Duration kSpinnerPeriod = milliseconds(80);

// Only where there is no descriptor to wait on.
constexpr Duration kEventPollPeriod = milliseconds(16);

// Between one page and the next, the old picture stays for up to this long. A white one would flash.
constexpr Duration kLongestOldPicture = milliseconds(400);

// A flood of events is taken a part at a time.
constexpr int kEventsPerTurn = 64;

bool changes_window(const TabEvent& event) {
  return !std::holds_alternative<event::Console>(event.what) &&
         !std::holds_alternative<event::Problem>(event.what) &&
         !std::holds_alternative<event::Narration>(event.what);
}

}  // namespace

BrowserWindow::BrowserWindow(NativeWindow& native, CommandRunner& commands, std::filesystem::path folder,
                             bool is_kiosk, std::function<void()> on_closed)
    : native_(native),
      commands_(commands),
      folder_(std::move(folder)),
      is_kiosk_(is_kiosk),
      on_closed_(std::move(on_closed)),
      next_refresh_(browser().ui().io()),
      next_look_(browser().ui().io()),
      next_poll_(browser().ui().io()) {
  subscriptions_ = {
      commands_.on_event([this](const TabEvent& event) {
        if (changes_window(event)) refresh_soon();
      }),
      browser().frames().on_event([this](const FrameEvent&) { refresh_soon(); }),
      browser().views().on_change([this](TabId tab) {
        tab == overlays_.tab && !task_manager_ ? redraw_page_soon() : refresh_soon();
      }),
  };
  browser().tabs().set_new_tab_size(page_area().size());
  edit_address({});
  refresh_soon();
}

TabView* BrowserWindow::front_view() const {
  Tab* tab = browser().tabs().in_front();
  return tab != nullptr ? &browser().views().of(*tab) : nullptr;
}

float BrowserWindow::chrome_height() const {
  return is_kiosk_ ? 0 : theme::kChromeHeight;
}

Rect BrowserWindow::page_area() const {
  const Size size = native_.size();
  return {0, chrome_height(), size.width, std::max(size.height - chrome_height(), 1.0F)};
}

void BrowserWindow::take_events() {
  const auto again = [this] { take_events(); };
  for (int taken = 0; taken < kEventsPerTurn; ++taken) {
    const std::optional<NativeEvent> event = native_.next_event();
    if (event) {
      std::visit([this](const auto& each) { handle(each); }, *event);
      refresh_soon();
      continue;
    }
    event_watcher_.reset();
    auto watcher = ReadWatcher::start(browser().ui(), native_.event_descriptor(), again);
    if (!watcher) return next_poll_.start(kEventPollPeriod, again);
    event_watcher_ = std::move(*watcher);
    return;
  }
  next_poll_.start({}, again);
}

void BrowserWindow::refresh_soon() {
  if (std::exchange(refresh_is_planned_, true)) return;
  next_refresh_.start(last_refresh_ + kRestBetweenRefreshes - SteadyClock().now(), [this] { refresh(); });
}

void BrowserWindow::redraw_page_soon() {
  page_is_stale_ = true;
  refresh_soon();
}

void BrowserWindow::refresh() {
  refresh_is_planned_ = false;
  browser().tabs().set_new_tab_size(page_area().size());
  const Tab* tab = browser().tabs().in_front();
  if (tab != nullptr && tab->main_frame().viewport() != page_area().size())
    commands_.begin(command::Resize{tab->id(), page_area().size()});
  refresh_overlays();
  if (const std::optional<Backing> backing = native_.backing()) {
    if (!is_kiosk_) refresh_chrome(backing->canvas);
    if (page_is_stale_ && !should_keep_old_picture()) draw_page(*backing);
  }
  update_cursor();
  last_refresh_ = SteadyClock().now();
  plan_next_look();
  take_events();  // Drawing may have read some from the descriptor.
}

void BrowserWindow::refresh_chrome(Canvas& canvas) {
  Chrome chrome = describe_chrome(browser().tabs(), native_.size().width);
  chrome.typed_address = typed_address_;
  chrome.address_problem = address_problem_;
  chrome.shows_outlines = shows_outlines_;
  chrome.shows_task_manager = task_manager_.has_value();
  chrome.hovered = hovered_;
  if (chrome.is_any_tab_loading())
    chrome.spinner_step = static_cast<std::uint16_t>(SteadyClock().now().time_since_epoch() / kSpinnerPeriod);
  if (chrome == chrome_) return;

  if (!chrome_ || chrome.window_title != chrome_->window_title) native_.set_title(chrome.window_title);
  Painter painter(canvas, hovered_, chrome_hotspots_);
  draw_chrome(painter, chrome);
  native_.present({0, 0, chrome.width, theme::kChromeHeight});
  chrome_ = std::move(chrome);
}

void BrowserWindow::refresh_overlays() {
  PageOverlays overlays = describe_overlays(browser().tabs().in_front(), page_area());
  if (overlays.tab != typing_in_) overlays.tab ? stop_editing_address() : edit_address({});
  if (overlays.dialog && overlays.dialog != overlays_.dialog)
    answer_ = TextField(overlays.dialog->default_text);
  if (overlays.hung && overlays.hung->pid == awaited_pid_ && SteadyClock().now() < awaited_until_)
    overlays.hung.reset();
  overlays.answer = answer_;
  overlays.shows_outlines = shows_outlines_;
  overlays.hovered = action_at(page_hotspots_, pointer_);
  page_is_stale_ |= overlays != overlays_;
  overlays_ = std::move(overlays);
}

bool BrowserWindow::should_keep_old_picture() {
  const TabView* view = front_view();
  if (view == nullptr || view->has_pixels() || overlays_.crash || overlays_.dialog || task_manager_) {
    blank_since_.reset();
    return false;
  }
  if (!blank_since_) blank_since_ = SteadyClock().now();
  return SteadyClock().now() < *blank_since_ + kLongestOldPicture;
}

void BrowserWindow::draw_page(const Backing& backing) {
  page_is_stale_ = false;
  const Rect area = overlays_.area;
  PixelSpan pixels = backing.pixels;
  const auto top = static_cast<int>(area.y);
  if (pixels.height <= top) return;
  pixels.pixels += static_cast<std::ptrdiff_t>(top) * pixels.stride;
  pixels.height -= top;

  Painter painter(backing.canvas, overlays_.hovered, page_hotspots_);
  backing.canvas.push_clip(area);
  if (task_manager_) {
    task_manager_->draw(backing.canvas, area);
  } else if (!overlays_.tab) {
    draw_welcome(painter, area);
  } else if (overlays_.crash) {
    draw_crash(painter, area, *overlays_.crash);
  } else {
    const FrameStack stack = front_view()->stack();
    stack.draw(pixels);
    draw_frame_notes(painter, overlays_, stack);
    if (overlays_.hung) draw_hung_bar(painter, area, *overlays_.hung);
    if (overlays_.dialog) draw_dialog(painter, overlays_);
  }
  backing.canvas.pop_clip();
  native_.present(area);
}

void BrowserWindow::update_cursor() {
  const TabView* view = front_view();
  if (view != nullptr && page_has_pointer_ && page_is_at(pointer_)) return native_.set_cursor(view->cursor());
  const bool is_on_address = hovered_ && hovered_->kind == Action::Kind::edit_address;
  native_.set_cursor(is_on_address ? msg::Cursor::text : msg::Cursor::arrow);
}

void BrowserWindow::plan_next_look() {
  if (!overlays_.tab) return next_look_.cancel();
  const bool is_changing = page_is_stale_ || (chrome_ && chrome_->is_any_tab_loading());
  next_look_.start(is_changing ? kSpinnerPeriod : kLookPeriod, [this] { refresh_soon(); });
}

}  // namespace bulkhead::window
