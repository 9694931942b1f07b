// A real compositor with its raster threads. The test plays both the main thread and the browser.
#pragma once

#include <boost/asio/io_context.hpp>

#include "renderer-process/compositor/compositor_thread.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {

inline constexpr display::Color kRed{255, 0, 0, 1};
inline constexpr display::Color kGreen{0, 255, 0, 1};
inline constexpr display::Color kBlue{0, 0, 255, 1};

inline constexpr std::uint32_t kRedPixel = 0xFFFF0000;
inline constexpr std::uint32_t kGreenPixel = 0xFF00FF00;
inline constexpr std::uint32_t kBluePixel = 0xFF0000FF;
inline constexpr std::uint32_t kWhitePixel = 0xFFFFFFFF;

// A 400x300 viewport on a page of the given height.
struct TestList : display::DisplayList {
  static constexpr display::SpaceIndex kPage = 1;

  explicit TestList(float height = 300);

  display::SpaceIndex add_space(display::SpaceIndex parent, decltype(display::Space::effect) effect);
  void add(display::SpaceIndex space, const Rect& bounds, display::Drawing drawing);
  void fill(display::SpaceIndex space, const Rect& rect, const display::Color& color);
};

class TestCompositor {
 public:
  static constexpr DocumentId kDocument{7};

  TestCompositor();

  // Commits it, and waits for its frame.
  void show(const TestList& list);
  void catch_up();
  void hide();
  void unhide();

  // These wait for the frame that follows. A wheel gives what was left of its delta.
  Point turn_wheel(Point at, float distance);
  void send(msg::Input input);

  // Handles the compositor's messages until the condition holds.
  void run_until(const std::function<bool()>& condition);

  // In the first plane.
  std::uint32_t pixel(int x, int y) const;
  const std::vector<msg::Slice>& slices() const { return frame_.slices; }

  msg::RendererStatus status{};
  std::optional<compositor::CompositorThread> main_end;
  msg::InputId last_input;

 private:
  void on_message(msg::FromCompositor message);

  boost::asio::io_context io_;
  std::optional<ipc::Channel<msg::ToCompositor, msg::FromCompositor>> channel_;
  std::array<std::optional<ipc::SharedRegion>, msg::kFrameBuffers> buffers_;
  msg::PresentFrame frame_;
  std::uint32_t requests_ = 0;
  std::uint32_t answered_ = 0;
  Point unused_;
};

}  // namespace bulkhead::test
