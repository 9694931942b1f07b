#include "browser-process/devtools/sessions/network_quiet.h"

namespace bulkhead::devtools {
namespace {

// As in Chromium: an event comes once there have been at most so many requests for so long.
constexpr auto kQuietPeriod = std::chrono::milliseconds(500);
constexpr std::pair<std::string_view, std::size_t> kMostRequestsByEvent[] = {{"networkAlmostIdle", 2},
                                                                             {"networkIdle", 0}};

}  // namespace

NetworkQuiet::NetworkQuiet(UiThread& ui, InspectedPage& page, Observer observer)
    : ui_(ui), page_(page), observer_(std::move(observer)) {
  page_.add_listener(*this);
  for (const InspectedFrame* frame : page_.frames()) {
    update(*frame);
  }
}

void NetworkQuiet::on_stage_reached(const InspectedFrame& frame) {
  if (frame.stage == msg::LoadStage::started) waits_.erase(frame.id);
  update(frame);
}

void NetworkQuiet::on_request(const InspectedRequest& request, const RequestEvent::What& /*what*/) {
  if (const InspectedFrame* frame = page_.find(request.frame_id)) update(*frame);
}

void NetworkQuiet::update(const InspectedFrame& frame) {
  const bool is_parsed = frame.stage != msg::LoadStage::started || !frame.is_loading;
  for (const auto& [event, most_requests] : kMostRequestsByEvent) {
    Wait& wait = waits_[frame.id].try_emplace(event, ui_).first->second;
    const bool is_quiet = is_parsed && frame.open_requests <= most_requests;
    if (wait.has_ended || std::exchange(wait.is_running, is_quiet) == is_quiet) continue;
    wait.timer.cancel();
    if (!is_quiet) continue;
    wait.timer.start(kQuietPeriod, [this, &wait, id = frame.id, event] {
      wait.has_ended = true;
      if (const InspectedFrame* quiet = page_.find(id)) observer_(*quiet, event);
    });
  }
}

}  // namespace bulkhead::devtools
