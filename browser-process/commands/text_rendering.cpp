#include "browser-process/commands/text_rendering.h"

#include <algorithm>

#include "common/enum_names.h"
#include "common/overloaded.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// So that a page can neither add rows to a table nor fill the screen with one.
std::string one_line(std::string_view text) {
  constexpr std::size_t kLongestCell = 120;
  std::string line = fmt::format("{:.{}}", text, kLongestCell);  // The precision counts whole characters.
  if (line.size() < text.size()) line += "...";
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string mebibytes(std::uint64_t kib) {
  return fmt::format("{:.1f}", static_cast<double>(kib) / 1024);
}

std::string page_text(const reply::Page& page) {
  const TabInfo& tab = page.tab;
  std::string text = fmt::format("tab {} in process {}: {}", tab.id.value, tab.pid, one_line(tab.url.href()));
  if (!tab.title.empty()) text += fmt::format("  \"{}\"", one_line(tab.title));
  if (!page.note.empty()) text += "\n" + page.note;
  return text + "\n";
}

std::string tabs_text(const reply::Tabs& listing) {
  if (listing.tabs.empty()) return "No tabs are open. Try `open URL`, or `demo`.\n";
  constexpr std::string_view kRow = "{} {:>3} {:>8}  {:<9} {}\n";
  std::string text = fmt::format(kRow, ' ', "TAB", "PID", "STATE", "PAGE");
  for (const TabInfo& tab : listing.tabs) {
    std::string page = one_line(tab.url.href());
    if (!tab.title.empty()) page += fmt::format("  \"{}\"", one_line(tab.title));
    if (tab.is_pinned) page += "  (pinned)";
    if (tab.has_dialog) page += "  (a dialog is open)";
    text += fmt::format(kRow, tab.is_visible ? '*' : ' ', tab.id.value,
                        tab.pid != 0 ? std::to_string(tab.pid) : "-", enum_name(tab.state), page);
    if (tab.failure) text += fmt::format(kRow, ' ', "", "", "", one_line(tab.failure->message));
  }
  return text;
}

constexpr std::string_view kProcessRow = "{:>7}  {:<8} {:>6} {:>8} {:>8} {:>7}  {}\n";

std::string process_text(const ProcessInfo& process) {
  std::string about = process.site ? process.site->serialize() : "";
  if (process.is_hung) about += "  (hung)";
  if (process.type == ProcessType::browser) {
    for (const ThreadUsage& thread : process.usage.threads) {
      about += (about.empty() ? "threads: " : " ") + thread.name;
    }
  }
  std::string text =
      fmt::format(kProcessRow, process.pid, enum_name(process.type),
                  fmt::format("{:.1f}", process.usage.cpu_percent), mebibytes(process.usage.memory.pss_kib),
                  process.type >= ProcessType::spare ? mebibytes(process.js_heap_kib) : "-",
                  process.usage.threads.size(), about);
  for (const FrameInfo& frame : process.frames) {
    text += fmt::format("{:11}{} {}  {}  ({})\n", "", frame.is_main ? "tab" : "a frame in tab",
                        frame.tab.value, one_line(frame.url.href()), describe(frame.reason));
  }
  return text;
}

std::string_view describe_sandbox(msg::SandboxLevel level) {
  if (level == msg::SandboxLevel::seccomp_and_landlock) return "seccomp and Landlock";
  return level == msg::SandboxLevel::seccomp ? "seccomp only, as this kernel has no Landlock" : "off";
}

std::string processes_text(const reply::Processes& listing) {
  std::string text = fmt::format(kProcessRow, "PID", "TYPE", "CPU %", "PSS MiB", "JS MiB", "THREADS", "SITE");
  std::optional<msg::SandboxLevel> weakest;
  for (const ProcessInfo& process : listing.processes) {
    text += process_text(process);
    if (process.type >= ProcessType::spare)
      weakest = std::min(process.sandbox, weakest.value_or(process.sandbox));
  }
  const std::optional<std::uint64_t>& budget = listing.policy.memory_budget_kib;
  text += fmt::format("{} MiB in all{}. Renderers: {}, with a soft limit of {}. Model: {}.\n",
                      mebibytes(listing.total_pss_kib),
                      budget ? ", of a budget of " + mebibytes(*budget) : "", listing.renderer_count,
                      listing.policy.placement.process_limit, enum_name(listing.policy.placement.model));
  if (weakest) text += fmt::format("Sandbox: {}.\n", describe_sandbox(*weakest));
  return text;
}

// As the options that would give it.
std::string policy_text(const reply::Policy& policy) {
  const std::optional<std::size_t>& cap = policy.placement.processes_per_site;
  const std::string budget = policy.memory_budget_kib
                                 ? fmt::format("{:g}M", static_cast<double>(*policy.memory_budget_kib) / 1024)
                                 : "none";
  return fmt::format(
      "--memory-budget={} --renderer-process-limit={} --over-limit={} --processes-per-site={} "
      "--spare-renderers={}\n",
      budget, policy.placement.process_limit, enum_name(policy.placement.over_limit),
      cap ? std::to_string(*cap) : "none", policy.spare_renderers);
}

std::string memory_text(const reply::Memory& memory) {
  std::string text;
  for (const ProcessInfo& process : memory.processes) {
    const ProcessMemory& measured = process.usage.memory;
    text +=
        fmt::format("process {} ({}): {} MiB private, {} MiB PSS\n", process.pid, process.site->serialize(),
                    mebibytes(measured.private_kib), mebibytes(measured.pss_kib));
    std::uint64_t unexplained = measured.private_kib;
    for (auto [owner, kib] : process.memory_kib) {
      std::ranges::replace(owner, '_', ' ');
      text += fmt::format("  {:<12} {:>8} MiB\n", owner, mebibytes(kib));
      unexplained -= std::min(unexplained, kib);
    }
    text += fmt::format("  {:<12} {:>8} MiB\n", "the rest", mebibytes(unexplained));
  }
  return text;
}

std::string discards_text(const reply::Discards& discards) {
  if (discards.order.empty())
    return "No tab can be discarded: each is visible, pinned or discarded already.\n";
  constexpr std::string_view kRow = "{:>3} {:>8}  {}  {}\n";
  std::string text = fmt::format("{:>3} {:>8}  PAGE, with the first to go first\n", "TAB", "MiB");
  for (const auto& [tab, frees_kib, reason] : discards.order) {
    text +=
        fmt::format(kRow, tab.id.value, mebibytes(frees_kib), one_line(tab.url.href()), "(" + reason + ")");
  }
  return text;
}

std::string scenes_text(const reply::Scenes& listing) {
  std::size_t width = 0;
  for (const BundledPage& scene : listing.scenes) {
    width = std::max(width, scene.name.size());
  }
  std::string text = "Open one with `demo SCENE`:\n";
  for (const BundledPage& scene : listing.scenes) {
    text += fmt::format("  {:<{}}  {}\n", scene.name, width, scene.description);
  }
  return text;
}

std::string console_text(const event::Console& line) {
  return line.level < msg::ConsoleLevel::warn ? line.text : enum_name(line.level) + ": " + line.text;
}

// Every line is marked, so that a page cannot pass its text off as the shell's.
std::string marked_with_tab(TabId tab, std::string_view text) {
  const std::string mark = tab ? fmt::format("[tab {}] ", tab.value) : "[browser] ";
  std::string marked = mark;
  for (const char c : text) {
    marked += c;
    if (c == '\n') marked += mark;
  }
  return marked + "\n";
}

}  // namespace

std::string reply_to_text(const Reply& reply) {
  return std::visit(Overloaded{
                        [](const reply::Done&) { return std::string(); },
                        // No command of the shell asks for these two.
                        [](const reply::Picture&) { return std::string(); },
                        [](const reply::Cookies&) { return std::string(); },
                        [](const reply::Failure& failure) { return "error: " + failure.cause + "\n"; },
                        [](const reply::Page& page) { return page_text(page); },
                        [](const reply::Value& value) { return value.json + "\n"; },
                        [](const reply::Tabs& listing) { return tabs_text(listing); },
                        [](const reply::Processes& listing) { return processes_text(listing); },
                        [](const reply::Policy& policy) { return policy_text(policy); },
                        [](const reply::Memory& memory) { return memory_text(memory); },
                        [](const reply::Discards& discards) { return discards_text(discards); },
                        [](const reply::Scenes& listing) { return scenes_text(listing); },
                    },
                    reply);
}

std::string event_to_text(const TabEvent& event) {
  using Text = std::optional<std::string>;
  const Text text = std::visit(
      Overloaded{
          [](const event::Console& line) { return line.is_narrated ? Text() : console_text(line); },
          [](const event::Problem& problem) { return problem.is_narrated ? Text() : problem.text; },
          [](const event::Narration& narration) -> Text { return narration.text; },
          [&](const event::Dialog& dialog) -> Text {
            return fmt::format("{0}\nAnswer with `dialog {1} accept{2}` or `dialog {1} dismiss`.",
                               describe_dialog(dialog), event.tab.value,
                               dialog.kind == msg::DialogKind::prompt ? " [TEXT]" : "");
          },
          [](const event::Committed& committed) -> Text {
            if (!committed.by_page) return std::nullopt;
            return committed.error ? committed.error->message : "went to " + one_line(committed.url.href());
          },
          [&](const event::Crashed& crash) -> Text {
            return fmt::format("crashed: {}. `reload {}` brings it back.", crash.cause, event.tab.value);
          },
          [](const event::Download& download) -> Text { return describe_download(download); },
          [](const event::Lifecycle& change) -> Text {
            const bool has_resumed = change.state != TabState::frozen && change.state != TabState::discarded;
            return fmt::format("{} {}", has_resumed ? "resumed" : enum_name(change.state), change.reason);
          },
          [](const event::Notice& notice) -> Text { return notice.text; },
          [](const event::LoadFailed&) { return Text(); },
          [](const event::Changed&) { return Text(); },
      },
      event.what);
  return text ? marked_with_tab(event.tab, *text) : std::string();
}

std::string describe_download(const event::Download& download) {
  if (download.state == event::DownloadState::finished)
    return fmt::format("saved {} ({} bytes)", download.path, download.bytes);
  constexpr std::size_t kShownBytes = 200;  // A data: URL may have megabytes.
  const std::string url = shorten(download.url.href(), kShownBytes);
  if (download.state == event::DownloadState::started) return "downloading " + url;
  return fmt::format("cannot download {}: {}", url, download.cause);
}

std::string describe_dialog(const event::Dialog& dialog) {
  std::string text = fmt::format("{}: {}", enum_name(dialog.kind), dialog.message);
  if (!dialog.default_text.empty()) text += fmt::format(" [{}]", dialog.default_text);
  return text;
}

}  // namespace bulkhead
