// A parsed URL: https://url.spec.whatwg.org/. A value; any thread.
//
// Parsing href() always gives the same URL again, so a URL can travel between processes as text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

// Chromium's limit. It holds for the input and for the result.
inline constexpr std::size_t kLongestUrl = std::size_t{2} << 20;

class Url {
 public:
  Url();  // about:blank

  // An error reads "invalid URL: " and the cause. It does not quote the input.
  static Result<Url> parse(std::string_view input);
  static Result<Url> parse(std::string_view input, const Url& base);

  const std::string& scheme() const { return scheme_; }
  const std::optional<std::string>& host() const { return host_; }  // Serialised: IPv6 has its brackets.
  std::optional<std::uint16_t> port() const { return port_; }       // None for the scheme's default.
  const std::optional<std::string>& query() const { return query_; }
  const std::optional<std::string>& fragment() const { return fragment_; }
  Url without_fragment() const;

  bool is_http() const { return scheme_ == "http" || scheme_ == "https"; }
  bool is_special() const;
  bool has_opaque_path() const { return has_opaque_path_; }  // As in "data:,x": it cannot be a base.
  bool has_credentials() const { return !username_.empty() || !password_.empty(); }
  std::optional<std::uint16_t> port_or_default() const;

  // The parts as the URL class of the web shows them, and their setters, which ignore a bad value.
  std::string href() const;
  std::string protocol() const;
  const std::string& username() const { return username_; }
  const std::string& password() const { return password_; }
  std::string host_and_port() const;
  std::string hostname() const;
  std::string port_text() const;
  std::string pathname() const;
  std::string search() const;
  std::string hash() const;

  void set_protocol(std::string_view value);
  void set_username(std::string_view value);
  void set_password(std::string_view value);
  void set_host_and_port(std::string_view value);
  void set_hostname(std::string_view value);
  void set_port(std::string_view value);
  void set_pathname(std::string_view value);
  void set_search(std::string_view value);
  void set_hash(std::string_view value);

  bool operator==(const Url&) const = default;

 private:
  friend class UrlParser;

  bool can_have_credentials_or_port() const;
  void adopt(const Url& edited);

  std::string scheme_;
  std::string username_;
  std::string password_;
  std::optional<std::string> host_;
  std::optional<std::uint16_t> port_;
  std::string path_;  // Serialised: unless it is opaque, a slash comes before each segment.
  bool has_opaque_path_ = false;
  std::optional<std::string> query_;
  std::optional<std::string> fragment_;
};

}  // namespace bulkhead
