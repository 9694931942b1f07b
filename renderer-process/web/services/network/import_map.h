// Turns a module specifier into a URL: https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "common/url/url.h"

namespace bulkhead::web {

class ImportMap {
 public:
  // Adds the rules in a <script type=importmap>. Earlier rules win. Throws a SyntaxError or a TypeError.
  void add(const std::string& json, const Url& base);

  Result<Url> resolve(const std::string& specifier, const Url& referrer) const;

  // The hash that the map asks of a module. Empty for none.
  std::string integrity_of(const Url& url) const;

 private:
  // Sorted backwards, so that the longest prefix comes first. A rule without a URL blocks its specifier.
  using Rules = std::map<std::string, std::optional<Url>, std::greater<>>;

  std::map<std::string, Rules, std::greater<>> scopes_;  // The top-level rules are the scope "".
  std::map<std::string, std::string> integrity_by_url_;
};

}  // namespace bulkhead::web
