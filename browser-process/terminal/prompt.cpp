#include "browser-process/terminal/prompt.h"

#include <poll.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdio>
#include <cwchar>

#include "common/text.h"

namespace bulkhead {
namespace {

constexpr std::string_view kPromptText = "bulkhead> ";
constexpr int kRememberedLines = 1000;

void show_now(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

// The shell's text is UTF-8 whatever the user's locale, and libedit decodes by the locale.
EditLine* make_editor() {
  std::setlocale(LC_CTYPE, "C.UTF-8");
  return el_init("bulkhead", stdin, stdout, stderr);
}

std::string_view common_prefix(const std::vector<std::string>& words) {
  std::string_view prefix = words.front();
  for (const std::string& word : words) {
    prefix = prefix.substr(0, std::ranges::mismatch(prefix, word).in1 - prefix.begin());
  }
  return prefix;
}

}  // namespace

Prompt::Prompt(Completer completer, Pipe interruptions)
    : completer_(std::move(completer)),
      interruptions_(std::move(interruptions)),
      history_(history_init(), &history_end),
      editor_(make_editor(), &el_end) {
  HistEvent unused{};
  history(history_.get(), &unused, H_SETSIZE, kRememberedLines);
  history(history_.get(), &unused, H_SETUNIQUE, 1);

  EditLine* editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_HIST, history, history_.get());
  el_set(editor, EL_PROMPT, +[](EditLine*) { return kPromptText.data(); });
  el_set(
      editor, EL_GETCFN,
      +[](EditLine* from, wchar_t* character) { return of(from).read_character(character); });
  el_set(
      editor, EL_ADDFN, "complete", "Complete the word",
      +[](EditLine* from, int) { return of(from).complete(); });
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor, EL_BIND, "\\e[1~", "ed-move-to-beg", nullptr);
  el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_set(editor, EL_BIND, "\\e[4~", "ed-move-to-end", nullptr);
}

InputLine Prompt::read_line(int stop_fd) {
  const std::scoped_lock lock(screen_);
  stop_fd_ = stop_fd;
  last_key_ = Key::typed;
  el_resize(editor_.get());

  is_shown_ = true;
  int length = 0;
  const char* typed = el_gets(editor_.get(), &length);
  is_shown_ = false;

  if (last_key_ == Key::interrupted) {
    show_now("^C\n");
    return std::string();
  }
  if (typed == nullptr || last_key_ == Key::ended) {
    show_now("\n");
    return std::nullopt;
  }
  std::string line(trim(typed));
  remember(line);
  return line;
}

void Prompt::print_above(const std::function<void()>& write) {
  const std::scoped_lock lock(screen_);
  if (is_shown_) erase_line();
  write();
  if (is_shown_) el_set(editor_.get(), EL_REFRESH);
}

void Prompt::redraw() {
  const std::scoped_lock lock(screen_);
  if (!is_shown_) return;
  // libedit sets the terminal's modes only when it sees them change.
  el_set(editor_.get(), EL_PREP_TERM, 0);
  el_set(editor_.get(), EL_PREP_TERM, 1);
  el_resize(editor_.get());
  erase_line();
  el_set(editor_.get(), EL_REFRESH);
}

void Prompt::discard_line() {
  std::ignore = ::write(interruptions_.write_end.get(), "!", 1);
}

Prompt& Prompt::of(EditLine* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<Prompt*>(self);
}

// As libedit wants it: 1 for a character, and 0 to give the line up.
int Prompt::read_character(wchar_t* character) {
  std::mbstate_t state{};
  for (char byte = 0; last_key_ == Key::typed;) {
    screen_.unlock();
    const Key key = wait_for_byte(byte);
    screen_.lock();
    last_key_ = key;
    if (key != Key::typed) break;

    const auto decoded = static_cast<ssize_t>(std::mbrtowc(character, &byte, 1, &state));
    if (decoded >= 0) return 1;
    if (decoded == -1) state = {};  // Not UTF-8, so it is dropped. -2 means that more bytes are to come.
  }
  return 0;
}

Prompt::Key Prompt::wait_for_byte(char& byte) {
  const int interruptions = interruptions_.read_end.get();
  std::array<pollfd, 3> watched{{{stop_fd_, POLLIN}, {interruptions, POLLIN}, {STDIN_FILENO, POLLIN}}};
  TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), -1));
  if (watched[0].revents != 0) return Key::ended;
  if (watched[1].revents != 0 && ::read(interruptions, &byte, 1) == 1) return Key::interrupted;
  return TEMP_FAILURE_RETRY(::read(STDIN_FILENO, &byte, 1)) == 1 ? Key::typed : Key::ended;
}

unsigned char Prompt::complete() {
  const LineInfo* line = el_line(editor_.get());
  const std::string before(line->buffer, line->cursor);
  const std::size_t typed = before.size() - (before.rfind(' ') + 1);
  const std::vector<std::string> words = completer_(before);
  if (words.empty()) return CC_ERROR;

  std::string addition(common_prefix(words).substr(typed));
  if (words.size() == 1 && !words.front().ends_with('/')) addition += ' ';
  if (!addition.empty()) return el_insertstr(editor_.get(), addition.c_str()) == 0 ? CC_REFRESH : CC_ERROR;

  std::string choices;
  for (const std::string& word : words) {
    choices += escape_for_terminal(word) + "  ";
  }
  erase_line();
  show_now(choices + "\n");
  el_set(editor_.get(), EL_REFRESH);
  return CC_NORM;
}

// The line may have wrapped, so the cursor goes up to its first row before the rest is cleared.
void Prompt::erase_line() {
  const LineInfoW* line = el_wline(editor_.get());
  const int typed_width = std::max(::wcswidth(line->buffer, line->cursor - line->buffer), 0);
  winsize window{};
  ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
  const std::size_t rows_up = window.ws_col > 0 ? (kPromptText.size() + typed_width) / window.ws_col : 0;
  show_now(rows_up > 0 ? fmt::format("\r\x1b[{}A\x1b[J", rows_up) : "\r\x1b[J");
}

void Prompt::remember(const std::string& line) {
  HistEvent unused{};
  if (!line.empty()) history(history_.get(), &unused, H_ENTER, line.c_str());
}

}  // namespace bulkhead
