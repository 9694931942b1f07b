// A site, the unit that a renderer is locked to: https://html.spec.whatwg.org/multipage/browsers.html#sites.
// A value; any thread.
//
//   http://www.a.co.uk:8000/x    http://a.co.uk     the scheme and the registrable domain; never the port
//   http://127.0.0.1:8000/       http://127.0.0.1   a host with no registrable domain stands for itself
//   file:///home/x.html          file://            all local files are one site
//   data:text/html,x             opaque             a site of its own, equal only to its copies
//   an error page                error-page         error pages share a site that no content can have
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <utility>

#include "common/url/origin.h"

namespace bulkhead {

class Site {
 public:
  static Site of(const Origin& origin);
  static Site for_error_pages();

  const std::string& serialize() const { return name_; }
  bool is_opaque() const { return nonce_ != 0; }

  auto operator<=>(const Site&) const = default;

 private:
  explicit Site(std::string name, std::uint64_t nonce = 0) : name_(std::move(name)), nonce_(nonce) {}

  std::string name_;
  std::uint64_t nonce_;  // That of an opaque origin.
};

}  // namespace bulkhead
