#include "browser-process/network/http/head_parser.h"

#include <algorithm>
#include <set>
#include <span>

#include "common/http_rules.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// A header takes far more memory than the four bytes that it can be sent in.
constexpr std::size_t kMostHeaders = 2048;

// Chromium's allowance, for a server that sent a few bytes more than its last response's length.
constexpr std::size_t kMostStrayBytes = 4;

constexpr std::string_view kProtocolName = "http";

std::size_t find_protocol_name(std::string_view line) {
  return to_ascii_lower(line.substr(0, kMostStrayBytes + kProtocolName.size())).find(kProtocolName);
}

bool names_http_1_1(std::string_view line) {
  const std::size_t slash = line.find('/');
  const std::string_view version = slash == std::string_view::npos ? "" : line.substr(slash + 1, 3);
  const bool is_number =
      version.size() == 3 && is_ascii_digit(version[0]) && version[1] == '.' && is_ascii_digit(version[2]);
  return is_number && version >= "1.1";
}

// A line with no status code means 200.
Status read_status(std::string_view line, ResponseHead& head) {
  const std::size_t space = line.find(' ');
  if (space == std::string_view::npos) return {};
  const std::string_view rest = trim_http_whitespace(line.substr(space));
  const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  head.status_text = digits.empty() ? "" : trim_http_whitespace(rest.substr(digits.size()));
  const std::optional<std::uint16_t> status = digits.empty() ? 200 : parse_number<std::uint16_t>(digits);
  if (!status) return fail("it is malformed (its status code is too large)");
  head.status = *status;
  return {};
}

// Returns whether each line was a header as RFC 9112 has it, or the continuation of one.
bool read_header_lines(std::span<const std::string_view> lines, Headers& headers) {
  bool is_regular = true;
  bool can_continue = false;
  for (const std::string_view line : lines) {
    const bool is_indented = line.starts_with(' ') || line.starts_with('\t');
    if (is_indented && can_continue) {
      const std::string_view more = trim_http_whitespace(line);
      std::string& value = headers.back().value;
      value.append(value.empty() || more.empty() ? "" : " ").append(more);
      continue;
    }
    const std::size_t colon = line.find(':');
    const std::string_view name = trim_http_whitespace(line.substr(0, colon));
    can_continue = !is_indented && colon != std::string_view::npos && is_http_token(name);
    if (can_continue)
      headers.push_back({std::string(name), std::string(trim_http_whitespace(line.substr(colon + 1)))});
    if (!can_continue || name.size() != colon) is_regular = false;
  }
  return is_regular;
}

bool has_bare_carriage_return(std::string_view text) {
  return std::ranges::adjacent_find(
             text, [](char first, char next) { return first == '\r' && next != '\n'; }) != text.end();
}

// Two that differ are the mark of a header that an attacker has had the server repeat.
Status check_single_value(const std::vector<std::string_view>& values, std::string_view name) {
  if (std::set(values.begin(), values.end()).size() <= 1) return {};
  return fail("it is malformed (it has {} headers that differ)", name);
}

Status read_length(ParsedHead& parsed) {
  const std::optional<std::string> header = header_value(parsed.head.headers, "Content-Length");
  if (!header) return {};
  if (parsed.is_chunked) {
    parsed.keeps_alive = false;  // The chunks win: https://www.rfc-editor.org/rfc/rfc9112#section-6.3.
    return {};
  }
  const std::vector<std::string_view> lengths = split_header_value(*header);
  parsed.length = parse_number<std::uint64_t>(lengths.front());
  return check_single_value(lengths, "Content-Length");
}

}  // namespace

bool could_be_status_line(std::string_view start) {
  return start.size() < kMostStrayBytes + kProtocolName.size() ||
         find_protocol_name(start) != std::string::npos;
}

Result<ParsedHead> parse_response_head(std::string_view text) {
  const std::size_t start = find_protocol_name(text);
  if (start == std::string::npos) return fail("it is not HTTP");
  text.remove_prefix(start);
  if (text.find('\0') != std::string_view::npos) return fail("it is malformed (its headers have a NUL byte)");

  const std::vector<std::string_view> lines = split(text, "\r\n");
  if (lines.size() - 1 > kMostHeaders) return fail("it has more than {} headers", kMostHeaders);
  ParsedHead parsed{.is_http_1_1 = names_http_1_1(lines.front())};
  ResponseHead& head = parsed.head;
  if (const Status read = read_status(lines.front(), head); !read) return read.error();
  const bool is_regular =
      read_header_lines(std::span(lines).subspan(1), head.headers) && !has_bare_carriage_return(text);

  parsed.is_chunked = parsed.is_http_1_1 && head.lists("Transfer-Encoding", "chunked");
  parsed.keeps_alive = is_regular && start == 0 && !head.lists("Connection", "close") &&
                       (parsed.is_http_1_1 || head.lists("Connection", "keep-alive"));
  if (const Status read = read_length(parsed); !read) return read.error();
  for (const char* name : {"Content-Disposition", "Location"}) {
    if (const Status single = check_single_value(head.values(name), name); !single) return single.error();
  }
  return parsed;
}

}  // namespace bulkhead
