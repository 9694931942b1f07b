// The global object of a worker: https://html.spec.whatwg.org/multipage/workers.html#the-global-scope
#pragma once

#include <string>

#include "renderer-process/js/convert.h"
#include "renderer-process/web/services/messaging/message_port.h"
#include "renderer-process/web/services/network/network_scope.h"
#include "renderer-process/web/services/workers/worker_thread.h"

namespace bulkhead::web {

inline js::Interface worker_global_scope_interface{"WorkerGlobalScope", &GlobalScope::own_interface};

class WorkerScope final : public NetworkScope {
 public:
  BULKHEAD_INTERFACE("DedicatedWorkerGlobalScope", &worker_global_scope_interface)

  WorkerScope(Agent& agent, NetworkClient& network, const WorkerStart& start, const std::string& thread_name);

  void trace(js::Tracer& tracer) const override;

  void start(WorkerStart start);

  // The running task finishes, and no other starts.
  void close();

  const std::string& name() const { return name_; }
  void post_message(const js::Any& data, const TransferOrOptions& transfer) {
    port_->post_message(data, transfer);
  }
  void import_scripts(const js::Variadic<js::UsvString>& urls);

  void report_unhandled(msg::ProblemKind kind, const js::ErrorReport& report) override;

 private:
  Status adopt_policies(const Response& response, const msg::PolicyContainer& inherited);
  void run_main_script(const Response& response);
  void fail_to_start(const LoadFailure& failure);

  std::string name_;
  bool is_module_;
  WorkerReports reports_;
  MessagePort* port_ = nullptr;
};

}  // namespace bulkhead::web
