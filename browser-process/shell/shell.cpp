#include "browser-process/shell/shell.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "browser-process/commands/json_rendering.h"
#include "browser-process/commands/text_rendering.h"
#include "browser-process/terminal/prompt.h"
#include "common/overloaded.h"

namespace bulkhead {

Shell::~Shell() {
  context().output.set_screen_guard(nullptr);
}

void Shell::start() {
  Status ready = queue_startup_commands();
  if (ready) ready = open_input();
  if (!ready) return exit_with(Outcome::failed, ready.error());
  events_ = context().commands.on_event([this](const TabEvent& event) { print_event(event); });
  fill_window();
  take_next_command();
}

bool Shell::on_interrupt() {
  if (!prompt_) return false;
  if (!pending_) {
    prompt_->discard_line();
    return true;
  }
  startup_commands_.clear();
  print("\n");
  on_reply(reply::Failure{"stopped waiting; the page carries on"});
  return true;
}

Status Shell::queue_startup_commands() {
  if (options_.demo) {
    DemoSites& demo = context().commands.demo_sites();
    if (!demo.pages()) return demo.pages().error();
    for (const BundledPage& site : demo.pages()->sites) {
      const Result<Url> url = demo.serve(site);
      if (!url) return url.error();
      startup_commands_.emplace_back(command::Open{*url});
    }
  }
  for (const Url& url : options_.urls) {
    startup_commands_.emplace_back(command::Open{url});
  }
  if (options_.demo) startup_commands_.emplace_back(command::ListProcesses{});
  return {};
}

Status Shell::open_input() {
  Result<Pipe> stop = Pipe::create();
  if (!stop) return stop.error();
  if (!options_.json && ::isatty(STDIN_FILENO) == 1 && is_terminal(Stream::out)) {
    if (Status opened = open_prompt(); !opened) return opened;
  }
  std::shared_ptr<LineSource> source = prompt_;
  if (!source) source = std::make_shared<PlainLineSource>();
  input_.emplace(context().ui, std::move(source), std::move(*stop),
                 [this](const InputLine& line) { on_line(line); });
  return {};
}

Status Shell::open_prompt() {
  Result<Pipe> interruptions = Pipe::create();
  if (!interruptions) return interruptions.error();
  std::vector<std::string> scenes;
  if (const Result<BundledPages>& pages = context().commands.demo_sites().pages()) {
    std::ranges::transform(pages->scenes, std::back_inserter(scenes), &BundledPage::name);
  }
  const auto complete = [scenes, folder = context().options.folder](std::string_view line) {
    return complete_shell_line(line, folder, scenes);
  };
  prompt_ = std::make_shared<Prompt>(complete, std::move(*interruptions));
  context().output.set_screen_guard([prompt = prompt_](const auto& write) { prompt->print_above(write); });
  terminal_signals_.emplace(context().ui, std::vector{SIGWINCH, SIGCONT}, [this](int) { prompt_->redraw(); });
  return {};
}

void Shell::take_next_command() {
  if (!startup_commands_.empty()) {
    execute(startup_commands_.front());
    return startup_commands_.pop_front();
  }
  if (std::exchange(is_starting_up_, false) && prompt_) {
    print("Type `help` for the commands, or `demo` for things to try.\n");
  }
  // Waiting keeps replies from piling up for a client that does not read them.
  context().output.when_written([this] { input_->request_line(); });
}

void Shell::on_line(const InputLine& line) {
  if (!line && context().window != nullptr) return;
  if (!line) return context().exit(Outcome::done);
  const Result<ShellLine> parsed = *line ? parse_shell_line(**line, context().options.folder) : line->error();
  if (!parsed) return on_reply(reply::Failure{parsed.error().message});

  std::visit(Overloaded{
                 [this](const Command& command) { execute(command); },
                 [this](const shell::Blank&) { take_next_command(); },
                 [this](const shell::Help& help) {
                   print_help(help);
                   take_next_command();
                 },
                 [this](const shell::Quit&) {
                   print_reply(reply::Done{});
                   context().exit(Outcome::done);
                 },
             },
             *parsed);
}

void Shell::execute(const Command& command) {
  pending_ = context().commands.execute(command, {.handler = [this](const Reply& reply) { on_reply(reply); },
                                                  .timeout = context().options.timeout});
}

void Shell::on_reply(const Reply& reply) {
  pending_.reset();
  print_reply(reply);
  take_next_command();
}

void Shell::print_reply(const Reply& reply) {
  if (!options_.json) {
    const bool failed = std::holds_alternative<reply::Failure>(reply);
    return context().output.write(failed ? Stream::err : Stream::out, reply_to_text(reply));
  }
  // A client pairs replies with the lines that it sent, so what the command line asked for is an event.
  const JsonObject object =
      is_starting_up_ ? add_reply(JsonObject().add("event", "startup"), reply) : reply_to_json(reply);
  print(object.text() + "\n");
}

void Shell::print_help(const shell::Help& help) {
  if (options_.json) return print(help_to_json(help).text() + "\n");
  std::string text;
  for (const shell::Syntax& syntax : help.commands) {
    text += fmt::format("{:<33} {}\n", syntax.usage(), syntax.summary);
  }
  print(text);
}

void Shell::print_event(const TabEvent& event) {
  if (!options_.json) return print_for(event.tab, Stream::out, event_to_text(event));
  if (const auto object = event_to_json(event)) print_for(event.tab, Stream::out, object->text() + "\n");
}

}  // namespace bulkhead
