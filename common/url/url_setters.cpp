// The setters of the URL class: https://url.spec.whatwg.org/#dom-url-protocol and onwards.
#include "common/url/percent_encoding.h"
#include "common/url/scheme.h"
#include "common/url/url.h"
#include "common/url/url_parser.h"

namespace bulkhead {
namespace {

std::string_view leading_digits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

// The host setters ignore a path, a query or a fragment after the host.
std::string authority_in(std::string_view value, const Url& url) {
  const std::string text = UrlParser::without_tabs_and_newlines(value);
  return text.substr(0, text.find_first_of(url.is_special() ? "/\\?#" : "/?#"));
}

std::string after_optional(char prefix, std::string_view value) {
  return UrlParser::without_tabs_and_newlines(value.substr(value.starts_with(prefix) ? 1 : 0));
}

}  // namespace

// Going through the text ignores an edit that makes the URL too long. It also settles the few edits that the
// standard leaves in a form that would parse differently, such as "http://localhost/" turned into file:.
void Url::adopt(const Url& edited) {
  if (Result<Url> reparsed = parse(edited.href())) *this = std::move(*reparsed);
}

bool Url::can_have_credentials_or_port() const {
  return host_ && !host_->empty() && scheme_ != "file";
}

void Url::set_protocol(std::string_view value) {
  const std::string text = UrlParser::without_tabs_and_newlines(value) + ':';
  std::string_view rest = text;
  const std::optional<std::string> scheme = UrlParser::take_scheme(rest);
  if (!scheme || is_special_scheme(*scheme) != is_special()) return;
  if (*scheme == "file" && (has_credentials() || port_)) return;
  if (scheme_ == "file" && host_->empty()) return;
  Url edited = *this;
  edited.scheme_ = *scheme;
  adopt(edited);
}

void Url::set_username(std::string_view value) {
  if (!can_have_credentials_or_port()) return;
  Url edited = *this;
  edited.username_ = percent_encode(value, EncodeSet::userinfo);
  adopt(edited);
}

void Url::set_password(std::string_view value) {
  if (!can_have_credentials_or_port()) return;
  Url edited = *this;
  edited.password_ = percent_encode(value, EncodeSet::userinfo);
  adopt(edited);
}

void Url::set_host_and_port(std::string_view value) {
  if (has_opaque_path_) return;
  const std::string authority = authority_in(value, *this);
  const auto [host, port] = UrlParser::split_host_and_port(authority);
  if (scheme_ == "file") {
    if (port) return;
  } else if (host.empty() && (is_special() || has_credentials() || port_ || port)) {
    return;
  }
  Url edited = *this;
  if (!UrlParser(edited).read_host(host)) return;
  if (port && !port->empty()) edited.set_port(*port);
  adopt(edited);
}

void Url::set_hostname(std::string_view value) {
  if (!UrlParser::split_host_and_port(authority_in(value, *this)).port) set_host_and_port(value);
}

void Url::set_port(std::string_view value) {
  if (!can_have_credentials_or_port()) return;
  Url edited = *this;
  if (value.empty()) edited.port_.reset();
  if (UrlParser(edited).read_port(leading_digits(UrlParser::without_tabs_and_newlines(value)))) adopt(edited);
}

void Url::set_pathname(std::string_view value) {
  if (has_opaque_path_) return;
  Url edited = *this;
  UrlParser(edited).read_path(UrlParser::without_tabs_and_newlines(value));
  if (!host_ && edited.path_.empty()) edited.path_ = "/";
  adopt(edited);
}

void Url::set_search(std::string_view value) {
  Url edited = *this;
  edited.query_.reset();
  if (!value.empty()) UrlParser(edited).read_query(after_optional('?', value));
  adopt(edited);
}

void Url::set_hash(std::string_view value) {
  Url edited = without_fragment();
  if (!value.empty()) UrlParser(edited).read_fragment(after_optional('#', value));
  adopt(edited);
}

}  // namespace bulkhead
