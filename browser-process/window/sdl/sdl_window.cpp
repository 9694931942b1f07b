// The desktop module's window. The ui thread draws straight into its pixels.
#include <SDL.h>

#include <array>
#include <map>

#include "browser-process/window/sdl/cairo_canvas.h"
#include "browser-process/window/sdl/sdl_events.h"
#include "browser-process/window/sdl/x11_descriptor.h"

namespace bulkhead::window {
namespace {

constexpr SDL_Point kSmallestWindow{480, 240};

// Of the screen, for a window whose size nobody chose.
constexpr float kLargestShare = 0.92F;

// In the order of msg::Cursor.
constexpr std::array kCursorShapes{
    SDL_SYSTEM_CURSOR_ARROW, SDL_SYSTEM_CURSOR_HAND,      SDL_SYSTEM_CURSOR_IBEAM,
    SDL_SYSTEM_CURSOR_WAIT,  SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_SIZEALL,
    SDL_SYSTEM_CURSOR_NO,    SDL_SYSTEM_CURSOR_SIZEWE,    SDL_SYSTEM_CURSOR_SIZENS};

SDL_Rect to_sdl(const Rect& rect) {
  return {static_cast<int>(rect.x), static_cast<int>(rect.y), static_cast<int>(rect.width),
          static_cast<int>(rect.height)};
}

Size size_for(const WindowRequest& request) {
  SDL_Rect screen{};
  if (request.fills_screen && ::SDL_GetDisplayBounds(0, &screen) == 0)
    return {static_cast<float>(screen.w), static_cast<float>(screen.h)};
  if (!request.may_shrink || ::SDL_GetDisplayUsableBounds(0, &screen) != 0) return request.size;
  return {std::min(request.size.width, static_cast<float>(screen.w) * kLargestShare),
          std::min(request.size.height, static_cast<float>(screen.h) * kLargestShare)};
}

class SdlWindow final : public NativeWindow {
 public:
  ~SdlWindow() override {
    canvas_.reset();
    ::SDL_Quit();  // It frees the window and the cursors.
  }

  // Returns the problem, if there is one.
  std::string open(const WindowRequest& request) {
    ::SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    ::SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");  // Not those that only pretend.
    ::SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    ::SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    ::SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (::SDL_Init(SDL_INIT_VIDEO) != 0)
      return std::string("the display does not answer: ") + ::SDL_GetError();
    // X takes plain pixels, so there is no need to load OpenGL.
    if (std::string_view(::SDL_GetCurrentVideoDriver()) == "x11")
      ::SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");

    const SDL_Rect wanted = to_sdl(Rect::at({}, size_for(request)));
    window_ =
        ::SDL_CreateWindow("Bulkhead", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, wanted.w, wanted.h,
                           request.fills_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : SDL_WINDOW_RESIZABLE);
    const SDL_Surface* surface = window_ != nullptr ? ::SDL_GetWindowSurface(window_) : nullptr;
    if (surface == nullptr) return ::SDL_GetError();
    if (surface->format->BytesPerPixel != 4 || surface->format->Rmask != 0xFF0000)
      return "the display does not have 24-bit colour";
    ::SDL_SetWindowMinimumSize(window_, std::min(kSmallestWindow.x, wanted.w),
                               std::min(kSmallestWindow.y, wanted.h));
    return {};
  }

  std::optional<NativeEvent> next_event() override { return events_.next(); }
  int event_descriptor() const override { return x11_descriptor(window_); }

  Size size() const override {
    SDL_Point size{};
    ::SDL_GetWindowSize(window_, &size.x, &size.y);
    return {static_cast<float>(size.x), static_cast<float>(size.y)};
  }

  std::optional<Backing> backing() override {
    const SDL_Surface* surface = ::SDL_GetWindowSurface(window_);
    if (surface == nullptr) return std::nullopt;
    const PixelSpan pixels{static_cast<std::uint32_t*>(surface->pixels), surface->w, surface->h,
                           surface->pitch / 4};
    if (std::exchange(pixels_, pixels) != pixels) canvas_ = make_cairo_canvas(pixels);
    return Backing{pixels, *canvas_};
  }

  void present(const Rect& area) override {
    const SDL_Rect rect = to_sdl(area);
    ::SDL_UpdateWindowSurfaceRects(window_, &rect, 1);
  }

  void set_title(const std::string& title) override { ::SDL_SetWindowTitle(window_, title.c_str()); }

  void set_cursor(msg::Cursor cursor) override {
    SDL_Cursor*& made = cursors_[cursor];
    if (made == nullptr) made = ::SDL_CreateSystemCursor(kCursorShapes.at(static_cast<std::size_t>(cursor)));
    if (made != ::SDL_GetCursor()) ::SDL_SetCursor(made);
  }

  std::string clipboard() const override {
    const std::unique_ptr<char, decltype(&::SDL_free)> text(::SDL_GetClipboardText(), ::SDL_free);
    return text ? text.get() : "";
  }

  void set_clipboard(const std::string& text) override { ::SDL_SetClipboardText(text.c_str()); }

 private:
  SDL_Window* window_ = nullptr;
  SdlEvents events_;
  PixelSpan pixels_;
  std::unique_ptr<Canvas> canvas_;
  std::map<msg::Cursor, SDL_Cursor*> cursors_;
};

}  // namespace

NativeWindow* bulkhead_open_window(const WindowRequest& request, std::string& problem) {
  auto window = std::make_unique<SdlWindow>();
  problem = window->open(request);
  return problem.empty() ? window.release() : nullptr;
}

}  // namespace bulkhead::window
