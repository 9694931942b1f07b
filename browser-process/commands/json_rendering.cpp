#include "browser-process/commands/json_rendering.h"

#include "common/enum_names.h"
#include "common/overloaded.h"

namespace bulkhead {

BOOST_DESCRIBE_ENUM(PlacementReason, same_site_instance, same_group, subframe_reuse, under_limit,
                    shared_at_limit, shared_at_site_cap, shared_for_memory, mixed_at_limit, discards_at_limit,
                    over_limit, process_per_site, one_for_all, error_page)

namespace {

JsonObject& add_tab(JsonObject& object, const TabInfo& tab) {
  object.add("tab", tab.id.value)
      .add_json("pid", tab.pid != 0 ? std::to_string(tab.pid) : "null")
      .add("url", tab.url.href())
      .add("title", tab.title)
      .add("state", enum_name(tab.state))
      .add("visible", tab.is_visible)
      .add("pinned", tab.is_pinned);
  if (tab.failure) object.add("cause", tab.failure->message);
  return object;
}

JsonObject& add_dialog(JsonObject& object, const event::Dialog& dialog) {
  return object.add("kind", enum_name(dialog.kind))
      .add("message", dialog.message)
      .add("default", dialog.default_text);
}

JsonObject to_object(const event::Dialog& dialog) {
  JsonObject object;
  return add_dialog(object, dialog);
}

JsonObject to_object(const TabInfo& tab) {
  JsonObject object;
  return add_tab(object, tab);
}

JsonObject to_object(const FrameInfo& frame) {
  return JsonObject()
      .add("tab", frame.tab.value)
      .add("url", frame.url.href())
      .add("title", frame.title)
      .add("main", frame.is_main)
      .add("rule", enum_name(frame.reason))
      .add("reason", describe(frame.reason));
}

JsonObject to_object(const ThreadUsage& thread) {
  return JsonObject().add("tid", thread.tid).add("name", thread.name).add("cpu_ms", thread.cpu_ms);
}

JsonObject to_object(const BundledPage& scene) {
  return JsonObject().add("name", scene.name).add("description", scene.description);
}

JsonObject to_object(const reply::Discards::Entry& entry) {
  return to_object(entry.tab).add("memory_kib", entry.frees_kib).add("reason", entry.reason);
}

void add_policy(JsonObject& object, const reply::Policy& policy) {
  object.add("process_model", enum_name(policy.placement.model))
      .add("renderer_process_limit", policy.placement.process_limit)
      .add("over_limit", enum_name(policy.placement.over_limit))
      .add("spare_renderers", policy.spare_renderers);
  if (const auto cap = policy.placement.processes_per_site) object.add("processes_per_site", *cap);
  if (policy.memory_budget_kib) object.add("memory_budget_kib", *policy.memory_budget_kib);
}

JsonObject to_object(const ProcessInfo& process);

template <typename Item>
std::vector<JsonObject> to_objects(const std::vector<Item>& items) {
  std::vector<JsonObject> objects;
  objects.reserve(items.size());
  for (const Item& item : items) {
    objects.push_back(to_object(item));
  }
  return objects;
}

JsonObject to_object(const ProcessInfo& process) {
  JsonObject object = JsonObject().add("pid", process.pid).add("type", enum_name(process.type));
  if (process.site) {
    object.add("site", process.site->serialize());
  } else {
    object.add_json("site", "null");
  }
  JsonObject memory;
  for (const auto& [owner, kib] : process.memory_kib) {
    memory.add(owner, kib);
  }
  return object.add("state", process.is_hung ? "hung" : "running")
      .add("sandbox", enum_name(process.sandbox))
      .add("frames", to_objects(process.frames))
      .add("threads", to_objects(process.usage.threads))
      .add("cpu_percent", process.usage.cpu_percent)
      .add("cpu_ms", process.usage.cpu_ms)
      .add("pss_kib", process.usage.memory.pss_kib)
      .add("private_kib", process.usage.memory.private_kib)
      .add("js_heap_kib", process.js_heap_kib)
      .add("memory", memory)
      .add("network_bytes", process.network_bytes)
      .add("ipc_messages", process.ipc_messages)
      .add("long_tasks", process.long_tasks)
      .add("frames_presented", process.frames_presented)
      .add("frames_dropped", process.frames_dropped);
}

}  // namespace

JsonObject reply_to_json(const Reply& reply) {
  return add_reply(JsonObject().add("ok", !std::holds_alternative<reply::Failure>(reply)), reply);
}

JsonObject add_reply(JsonObject object, const Reply& reply) {
  std::visit(Overloaded{
                 [](const reply::Done&) {},
                 // No command of the shell asks for these two.
                 [](const reply::Picture&) {},
                 [](const reply::Cookies&) {},
                 [&](const reply::Failure& failure) {
                   object.add("error", failure.cause);
                   if (failure.tab) object.add("tab", failure.tab.value);
                   if (failure.dialog) object.add("dialog", to_object(*failure.dialog));
                 },
                 [&](const reply::Page& page) { add_tab(object, page.tab); },
                 [&](const reply::Value& value) { object.add_json("value", value.json); },
                 [&](const reply::Tabs& listing) { object.add("tabs", to_objects(listing.tabs)); },
                 [&](const reply::Processes& listing) {
                   add_policy(object.add("processes", to_objects(listing.processes)), listing.policy);
                 },
                 [&](const reply::Policy& policy) { add_policy(object, policy); },
                 [&](const reply::Memory& memory) { object.add("processes", to_objects(memory.processes)); },
                 [&](const reply::Discards& discards) { object.add("tabs", to_objects(discards.order)); },
                 [&](const reply::Scenes& listing) { object.add("scenes", to_objects(listing.scenes)); },
             },
             reply);
  return object;
}

std::optional<JsonObject> event_to_json(const TabEvent& event) {
  using Json = std::optional<JsonObject>;
  const auto named = [&](std::string_view name) {
    return JsonObject().add("event", name).add("tab", event.tab.value);
  };
  return std::visit(
      Overloaded{
          [&](const event::Console& line) -> Json {
            return named("console").add("level", enum_name(line.level)).add("text", line.text);
          },
          [&](const event::Problem& problem) -> Json {
            return named("problem").add("kind", enum_name(problem.kind)).add("text", problem.text);
          },
          [&](const event::Narration& narration) -> Json {
            return named("explain").add("text", narration.text);
          },
          [&](const event::Dialog& dialog) -> Json {
            JsonObject object = named("dialog");
            return add_dialog(object, dialog);
          },
          [&](const event::Committed& committed) -> Json {
            if (!committed.by_page && committed.http_status >= 400) {
              return named("http-error")
                  .add("url", committed.url.href())
                  .add("status", committed.http_status);
            }
            if (!committed.by_page) return std::nullopt;
            JsonObject object = named("navigated").add("url", committed.url.href());
            return committed.error ? object.add("cause", committed.error->message) : object;
          },
          [&](const event::Crashed& crash) -> Json { return named("crashed").add("cause", crash.cause); },
          [&](const event::Download& download) -> Json {
            JsonObject object =
                named("download").add("state", enum_name(download.state)).add("url", download.url.href());
            if (download.state == event::DownloadState::finished)
              object.add("path", download.path).add("bytes", download.bytes);
            return download.state == event::DownloadState::failed ? object.add("cause", download.cause)
                                                                  : object;
          },
          [&](const event::Lifecycle& change) -> Json {
            return named("lifecycle").add("state", enum_name(change.state)).add("reason", change.reason);
          },
          [](const event::Notice& notice) -> Json {
            return JsonObject().add("event", "notice").add("text", notice.text);
          },
          [](const event::LoadFailed&) -> Json { return std::nullopt; },
          [](const event::Changed&) -> Json { return std::nullopt; },
      },
      event.what);
}

}  // namespace bulkhead
