#include "browser-process/window/text_field.h"

#include <algorithm>

#include "browser-process/window/theme.h"
#include "common/text.h"

namespace bulkhead::window {
namespace {

// It is measured at every key, so it has to stay short.
constexpr std::size_t kLongestLine = 16 << 10;

constexpr TextStyle kFieldText{.color = theme::kText, .size = 14};

bool continues_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

bool is_in_word(char byte) {
  return is_ascii_alpha(byte) || is_ascii_digit(byte) || (byte & 0x80) != 0;
}

}  // namespace

void TextField::insert(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
  const std::size_t start = selection_start();
  const std::size_t replaced = selection_end() - start;
  if (!kept.empty() && text_.size() - replaced + kept.size() > kLongestLine) return;
  text_.replace(start, replaced, kept);
  caret_ = anchor_ = start + kept.size();
}

void TextField::press(const msg::KeyInput& key, NativeWindow& clipboard) {
  const bool has_control = (key.modifiers & msg::kControlKey) != 0;
  const bool extends = (key.modifiers & msg::kShiftKey) != 0;
  const auto move_to = [&](std::size_t offset) {
    caret_ = offset;
    if (!extends) anchor_ = offset;
  };
  if (key.key == "Home" || key.key == "End") return move_to(key.key == "Home" ? 0 : text_.size());
  if (key.key == "ArrowLeft" || key.key == "ArrowRight") {
    const bool is_forward = key.key == "ArrowRight";
    if (caret_ != anchor_ && !extends) return move_to(is_forward ? selection_end() : selection_start());
    return move_to(step_from(caret_, is_forward, has_control));
  }
  if (key.key == "Backspace" || key.key == "Delete") {
    if (caret_ == anchor_) caret_ = step_from(caret_, key.key == "Delete", has_control);
    return insert({});
  }
  if (has_control) return press_with_control(key.key, clipboard);
  if (!key.text.empty()) insert(key.text);
}

void TextField::press_with_control(std::string_view key, NativeWindow& clipboard) {
  if (key == "a") select_all();
  if ((key == "c" || key == "x") && caret_ != anchor_)
    clipboard.set_clipboard(text_.substr(selection_start(), selection_end() - selection_start()));
  if (key == "x") insert({});
  if (key == "v") insert(clipboard.clipboard());
}

std::size_t TextField::step_from(std::size_t offset, bool is_forward, bool by_word) const {
  const auto can_step = [&] { return is_forward ? offset < text_.size() : offset > 0; };
  const auto step = [&] { offset = is_forward ? offset + 1 : offset - 1; };
  const auto next_is_in_word = [&] { return is_in_word(text_[is_forward ? offset : offset - 1]); };
  if (by_word) {
    for (const bool inside : {false, true}) {
      while (can_step() && next_is_in_word() == inside)
        step();
    }
  } else if (can_step()) {
    step();
    while (can_step() && continues_character(text_[offset]))
      step();
  }
  return offset;
}

void TextField::click(const msg::MouseInput& mouse, Canvas& canvas, const Rect& rect) {
  if (mouse.click_count > 1) return select_all();
  const float x = mouse.x - left_edge(canvas, rect);
  std::vector<std::size_t> gaps;
  for (std::size_t offset = 0; offset < text_.size(); offset = step_from(offset, true, false)) {
    gaps.push_back(offset);
  }
  const auto is_left_of_click = [&](std::size_t gap) {
    return (x_of(gap, canvas) + x_of(step_from(gap, true, false), canvas)) / 2 < x;
  };
  const auto nearest = std::ranges::partition_point(gaps, is_left_of_click);
  caret_ = nearest != gaps.end() ? *nearest : text_.size();
  if (mouse.action == msg::MouseAction::down && (mouse.modifiers & msg::kShiftKey) == 0) anchor_ = caret_;
}

float TextField::x_of(std::size_t offset, Canvas& canvas) const {
  return canvas.width_of(std::string_view(text_).substr(0, offset), kFieldText);
}

// The text slides left to keep the caret in sight.
float TextField::left_edge(Canvas& canvas, const Rect& rect) const {
  if (anchor_ == 0 && caret_ == text_.size()) return rect.x;
  return rect.x - std::max(x_of(caret_, canvas) + 2 - rect.width, 0.0F);
}

void TextField::draw(Canvas& canvas, const Rect& rect) const {
  constexpr float kLineHeight = 20;
  const float left = left_edge(canvas, rect);
  const float top = rect.center().y - kLineHeight / 2;
  const Rect selection = Rect::between(left + x_of(selection_start(), canvas), top,
                                       left + x_of(selection_end(), canvas), top + kLineHeight);
  canvas.push_clip(rect);
  canvas.fill(selection, theme::kSelection, 2);
  canvas.text(text_, {left, rect.y, x_of(text_.size(), canvas) + 2, rect.height}, kFieldText);
  if (caret_ == anchor_) canvas.fill({selection.x, top + 1, 1, kLineHeight - 2}, theme::kText, 0);
  canvas.pop_clip();
}

}  // namespace bulkhead::window
