#include "common/url/url.h"

#include "common/url/scheme.h"
#include "common/url/url_parser.h"

namespace bulkhead {
namespace {

// An empty query or fragment shows as nothing, like a missing one.
std::string with_prefix(char prefix, const std::optional<std::string>& part) {
  return part && !part->empty() ? prefix + *part : std::string();
}

}  // namespace

Url::Url() : scheme_("about"), path_("blank"), has_opaque_path_(true) {}

Result<Url> Url::parse(std::string_view input) {
  return UrlParser::parse(input, nullptr);
}

Result<Url> Url::parse(std::string_view input, const Url& base) {
  return UrlParser::parse(input, &base);
}

Url Url::without_fragment() const {
  Url url = *this;
  url.fragment_.reset();
  return url;
}

bool Url::is_special() const {
  return is_special_scheme(scheme_);
}

std::optional<std::uint16_t> Url::port_or_default() const {
  return port_ ? port_ : default_port(scheme_);
}

// https://url.spec.whatwg.org/#concept-url-serializer
std::string Url::href() const {
  std::string text = protocol();
  if (host_) {
    text += "//" + username_;
    if (!password_.empty()) text += ':' + password_;
    if (has_credentials()) text += '@';
    text += host_and_port();
  } else if (path_.starts_with("//")) {
    text += "/.";  // Or the first segments would read as a host.
  }
  text += path_;
  if (query_) text += '?' + *query_;
  if (fragment_) text += '#' + *fragment_;
  return text;
}

std::string Url::protocol() const {
  return scheme_ + ':';
}

std::string Url::host_and_port() const {
  return port_ ? hostname() + ':' + port_text() : hostname();
}

std::string Url::hostname() const {
  return host_.value_or("");
}

std::string Url::port_text() const {
  return port_ ? std::to_string(*port_) : std::string();
}

std::string Url::pathname() const {
  return path_;
}

std::string Url::search() const {
  return with_prefix('?', query_);
}

std::string Url::hash() const {
  return with_prefix('#', fragment_);
}

}  // namespace bulkhead
