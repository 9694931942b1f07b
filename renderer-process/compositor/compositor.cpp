#include "renderer-process/compositor/compositor.h"

#include <malloc.h>

#include <algorithm>

#include "common/log.h"

namespace bulkhead::compositor {
namespace {

// A page gets the first say over a scrolling key, but not while it has been in one task for this long.
constexpr Duration kLongestWaitForPage = std::chrono::milliseconds(250);
constexpr Duration kLookAtPageAgain = std::chrono::milliseconds(50);

}  // namespace

Compositor::Compositor(boost::asio::io_context& io, ipc::Endpoint endpoint, msg::RendererStatus& status,
                       Outbox& outbox)
    : status_(status),
      outbox_(outbox),
      pool_(io, [this] { update_soon(); }),
      context_{pool_, status, [this](msg::FromCompositor message) { channel_->send(std::move(message)); },
               [this](DocumentId document, const display::Space& scroller, Point offset) {
                 const std::uint32_t generation = std::get<display::Scroller>(scroller.effect).generation;
                 outbox_.add(Scrolled{document, scroller.id, offset, generation});
               }},
      alarm_(io),
      tasks_(io) {
  const auto on_message = [this](const msg::ToCompositor& message) {
    std::visit([this](const auto& each) { handle(each); }, message);
    update_soon();
  };
  // If the browser has gone, the main thread ends the process.
  auto opened = decltype(channel_)::value_type::open(io, std::move(endpoint), ipc::WhenFull::wait, on_message,
                                                     [](const std::optional<Error>&) {});
  if (!opened) {
    log::error("cannot start the compositor: {}", opened.error().message);
    std::abort();
  }
  channel_ = std::move(*opened);
  display::LiveImage::set_observer(tasks_.bind([this] { update_soon(); }));
}

Compositor::~Compositor() {
  display::LiveImage::set_observer(nullptr);
}

// The browser and the main thread may each speak of a document first, and each ends by removing it.
Compositor::Page& Compositor::page(DocumentId document) {
  return pages_.try_emplace(document, context_, document).first->second;
}

void Compositor::commit(DocumentId document, std::shared_ptr<const raster::LayerList> layers,
                        bool is_opaque) {
  thread_.check();
  page(document).surface.commit(std::move(layers), is_opaque);
  update_soon();
}

void Compositor::shed(DocumentId document) {
  thread_.check();
  if (const auto found = pages_.find(document); found != pages_.end()) found->second.surface.shed();
  rest_if_nothing_shows();
}

void Compositor::remove(DocumentId document) {
  thread_.check();
  if (pages_.erase(document) == 0) return;
  rest_if_nothing_shows();
  update_soon();
}

void Compositor::handle(const msg::HideSurface& message) {
  page(message.document).surface.hide();
  rest_if_nothing_shows();
}

void Compositor::rest_if_nothing_shows() {
  if (std::ranges::any_of(pages_, [](const auto& entry) { return entry.second.surface.is_shown(); })) return;
  pool_.rest();
  ::malloc_trim(0);
}

// The task goes behind the commit that the browser is waiting to see, which was posted before it asked.
void Compositor::handle(const msg::RequestFrame& message) {
  tasks_.post([this, message] {
    const auto found = pages_.find(message.document);
    if (found == pages_.end()) return context_.send(msg::FrameIsCurrent{message.document, message.request});
    found->second.surface.request_frame(message.request);
    update_soon();
  });
}

void Compositor::handle(const msg::DeliverInput& message) {
  Page& target = page(message.document);
  const auto* mouse = std::get_if<msg::MouseInput>(&message.input);
  if (mouse != nullptr && target.surface.scrolling().on_mouse(*mouse))
    return context_.send(msg::InputScrolled{message.document, message.id});

  const bool is_wheel = std::holds_alternative<msg::WheelInput>(message.input);
  if (is_wheel && (!target.hints.may_cancel_wheel || is_main_thread_stuck(SteadyClock().now()))) {
    outbox_.add(ForwardedInput{.document = message.document, .input = message.input});
    return scroll_for(target, message);
  }
  const auto* key = std::get_if<msg::KeyInput>(&message.input);
  const bool may_scroll = is_wheel || (key != nullptr && is_scrolling_key(*key));
  if (may_scroll) target.undecided.push_back(message);
  outbox_.add(ForwardedInput{message.document, message.id, message.input, may_scroll});
}

void Compositor::handle(const msg::ScrollAround& message) {
  const Point unused = page(message.document).surface.scrolling().scroll_around(message.frame, message.delta);
  context_.send(msg::InputScrolled{message.document, message.id, unused});
}

void Compositor::on_input_handled(DocumentId document, msg::InputId id, bool was_used) {
  thread_.check();
  Page& target = page(document);
  const auto found = std::ranges::find(target.undecided, id, &msg::DeliverInput::id);
  if (found == target.undecided.end()) return;
  if (!was_used) scroll_for(target, *found);
  target.undecided.erase(found);
  update_soon();
}

void Compositor::scroll_for(Page& target, const msg::DeliverInput& message) {
  Scrolling& scrolling = target.surface.scrolling();
  const auto* wheel = std::get_if<msg::WheelInput>(&message.input);
  const Point unused = wheel != nullptr ? scrolling.on_wheel(*wheel)
                                        : scrolling.on_key(std::get<msg::KeyInput>(message.input));
  context_.send(msg::InputScrolled{message.document, message.id, unused});
}

bool Compositor::is_main_thread_stuck(TimePoint now) const {
  const std::int64_t since = status_.busy_since;
  return since != 0 && now - TimePoint(Duration(since)) > kLongestWaitForPage;
}

void Compositor::update_soon() {
  if (!std::exchange(update_is_posted_, true)) tasks_.post([this] { update(); });
}

void Compositor::update() {
  update_is_posted_ = false;
  TimePoint wake = TimePoint::max();
  std::size_t pixel_bytes = 0;
  for (auto& [document, each] : pages_) {
    const TimePoint now = SteadyClock().now();
    if (is_main_thread_stuck(now)) {
      for (const msg::DeliverInput& waiting : std::exchange(each.undecided, {})) {
        if (!each.hints.is_editing || std::holds_alternative<msg::WheelInput>(waiting.input)) {
          scroll_for(each, waiting);
        } else {
          context_.send(msg::InputScrolled{document, waiting.id});
        }
      }
    }
    if (!each.undecided.empty()) wake = std::min(wake, now + kLookAtPageAgain);
    wake = std::min(wake, each.surface.follow_live_images(now).value_or(wake));
    wake = std::min(wake, each.surface.update(now).value_or(wake));
    pixel_bytes += each.surface.pixel_bytes();
  }
  outbox_.pixel_bytes = pixel_bytes;
  if (wake == TimePoint::max()) return alarm_.cancel();
  alarm_.start(wake - SteadyClock().now(), [this] { update(); });
}

}  // namespace bulkhead::compositor
