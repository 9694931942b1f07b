#include "renderer-process/dom/forms/input_type.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>

#include "common/text.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::dom {
namespace {

namespace chrono = std::chrono;

constexpr double kMillisecondsInDay = 86'400'000;
constexpr int kEpochYear = 1970;
constexpr int kLastYear = 32'000;  // The standard has no last year, but std::chrono has.

// Reads the fixed-width fields of a date or a time:
// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#dates-and-times
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  bool succeeded() const { return !has_failed_ && rest_.empty(); }
  void require(bool condition) { has_failed_ = has_failed_ || !condition; }

  bool skip(char c) {
    const bool is_next = rest_.starts_with(c);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }

  int field(std::string_view lead, std::size_t digits, int least, int most) {
    for (const char c : lead) {
      require(skip(c));
    }
    int value = 0;
    for (std::size_t i = 0; i < digits; ++i) {
      require(is_at_digit());
      value = value * 10 + (is_at_digit() ? take_digit() : 0);
    }
    require(value >= least && value <= most);
    return value;
  }

  // It has four digits or more.
  int year() {
    int value = field("", 4, 0, kLastYear);
    while (is_at_digit()) {
      value = std::min(value * 10 + take_digit(), kLastYear + 1);
    }
    require(value >= 1 && value <= kLastYear);
    return value;
  }

  double milliseconds_of_fraction() {
    require(is_at_digit());
    double milliseconds = 0;
    for (int weight = 100; weight > 0 && is_at_digit(); weight /= 10) {
      milliseconds += take_digit() * weight;
    }
    return milliseconds;
  }

 private:
  bool is_at_digit() const { return !rest_.empty() && is_ascii_digit(rest_.front()); }

  int take_digit() {
    const int digit = rest_.front() - '0';
    rest_.remove_prefix(1);
    return digit;
  }

  std::string_view rest_;
  bool has_failed_ = false;
};

double milliseconds_of(chrono::sys_days day) {
  return static_cast<double>(day.time_since_epoch().count()) * kMillisecondsInDay;
}

chrono::sys_days day_of(double milliseconds) {
  return chrono::sys_days(chrono::days(static_cast<int>(std::floor(milliseconds / kMillisecondsInDay))));
}

chrono::sys_days monday_of(chrono::sys_days day) {
  return day - (chrono::weekday(day) - chrono::Monday);
}

chrono::sys_days first_week_of(chrono::year year) {
  return monday_of(year / chrono::January / 4);
}

double read_month(FieldReader& reader) {
  const int year = reader.year();
  return (year - kEpochYear) * 12 + reader.field("-", 2, 1, 12) - 1;
}

double read_date(FieldReader& reader) {
  const chrono::year year(reader.year());
  const int month = reader.field("-", 2, 1, 12);
  const chrono::year_month_day date = year / month / reader.field("-", 2, 1, 31);
  reader.require(date.ok());
  return date.ok() ? milliseconds_of(date) : 0;
}

double read_week(FieldReader& reader) {
  const chrono::year year(reader.year());
  const chrono::sys_days monday = first_week_of(year) + chrono::weeks(reader.field("-W", 2, 1, 53) - 1);
  reader.require(monday < first_week_of(year + chrono::years(1)));
  return milliseconds_of(monday);
}

double read_time(FieldReader& reader) {
  const int hours = reader.field("", 2, 0, 23);
  const double whole_minutes = (hours * 60 + reader.field(":", 2, 0, 59)) * 60'000.0;
  if (!reader.skip(':')) return whole_minutes;
  const double whole_seconds = whole_minutes + reader.field("", 2, 0, 59) * 1000.0;
  return whole_seconds + (reader.skip('.') ? reader.milliseconds_of_fraction() : 0);
}

double read_moment(InputType type, FieldReader& reader) {
  if (type == InputType::month) return read_month(reader);
  if (type == InputType::week) return read_week(reader);
  if (type == InputType::time) return read_time(reader);
  const double date = read_date(reader);
  if (type == InputType::date) return date;
  reader.require(reader.skip('T') || reader.skip(' '));
  return date + read_time(reader);
}

// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#valid-floating-point-number
std::optional<double> parse_decimal(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole_text = error == std::errc() && end == text.data() + text.size();
  return is_whole_text && std::isfinite(number) && !text.ends_with('.') ? std::optional(number)
                                                                        : std::nullopt;
}

std::string format_date(double milliseconds) {
  const chrono::year_month_day date(day_of(milliseconds));
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

std::string format_time(double milliseconds) {
  const auto in_day = static_cast<int>(milliseconds - milliseconds_of(day_of(milliseconds)));
  std::string text = fmt::format("{:02}:{:02}", in_day / 3'600'000, in_day / 60'000 % 60);
  if (in_day % 60'000 != 0) text += fmt::format(":{:02}", in_day / 1000 % 60);
  if (in_day % 1000 != 0) text += fmt::format(".{:03}", in_day % 1000);
  return text;
}

// A week belongs to the year of its Thursday.
std::string format_week(double milliseconds) {
  const chrono::sys_days monday = monday_of(day_of(milliseconds));
  const chrono::year year = chrono::year_month_day(monday + chrono::days(3)).year();
  return fmt::format("{:04}-W{:02}", int{year}, (monday - first_week_of(year)).count() / 7 + 1);
}

std::string format_month(double months) {
  const double years = std::floor(months / 12);
  const double year = kEpochYear + years;
  if (year < 1 || year > kLastYear) return "";
  return fmt::format("{:04.0f}-{:02.0f}", year, std::floor(months - years * 12) + 1);
}

}  // namespace

InputType input_type_of(const Element& element) {
  const Name* name = element.is_html("input"_name) ? element.attribute("type"_name) : nullptr;
  if (name == nullptr) return InputType::text;
  const auto& types = enum_values_by_name<InputType>();
  const auto found = types.find(to_ascii_lower(*name));
  return found == types.end() ? InputType::text : found->second;
}

std::optional<double> value_as_number(InputType type, std::string_view text) {
  if (type == InputType::number || type == InputType::range) return parse_decimal(text);
  if (!is_numeric(type)) return std::nullopt;
  FieldReader reader(text);
  const double moment = read_moment(type, reader);
  return reader.succeeded() ? std::optional(moment) : std::nullopt;
}

std::string number_as_value(InputType type, double number) {
  if (!std::isfinite(number)) return "";
  // Fifteen digits hide the error that adding steps in binary brings.
  if (type == InputType::number || type == InputType::range) return fmt::format("{:.15g}", number + 0.0);
  if (type == InputType::month) return format_month(number);
  if (number < milliseconds_of(chrono::year(1) / 1 / 1) ||
      number >= milliseconds_of(chrono::year(kLastYear + 1) / 1 / 1)) {
    return "";
  }
  if (type == InputType::week) return format_week(number);
  if (type == InputType::time) return format_time(number);
  if (type == InputType::date) return format_date(number);
  // A normalized time is as short as it can be.
  std::string text = format_date(number) + 'T' + format_time(number);
  if (text.find('.') != std::string::npos) text.erase(text.find_last_not_of('0') + 1);
  return text;
}

std::optional<int> parse_integer(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int number = 0;
  const bool is_number = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
  return is_number ? std::optional(number) : std::nullopt;
}

}  // namespace bulkhead::dom
