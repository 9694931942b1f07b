#include "browser-process/shell/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "browser-process/navigation/address.h"
#include "browser-process/process/system_limits.h"
#include "browser-process/shell/chromium_switches.h"
#include "browser-process/shell/option_values.h"
#include "browser-process/views/tab_view.h"
#include "common/durations.h"
#include "common/enum_names.h"
#include "common/numbers.h"
#include "common/system_resources.h"

namespace bulkhead {
namespace {

// Adds options under one heading of the help. Their values go through our own parsers, for their errors.
class OptionGroup {
 public:
  OptionGroup(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  CLI::Option* flag(const std::string& name, const std::string& help, std::function<void()> on_given) {
    return app_.add_flag_callback(name, std::move(on_given), help)->group(heading_)->disable_flag_override();
  }

  template <typename Target, typename Parse>
  CLI::Option* value(const std::string& name, const std::string& placeholder, const std::string& help,
                     Target& target, Parse parse) {
    return add(name, placeholder, help, [&target, parse](const std::string& text) -> Status {
      auto parsed = parse(text);
      if (!parsed) return parsed.error();
      target = std::move(*parsed);
      return {};
    });
  }

 private:
  CLI::Option* add(const std::string& name, const std::string& placeholder, const std::string& help,
                   const std::function<Status(const std::string&)>& store) {
    const auto on_given = [name, store](const CLI::results_t& values) {
      if (const Status stored = store(values.back()); !stored) {
        throw CLI::ValidationError(name, stored.error().message);
      }
      return true;
    };
    return app_.add_option(name, on_given, help)->type_name(placeholder)->group(heading_)->take_last();
  }

  CLI::App& app_;
  std::string heading_;
};

Result<std::string> any_text(const std::string& text) {
  return text;
}

Result<std::string> folder_name(const std::string& text) {
  if (text.empty()) return fail("the folder's name is empty");
  return text;
}

void add_process_options(CLI::App& app, ProcessOptions& options) {
  OptionGroup group(app, "Processes");
  PlacementPolicy& placement = options.placement;
  group.value("--process-model", "MODEL", "site-instance (the default), site, origin, tab or shared",
              placement.model, one_of<ProcessModel>);
  group.flag("--site-per-process", "The same as --process-model=site-instance", [] {});
  group
      .flag("--process-per-site", "The same as --process-model=site",
            [&] { placement.model = ProcessModel::site; })
      ->excludes("--process-model");
  group.value("--renderer-process-limit", "N", "From then on, tabs of a site share. Default: by memory",
              placement.process_limit, count_between(1, kLargestCount));
  group.value("--over-limit", "share|discard", "At the limit, share (the default) or discard hidden tabs",
              placement.over_limit, one_of<OverLimit>);
  group.value("--processes-per-site", "N", "From then on, a site's tabs share. Default: no cap",
              placement.processes_per_site, count_between(1, kLargestCount));
  group.value("--spare-renderers", "N", "Renderers kept ready. Default: 1, and none for `run`",
              options.spare_renderers, count_between(0, kMostSpares));
  group.value("--memory-budget", "SIZE", "Hold all processes within this, such as 512M, or `none`",
              options.memory_budget_kib, parse_budget);
  group.value("--hang-timeout", "DURATION", "A longer task makes a renderer hung. Default: 15s",
              options.hang_timeout, parse_duration);
  group.flag("--disable-background-timer-throttling", "Let the timers of hidden tabs run on time",
             [&] { options.renderer.throttle_hidden_timers = false; });
  group.flag("--no-sandbox", "Run renderers without seccomp and Landlock",
             [&] { options.renderer.sandbox = false; });
}

void add_network_options(CLI::App& app, NetworkOptions& options) {
  OptionGroup group(app, "Network");
  group.value("--network-model", "MODEL",
              "event-loop (the default), thread-pool, thread-per-request or blocking-select", options.model,
              one_of<NetworkModelKind>);
  group.flag("--http-pipelining", "Send requests without waiting for earlier responses",
             [&] { options.pipelines = true; });
  group.value("--host-resolver-rules", "RULES", "Such as \"MAP *.test 127.0.0.1, MAP * ~NOTFOUND\"",
              options.host_resolver_rules, HostResolverRules::parse);
  group.value("--max-connections-per-host", "N", "Default: 6", options.max_connections_per_host,
              count_between(1, kLargestCount));
  group.value("--max-connections", "N", "Default: 256", options.max_connections,
              count_between(1, kLargestCount));
  group.value("--extra-ca-certificate", "FILE", "Trust these PEM certificates too", options.extra_ca_file,
              any_text);
}

Result<Size> parse_window_size(const std::string& text) {
  const std::size_t comma = text.find_first_of(",x");
  const auto width = parse_number<int>(std::string_view(text).substr(0, comma));
  const auto height = parse_number<int>(std::string_view(text).substr(comma + 1));
  if (comma == std::string::npos || !width || !height)
    return fail("\"{}\" is not a size such as 1280,800", text);
  const Size size{static_cast<float>(*width), static_cast<float>(*height)};
  if (const Status checked = check_viewport(size); !checked) return checked.error();
  return size;
}

void add_debugging_options(CLI::App& app, Options& options) {
  OptionGroup(app, "Options")
      .value("--remote-debugging-port", "N", "Accept DevTools clients on loopback. 0 picks a free port",
             options.debugging_port, count_between(0, std::numeric_limits<std::uint16_t>::max()));
  // A group without a name is left out of the help.
  for (const char* name : kIgnoredSwitches) {
    app.add_flag(name)->group("");
  }
  for (const char* name : kIgnoredSwitchesWithValues) {
    app.add_option(name)->group("")->take_last();
  }
}

void add_browser_options(CLI::App& app, Options& options) {
  OptionGroup general(app, "Options");
  general.value("--timeout", "DURATION", "How long to wait for a page, such as 500ms. Default: 30s",
                options.timeout, parse_duration);
  general.flag("--headless", "Open no window", [&] { options.headless = true; });
  general.value("--window-size", "W,H", "The viewport. Default: 800,600 without a window",
                options.browser.viewport, parse_window_size);
  general.value("--user-data-dir", "DIR", "Keep cookies and localStorage in this profile",
                options.browser.storage.user_data_dir, folder_name);
  general.value("--download-dir", "DIR", "Where downloads go. Without a window, they need it",
                options.browser.download_folder, folder_name);
  general.flag("--allow-file-access-from-files", "Let a local page read any of your files",
               [&] { options.browser.network.allows_file_access = true; });
  general.flag("--disable-prompt-on-repost", "Reload a posted page without asking",
               [&] { options.prompts_on_repost = false; });
  general.value("--trace", "FILE", "Write a trace of every process, for Perfetto", options.trace, any_text);
  general.value("--log-level", "LEVEL", "trace, debug, info, warn (the default), error or off",
                options.browser.processes.renderer.log_level, one_of<log::Level>);
  add_debugging_options(app, options);
  add_process_options(app, options.browser.processes);
  add_network_options(app, options.browser.network);
}

void add_unattended_options(CLI::App& app, Options& options) {
  OptionGroup group(app, "Options");
  group.flag("--reload-crashed", "Reload the visible tab when it crashes, hangs or fails",
             [&] { options.reloads_crashed = true; });
  group.flag("--kiosk", "Fill the screen with the page, and --reload-crashed",
             [&] { options.is_kiosk = options.reloads_crashed = true; });
}

void add_shell_options(CLI::App& app, ShellArguments& options, std::vector<std::string>& addresses) {
  app.add_option("URL", addresses, "Pages to open: example.com, localhost:8000, ./page.html")->type_name("");
  OptionGroup group(app, "Options");
  group.flag("--json", "Answer each command with one line of JSON", [&] { options.json = true; });
  group.flag("--demo", "Open the bundled sites and show their processes", [&] { options.demo = true; });
}

Result<msg::ExplainMode> parse_explain_mode(const std::string& text) {
  if (text == "all") return msg::ExplainMode::everything;
  if (text == "long") return msg::ExplainMode::long_tasks;
  return fail("\"{}\" is not one of: all, long", text);
}

void add_run_options(CLI::App& app, RunArguments& options, msg::LoopProfile& loop) {
  app.add_option("TARGET", options.target, "A URL, an HTML file, or a .js, .mjs or .cjs script")
      ->type_name("")
      ->required();
  OptionGroup group(app, "Options");
  group.value("--wait-until", "idle|load", "When it is done. Default: idle, with nothing pending",
              options.wait_until, one_of<WaitUntil>);
  group
      .value("--until-console", "TEXT", "Done when it prints this line instead", options.until_console,
             any_text)
      ->excludes("--wait-until");
  group.value("--check", "SCRIPT", "Done when this is truthy instead", options.check, any_text)
      ->excludes("--wait-until", "--until-console");
  group.flag("--strict", "Fail on an uncaught error, an HTTP error or a missing script",
             [&] { options.strict = true; });
  group.value("--root", "DIR", "Serve DIR on loopback, and load TARGET from there", options.root, any_text);
  group.flag("--dump-dom", "Print the document as HTML at the end", [&] { options.dump_dom = true; });
  group.value("--screenshot", "FILE", "Save the viewport as a PNG at the end", options.screenshot, any_text);
  group.value("--explain", "[=long]", "Narrate the event loop, or only its long tasks", options.explain,
              parse_explain_mode);
  group.value("--loop", "PROFILE", "html (the default) or classic; for scripts, node or wsh too", loop,
              one_of<msg::LoopProfile>);
}

// CLI11 would take the next argument as the value of both `--explain` and `--check=`.
std::vector<std::string> with_explicit_values(const std::vector<std::string>& arguments) {
  std::vector<std::string> spelled;
  for (const std::string& argument : arguments) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      spelled.insert(spelled.end(), {argument.substr(0, argument.size() - 1), ""});
    } else if (argument == "--headless=new" || argument == "--headless=old" ||
               argument == "--headless=shell") {
      spelled.emplace_back("--headless");  // Chromium's modes are all one here.
    } else {
      spelled.push_back(argument == "--explain" ? "--explain=all" : argument);
    }
  }
  return spelled;
}

// As the first word, it is more likely a mistyped command than a host.
bool is_bare_word(const std::string& argument, const std::filesystem::path& folder) {
  std::error_code ignored;
  return argument.find_first_of("./:") == std::string::npos && argument != "localhost" &&
         !std::filesystem::is_regular_file(folder / argument, ignored);
}

// In a control group with a limit, the kernel would otherwise kill a process. It also counts its own memory
// towards that limit, so the budget leaves room.
void settle_budget(std::optional<std::uint64_t>& budget_kib) {
  if (budget_kib == 0U) return budget_kib.reset();
  if (budget_kib) return;
  if (const std::optional<std::uint64_t> limit = own_memory_limit_bytes())
    budget_kib = *limit / 1024 * 8 / 10;
}

// An option as it is typed, `--name=VALUE`, without CLI11's notes on what it excludes.
class HelpFormatter final : public CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string placeholder = option->get_type_name();
    return placeholder.empty() || placeholder.starts_with('[') ? placeholder : "=" + placeholder;
  }
};

class Parser {
 public:
  Parser(const std::vector<std::string>& arguments, const std::filesystem::path& folder) {
    options_.folder = folder;
    options_.browser.processes.placement.process_limit = default_process_limit();

    const auto help = std::make_shared<HelpFormatter>();
    help->column_width(41);
    help->label("Positionals", "Arguments");
    help->label("SUBCOMMAND", "COMMAND");
    app_.set_version_flag("--version", "bulkhead " BULKHEAD_VERSION);
    app_.require_subcommand(0, 1);
    app_.add_subcommand("top", "The task manager of a running browser");
    app_.add_subcommand("experiment", "Measure the browser: see `bulkhead experiment --help`");
    add_shell_options(app_, shell_options_, addresses_);
    add_shell_options(shell_, shell_options_, addresses_);
    add_unattended_options(app_, options_);
    add_unattended_options(shell_, options_);
    serve_.add_option("URL", addresses_, "Pages to open")->type_name("");
    add_run_options(run_, run_options_, options_.browser.processes.renderer.loop);
    for (CLI::App* command : {&app_, &shell_, &run_, &serve_}) {
      // Adding them takes CLI11 a third of a millisecond, so a command that is not named goes without.
      if (command == &app_ || std::ranges::count(arguments, command->get_name()) > 0)
        add_browser_options(*command, options_);
      command->formatter(help);
    }
  }

  Result<CommandLine> parse(std::vector<std::string> arguments) {
    try {
      std::ranges::reverse(arguments);  // As CLI11 wants them.
      app_.parse(arguments);
    } catch (const CLI::CallForHelp&) {
      return CommandLine(TextToPrint{app_.help()});
    } catch (const CLI::CallForVersion&) {
      return CommandLine(TextToPrint{app_.version() + "\n"});
    } catch (const CLI::ExtrasError&) {
      const std::string extra = app_.remaining(true).front();
      return fail("{} \"{}\": see --help", extra.starts_with('-') ? "unknown option" : "unexpected argument",
                  extra);
    } catch (const CLI::Error& error) {
      return Error{error.what()};
    }
    for (const char* tool : {"experiment", "top"}) {
      if (app_.got_subcommand(tool)) return fail("`{}` must be the first argument", tool);
    }
    settle_budget(options_.browser.processes.memory_budget_kib);
    return run_.parsed() ? finish_run() : finish_shell();
  }

 private:
  Result<CommandLine> finish_shell() {
    for (const std::string& address : addresses_) {
      if (!shell_.parsed() && !serve_.parsed() && is_bare_word(address, options_.folder)) {
        return fail("unknown command \"{}\": see --help", address);
      }
      Result<Url> url = parse_address(address, options_.folder);
      if (!url) return url.error();
      shell_options_.urls.push_back(std::move(*url));
    }
    if (serve_.parsed() || is_launched_by_client()) return finish_serve();
    options_.front_end = shell_options_;
    return CommandLine(options_);
  }

  // A client that starts the browser as it would start Chromium neither feeds a shell nor reads its output.
  bool is_launched_by_client() const {
    return options_.debugging_port && !shell_.parsed() && !shell_options_.json && !shell_options_.demo &&
           app_.count("--headless") + app_.count("--enable-automation") > 0;
  }

  Result<CommandLine> finish_serve() {
    if (shell_options_.json || shell_options_.demo) return fail("--json and --demo belong to the shell");
    ServeArguments serve{shell_options_.urls};
    if (!serve_.parsed() && serve.urls.empty()) serve.urls.emplace_back();  // Such a client waits for a page.
    options_.headless |= serve_.parsed();
    options_.debugging_port = options_.debugging_port.value_or(0);
    options_.front_end = serve;
    return CommandLine(options_);
  }

  Result<CommandLine> finish_run() {
    if (!addresses_.empty() || shell_options_.json || shell_options_.demo) {
      return fail("URLs, --json and --demo before `run` belong to the shell");
    }
    if (options_.reloads_crashed) return fail("--reload-crashed and --kiosk belong to the shell");
    // It opens one tab, so a spare would seldom be used.
    if (run_.count("--spare-renderers") + app_.count("--spare-renderers") == 0) {
      options_.browser.processes.spare_renderers = 0;
    }
    options_.front_end = run_options_;
    return CommandLine(options_);
  }

  CLI::App app_{"Bulkhead, a small multi-process browser. With no command, it starts the shell.", "bulkhead"};
  CLI::App& shell_ = *app_.add_subcommand("shell", "A prompt for opening pages and watching their processes");
  CLI::App& run_ = *app_.add_subcommand("run", "Load one page or script, print its console, and exit");
  CLI::App& serve_ =
      *app_.add_subcommand("serve", "Wait for DevTools clients, such as Puppeteer, with no window");

  Options options_;
  ShellArguments shell_options_;
  RunArguments run_options_;
  std::vector<std::string> addresses_;
};

}  // namespace

Result<CommandLine> parse_command_line(const std::vector<std::string>& arguments,
                                       const std::filesystem::path& folder) {
  return Parser(arguments, folder).parse(with_explicit_values(arguments));
}

}  // namespace bulkhead
