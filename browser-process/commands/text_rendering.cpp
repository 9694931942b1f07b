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
  constexpr std::string_view kRow = "{} {:>3} {:>8}  {:<8} {}\n";
  std::string text = fmt::format(kRow, ' ', "TAB", "PID", "STATE", "PAGE");
  for (const TabInfo& tab : listing.tabs) {
    std::string page = one_line(tab.url.href());
    if (!tab.title.empty()) page += fmt::format("  \"{}\"", one_line(tab.title));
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
    text += fmt::format("{:11}tab {}  {}  ({})\n", "", frame.tab.value, one_line(frame.url.href()),
                        describe(frame.reason));
  }
  return text;
}

std::string_view describe_sandbox(msg::SandboxLevel level) {
  if (level == msg::SandboxLevel::seccomp_and_landlock) return "seccomp and Landlock";
  return level == msg::SandboxLevel::seccomp ? "seccomp only, as this kernel has no Landlock" : "off";
}

std::string processes_text(const reply::Processes& listing) {
  std::string text = fmt::format(kProcessRow, "PID", "TYPE", "CPU %", "PSS MiB", "JS MiB", "THREADS", "SITE");
  std::uint64_t total_kib = 0;
  std::optional<msg::SandboxLevel> weakest;
  for (const ProcessInfo& process : listing.processes) {
    text += process_text(process);
    total_kib += process.usage.memory.pss_kib;
    if (process.type >= ProcessType::spare)
      weakest = std::min(process.sandbox, weakest.value_or(process.sandbox));
  }
  const auto renderers = std::ranges::count(listing.processes, ProcessType::renderer, &ProcessInfo::type);
  text +=
      fmt::format("{} MiB in all. Renderers: {}, with a soft limit of {}. Model: {}.\n", mebibytes(total_kib),
                  renderers, listing.policy.process_limit, enum_name(listing.policy.model));
  if (weakest) text += fmt::format("Sandbox: {}.\n", describe_sandbox(*weakest));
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
  const std::string mark = fmt::format("[tab {}] ", tab.value);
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
