#include "common/url/ip_address.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "common/text.h"

namespace bulkhead {
namespace {

std::string_view without_final_dot(std::string_view text) {
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

// Decimal, octal or hexadecimal, as in C. A number that overflows comes back as the largest there is.
std::optional<std::uint64_t> parse_ipv4_number(std::string_view text) {
  if (text == "0x") return 0;
  int radix = text.starts_with('0') ? 8 : 10;
  if (text.starts_with("0x")) {
    radix = 16;
    text.remove_prefix(2);
  }
  std::uint64_t number = std::numeric_limits<std::uint64_t>::max();
  if (text.empty() || std::from_chars(text.begin(), text.end(), number, radix).ptr != text.end()) {
    return std::nullopt;
  }
  return number;
}

// Up to four numbers. Each is a byte, except that the last fills all the bytes that are left.
std::optional<std::uint32_t> parse_ipv4(std::string_view text) {
  std::uint64_t address = 0;
  for (int bits_left = 32; bits_left > 0; bits_left -= 8) {
    const std::size_t dot = text.find('.');
    const bool is_last = dot == std::string_view::npos;
    const int width = is_last ? bits_left : 8;
    const std::optional<std::uint64_t> number = parse_ipv4_number(text.substr(0, dot));
    if (!number || *number >> width != 0) break;
    address = address << width | *number;
    if (is_last) return static_cast<std::uint32_t>(address);
    text.remove_prefix(dot + 1);
  }
  return std::nullopt;
}

// Not inet_ntop, which ends some addresses in dotted IPv4.
std::string serialize_ipv6(std::span<const std::uint16_t> pieces) {
  const std::uint16_t zero = 0;
  for (auto run = std::ssize(pieces); run >= 2; --run) {
    const auto zeros = std::search_n(pieces.begin(), pieces.end(), run, zero);
    if (zeros == pieces.end()) continue;
    return fmt::format("[{:x}::{:x}]", fmt::join(pieces.begin(), zeros, ":"),
                       fmt::join(zeros + run, pieces.end(), ":"));
  }
  return fmt::format("[{:x}]", fmt::join(pieces, ":"));
}

}  // namespace

bool ends_in_a_number(std::string_view domain) {
  domain = without_final_dot(domain);
  const std::string_view last = domain.substr(domain.rfind('.') + 1);
  return !last.empty() && (std::ranges::all_of(last, is_ascii_digit) || parse_ipv4_number(last));
}

Result<std::string> normalize_ipv4(std::string_view text) {
  const std::optional<std::uint32_t> address = parse_ipv4(without_final_dot(text));
  if (!address) return fail("its host ends in a number, but is not an IPv4 address");
  return fmt::format("{}.{}.{}.{}", *address >> 24, *address >> 16 & 0xff, *address >> 8 & 0xff,
                     *address & 0xff);
}

Result<std::string> normalize_ipv6(std::string_view text) {
  std::array<std::uint16_t, 8> pieces{};
  if (!text.ends_with(']') || text.find('\0') != std::string_view::npos ||
      ::inet_pton(AF_INET6, std::string(text.substr(1, text.size() - 2)).c_str(), pieces.data()) != 1) {
    return fail("its host is not an IPv6 address");
  }
  for (std::uint16_t& piece : pieces) {
    piece = ntohs(piece);
  }
  return serialize_ipv6(pieces);
}

}  // namespace bulkhead
