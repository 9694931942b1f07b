// Lines of styled text on a grid of cells, for a terminal or a window to draw. Values; any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::task_manager {

enum class Style { plain, faint, strong, accent, good, warning, danger, heading, sorted_heading, selected };

struct Span {
  std::string text;  // UTF-8 with no control characters.
  Style style = Style::plain;
};

using Line = std::vector<Span>;
using Screen = std::vector<Line>;

// A page's text as part of one line. Whatever could command a terminal, or reorder the line, is spelled out.
std::string printable(std::string_view text);

// In cells: most East Asian characters take two, and combining marks none.
int width_of(std::string_view text);
int width_of(const Line& line);

// Cut between characters, ending in an ellipsis if anything was cut.
Line clip(const Line& line, int width);

// Broken into lines, at spaces where there are any.
std::vector<std::string> wrap(std::string_view text, int width);

std::string plain_text(const Screen& screen);

}  // namespace bulkhead::task_manager
