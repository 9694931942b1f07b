// Browser and SystemInfo: the browser as a whole.

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/protocol/version.h"
#include "browser-process/devtools/sessions/client.h"
#include "common/enum_names.h"

namespace bulkhead::devtools {
namespace {

JsonObject describe_process(const ProcessInfo& process) {
  // Chromium lists its spare as a renderer too.
  const ProcessType type = process.type == ProcessType::spare ? ProcessType::renderer : process.type;
  return JsonObject()
      .add("type", enum_name(type))
      .add("id", process.pid)
      .add("cpuTime", static_cast<double>(process.usage.cpu_ms) / 1000);
}

class BrowserDomain final : public Domain {
 public:
  explicit BrowserDomain(Session& session) : Domain(session) {
    on("Browser.close", &BrowserDomain::close);
    on("Browser.getVersion", get_version);
    on("SystemInfo.getProcessInfo", &BrowserDomain::get_process_info);
    // No target ever waits, as Target.attachedToTarget says.
    on("Runtime.runIfWaitingForDebugger", [](const Params& /*params*/) {});
  }

 private:
  static JsonObject get_version(const Params& /*params*/) {
    return JsonObject()
        .add("protocolVersion", kProtocolVersion)
        .add("product", kProduct)
        .add("userAgent", kUserAgent);
  }

  void close(const Params& /*params*/, const Responder& responder) {
    responder.succeed();
    session().client().socket().when_written(session().services().close_browser);
  }

  void get_process_info(const Params& /*params*/, const Responder& responder) {
    session().run(command::ListProcesses{}, responder, [](const Reply& reply) {
      std::vector<JsonObject> processes;
      for (const ProcessInfo& process : std::get<reply::Processes>(reply).processes) {
        processes.push_back(describe_process(process));
      }
      return JsonObject().add("processInfo", processes);
    });
  }
};

}  // namespace

std::unique_ptr<Domain> make_browser_domain(Session& session) {
  return std::make_unique<BrowserDomain>(session);
}

}  // namespace bulkhead::devtools
