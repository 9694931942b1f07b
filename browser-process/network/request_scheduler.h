// Decides when each of one renderer's requests starts. It belongs to the network thread.
//
// A request that has started may hold a chunk of its response, so only so many run at once, and the rest wait
// here, oldest first. Images may take only half of the places: a script never waits for thousands of icons.
#pragma once

#include <cstddef>
#include <functional>
#include <list>

#include "browser-process/network/types/network_types.h"
#include "common/task_scope.h"

namespace bulkhead {

class RequestScheduler {
 public:
  // Far more than there are connections, so that a slow server does not hold up requests to the others.
  static constexpr std::size_t kMostRunning = 4096;
  static constexpr std::size_t kMostRunningAtLowPriority = kMostRunning / 2;

  // A place in the queue, and then among the running requests. Destroying it gives the place up.
  class Turn {
   public:
    // `start` may run before this returns. It may not destroy a turn.
    Turn(RequestScheduler& scheduler, RequestPriority priority, std::function<void()> start);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    friend class RequestScheduler;

    RequestScheduler& scheduler_;
    const RequestPriority priority_;
    std::function<void()> start_;  // Empty once it has run.
    std::list<Turn*>::iterator place_;
  };

  explicit RequestScheduler(boost::asio::io_context& io) : tasks_(io) {}

 private:
  struct Lane {
    std::list<Turn*> waiting;
    std::size_t running = 0;
  };

  Lane& lane_for(RequestPriority priority) { return priority == RequestPriority::low ? low_ : normal_; }
  Lane* next_lane();
  void start_what_fits();
  void start_what_fits_soon();

  Lane normal_;
  Lane low_;
  bool start_is_posted_ = false;
  TaskScope tasks_;
};

}  // namespace bulkhead
