// The `bulkhead` program: the browser process, from its arguments to its exit status.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>

#include "browser-process/devtools/devtools_server.h"
#include "browser-process/downloads/download_file.h"
#include "browser-process/lifecycle/crash_reloader.h"
#include "browser-process/shell/control_server.h"
#include "browser-process/shell/run.h"
#include "browser-process/shell/serve.h"
#include "browser-process/shell/shell.h"
#include "browser-process/terminal/log_relay.h"
#include "browser-process/tracing/trace_session.h"
#include "browser-process/window/open_window.h"
#include "common/file.h"
#include "common/log.h"
#include "common/overloaded.h"
#include "common/subprocess.h"
#include "common/system_resources.h"
#include "common/text.h"
#include "common/thread.h"

namespace bulkhead {
namespace {

// After a signal, a reader that has stalled is not waited for beyond this.
constexpr auto kFlushAfterSignal = std::chrono::milliseconds(200);

struct Ending {
  Outcome outcome = Outcome::done;
  int signal = 0;
};

Outcome report(Outcome outcome, const Error& error) {
  std::ignore = write_all(STDERR_FILENO, fmt::format("bulkhead: {}\n", escape_for_terminal(error.message)));
  return outcome;
}

// Otherwise a channel could be given the number of a stream that was closed, and be printed to.
void fill_closed_streams() {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
    if (::fcntl(fd, F_GETFD) < 0) std::ignore = ::open("/dev/null", O_RDWR);
  }
}

// Under nohup, SIGHUP stays ignored.
std::vector<int> ending_signals() {
  struct sigaction on_hangup{};
  ::sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler == SIG_IGN) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

// `bulkhead NAME` becomes bulkhead-NAME. Returns only on failure.
Error become_tool(char** arguments) {
  std::string program = sibling_program(fmt::format("bulkhead-{}", arguments[0]));
  arguments[0] = program.data();
  ::execv(program.c_str(), arguments);
  return system_error("start " + program);
}

std::unique_ptr<FrontEnd> make_front_end(const FrontEndContext& context) {
  using Made = std::unique_ptr<FrontEnd>;
  return std::visit(
      Overloaded{[&](const ShellArguments& shell) -> Made { return std::make_unique<Shell>(context, shell); },
                 [&](const ServeArguments& serve) -> Made { return std::make_unique<Serve>(context, serve); },
                 [&](const RunArguments& run) -> Made { return std::make_unique<Run>(context, run); }},
      context.options.front_end);
}

// Null unless it was asked for.
Result<std::unique_ptr<devtools::DevToolsServer>> start_devtools(const FrontEndContext& context,
                                                                 TraceSession* trace) {
  const std::optional<std::size_t> port = context.options.debugging_port;
  if (!port) return {};
  auto server = devtools::DevToolsServer::start(
      {context.ui, context.commands, *trace, [exit = context.exit] { exit(Outcome::done); }},
      static_cast<std::uint16_t>(*port));
  // Clients look for this line.
  if (server)
    context.output.write(Stream::err, fmt::format("DevTools listening on {}\n", (*server)->endpoint()));
  return server;
}

// Null if there is to be none, or if there cannot be one.
std::unique_ptr<window::NativeWindow> open_window_for(const Options& options) {
  if (options.headless || std::holds_alternative<RunArguments>(options.front_end)) return nullptr;
  Result<std::unique_ptr<window::NativeWindow>> opened =
      window::open_native_window(options.browser.viewport, options.is_kiosk);
  if (opened) return std::move(*opened);
  report(Outcome::done, fail("{}, so this browser is headless", opened.error().message));
  return nullptr;
}

BrowserOptions with_download_folder(const Options& options, bool has_window) {
  BrowserOptions browser = options.browser;
  std::filesystem::path& folder = browser.download_folder;
  if (folder.empty() && has_window) folder = default_download_folder();
  if (!folder.empty()) folder = (options.folder / folder).lexically_normal();
  return browser;
}

// Whether a person is there to answer the browser's own questions, at a window or at the shell's prompt.
bool has_user(const Options& options, bool has_window) {
  const auto* shell = std::get_if<ShellArguments>(&options.front_end);
  return has_window || (shell != nullptr && !shell->json && ::isatty(STDIN_FILENO) == 1);
}

// When this returns, the browser's threads have ended and its children have been reaped.
Ending browse(ZygoteProcess zygote, UiThread& ui, StorageService& storage, Output& output,
              TraceSession* trace, const Options& options, window::NativeWindow* window) {
  Ending ending;
  FrontEnd* interruptible = nullptr;
  const SignalWatcher signals(ui, ending_signals(), [&](int signal) {
    if (signal == SIGINT && interruptible != nullptr && interruptible->on_interrupt()) return;
    ending.signal = signal;
    ui.stop();
  });

  const Result<std::unique_ptr<Browser>> browser =
      Browser::create(ui, storage, trace, with_download_folder(options, window != nullptr));
  if (!browser) return {report(Outcome::wrong_usage, browser.error())};
  if (const Status started = (*browser)->renderers().start(std::move(zygote)); !started) {
    return {report(Outcome::failed, started.error())};
  }

  if (options.prompts_on_repost && has_user(options, window != nullptr))
    (*browser)->navigator().ask_before_reposting();

  std::optional<CrashReloader> reloader;
  if (options.reloads_crashed) reloader.emplace(ui, (*browser)->tabs(), (*browser)->navigator());

  CommandRunner commands(**browser);
  const auto exit = [&](Outcome outcome) {
    ending.outcome = outcome;
    ui.stop();
  };
  const FrontEndContext context{ui, commands, output, options, exit, window};
  const ControlServer control(context);
  const auto devtools = start_devtools(context, trace);
  if (!devtools) return {report(Outcome::failed, devtools.error())};
  std::unique_ptr<FrontEnd> front_end = make_front_end(context);
  interruptible = front_end.get();
  front_end->start();
  ui.run();

  interruptible = nullptr;
  front_end.reset();
  reloader.reset();
  commands.resume_events();
  (*browser)->wind_down();
  return ending;
}

Ending browse_with_profile(ZygoteProcess zygote, UiThread& ui, Output& output, TraceSession* trace,
                           const Options& options) {
  const std::unique_ptr<window::NativeWindow> window = open_window_for(options);
  auto profile = options.browser.storage;
  profile.has_window = window != nullptr;
  StorageService storage;
  if (const Status opened = storage.open_profile(profile); !opened) {
    return {report(Outcome::failed, opened.error())};
  }
  Ending ending = browse(std::move(zygote), ui, storage, output, trace, options, window.get());
  if (const Status saved = storage.finish_saving(); !saved)
    ending.outcome = report(Outcome::failed, saved.error());
  return ending;
}

int run_browser(const Options& options) {
  set_thread_name("ui");
  log::start("browser", options.browser.processes.renderer.log_level);
  raise_descriptor_limit();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A file that may not grow is then an error, like a full disk.
  const Result<LogSocket> renderers_log = LogSocket::create();
  Result<ZygoteProcess> zygote =
      renderers_log ? ZygoteProcess::launch(renderers_log->write_end.get()) : renderers_log.error();
  if (!zygote) return static_cast<int>(report(Outcome::failed, zygote.error()));

  // It is never destroyed: the output thread may still be running, and any thread may write to it.
  static TraceSession* trace = nullptr;
  if (options.trace || options.debugging_port) {
    Result<std::unique_ptr<TraceSession>> started = TraceSession::start(options.trace);
    if (!started) return static_cast<int>(report(Outcome::wrong_usage, started.error()));
    trace = started->release();
  }

  UiThread ui;
  Output output(ui, [&ui] { ui.stop(); });
  std::optional<LogRelay> log_relay(std::in_place, ui, output, renderers_log->read_end.get());
  Ending ending = browse_with_profile(std::move(*zygote), ui, output, trace, options);
  log_relay.reset();

  const Status traced = trace != nullptr ? trace->write() : Status();
  output.flush(ending.signal != 0 ? std::optional<Duration>(kFlushAfterSignal) : std::nullopt);
  if (!traced) ending.outcome = report(Outcome::failed, traced.error());
  if (ending.signal != 0) return 128 + ending.signal;
  if (output.failure() == EPIPE) return 128 + SIGPIPE;  // The reader has had enough, which needs no comment.
  if (output.failure() != 0) {
    ending.outcome =
        report(Outcome::failed, fail("cannot write the output: {}", std::strerror(output.failure())));
  }
  return static_cast<int>(ending.outcome);
}

int run_program(int argc, char** argv) {
  fill_closed_streams();
  if (argc > 1 && (std::string_view(argv[1]) == "experiment" || std::string_view(argv[1]) == "top")) {
    return static_cast<int>(report(Outcome::failed, become_tool(argv + 1)));
  }

  const Result<CommandLine> command_line =
      parse_command_line({argv + 1, argv + argc}, std::filesystem::current_path());
  if (!command_line) return static_cast<int>(report(Outcome::wrong_usage, command_line.error()));
  if (const auto* options = std::get_if<Options>(&*command_line)) return run_browser(*options);
  std::fputs(std::get<TextToPrint>(*command_line).text.c_str(), stdout);
  return 0;
}

}  // namespace
}  // namespace bulkhead

int main(int argc, char** argv) {
  try {
    return bulkhead::run_program(argc, argv);
  } catch (const std::runtime_error& error) {
    // The libraries' way of saying that there is no thread, descriptor or folder to start with.
    return static_cast<int>(bulkhead::report(bulkhead::Outcome::failed, {error.what()}));
  }
}
