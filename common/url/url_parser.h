// The basic URL parser: https://url.spec.whatwg.org/#concept-basic-url-parser. Use it through Url.
//
// The standard has a state machine that takes a character at a time. This cuts the input into its parts and
// has a function for each, with the same results. Url's setters call those functions on a finished URL.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/result.h"
#include "common/url/url.h"

namespace bulkhead {

class UrlParser {
 public:
  struct HostAndPortText {
    std::string_view host;
    std::optional<std::string_view> port;
  };

  static Result<Url> parse(std::string_view input, const Url* base);

  static std::string without_tabs_and_newlines(std::string_view text);
  // Removes "scheme:" from the start of `text`, if it is there.
  static std::optional<std::string> take_scheme(std::string_view& text);
  static HostAndPortText split_host_and_port(std::string_view text);

  explicit UrlParser(Url& url) : url_(url) {}

  std::string_view slashes() const { return url_.is_special() ? "/\\" : "/"; }
  Status read_host(std::string_view text);
  Status read_port(std::string_view digits);
  void read_path(std::string_view text);
  void read_query(std::string_view text);
  void read_fragment(std::string_view text);

 private:
  Status read_url(std::string_view text, const Url* base);
  Status read_absolute(std::string_view text, bool more_follows);
  Status read_relative(std::string_view text, const Url& base);
  Status read_file(std::string_view text, const Url* base);
  Status read_authority_and_path(std::string_view text);
  void read_credentials(std::string_view text);
  void read_opaque_path(std::string_view text, bool more_follows);

  bool take_slash(std::string_view& text) const;
  void append_segments(std::string_view text);
  void append_segment(std::string_view segment, bool is_last);
  void shorten_path();

  Url& url_;
};

}  // namespace bulkhead
