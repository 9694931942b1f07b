// When each frame of a page first stops fetching, for the lifecycle events networkAlmostIdle and networkIdle.
// It belongs to the ui thread.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "browser-process/devtools/sessions/inspected_page.h"
#include "common/io_timer.h"

namespace bulkhead::devtools {

class NetworkQuiet final : private PageListener {
 public:
  using Observer = std::function<void(const InspectedFrame& frame, std::string_view event)>;

  NetworkQuiet(UiThread& ui, InspectedPage& page, Observer observer);
  NetworkQuiet(const NetworkQuiet&) = delete;
  ~NetworkQuiet() { page_.remove_listener(*this); }

 private:
  struct Wait {
    explicit Wait(UiThread& ui) : timer(ui.io()) {}

    IoTimer timer;
    bool is_running = false;
    bool has_ended = false;
  };

  void on_frame_detached(const InspectedFrame& frame) override { waits_.erase(frame.id); }
  void on_committed(const InspectedFrame& frame) override { waits_.erase(frame.id); }
  void on_stage_reached(const InspectedFrame& frame) override;
  void on_loading_changed(const InspectedFrame& frame) override { update(frame); }
  void on_request(const InspectedRequest& request, const RequestEvent::What& what) override;
  void update(const InspectedFrame& frame);

  UiThread& ui_;
  InspectedPage& page_;
  Observer observer_;
  std::map<std::string, std::map<std::string_view, Wait>> waits_;  // By frame, and then by event.
};

}  // namespace bulkhead::devtools
