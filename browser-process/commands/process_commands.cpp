#include "browser-process/commands/process_commands.h"

#include <unistd.h>

#include <algorithm>
#include <thread>

#include "common/enum_names.h"
#include "common/io_timer.h"
#include "common/text.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

std::vector<std::pair<std::string, std::uint64_t>> memory_kib_of(const RendererHost& renderer) {
  std::vector<std::pair<std::string, std::uint64_t>> by_owner;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<msg::MemoryOwner>>(
      [&](auto owner) { by_owner.emplace_back(owner.name, renderer.memory_bytes(owner.value) / 1024); });
  return by_owner;
}

// How long a listing waits for renderers that are being started, so as not to leave them out.
constexpr auto kLongestStart = std::chrono::seconds(2);

std::map<RendererId, std::vector<FrameInfo>> frames_by_renderer(const TabList& tabs) {
  std::map<RendererId, std::vector<FrameInfo>> frames;
  for (const auto& [id, tab] : tabs.all()) {
    for (const DocumentHost* document : tab.frames().documents()) {
      frames[document->renderer().id()].push_back({.tab = id,
                                                   .url = document->url(),
                                                   .reason = document->placement_reason(),
                                                   .title = document->title(),
                                                   .is_main = document == tab.main_frame().document()});
    }
  }
  return frames;
}

ProcessInfo describe_renderer(const RendererHost& renderer, const RendererTraffic& traffic) {
  return {.pid = renderer.pid(),
          .type = renderer.lock() ? ProcessType::renderer : ProcessType::spare,
          .site = renderer.lock(),
          .is_hung = renderer.is_hung(),
          .sandbox = renderer.sandbox().value_or(msg::SandboxLevel::none),
          .js_heap_kib = (renderer.js_heap_bytes() + renderer.memory_bytes(msg::MemoryOwner::buffers)) / 1024,
          .memory_kib = memory_kib_of(renderer),
          .network_bytes = traffic.network_bytes,
          .ipc_messages = renderer.message_count() + traffic.ipc_messages,
          .long_tasks = renderer.long_tasks(),
          .frames_presented = renderer.frames_presented(),
          .frames_dropped = renderer.frames_dropped()};
}

// All but the kernel's figures.
std::vector<ProcessInfo> describe_processes(Browser& browser, TrafficByRenderer traffic) {
  std::vector<ProcessInfo> processes{{.pid = ::getpid(), .type = ProcessType::browser}};
  if (const ZygoteHost& zygote = browser.renderers().zygote(); zygote.pid() != 0) {
    processes.push_back(
        {.pid = zygote.pid(), .type = ProcessType::zygote, .ipc_messages = zygote.message_count()});
  }
  auto frames = frames_by_renderer(browser.tabs());
  for (const auto& renderer : browser.renderers().renderers()) {
    if (renderer->pid() == 0) continue;
    processes.push_back(describe_renderer(*renderer, traffic[renderer->id()]));
    processes.back().frames = std::move(frames[renderer->id()]);
  }

  // The browser is at the other end of every channel and every request.
  for (const ProcessInfo& child : std::span(processes).subspan(1)) {
    processes.front().ipc_messages += child.ipc_messages;
    processes.front().network_bytes += child.network_bytes;
  }
  std::ranges::stable_sort(processes, {}, &ProcessInfo::type);
  return processes;
}

void add_usage(std::vector<ProcessInfo>& processes, const std::stop_token& stop) {
  std::vector<int> pids(processes.size());
  std::ranges::transform(processes, pids.begin(), &ProcessInfo::pid);
  std::map<int, ProcessUsage> usage = measure_processes(pids, stop);

  std::erase_if(processes, [&](const ProcessInfo& process) { return !usage.contains(process.pid); });
  for (ProcessInfo& process : processes) {
    process.usage = std::move(usage[process.pid]);
    for (ThreadUsage& thread : process.usage.threads) {
      // In the kernel, a first thread keeps the program's name.
      if (thread.tid == process.pid) thread.name = process.type == ProcessType::browser ? "ui" : "main";
    }
  }
}

class ProcessListing final : public PendingReply {
 public:
  ProcessListing(Browser& browser, ReplyHandler handler, ListingReply make_reply)
      : PendingReply(browser, std::move(handler)),
        make_reply_(std::move(make_reply)),
        patience_(browser.ui().io()) {
    changes_ = browser.renderers().on_change([this] { go_on_once_started(); });
    patience_.start(kLongestStart, [this] { read_traffic(); });
    go_on_once_started();
  }

 private:
  void go_on_once_started() {
    const auto has_started = [](const auto& renderer) { return renderer->pid() != 0 && renderer->sandbox(); };
    if (std::ranges::all_of(browser().renderers().renderers(), has_started)) read_traffic();
  }

  void read_traffic() {
    changes_.reset();
    patience_.cancel();
    browser().network().read_traffic(tasks().bind([this](TrafficByRenderer traffic) {
      measure({describe_processes(browser(), std::move(traffic)), current_policy(browser())});
    }));
  }

  void measure(reply::Processes listing) {
    const auto deliver =
        tasks().bind([this](reply::Processes measured) { finish(make_reply_(std::move(measured))); });
    auto work = [listing = std::move(listing), deliver](const std::stop_token& stop) mutable {
      set_thread_name("sampler");
      add_usage(listing.processes, stop);
      for (const ProcessInfo& process : listing.processes) {
        listing.total_pss_kib += process.usage.memory.pss_kib;
        listing.renderer_count += process.type == ProcessType::renderer ? 1 : 0;
      }
      deliver(std::move(listing));
    };
    try {
      sampler_ = std::jthread(std::move(work));
    } catch (const std::system_error& error) {
      finish(reply::Failure{"cannot start a thread: " + error.code().message()});
    }
  }

  ListingReply make_reply_;
  Subscription changes_;
  IoTimer patience_;
  std::jthread sampler_;
};

bool matches(const ProcessInfo& process, std::string_view filter) {
  std::string text = fmt::format("{} {} {}", process.pid, enum_name(process.type),
                                 process.site ? process.site->serialize() : "");
  for (const FrameInfo& frame : process.frames) {
    text += fmt::format(" {} {}", frame.url.href(), frame.title);
  }
  return to_ascii_lower(text).find(to_ascii_lower(filter)) != std::string::npos;
}

// The largest amount comes first.
std::pair<double, std::string> sort_key(const ProcessInfo& process, command::ProcessOrder order) {
  switch (order) {
    case command::ProcessOrder::pid:
      return {process.pid, ""};
    case command::ProcessOrder::cpu:
      return {-process.usage.cpu_percent, ""};
    case command::ProcessOrder::pss:
      return {-static_cast<double>(process.usage.memory.pss_kib), ""};
    case command::ProcessOrder::js:
      return {-static_cast<double>(process.js_heap_kib), ""};
    case command::ProcessOrder::threads:
      return {-static_cast<double>(process.usage.threads.size()), ""};
    case command::ProcessOrder::site:
      return {0, process.site ? process.site->serialize() : ""};
    case command::ProcessOrder::type:
      break;
  }
  return {};
}

bool is_child_process(RendererPool& renderers, int pid) {
  return renderers.find_by_pid(pid) != nullptr || (pid != 0 && renderers.zygote().pid() == pid);
}

class ExitWait final : public PendingReply {
 public:
  ExitWait(Browser& browser, int pid, ReplyHandler handler) : PendingReply(browser, std::move(handler)) {
    changes_ = browser.renderers().on_change([this, pid] {
      if (!is_child_process(this->browser().renderers(), pid)) finish(reply::Done{});
    });
  }

 private:
  Subscription changes_;
};

}  // namespace

reply::Policy current_policy(Browser& browser) {
  const ProcessOptions& options = browser.renderers().options();
  return {options.placement, options.spare_renderers, options.memory_budget_kib};
}

std::unique_ptr<PendingReply> measure_all_processes(Browser& browser, ReplyHandler handler,
                                                    ListingReply make_reply) {
  return std::make_unique<ProcessListing>(browser, std::move(handler), std::move(make_reply));
}

std::unique_ptr<PendingReply> list_processes(Browser& browser, const command::ListProcesses& list,
                                             ReplyHandler handler) {
  return measure_all_processes(browser, std::move(handler), [list](reply::Processes listing) {
    std::erase_if(listing.processes,
                  [&](const ProcessInfo& process) { return !matches(process, list.filter); });
    std::ranges::stable_sort(listing.processes, {},
                             [&](const ProcessInfo& process) { return sort_key(process, list.order); });
    return listing;
  });
}

Result<std::unique_ptr<PendingReply>> kill_process(Browser& browser, int pid, ReplyHandler handler) {
  RendererPool& renderers = browser.renderers();
  if (pid == ::getpid()) return fail("process {} is the browser itself: use `quit`", pid);
  if (!is_child_process(renderers, pid))
    return fail("process {} is not one of this browser's: see `ps`", pid);

  std::unique_ptr<PendingReply> wait = std::make_unique<ExitWait>(browser, pid, std::move(handler));
  if (const auto renderer = renderers.find_by_pid(pid)) {
    renderer->kill("the user asked for it");
  } else {
    renderers.children().kill(pid);
  }
  return wait;
}

}  // namespace bulkhead
