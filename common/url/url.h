// A parsed URL: https://url.spec.whatwg.org/. A value; any thread.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"

namespace bulkhead {

class Url {
 public:
  Url();  // about:blank

  static Result<Url> parse(std::string_view input);
  static Result<Url> parse(std::string_view input, const Url& base);

  const std::string& scheme() const { return scheme_; }
  const std::optional<std::string>& host() const { return host_; }  // Serialised: IPv6 has its brackets.
  std::optional<std::uint16_t> port() const { return port_; }       // None for the scheme's default.
  const std::optional<std::string>& query() const { return query_; }
  const std::optional<std::string>& fragment() const { return fragment_; }
  Url without_fragment() const;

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
  std::string scheme_;
  std::string username_;
  std::string password_;
  std::optional<std::string> host_;
  std::optional<std::uint16_t> port_;
  std::vector<std::string> path_;
  bool has_opaque_path_ = false;
  std::optional<std::string> query_;
  std::optional<std::string> fragment_;
};

}  // namespace bulkhead
