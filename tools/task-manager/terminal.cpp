#include "tools/task-manager/terminal.h"

#define NCURSES_NOMACROS  // They have names such as `move` and `erase`.
#include <curses.h>
#include <langinfo.h>
#include <unicode/unistr.h>

#include <array>
#include <clocale>
#include <cstdlib>
#include <map>

namespace bulkhead::task_manager {
namespace {

// How long Esc may be the start of another key's sequence. The default is a whole second.
constexpr int kEscapeDelayMs = 25;
constexpr short kDefaultColour = -1;

struct Appearance {
  Style style;
  attr_t without_colour;
  attr_t with_colour = A_NORMAL;
  short foreground = kDefaultColour;
  short background = kDefaultColour;
};

// In the order of Style. An entry's colour pair is its index.
constexpr std::array<Appearance, 10> kAppearances{{
    {Style::plain, A_NORMAL},
    {Style::faint, A_DIM, A_DIM},
    {Style::strong, A_BOLD, A_BOLD},
    {Style::accent, A_NORMAL, A_NORMAL, COLOR_CYAN},
    {Style::good, A_NORMAL, A_NORMAL, COLOR_GREEN},
    {Style::warning, A_BOLD, A_BOLD, COLOR_YELLOW},
    {Style::danger, A_BOLD | A_UNDERLINE, A_BOLD, COLOR_RED},
    {Style::heading, A_UNDERLINE, A_NORMAL, COLOR_BLACK, COLOR_GREEN},
    {Style::sorted_heading, A_UNDERLINE | A_BOLD, A_NORMAL, COLOR_BLACK, COLOR_CYAN},
    {Style::selected, A_REVERSE, A_NORMAL, COLOR_BLACK, COLOR_CYAN},
}};

bool start_colours() {
  const char* refusal = std::getenv("NO_COLOR");  // https://no-color.org/
  if ((refusal != nullptr && *refusal != '\0') || !has_colors()) return false;
  if (start_color() == ERR || use_default_colors() == ERR) return false;
  for (const Appearance& appearance : kAppearances) {
    init_pair(static_cast<short>(appearance.style), appearance.foreground, appearance.background);
  }
  return true;
}

// For a terminal that has no UTF-8.
std::string to_ascii(const std::string& text) {
  static const std::map<UChar32, char> likenesses{
      {U'├', '|'}, {U'└', '`'}, {U'─', '-'}, {U'…', '~'}, {U'▴', '^'}, {U'▾', 'v'}, {U'▁', '_'},
      {U'▂', '.'}, {U'▃', '.'}, {U'▄', ':'}, {U'▅', ':'}, {U'▆', '|'}, {U'▇', '|'}, {U'█', '#'}};
  const icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  std::string ascii;
  for (int at = 0; at < characters.length(); at = characters.moveIndex32(at, 1)) {
    const UChar32 character = characters.char32At(at);
    if (character < 0x80) {
      ascii += static_cast<char>(character);
    } else {
      ascii += likenesses.contains(character) ? likenesses.at(character) : '?';
    }
  }
  return ascii;
}

std::string name_of_function_key(wint_t key) {
  static const std::map<wint_t, const char*> names{
      {KEY_UP, "ArrowUp"},   {KEY_DOWN, "ArrowDown"}, {KEY_LEFT, "ArrowLeft"},     {KEY_RIGHT, "ArrowRight"},
      {KEY_PPAGE, "PageUp"}, {KEY_NPAGE, "PageDown"}, {KEY_HOME, "Home"},          {KEY_END, "End"},
      {KEY_ENTER, "Enter"},  {KEY_DC, "Delete"},      {KEY_BACKSPACE, "Backspace"}};
  if (key >= KEY_F(1) && key <= KEY_F(12)) return fmt::format("F{}", key - KEY_F0);
  return names.contains(key) ? names.at(key) : "";
}

std::string name_of_character(wint_t key) {
  static const std::map<wint_t, const char*> names{
      {'\r', "Enter"}, {'\n', "Enter"}, {0x1b, "Escape"}, {'\b', "Backspace"}, {0x7f, "Backspace"}};
  if (names.contains(key)) return names.at(key);
  std::string text;
  return key < ' ' ? text : icu::UnicodeString(static_cast<UChar32>(key)).toUTF8String(text);
}

}  // namespace

Result<std::unique_ptr<Terminal>> Terminal::open() {
  std::setlocale(LC_CTYPE, "");
  if (newterm(nullptr, stdout, stdin) == nullptr) {
    const char* type = std::getenv("TERM");
    return fail("TERM is \"{}\", which ncurses does not know; set it, or use --once", type ? type : "");
  }
  auto terminal = std::make_unique<Terminal>();
  terminal->has_colour_ = start_colours();
  terminal->is_utf8_ = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(kEscapeDelayMs);
  return terminal;
}

Terminal::~Terminal() {
  endwin();
}

int Terminal::width() const {
  return getmaxx(stdscr);
}

int Terminal::height() const {
  return getmaxy(stdscr);
}

void Terminal::show(const Screen& screen) const {
  erase();
  for (int y = 0; y < std::ssize(screen); ++y) {
    // Were the C library to think a character wider than we do, the line above would have spilt into this
    // one.
    move(y, 0);
    clrtoeol();
    for (const Span& span : screen[y]) {
      const Appearance& appearance = kAppearances[static_cast<std::size_t>(span.style)];
      attr_set(has_colour_ ? appearance.with_colour : appearance.without_colour,
               static_cast<short>(has_colour_ ? span.style : Style::plain), nullptr);
      addstr((is_utf8_ ? span.text : to_ascii(span.text)).c_str());
    }
  }
  refresh();
}

std::optional<std::string> Terminal::take_key() const {
  wint_t key = 0;
  const int kind = get_wch(&key);
  if (kind == ERR) return std::nullopt;
  return kind == KEY_CODE_YES ? name_of_function_key(key) : name_of_character(key);
}

}  // namespace bulkhead::task_manager
