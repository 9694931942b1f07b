// Starts and stops the thread of one worker. The handle belongs to the parent's thread.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "renderer-process/js/exception.h"
#include "renderer-process/web/scope/environment.h"
#include "renderer-process/web/services/messaging/port_router.h"
#include "renderer-process/web/services/network/network_client.h"
#include "renderer-process/web/services/network/resource_request.h"

namespace bulkhead::web {

// Each has a thread and a heap of its own. Real pages use about one for each core.
inline constexpr int kMostWorkers = 128;

// How a worker reaches the Worker object in its parent. Any thread.
struct WorkerReports {
  std::function<void(const js::ErrorReport&)> uncaught_exception;
  std::function<void()> failed_to_start;
  std::function<void()> ended;

  // Set for good once something other than its parent could wake the worker, such as a BroadcastChannel.
  std::shared_ptr<std::atomic<bool>> has_other_wakers = std::make_shared<std::atomic<bool>>(false);
};

// All that a worker's thread is given.
struct WorkerStart {
  Environment environment;  // Its `url` is the script's.
  msg::LoopProfile profile;
  std::string name;
  bool is_module = false;
  ResourceRequest request;         // For the script. The parent's policies have allowed it.
  std::optional<Response> script;  // If the parent has read it already, or may not ask for it.
  msg::PolicyContainer parent_policies;
  PortHandle port;
  ipc::Endpoint network;
  WorkerReports reports;
  loop::Activity::Token starting_up;
};

class WorkerThread {
 public:
  // Takes one of the process's kMostWorkers places, until it is destroyed. Null if there is none left.
  static std::unique_ptr<WorkerThread> reserve();

  // Stops the worker, even in an endless loop, without waiting for it.
  ~WorkerThread();

  int number() const { return number_; }
  // Makes all the workers of a document stand still, or go on.
  static void set_paused(DocumentId document, bool is_paused);

  Status start(WorkerStart start);

 private:
  struct Control;

  WorkerThread();
  static Status run(WorkerStart start, Control& control, const std::string& thread_name);

  int number_;
  std::shared_ptr<Control> control_;
};

}  // namespace bulkhead::web
