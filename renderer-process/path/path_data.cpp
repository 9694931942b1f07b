#include "renderer-process/path/path_data.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "common/text.h"

namespace bulkhead::path {
namespace {

constexpr std::string_view kCommands = "zhvmltsqca";
constexpr std::array<std::size_t, kCommands.size()> kArgumentCounts = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};

char lower_case(char letter) {
  return static_cast<char>(letter | ('a' ^ 'A'));
}

class PathDataParser {
 public:
  explicit PathDataParser(std::string_view text) : scanner_(text) {}

  ParsedPath parse() && {
    char command = 0;
    while (!scanner_.at_end()) {
      if (is_ascii_alpha(scanner_.rest()[0])) {
        command = scanner_.rest()[0];
        scanner_.take({&command, 1});
      } else if (lower_case(command) == 'z') {
        break;
      } else if (lower_case(command) == 'm') {
        command = command == 'm' ? 'l' : 'L';
      }
      if (path_.is_full() || (path_.empty() && lower_case(command) != 'm') || !read_arguments(command))
        return {std::move(path_), false};
      add_segment(command);
    }
    return {std::move(path_), scanner_.at_end()};
  }

 private:
  bool read_arguments(char command) {
    const std::size_t kind = kCommands.find(lower_case(command));
    if (kind == std::string_view::npos) return false;
    for (std::size_t index = 0; index < kArgumentCounts[kind]; ++index) {
      const bool is_flag = lower_case(command) == 'a' && (index == 3 || index == 4);
      const std::optional<float> value = is_flag ? std::optional<float>(scanner_.flag()) : scanner_.number();
      if (!value) return false;
      arguments_[index] = *value;
    }
    return true;
  }

  // The smooth commands mirror the last control point, if the last command drew the same kind of curve.
  Point mirrored_control(char full, char smooth) const {
    const Point at = path_.current_point();
    return previous_ == full || previous_ == smooth ? at + (at - control_) : at;
  }

  void add_segment(char command) {
    const char kind = lower_case(command);
    const Point at = path_.current_point();
    const Point base = command == kind ? at : Point();
    const auto point = [&](std::size_t index) {
      return base + Point{arguments_[index], arguments_[index + 1]};
    };
    switch (kind) {
      case 'm':
        path_.move_to(point(0));
        break;
      case 'l':
        path_.line_to(point(0));
        break;
      case 'h':
        path_.line_to({base.x + arguments_[0], at.y});
        break;
      case 'v':
        path_.line_to({at.x, base.y + arguments_[0]});
        break;
      case 'c':
        path_.cubic_to(point(0), point(2), point(4));
        control_ = point(2);
        break;
      case 's':
        path_.cubic_to(mirrored_control('c', 's'), point(0), point(2));
        control_ = point(0);
        break;
      case 'q':
        control_ = point(0);
        path_.quadratic_to(control_, point(2));
        break;
      case 't':
        control_ = mirrored_control('q', 't');
        path_.quadratic_to(control_, point(0));
        break;
      case 'a':
        path_.arc_to({arguments_[0], arguments_[1]}, arguments_[2], arguments_[3] != 0, arguments_[4] != 0,
                     point(5));
        break;
      default:
        path_.close();
    }
    previous_ = kind;
  }

  NumberScanner scanner_;
  Path path_;
  std::array<float, kArgumentCounts.back()> arguments_ = {};
  char previous_ = 0;
  Point control_;
};

}  // namespace

void NumberScanner::skip_spaces() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\f\r"), rest_.size()));
}

void NumberScanner::skip_separator() {
  skip_spaces();
  take(",");
}

bool NumberScanner::take(std::string_view expected) {
  if (!rest_.starts_with(expected)) return false;
  rest_.remove_prefix(expected.size());
  skip_spaces();
  return true;
}

std::optional<float> NumberScanner::number() {
  const bool is_negative = rest_.starts_with('-');
  const std::string_view digits = rest_.substr(is_negative || rest_.starts_with('+') ? 1 : 0);
  if (digits.empty() || !(is_ascii_digit(digits[0]) || digits[0] == '.')) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || value > std::numeric_limits<float>::max()) return std::nullopt;
  rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  skip_separator();
  return static_cast<float>(is_negative ? -value : value);
}

std::optional<bool> NumberScanner::flag() {
  const bool is_set = take("1");
  if (!is_set && !take("0")) return std::nullopt;
  skip_separator();
  return is_set;
}

ParsedPath parse_path_data(std::string_view text) {
  return PathDataParser(text).parse();
}

}  // namespace bulkhead::path
