#include "browser-process/tracing/trace_session.h"

#include <fcntl.h>

#include <algorithm>

#include "browser-process/tracing/chrome_trace_format.h"
#include "common/file.h"
#include "common/log.h"
#include "common/trace.h"

namespace bulkhead {

Result<std::unique_ptr<TraceSession>> TraceSession::start(const std::optional<std::filesystem::path>& file) {
  std::unique_ptr<TraceSession> session(new TraceSession());
  if (file) {
    session->path_ = *file;
    session->file_ = UniqueFd(::open(file->c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!session->file_) return system_error("write the trace to " + file->string());
    session->started_ = SteadyClock().now();
  }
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
  trace::set_paused(buffer->bytes(), !started_);
  if (!started_) processes_.remove_if(std::mem_fn(&TracedProcess::is_abandoned));
  processes_.push_back({.buffer = std::move(*buffer), .name = std::move(name)});
  return NewProcess{&processes_.back(), std::move(*memory)};
}

Status TraceSession::start_recording() {
  if (started_) return fail("Tracing has already been started, by {}", file_ ? "--trace" : "a client");
  started_ = SteadyClock().now();
  processes_.remove_if(std::mem_fn(&TracedProcess::is_abandoned));
  for (const TracedProcess& process : processes_) {
    trace::set_paused(process.buffer.bytes(), false);
  }
  return {};
}

TraceSession::Recorded TraceSession::stop_recording() {
  for (const TracedProcess& process : processes_) {
    trace::set_paused(process.buffer.bytes(), true);
  }
  Recorded recorded{"["};
  recorded.is_cut_short = !put_events([&](std::string_view text) { recorded.events += text; });
  recorded.events += ']';
  started_.reset();

  for (TracedProcess& process : processes_) {
    std::ranges::copy_if(trace::read(process.buffer.bytes()).events, std::back_inserter(process.thread_names),
                         [](const trace::Event& event) { return event.phase == trace::Phase::thread_name; });
    trace::clear(process.buffer.bytes());
  }
  return recorded;
}

bool TraceSession::put_events(const std::function<void(std::string_view)>& put) const {
  bool is_whole = true;
  std::string_view separator = "\n";
  for (const TracedProcess& process : processes_) {
    if (process.pid == 0) continue;
    trace::Recording recording = trace::read(process.buffer.bytes());
    if (recording.overflowed) {
      log::warn("the trace of process {} is cut short: its buffer filled", process.pid);
      is_whole = false;
    }
    recording.events.insert(recording.events.begin(), process.thread_names.begin(),
                            process.thread_names.end());
    for (trace::Event& event : recording.events) {
      event.time = std::max(event.time, *started_);  // A thread may have been named earlier.
    }
    put(std::exchange(separator, ",\n"));
    put(to_chrome_trace_events(recording.events, {process.pid, process.name, *started_,
                                                  process.ended.value_or(SteadyClock().now())}));
  }
  return is_whole;
}

Status TraceSession::write() {
  if (!file_) return {};
  Status written;
  const auto put = [&](std::string_view text) {
    if (written) written = write_all(file_.get(), text);
  };
  put(R"({"displayTimeUnit":"ms","traceEvents":[)");
  put_events(put);
  put("\n]}\n");

  if (!written) return fail("the trace {} is incomplete: {}", path_.string(), written.error().message);
  return {};
}

}  // namespace bulkhead
