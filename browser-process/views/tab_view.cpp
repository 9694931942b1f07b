#include "browser-process/views/tab_view.h"

#include <algorithm>

namespace bulkhead {
namespace {

bool may_scroll(const msg::Input& input) {
  const auto* key = std::get_if<msg::KeyInput>(&input);
  if (key == nullptr) return std::holds_alternative<msg::WheelInput>(input);
  return key->action == msg::KeyAction::down && (key->text.empty() || key->text == " ");
}

}  // namespace

Status check_viewport(Size size) {
  if (is_drawable_size(size)) return {};
  return fail("a viewport is from 1 to {} whole pixels a side, and at most {} pixels in all",
              msg::kLongestSurfaceSide, static_cast<std::size_t>(msg::kMostSurfacePixels));
}

TabView::TabView(UiThread& ui, Surfaces& surfaces, Tab& tab)
    : ui_(ui), surfaces_(surfaces), tab_(tab), router_(ui, surfaces, tab), tasks_(ui.io()) {}

Status TabView::resize(Size size) {
  Status checked = check_viewport(size);
  if (checked) tab_.main_frame().set_viewport(size);
  return checked;
}

Subscription TabView::send_input(msg::Input input, std::function<void()> on_handled) {
  return enqueue({.input = std::move(input), .on_handled = std::move(on_handled)});
}

Subscription TabView::capture(std::function<void(const Bitmap&)> on_captured) {
  return enqueue({.on_captured = std::move(on_captured)});
}

Subscription TabView::enqueue(Request request) {
  const auto kept = std::make_shared<Request>(std::move(request));
  requests_.push_back(kept);
  serve_requests();
  return kept;
}

void TabView::serve_requests() {
  if (awaiting_sync_.expired()) sync_.reset();
  while (!sync_ && !requests_.empty()) {
    const std::shared_ptr<Request> request = requests_.front().lock();
    requests_.pop_front();
    if (!request) continue;
    if (!needs_current_frames(*request)) {
      serve(request);
      continue;
    }
    request->keeps_drawn = keep_drawn();
    awaiting_sync_ = request;
    sync_.emplace(ui_, surfaces_, tab_, [this] {
      if (const auto synced = std::exchange(awaiting_sync_, {}).lock()) serve(synced);
      serve_requests();
    });
  }
}

bool TabView::needs_current_frames(const Request& request) const {
  if (!request.input || may_scroll(*request.input)) return true;
  const std::vector<SurfaceHost*> surfaces = surfaces_.in(tab_);
  if (surfaces.size() > 1 && std::holds_alternative<msg::MouseInput>(*request.input)) return true;
  return !std::ranges::all_of(surfaces, &SurfaceHost::has_running_compositor);
}

void TabView::serve(const std::shared_ptr<Request>& request) {
  const std::weak_ptr<Request> weak = request;
  if (request->input) {
    return router_.route(*request->input, [weak] {
      const std::shared_ptr<Request> handled = weak.lock();
      if (!handled) return;
      handled->keeps_drawn.reset();
      handled->on_handled();
    });
  }
  Bitmap picture = Bitmap::of_size(size());
  stack().draw(picture.span());
  request->keeps_drawn.reset();
  tasks_.post([weak, picture = std::move(picture)] {
    if (const std::shared_ptr<Request> captured = weak.lock()) captured->on_captured(picture);
  });
}

// The release is a task, so that a run of requests does not drop the tiles between one and the next.
Subscription TabView::keep_drawn() {
  ++draw_holds_;
  update_shown();
  return {this, lifetime_.guard([](TabView* self) {
            self->tasks_.post([self] {
              --self->draw_holds_;
              self->update_shown();
              self->serve_requests();
            });
          })};
}

bool TabView::has_pixels() const {
  const SurfaceHost* surface = surfaces_.find(tab_.main_frame());
  return surface != nullptr && !surface->frame().is_empty();
}

// A link's hand goes with its page.
msg::Cursor TabView::cursor() const {
  return surfaces_.find(router_.hovered()) != nullptr ? cursor_ : msg::Cursor::arrow;
}

void TabView::update_shown(SurfaceHost& surface) const {
  surface.set_shown(draw_holds_ > 0 || (tab_.is_visible() && !surface.is_script_file()));
}

void TabView::update_shown() const {
  for (SurfaceHost* surface : surfaces_.in(tab_)) {
    update_shown(*surface);
  }
}

void TabView::on_frame_is_current() {
  if (sync_) sync_->advance();
}

void TabView::on_cursor_changed(DocumentId document, msg::Cursor cursor) {
  if (document == router_.hovered()) cursor_ = cursor;
}

}  // namespace bulkhead
