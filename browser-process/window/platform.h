// What the window needs of the desktop. A module provides it (see sdl/), so that a headless browser never
// loads SDL, Pango or Cairo. It all belongs to the ui thread.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "browser-process/views/bitmap.h"
#include "ipc/messages/input.h"

namespace bulkhead::window {

struct Color {
  std::uint32_t rgb = 0;
  float alpha = 1;
};

struct TextStyle {
  enum class Align { left, center };

  Color color;
  float size = 13;  // In pixels.
  bool is_bold = false;
  bool is_monospace = false;
  Align align = Align::left;
};

// Text is only ever text, and need not be valid UTF-8.
class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void fill(const Rect& rect, Color color, float radius) = 0;
  // Inside the rectangle.
  virtual void outline(const Rect& rect, Color color, float radius, float width) = 0;
  virtual void lines(std::span<const Point> points, Color color, float width) = 0;
  // Clockwise, in turns from three o'clock.
  virtual void arc(Point center, float radius, float from, float to, Color color, float width) = 0;

  // One line, in the middle of the rectangle's height. What does not fit becomes an ellipsis.
  virtual void text(std::string_view text, const Rect& rect, const TextStyle& style) = 0;
  virtual float width_of(std::string_view text, const TextStyle& style) = 0;
  // Wrapped, from the top.
  virtual void paragraph(std::string_view text, const Rect& rect, const TextStyle& style) = 0;
  virtual float height_of(std::string_view text, Size room, const TextStyle& style) = 0;

  virtual void push_clip(const Rect& rect) = 0;
  virtual void pop_clip() = 0;
};

// A key as the keyboard has it, before it gets its names.
struct RawKey {
  msg::KeyAction action = msg::KeyAction::down;
  int usage = 0;    // Its USB number, which says where it is.
  char symbol = 0;  // What the layout has there, if that is printable ASCII.
  std::string text;
  msg::Modifiers modifiers = 0;
  bool is_repeat = false;
};

struct Exposed {};  // It has been uncovered or resized.
struct CloseRequested {};

using NativeEvent =
    std::variant<msg::MouseInput, msg::WheelInput, msg::TextInput, RawKey, Exposed, CloseRequested>;

// They last until the next event is taken.
struct Backing {
  PixelSpan pixels;
  Canvas& canvas;
};

class NativeWindow {
 public:
  virtual ~NativeWindow() = default;

  virtual std::optional<NativeEvent> next_event() = 0;
  // It becomes readable when there may be events. If it is negative, they have to be polled for.
  virtual int event_descriptor() const = 0;

  virtual Size size() const = 0;
  virtual std::optional<Backing> backing() = 0;
  virtual void present(const Rect& area) = 0;

  virtual void set_title(const std::string& title) = 0;
  virtual void set_cursor(msg::Cursor cursor) = 0;
  virtual std::string clipboard() const = 0;
  virtual void set_clipboard(const std::string& text) = 0;
};

struct WindowRequest {
  Size size;
  bool may_shrink = false;  // To fit the screen.
  bool fills_screen = false;
};

// The module's one export. The caller owns the window. If there is none, `problem` says why.
extern "C" NativeWindow* bulkhead_open_window(const WindowRequest& request, std::string& problem);

}  // namespace bulkhead::window
