// The part of BrowserWindow that decides whom the mouse and the keyboard are for.
#include "browser-process/views/tab_view.h"
#include "browser-process/window/browser_window.h"
#include "browser-process/window/theme.h"

namespace bulkhead::window {
namespace {

// A larger paste is more likely a slip than a wish.
constexpr std::size_t kLongestPaste = std::size_t{1} << 20;

template <typename PointerInput>
PointerInput in_area(const Rect& area, PointerInput input) {
  input.y -= area.y;
  return input;
}

}  // namespace

bool BrowserWindow::page_is_at(Point point) const {
  if (task_manager_ || overlays_.dialog || overlays_.crash) return false;
  return overlays_.area.contains(point) && !(overlays_.hung && hung_bar_rect(overlays_.area).contains(point));
}

void BrowserWindow::send_to_page(msg::Input input) {
  if (TabView* view = front_view()) view->send_live_input(std::move(input));
}

void BrowserWindow::handle(const msg::MouseInput& mouse) {
  const bool has_left = mouse.action == msg::MouseAction::leave;
  pointer_ = has_left ? Point{-1, -1} : Point{mouse.x, mouse.y};
  if (mouse.button == msg::MouseButton::back || mouse.button == msg::MouseButton::forward) {
    if (mouse.action == msg::MouseAction::up)
      perform({Action::Kind::traverse, mouse.button == msg::MouseButton::back ? -1 : 1});
    return;
  }

  // Whoever got the press keeps the pointer until the buttons are up.
  const bool was_held =
      mouse.action == msg::MouseAction::up || (mouse.buttons & ~msg::bit_of(mouse.button)) != 0;
  const bool is_for_page = was_held ? page_has_pointer_ && !overlays_.dialog : page_is_at(pointer_);
  if (std::exchange(page_has_pointer_, is_for_page) && !is_for_page)
    send_to_page(msg::MouseInput{msg::MouseAction::leave});
  if (!is_for_page) return handle_own_mouse(mouse);

  hovered_.reset();
  if (mouse.action == msg::MouseAction::down && overlays_.tab) stop_editing_address();
  send_to_page(in_area(page_area(), mouse));
}

void BrowserWindow::handle_own_mouse(const msg::MouseInput& mouse) {
  const bool is_on_chrome = pointer_.y < chrome_height();
  hovered_ = action_at(is_on_chrome ? chrome_hotspots_ : page_hotspots_, pointer_);
  const bool is_on_address = hovered_ && hovered_->kind == Action::Kind::edit_address;

  if (mouse.action == msg::MouseAction::down) {
    drags_in_address_ = is_on_address && typed_address_;
    pressed_ = drags_in_address_ ? std::nullopt : hovered_;
    if (!is_on_chrome) stop_editing_address();
    if (!is_on_chrome && task_manager_) task_manager_->click(pointer_);
  }
  if (mouse.buttons == 0) drags_in_address_ = false;
  if (const auto backing = drags_in_address_ && typed_address_ ? native_.backing() : std::nullopt)
    typed_address_->click(mouse, backing->canvas, address_text_rect(native_.size().width));

  if (mouse.action != msg::MouseAction::up || std::exchange(pressed_, std::nullopt) != hovered_ || !hovered_)
    return;
  if (mouse.button == msg::MouseButton::left) perform(*hovered_);
  if (mouse.button == msg::MouseButton::middle && hovered_->tab)
    perform({Action::Kind::close_tab, 0, hovered_->tab});
}

void BrowserWindow::handle(const msg::WheelInput& wheel) {
  if (page_is_at({wheel.x, wheel.y})) return send_to_page(in_area(page_area(), wheel));
  if (!is_kiosk_ && wheel.y < theme::kStripHeight && wheel.delta_y != 0)
    return perform({Action::Kind::step_tab, wheel.delta_y > 0 ? 1 : -1});
  if (task_manager_) task_manager_->turn_wheel(wheel.delta_y);
}

void BrowserWindow::handle(const msg::TextInput& text) {
  if (typed_address_) return typed_address_->insert(text.text);
  if (task_manager_) return;
  overlays_.dialog ? answer_.insert(text.text) : send_to_page(text);
}

void BrowserWindow::handle(const RawKey& raw) {
  refresh_overlays();  // Keys can come faster than the screen changes.
  const msg::KeyInput key = name_key(raw);
  const bool is_down = key.action == msg::KeyAction::down;
  if (const std::optional<Action> shortcut = shortcut_for(key)) {
    // A kiosk's visitors stay with its page.
    if (is_down && (!is_kiosk_ || shortcut->kind == Action::Kind::traverse)) perform(*shortcut);
    return;
  }
  if (typed_address_ || task_manager_ || overlays_.dialog) {
    if (!is_down) return;
    if (typed_address_) return press_in_address(key);
    if (!task_manager_) return press_in_dialog(key);
    const bool is_modifier = key.location == 1 || key.location == 2;
    if (!is_modifier && !task_manager_->press(key)) perform({Action::Kind::toggle_task_manager});
    return;
  }
  send_to_page(key);
  if (is_down && key.key == "Escape") perform({Action::Kind::stop});
  if (is_down && key.key == "v" && key.modifiers == msg::kControlKey) {
    std::string text = native_.clipboard();
    if (!text.empty() && text.size() <= kLongestPaste) send_to_page(msg::TextInput{std::move(text)});
  }
}

void BrowserWindow::press_in_address(const msg::KeyInput& key) {
  address_problem_.clear();
  if (key.key == "Enter") return go_to_typed_address();
  if (key.key == "Escape" || key.key == "Tab") return stop_editing_address();
  typed_address_->press(key, native_);
}

void BrowserWindow::press_in_dialog(const msg::KeyInput& key) {
  if (key.key == "Enter") return perform({Action::Kind::accept_dialog});
  if (key.key == "Escape") return perform({Action::Kind::dismiss_dialog});
  if (overlays_.dialog->kind == msg::DialogKind::prompt) answer_.press(key, native_);
}

void BrowserWindow::handle(const Exposed& /*exposed*/) {
  chrome_.reset();
  page_is_stale_ = true;
  blank_since_ = TimePoint();  // The old picture is gone.
}

}  // namespace bulkhead::window
