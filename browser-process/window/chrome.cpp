#include "browser-process/window/chrome.h"

#include <algorithm>
#include <cmath>

#include "browser-process/window/theme.h"
#include "common/text.h"

namespace bulkhead::window {
namespace {

constexpr float kMargin = 8;
constexpr float kIconButton = 32;
constexpr float kWidestTab = 240;
constexpr float kNarrowestTab = 96;
constexpr float kTabTop = 6;
constexpr int kSpinnerSteps = 12;

// More than fits on any screen.
constexpr std::size_t kLongestLabel = 200;
constexpr std::size_t kLongestShownAddress = 2000;

float room_for_tabs(float width) {
  return width - 3 * kMargin - kIconButton;
}

TabLabel label_of(const Tab& tab, bool is_in_front) {
  TabLabel label{.id = tab.id(), .state = tab.state(), .is_in_front = is_in_front};
  label.title = shorten(tab.title(), kLongestLabel);
  if (const DocumentHost* document = tab.main_frame().document()) {
    label.pid = document->renderer().pid();
    label.renderer = document->renderer().id();
  }
  if (label.title.empty()) label.title = shorten(tab.url().href(), kLongestLabel);
  if (label.title == "about:blank") label.title = "New tab";
  label.has_dialog = std::ranges::any_of(tab.frames().documents(),
                                         [](const DocumentHost* each) { return each->dialog().has_value(); });
  return label;
}

// Returns its width, which is zero if there is nothing to say.
float draw_status(Painter& painter, Point left, const TabLabel& tab, int spinner_step) {
  const Point center = left + Point{7, 0};
  if (tab.has_dialog || tab.state == TabState::hung || tab.state == TabState::crashed) {
    painter.badge(Rect::at(center, {}).outset(7), "!", tab.has_dialog ? theme::kAccent : theme::kDanger, 7);
  } else if (tab.state == TabState::loading) {
    const float turn = static_cast<float>(spinner_step % kSpinnerSteps) / kSpinnerSteps;
    painter.canvas.arc(center, 5.5, turn, turn + 0.7F, tab.is_in_front ? theme::kAccent : theme::kOnStrip, 2);
  } else {
    return 0;
  }
  return 21;
}

void draw_tab(Painter& painter, const Rect& rect, const TabLabel& tab, const Chrome& chrome) {
  const Action close{Action::Kind::close_tab, 0, tab.id};
  const bool is_hovered =
      painter.add_hotspot(rect, {Action::Kind::show_tab, 0, tab.id}) || chrome.hovered == close;
  if (tab.is_in_front) {
    painter.canvas.fill(rect.inset({.bottom = -12}), theme::kSurface, 9);
  } else if (is_hovered) {
    painter.canvas.fill(rect.inset({0, 2, 4, 2}), theme::kHover, 8);
  } else {
    painter.canvas.fill({rect.right() - 1, rect.y + 8, 1, 16}, theme::kHover, 0);
  }

  const Color color = tab.is_in_front ? theme::kText : theme::kOnStrip;
  const float middle = rect.y + 16;
  const float left = rect.x + 12 + draw_status(painter, {rect.x + 12, middle}, tab, chrome.spinner_step);
  float right = rect.right() - kMargin;
  if (tab.is_in_front || rect.width > 1.6 * kNarrowestTab) {
    painter.icon_button({right - 20, middle - 10, 20, 20}, Icon::cross, close, color);
    right -= 24;
  }
  if (tab.pid != 0) {
    const std::string pid = std::to_string(tab.pid);
    const float width = painter.badge_width(pid);
    painter.badge({right - width, middle - 9, width, 18}, pid, theme::color_of(tab.renderer), 9);
    right -= width + 6;
  }
  if (right - left > 12)
    painter.canvas.text(tab.title, Rect::between(left, rect.y, right, rect.y + 32), {color});
}

void draw_strip(Painter& painter, const Chrome& chrome) {
  painter.canvas.fill({0, 0, chrome.width, theme::kStripHeight}, theme::kStrip, 0);
  const auto count = static_cast<float>(std::max<std::size_t>(chrome.tabs.size(), 1));
  Rect rect{kMargin, kTabTop, std::min(std::floor(room_for_tabs(chrome.width) / count), kWidestTab),
            theme::kStripHeight - kTabTop};
  for (const TabLabel& tab : chrome.tabs) {
    draw_tab(painter, rect, tab, chrome);
    rect.x += rect.width;
  }
  painter.icon_button({rect.x + 6, kTabTop + 2, 28, 28}, Icon::plus, Action{Action::Kind::new_tab},
                      theme::kOnStrip);
}

void draw_address(Painter& painter, const Chrome& chrome) {
  Canvas& canvas = painter.canvas;
  Rect text = address_text_rect(chrome.width);
  const Rect box = text.inset({0, -16, 0, -16});
  painter.add_hotspot(box, {Action::Kind::edit_address});
  canvas.fill(box, chrome.typed_address ? theme::kSurface : theme::kSunken, box.height / 2);
  if (chrome.typed_address) {
    canvas.outline(box, chrome.address_problem.empty() ? theme::kAccent : theme::kDanger, box.height / 2, 2);
    const TextStyle alarm{theme::kDanger};
    const float width = std::min(canvas.width_of(chrome.address_problem, alarm), text.width * 2 / 3);
    canvas.text(chrome.address_problem, text.inset({.left = text.width - width}), alarm);
    chrome.typed_address->draw(canvas, text.inset({.right = width}));
    if (!chrome.typed_address->text().empty()) return;
  }
  if (chrome.typed_address || chrome.address.empty())
    return canvas.text("Type an address, or the path of a file", text.inset({.left = 3}),
                       {theme::kMuted, 14});

  const std::string_view address = chrome.address;
  const std::size_t start = std::min(address.find(chrome.host, address.find(':')), address.size());
  const auto draw_part = [&](std::string_view part, Color color) {
    if (text.width > 12) canvas.text(part, text, {color, 14});
    text = text.inset({.left = canvas.width_of(part, {color, 14})});
  };
  draw_part(address.substr(0, start), theme::kMuted);
  draw_part(address.substr(start, chrome.host.size()), theme::kText);
  draw_part(address.substr(std::min(start + chrome.host.size(), address.size())), theme::kMuted);
}

void draw_toolbar(Painter& painter, const Chrome& chrome) {
  using enum Action::Kind;
  painter.canvas.fill({0, theme::kStripHeight, chrome.width, theme::kToolbarHeight}, theme::kSurface, 0);
  painter.canvas.fill({0, theme::kChromeHeight - 1, chrome.width, 1}, theme::kRule, 0);

  Rect slot{kMargin, theme::kStripHeight + 6, kIconButton, kIconButton};
  const auto add_button = [&](Icon icon, Action action, bool is_enabled, bool is_on = false) {
    if (is_on) painter.canvas.fill(slot, {theme::kAccent.rgb, 0.14F}, kIconButton / 2);
    painter.icon_button(slot, icon, is_enabled ? std::optional(action) : std::nullopt,
                        is_on ? theme::kAccent : theme::kText);
    slot.x += kIconButton + 2;
  };
  add_button(Icon::back, {traverse, -1}, chrome.can_go_back);
  add_button(Icon::forward, {traverse, 1}, chrome.can_go_forward);
  add_button(chrome.is_loading ? Icon::cross : Icon::reload, {chrome.is_loading ? stop : traverse},
             !chrome.tabs.empty());
  draw_address(painter, chrome);
  slot.x = chrome.width - kMargin - 2 * kIconButton - 2;
  add_button(Icon::frames, {toggle_outlines}, true, chrome.shows_outlines);
  add_button(Icon::chart, {toggle_task_manager}, true, chrome.shows_task_manager);
}

}  // namespace

bool Chrome::is_any_tab_loading() const {
  return std::ranges::find(tabs, TabState::loading, &TabLabel::state) != tabs.end();
}

Chrome describe_chrome(TabList& tabs, float width) {
  Chrome chrome{.width = width, .window_title = "Bulkhead"};
  Tab* front = tabs.in_front();
  if (front == nullptr) return chrome;

  // The strip turns a whole page at a time, so that tabs stay put under the pointer.
  const auto most = static_cast<std::ptrdiff_t>(std::max(room_for_tabs(width) / kNarrowestTab, 1.0F));
  const std::ptrdiff_t position = std::distance(tabs.all().begin(), tabs.all().find(front->id()));
  const std::ptrdiff_t first =
      std::min(position / most * most, std::max<std::ptrdiff_t>(std::ssize(tabs.all()) - most, 0));
  for (auto tab = std::next(tabs.all().begin(), first);
       tab != tabs.all().end() && std::ssize(chrome.tabs) < most; ++tab) {
    chrome.tabs.push_back(label_of(tab->second, &tab->second == front));
    if (chrome.tabs.back().is_in_front) chrome.window_title = chrome.tabs.back().title + " - Bulkhead";
  }

  const Url url = front->url();
  if (url.href() != "about:blank") chrome.address = shorten(url.href(), kLongestShownAddress);
  chrome.host = url.hostname();
  chrome.can_go_back = front->history().at_offset(-1) != nullptr;
  chrome.can_go_forward = front->history().at_offset(1) != nullptr;
  chrome.is_loading = front->main_frame().navigation() != nullptr;
  return chrome;
}

Rect address_text_rect(float width) {
  const float top = theme::kStripHeight + 6;
  return Rect::between(2 * kMargin + 3 * kIconButton + 20, top, width - 2 * kMargin - 2 * kIconButton - 18,
                       top + kIconButton);
}

void draw_chrome(Painter& painter, const Chrome& chrome) {
  draw_strip(painter, chrome);
  draw_toolbar(painter, chrome);
}

}  // namespace bulkhead::window
