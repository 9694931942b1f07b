#include "tests/renderer-process/compositor/test_compositor.h"

#include "common/overloaded.h"
#include "tests/support/must.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {

TestList::TestList(float height) : DisplayList{.viewport = {400, 300}} {
  const Rect port = Rect::at({}, viewport);
  add_space(0, display::Clip{{port}});
  add_space(0, display::Scroller{.port = port, .most = {0, height - port.height}});
}

display::SpaceIndex TestList::add_space(display::SpaceIndex parent, decltype(display::Space::effect) effect) {
  spaces.push_back({parent, {spaces.size()}, std::move(effect)});
  return static_cast<display::SpaceIndex>(spaces.size() - 1);
}

void TestList::add(display::SpaceIndex space, const Rect& bounds, display::Drawing drawing) {
  items.push_back({space, bounds, std::move(drawing)});
}

void TestList::fill(display::SpaceIndex space, const Rect& rect, const display::Color& color) {
  add(space, rect, display::Fill{{rect}, color});
}

TestCompositor::TestCompositor() {
  auto [browser_end, renderer_end] = must(ipc::make_endpoints());
  channel_ = must(decltype(channel_)::value_type::open(
      io_, std::move(browser_end), ipc::WhenFull::buffer,
      [this](msg::FromCompositor message) { on_message(std::move(message)); }, [](const auto&) {}));
  main_end.emplace(std::move(renderer_end), status, [] {});
  channel_->send(msg::ShowSurface{kDocument});
}

void TestCompositor::show(const TestList& list) {
  main_end->commit(kDocument, std::make_shared<display::DisplayList>(list), true);
  catch_up();
}

void TestCompositor::catch_up() {
  channel_->send(msg::RequestFrame{kDocument, ++requests_});
  run_until([this] { return answered_ == requests_; });
}

void TestCompositor::hide() {
  channel_->send(msg::HideSurface{kDocument});
  catch_up();
  buffers_ = {};
}

void TestCompositor::unhide() {
  channel_->send(msg::ShowSurface{kDocument});
  catch_up();
}

Point TestCompositor::turn_wheel(Point at, float distance) {
  send(msg::WheelInput{at.x, at.y, 0, distance});
  return unused_;
}

void TestCompositor::send(msg::Input input) {
  ++last_input.value;
  channel_->send(msg::DeliverInput{kDocument, last_input, std::move(input)});
  catch_up();
}

void TestCompositor::run_until(const std::function<bool()>& condition) {
  REQUIRE(wait_until([&] {
    io_.restart();
    io_.poll();
    return condition();
  }));
}

std::uint32_t TestCompositor::pixel(int x, int y) const {
  const auto* pixels = reinterpret_cast<const std::uint32_t*>(buffers_[frame_.buffer]->bytes().data());
  return pixels[y * static_cast<int>(frame_.size.width) + x];
}

void TestCompositor::on_message(msg::FromCompositor message) {
  std::visit(Overloaded{
                 [this](msg::PresentFrame& frame) {
                   if (frame.memory) buffers_.at(frame.buffer) = must(ipc::SharedRegion::map(frame.memory));
                   frame_ = std::move(frame);
                   frame_.memory.reset();
                   channel_->send(msg::FrameTaken{kDocument});
                 },
                 [this](const msg::FrameIsCurrent& answer) { answered_ = answer.request; },
                 [this](const msg::InputScrolled& scrolled) { unused_ = scrolled.unused; },
             },
             message);
}

}  // namespace bulkhead::test
