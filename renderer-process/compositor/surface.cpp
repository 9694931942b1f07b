#include "renderer-process/compositor/surface.h"

#include <utility>

#include "common/log.h"

namespace bulkhead::compositor {
namespace {

constexpr Duration kFramePeriod = Duration(std::chrono::seconds(1)) / 60;

// A far jump outruns the display list. Its frame waits this long for the main thread to paint there, and then
// goes ahead with a gap.
constexpr Duration kLongestWaitForPaint = std::chrono::milliseconds(250);

bool shows_gap(const display::DisplayList& list, const ScrollOffsets& offsets) {
  return std::ranges::any_of(list.spaces, [&](const display::Space& space) {
    const auto* scroller = std::get_if<display::Scroller>(&space.effect);
    return scroller != nullptr && !scroller->is_painted_at(offsets.of(space));
  });
}

// Every process counts from the same clock, so they all keep the same beat.
TimePoint beat_after(TimePoint time) {
  return time - time.time_since_epoch() % kFramePeriod + kFramePeriod;
}

}  // namespace

Surface::Surface(const SurfaceContext& context, DocumentId document)
    : context_(context),
      document_(document),
      scrolling_([this](const display::Space& scroller, Point offset) {
        needs_frame_ = true;
        if (!motion_due_ && is_shown()) motion_due_ = std::max(SteadyClock().now(), next_beat_);
        context_.on_scrolled(document_, scroller, offset);
      }) {}

void Surface::commit(std::shared_ptr<const raster::LayerList> layers, bool is_opaque) {
  is_opaque_ = is_opaque;
  latest_.emplace(std::move(layers), ++commits_);
  if (!is_shown()) activate(latest_);
}

void Surface::show(std::uint32_t showing) {
  showing_ = showing;
  needs_frame_ = true;
}

void Surface::hide() {
  if (pending_) activate(pending_);
  if (latest_) activate(latest_);
  if (active_) active_->drop_tiles();
  showing_.reset();
  motion_due_.reset();
  presented_.reset();
  buffers_ = {};
  browser_has_both_buffers_ = false;
}

void Surface::shed() {
  if (is_shown()) return;
  scrolling_.forget_layers();
  active_.reset();
}

std::size_t Surface::pixel_bytes() const {
  // The two scenes share most of their tiles.
  std::size_t total = std::max(active_ ? active_->tile_bytes() : 0, pending_ ? pending_->tile_bytes() : 0);
  for (const std::optional<ipc::SharedRegion>& buffer : buffers_) {
    if (buffer) total += buffer->bytes().size() / msg::kSurfacesPerBuffer;  // The rest is seldom touched.
  }
  return total;
}

void Surface::request_frame(std::uint32_t request) {
  if (active_ && !latest_ && (pending_ ? pending_ : active_)->has_newer_live_frames())
    latest_ = (pending_ ? pending_ : active_)->renewed(++commits_);
  request_ = {request, commits_};
  needs_frame_ = true;
}

std::optional<TimePoint> Surface::follow_live_images(TimePoint now) {
  const std::optional<Scene>& newest = pending_ ? pending_ : active_;
  if (!is_shown() || latest_ || !newest || !newest->has_newer_live_frames()) return std::nullopt;
  if (now < next_live_frame_) return next_live_frame_;
  next_live_frame_ = beat_after(now);
  latest_ = newest->renewed(++commits_);
  return std::nullopt;
}

std::optional<TimePoint> Surface::update(TimePoint now) {
  if (is_shown()) advance_scenes(now);
  if (!is_shown() || (!active_ && !pending_)) answer_request();
  if (!is_shown() || !active_ || !needs_frame_) return std::nullopt;

  const bool is_awaited = request_ && active_->number() >= request_->scene;
  if (now < next_beat_ && !is_awaited) return next_beat_;
  if (!shows_gap(active_->list(), scrolling_.offsets())) {
    waits_for_paint_until_.reset();
  } else if (!is_awaited) {
    if (!waits_for_paint_until_) waits_for_paint_until_ = now + kLongestWaitForPaint;
    if (now < *waits_for_paint_until_) return waits_for_paint_until_;
  }
  if (!draw(now)) return std::nullopt;
  if (is_awaited) answer_request();

  needs_frame_ = active_->layers().animates_until() > now;
  motion_due_ = needs_frame_ ? std::optional(next_beat_) : std::nullopt;
  return motion_due_;
}

void Surface::advance_scenes(TimePoint now) {
  while (pending_ || latest_) {
    if (!pending_) {
      pending_ = std::exchange(latest_, std::nullopt);
      pending_->take_up_live_frames();
    }
    const Placements placements = place_spaces(pending_->list(), scrolling_.offsets(), now);
    if (!pending_->prepare(placements, context_.pool, active_ ? &*active_ : nullptr)) return;
    activate(pending_);
  }
}

void Surface::activate(std::optional<Scene>& scene) {
  active_ = std::exchange(scene, std::nullopt);
  scrolling_.use(active_->layers());
  needs_frame_ = true;
}

// False if it has to wait for a tile or a buffer.
bool Surface::draw(TimePoint now) {
  const Placements placements = place_spaces(active_->list(), scrolling_.offsets(), now);
  if (!active_->prepare(placements, context_.pool, nullptr) || browser_has_both_buffers_) return false;
  next_beat_ = beat_after(now);
  FramePlan plan = plan_frame(*active_, placements, scrolling_.offsets(), is_opaque_);
  if (plan == presented_) return true;
  if (motion_due_ && now > *motion_due_)
    context_.status.frames_dropped += (now - *motion_due_) / kFramePeriod;
  present(std::move(plan));
  return true;
}

void Surface::present(FramePlan plan) {
  msg::PresentFrame frame{document_, *showing_, plan.size, next_buffer_};
  std::optional<ipc::SharedRegion>& buffer = buffers_[next_buffer_];
  const std::size_t bytes = msg::frame_buffer_bytes(plan.size);
  if (!buffer || buffer->bytes().size() != bytes) {
    Result<UniqueFd> memory = ipc::SharedRegion::allocate("bulkhead-frame", bytes);
    Result<ipc::SharedRegion> mapped = memory ? ipc::SharedRegion::map(*memory) : memory.error();
    if (!mapped) return log::warn("cannot draw a frame: {}", mapped.error().message);
    buffer = std::move(*mapped);
    buffer->touch(msg::pixels_in(plan.size) * sizeof(std::uint32_t));
    frame.memory = std::move(*memory);
  }
  draw_frame(plan, reinterpret_cast<std::uint32_t*>(buffer->bytes().data()));
  frame.slices = plan.slices;
  presented_ = std::move(plan);
  next_buffer_ = (next_buffer_ + 1) % msg::kFrameBuffers;
  browser_has_both_buffers_ = true;
  ++context_.status.frames_presented;
  context_.send(std::move(frame));
}

void Surface::answer_request() {
  if (const auto request = std::exchange(request_, std::nullopt))
    context_.send(msg::FrameIsCurrent{document_, request->id});
}

}  // namespace bulkhead::compositor
