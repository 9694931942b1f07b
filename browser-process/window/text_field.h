// One line of text being edited in the window itself: the address, or the answer to a prompt. A value; ui
// thread.
#pragma once

#include <string>

#include "browser-process/window/platform.h"

namespace bulkhead::window {

class TextField {
 public:
  TextField() = default;
  explicit TextField(std::string text) : text_(std::move(text)), caret_(text_.size()) {}

  bool operator==(const TextField&) const = default;
  const std::string& text() const { return text_; }

  // Over the selection. Control characters are left out.
  void insert(std::string_view text);
  void press(const msg::KeyInput& key, NativeWindow& clipboard);
  // `rect` is as for draw().
  void click(const msg::MouseInput& mouse, Canvas& canvas, const Rect& rect);

  void draw(Canvas& canvas, const Rect& rect) const;

 private:
  void select_all() { *this = TextField(text_); }
  void press_with_control(std::string_view key, NativeWindow& clipboard);
  std::size_t step_from(std::size_t offset, bool is_forward, bool by_word) const;
  std::size_t selection_start() const { return std::min(caret_, anchor_); }
  std::size_t selection_end() const { return std::max(caret_, anchor_); }
  float x_of(std::size_t offset, Canvas& canvas) const;
  float left_edge(Canvas& canvas, const Rect& rect) const;

  std::string text_;
  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;
};

}  // namespace bulkhead::window
