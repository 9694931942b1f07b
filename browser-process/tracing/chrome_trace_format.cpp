#include "browser-process/tracing/chrome_trace_format.h"

#include <map>
#include <utility>

#include "common/json/json_object.h"

namespace bulkhead {
namespace {

using trace::Event;
using trace::Phase;

class TrackWriter {
 public:
  explicit TrackWriter(const TraceTrack& track) : track_(track) {
    text_ = JsonObject()
                .add("ph", "M")
                .add("pid", track.pid)
                .add("name", "process_name")
                .add("args", JsonObject().add("name", track.process_name))
                .text();
  }

  void add(const Event& event) {
    switch (event.phase) {
      case Phase::thread_name:
        return write(common_fields(event).add("name", "thread_name").add("args", named(event.name)));
      case Phase::begin:
        ++open_spans_[event.tid];
        return write(described(event));
      case Phase::end:
        return end_span(event);
      case Phase::async_begin:
        open_async_[{event.category, event.id}] = event;
        return write(async(event));
      case Phase::async_end:
        return end_async(event);
      case Phase::flow_start:
        return write(described(event).add("id", id_text(event)));
      case Phase::flow_finish:
        // "bp" points the arrow at the enclosing span. Without it, it would point at the next one.
        return write(described(event).add("id", id_text(event)).add("bp", "e"));
    }
  }

  std::string finish() && {
    for (auto& [tid, depth] : open_spans_) {
      while (depth > 0) {
        end_span({.phase = Phase::end, .time = track_.end, .tid = tid});
      }
    }
    while (!open_async_.empty()) {
      Event unfinished = open_async_.begin()->second;
      unfinished.phase = Phase::async_end;
      unfinished.time = track_.end;
      end_async(unfinished);
    }
    return std::move(text_);
  }

 private:
  static JsonObject named(std::string_view name) { return JsonObject().add("name", name); }

  // As text, because a JSON number holds only 53 bits.
  static std::string id_text(const Event& event) { return fmt::format("{:#x}", event.id); }

  JsonObject common_fields(const Event& event) const {
    const char letter = static_cast<char>(event.phase);
    const double microseconds =
        (to_milliseconds(event.time.time_since_epoch()) - to_milliseconds(track_.zero.time_since_epoch())) *
        1000;
    return JsonObject()
        .add("ph", std::string_view(&letter, 1))
        .add("pid", track_.pid)
        .add("tid", event.tid)
        .add_json("ts", fmt::format("{:.3f}", microseconds));
  }

  JsonObject described(const Event& event) const {
    JsonObject object = common_fields(event).add("cat", event.category).add("name", event.name);
    if (!event.detail.empty()) object.add("args", JsonObject().add("detail", event.detail));
    return object;
  }

  // A local id, because each process numbers its own requests.
  JsonObject async(const Event& event) const {
    return described(event).add("id2", JsonObject().add("local", id_text(event)));
  }

  void end_span(const Event& event) {
    int& depth = open_spans_[event.tid];
    if (depth == 0) return;
    --depth;
    write(common_fields(event));
  }

  void end_async(Event event) {
    const auto begun = open_async_.extract({event.category, event.id});
    if (!begun) return;
    event.name = begun.mapped().name;
    write(async(event));
  }

  void write(const JsonObject& object) {
    text_ += ",\n";
    text_ += object.text();
  }

  const TraceTrack& track_;
  std::string text_;
  std::map<int, int> open_spans_;  // How many, by thread.
  std::map<std::pair<std::string, std::uint64_t>, Event> open_async_;
};

}  // namespace

std::string to_chrome_trace_events(const std::vector<trace::Event>& events, const TraceTrack& track) {
  TrackWriter writer(track);
  for (const Event& event : events) {
    writer.add(event);
  }
  return std::move(writer).finish();
}

}  // namespace bulkhead
