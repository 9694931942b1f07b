#include "browser-process/shell/shell_line.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "browser-process/navigation/address.h"
#include "browser-process/shell/option_values.h"
#include "browser-process/views/keyboard.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

// Each character is two round trips to the page.
constexpr std::size_t kLongestTyping = 10'000;

// The rest of a line. The first thing that is wrong with it is kept, so that a command need not check each
// step.
class Arguments {
 public:
  Arguments(std::string_view text, const fs::path& folder, const shell::Syntax& syntax)
      : unread_(trim(text)), folder_(folder), syntax_(syntax) {}

  bool at_end() const { return unread_.empty(); }

  std::string word() { return take(unread_.find_first_of(kAsciiWhitespace)); }
  std::string rest() { return take(unread_.size()); }
  TabId tab() { return TabId{number<std::uint64_t>("a tab's number")}; }

  template <typename Number>
  Number number(std::string_view what) {
    const std::string text = word();
    const std::optional<Number> parsed = parse_number<Number>(text);
    if (!parsed) reject(fail("\"{:.40}\" is not {}; usage: {}", text, what, syntax_.usage()));
    return parsed.value_or(0);
  }

  float pixels() {
    const auto value = number<float>("a number of pixels");
    if (!std::isfinite(value)) reject(fail("{} is not a number of pixels", value));
    return value;
  }

  bool has_point() const {
    const std::vector<std::string_view> words = split(unread_);
    return !words.empty() && parse_number<int>(words.front().substr(0, words.front().find('.'))).has_value();
  }

  Point point() { return {pixels(), pixels()}; }
  fs::path path() { return folder_ / rest(); }

  bool choice(std::string_view yes, std::string_view no) {
    const std::string text = word();
    if (text != yes && text != no) reject_usage();
    return text == yes;
  }

  Url url() {
    Result<Url> url = parse_address(rest(), folder_);
    if (url) return std::move(*url);
    reject(url.error());
    return {};
  }

  // Takes `--name=VALUE`, if that comes next.
  template <typename Target, typename Parse>
  bool option(std::string_view name, Target& target, const Parse& parse) {
    if (!unread_.starts_with(std::string(name) + '=')) return false;
    auto parsed = parse(word().substr(name.size() + 1));
    if (parsed) target = std::move(*parsed);
    if (!parsed) reject(fail("{}: {}", name, parsed.error().message));
    return true;
  }

  void reject(Error problem) {
    if (!problem_) problem_ = std::move(problem);
  }

  Result<ShellLine> finish(ShellLine line) {
    if (!at_end()) reject_usage();
    if (problem_) return *problem_;
    return line;
  }

 private:
  std::string take(std::size_t length) {
    if (at_end()) reject_usage();
    const std::string_view taken = unread_.substr(0, length);
    unread_ = trim(unread_.substr(taken.size()));
    return std::string(taken);
  }

  void reject_usage() { reject(fail("usage: {}", syntax_.usage())); }

  std::string_view unread_;
  const fs::path& folder_;
  const shell::Syntax& syntax_;
  std::optional<Error> problem_;
};

ShellLine read_dialog_answer(Arguments& in) {
  command::AnswerDialog answer{.tab = in.tab(), .accept = in.choice("accept", "dismiss")};
  if (answer.accept && !in.at_end()) answer.text = in.rest();
  return answer;
}

ShellLine read_click(Arguments& in) {
  const TabId tab = in.tab();
  if (in.has_point()) return command::Click{tab, in.point()};
  return command::Click{tab, in.rest()};
}

ShellLine read_key(Arguments& in) {
  const TabId tab = in.tab();
  Result<std::vector<msg::Input>> inputs = press_key(in.word());
  if (inputs) return command::SendInput{tab, std::move(*inputs)};
  in.reject(inputs.error());
  return shell::Blank{};
}

ShellLine read_type(Arguments& in) {
  const TabId tab = in.tab();
  const std::string text = in.rest();
  if (text.size() <= kLongestTyping) return command::SendInput{tab, type_text(text)};
  in.reject(fail("`type` takes at most {} bytes at a time", kLongestTyping));
  return shell::Blank{};
}

ShellLine read_scroll(Arguments& in) {
  command::Scroll scroll{in.tab(), in.pixels()};
  if (!in.at_end()) scroll.at = in.point();
  return scroll;
}

ShellLine read_demo(Arguments& in) {
  if (in.at_end()) return command::ListScenes{};
  return command::OpenScene{in.word()};
}

ShellLine read_policy(Arguments& in) {
  const auto count_or_none = [](const std::string& text) {
    return text == "none" ? Result<std::size_t>(0) : count_between(1, kLargestCount)(text);
  };
  command::SetPolicy change;
  while (in.option("--memory-budget", change.memory_budget_kib, parse_budget) ||
         in.option("--renderer-process-limit", change.process_limit, count_between(1, kLargestCount)) ||
         in.option("--over-limit", change.over_limit, one_of<OverLimit>) ||
         in.option("--processes-per-site", change.processes_per_site, count_or_none) ||
         in.option("--spare-renderers", change.spare_renderers, count_between(0, kMostSpares))) {
  }
  if (!in.at_end()) {
    in.reject(
        fail("\"{:.40}\" is not one of --memory-budget=SIZE, --renderer-process-limit=N, "
             "--over-limit=share|discard, "
             "--processes-per-site=N and --spare-renderers=N",
             in.word()));
  }
  return change;
}

ShellLine read_ps(Arguments& in) {
  command::ListProcesses list;
  in.option("--sort", list.order, one_of<command::ProcessOrder>);
  if (!in.at_end()) list.filter = in.rest();
  if (list.filter.starts_with("--"))
    in.reject(fail("unknown option \"{:.40}\": `ps` takes --sort=COLUMN", list.filter));
  return list;
}

ShellLine read_help(Arguments& in);

struct Verb {
  shell::Syntax syntax;
  ShellLine (*read)(Arguments&);
};

// The elements of a braced list are evaluated in order, which these rely on.
const std::array kVerbs{
    Verb{{"open", "URL", "Open a tab: example.com, localhost:8000, ./page.html"},
         [](Arguments& in) -> ShellLine { return command::Open{in.url()}; }},
    Verb{{"goto", "TAB URL", "Take a tab to another page"},
         [](Arguments& in) -> ShellLine { return command::GoTo{in.tab(), in.url()}; }},
    Verb{{"back", "TAB", "Go back in its history"},
         [](Arguments& in) -> ShellLine { return command::Traverse{in.tab(), -1}; }},
    Verb{{"forward", "TAB", "Go forward in its history"},
         [](Arguments& in) -> ShellLine { return command::Traverse{in.tab(), 1}; }},
    Verb{{"reload", "TAB", "Load its page again, after a crash too"},
         [](Arguments& in) -> ShellLine { return command::Traverse{in.tab(), 0}; }},
    Verb{{"switch", "TAB", "Make it the visible tab"},
         [](Arguments& in) -> ShellLine { return command::Switch{in.tab()}; }},
    Verb{{"close", "TAB", "Close it"}, [](Arguments& in) -> ShellLine { return command::Close{in.tab()}; }},
    Verb{{"eval", "TAB SCRIPT", "Run a script in it, and print the result"},
         [](Arguments& in) -> ShellLine { return command::Ask{in.tab(), msg::Evaluate{in.rest()}}; }},
    Verb{{"wait", "TAB SCRIPT", "Wait until a script is truthy"},
         [](Arguments& in) -> ShellLine { return command::Ask{in.tab(), msg::WaitUntilTruthy{in.rest()}}; }},
    Verb{{"click", "TAB SELECTOR|X Y", "Click an element, or a point of the viewport"}, read_click},
    Verb{{"type", "TAB TEXT", "Type into whatever has the focus"}, read_type},
    Verb{{"key", "TAB NAME", "Press a key: Enter, ArrowDown, Control+a"}, read_key},
    Verb{{"scroll", "TAB DY [X Y]", "Turn the wheel by DY pixels, in the middle or at a point"}, read_scroll},
    Verb{{"screenshot", "TAB FILE", "Save its viewport as a PNG"},
         [](Arguments& in) -> ShellLine { return command::Screenshot{in.tab(), in.path()}; }},
    Verb{{"dialog", "TAB accept [TEXT]|dismiss", "Answer an alert, a confirm or a prompt"},
         read_dialog_answer},
    Verb{{"explain", "TAB on|off", "Narrate its event loop, input and navigations"},
         [](Arguments& in) -> ShellLine { return command::Explain{in.tab(), in.choice("on", "off")}; }},
    Verb{{"demo", "[SCENE]", "List the bundled scenes, or open one"}, read_demo},
    Verb{{"tabs", "", "List the tabs"}, [](Arguments&) -> ShellLine { return command::ListTabs{}; }},
    Verb{{"ps", "[--sort=COLUMN] [FILTER]", "List the processes, and why each tab is there"}, read_ps},
    Verb{{"memory", "TAB", "Show where the memory of its processes goes"},
         [](Arguments& in) -> ShellLine { return command::MeasureMemory{in.tab()}; }},
    Verb{{"gc", "TAB", "Collect its garbage and shed, then show its memory"},
         [](Arguments& in) -> ShellLine { return command::MeasureMemory{in.tab(), true}; }},
    Verb{{"freeze", "TAB", "Stop a hidden tab's scripts until it is shown"},
         [](Arguments& in) -> ShellLine { return command::Freeze{in.tab()}; }},
    Verb{{"discard", "TAB", "Drop a hidden tab's page until it is shown"},
         [](Arguments& in) -> ShellLine { return command::Discard{in.tab()}; }},
    Verb{{"pin", "TAB on|off", "Keep policies from freezing or discarding it"},
         [](Arguments& in) -> ShellLine { return command::Pin{in.tab(), in.choice("on", "off")}; }},
    Verb{{"discards", "", "List the hidden tabs in the order that they would go"},
         [](Arguments&) -> ShellLine { return command::ListDiscards{}; }},
    Verb{{"policy", "[OPTION...]", "Show or change the memory budget and process limits"}, read_policy},
    Verb{{"kill", "PID", "End one of those processes"},
         [](Arguments& in) -> ShellLine { return command::Kill{in.number<int>("a process id")}; }},
    Verb{{"help", "[COMMAND]", "Show this"}, read_help},
    Verb{{"quit", "", "End the browser"}, [](Arguments&) -> ShellLine { return shell::Quit{}; }},
};

Result<const Verb*> find_verb(std::string_view name) {
  const std::string_view wanted = name == "exit" ? "quit" : name;
  for (const Verb& verb : kVerbs) {
    if (verb.syntax.name == wanted) return &verb;
  }
  return fail("unknown command \"{:.40}\": `help` lists the commands", name);
}

ShellLine read_help(Arguments& in) {
  shell::Help help;
  if (in.at_end()) {
    std::ranges::transform(kVerbs, std::back_inserter(help.commands), &Verb::syntax);
  } else if (const Result<const Verb*> verb = find_verb(in.word())) {
    help.commands.push_back((*verb)->syntax);
  } else {
    in.reject(verb.error());
  }
  return help;
}

std::vector<std::string> verb_names() {
  std::vector<std::string> names;
  std::ranges::transform(kVerbs, std::back_inserter(names),
                         [](const Verb& verb) { return std::string(verb.syntax.name); });
  return names;
}

// The entries of the folder that `typed` is in the middle of.
std::vector<std::string> paths_beside(std::string_view typed, const fs::path& folder) {
  const std::string parent(typed.substr(0, typed.rfind('/') + 1));
  std::vector<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder / parent, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    paths.push_back(parent + entry->path().filename().string() + (entry->is_directory(error) ? "/" : ""));
  }
  return paths;
}

std::vector<std::string> words_after(const std::vector<std::string_view>& earlier, std::string_view typed,
                                     const fs::path& folder, std::span<const std::string> scenes) {
  const auto follows = [&](std::string_view verb, std::size_t words) {
    return earlier.size() == words && earlier.front() == verb;
  };
  if (earlier.empty() || follows("help", 1)) return verb_names();
  if (follows("demo", 1)) return {scenes.begin(), scenes.end()};
  if (follows("explain", 2) || follows("pin", 2)) return {"on", "off"};
  if (follows("dialog", 2)) return {"accept", "dismiss"};
  if (follows("open", 1) || follows("goto", 2) || follows("screenshot", 2))
    return paths_beside(typed, folder);
  return {};
}

}  // namespace

std::string shell::Syntax::usage() const {
  return arguments.empty() ? std::string(name) : fmt::format("{} {}", name, arguments);
}

JsonObject help_to_json(const shell::Help& help) {
  std::vector<JsonObject> commands;
  commands.reserve(help.commands.size());
  for (const shell::Syntax& syntax : help.commands) {
    commands.push_back(
        JsonObject().add("name", syntax.name).add("usage", syntax.usage()).add("summary", syntax.summary));
  }
  return JsonObject().add("ok", true).add("commands", commands);
}

Result<ShellLine> parse_shell_line(std::string_view line, const fs::path& folder) {
  line = trim(line);
  if (line.empty() || line.starts_with('#')) return ShellLine(shell::Blank{});
  const std::string_view name = line.substr(0, line.find_first_of(kAsciiWhitespace));
  const Result<const Verb*> verb = find_verb(name);
  if (!verb) return verb.error();

  Arguments arguments(line.substr(name.size()), folder, (*verb)->syntax);
  return arguments.finish((*verb)->read(arguments));
}

std::vector<std::string> complete_shell_line(std::string_view line, const fs::path& folder,
                                             std::span<const std::string> scenes) {
  const std::size_t last_word = line.rfind(' ') + 1;
  const std::string_view typed = line.substr(last_word);
  std::vector<std::string> words = words_after(split(line.substr(0, last_word)), typed, folder, scenes);
  std::erase_if(words, [&](const std::string& word) { return !word.starts_with(typed); });
  std::ranges::sort(words);
  return words;
}

}  // namespace bulkhead
