#include "browser-process/tracing/trace_session.h"

#include <fcntl.h>

#include "browser-process/tracing/chrome_trace_format.h"
#include "common/file.h"
#include "common/log.h"
#include "common/trace.h"

namespace bulkhead {

Result<std::unique_ptr<TraceSession>> TraceSession::start(const std::filesystem::path& file) {
  UniqueFd opened(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!opened) return system_error("write the trace to " + file.string());

  std::unique_ptr<TraceSession> session(new TraceSession(file, std::move(opened)));
  const Result<NewProcess> browser = session->add_process("browser");
  if (!browser) return browser.error();
  browser->record->pid = ::getpid();
  trace::start(browser->record->buffer.bytes());
  return session;
}

Result<TraceSession::NewProcess> TraceSession::add_process(std::string name) {
  Result<UniqueFd> memory = ipc::SharedRegion::allocate("bulkhead-trace", trace::kBufferBytes);
  if (!memory) return memory.error();
  Result<ipc::SharedRegion> buffer = ipc::SharedRegion::map(*memory);
  if (!buffer) return buffer.error();
  processes_.push_back({.buffer = std::move(*buffer), .name = std::move(name)});
  return NewProcess{&processes_.back(), std::move(*memory)};
}

Status TraceSession::write() {
  Status written;
  const auto put = [&](std::string_view text) {
    if (written) written = write_all(file_.get(), text);
  };

  std::string_view separator = "\n";
  put(R"({"displayTimeUnit":"ms","traceEvents":[)");
  for (const TracedProcess& process : processes_) {
    if (process.pid == 0) continue;
    const trace::Recording recording = trace::read(process.buffer.bytes());
    if (recording.overflowed) {
      log::warn("the trace of process {} is cut short: its buffer filled", process.pid);
    }
    put(std::exchange(separator, ",\n"));
    put(to_chrome_trace_events(recording.events, {process.pid, process.name, started_,
                                                  process.ended.value_or(SteadyClock().now())}));
  }
  put("\n]}\n");

  if (!written) return fail("the trace {} is incomplete: {}", path_.string(), written.error().message);
  return {};
}

}  // namespace bulkhead
