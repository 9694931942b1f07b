// A global that makes requests and loads modules. The Fetch standard calls it a request's client. It belongs
// to its Agent's thread.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/network/module_loader.h"
#include "renderer-process/web/services/network/resource_fetcher.h"
#include "renderer-process/web/services/policies/policies.h"

namespace bulkhead::web {

class NetworkScope : public GlobalScope {
 public:
  // Every kind of global is one.
  static NetworkScope& current() { return static_cast<NetworkScope&>(GlobalScope::current()); }

  NetworkClient& network() const { return network_; }
  Policies& policies() { return policies_; }
  ResourceFetcher& fetcher() { return fetcher_; }
  ModuleLoader& modules() { return modules_; }

  void report_load_failure(const LoadFailure& failure);

  bool allows_compiling(js::DynamicCode kind, const js::Value& code) override {
    return policies_.allows_compiling(kind, code);
  }

  std::vector<std::string> describe_pending_work() const override;
  void cancel_all_work() override;
  void shut_down() override;
  void drop_roots() override;

 protected:
  NetworkScope(Agent& agent, NetworkClient& network, Environment environment,
               std::string explain_prefix = {});

 private:
  js::ModuleHost& module_host() override { return modules_; }

  NetworkClient& network_;
  Policies policies_;
  ResourceFetcher fetcher_;
  ModuleLoader modules_{*this, fetcher_};
};

}  // namespace bulkhead::web
