// The input is the value of a Content-Security-Policy header, and also of an `integrity` attribute.
#include "common/csp/policy.h"
#include "common/enum_names.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  static const Url own = *Url::parse("https://a.test/b/c");
  static const Url foreign = *Url::parse("http://sub.b.test:8080/d%20e/");
  for (const std::string_view text : csp::split_policies(input)) {
    const csp::Policy policy({std::string(text), Origin::of(own)});
    for (const auto& [name, directive] : enum_values_by_name<csp::Directive>()) {
      for (const Url& url : {own, foreign}) {
        if (policy.allows_url(directive, url, csp::Hop::first, {.integrity = input})) {
          // A redirect only lifts the check of the path.
          BULKHEAD_CHECK(policy.allows_url(directive, url, csp::Hop::redirected, {.integrity = input}));
        } else {
          BULKHEAD_CHECK(!policy.describe_violation(directive).empty());
        }
      }
    }
    BULKHEAD_CHECK(!policy.allows_eval() || policy.allows_web_assembly());
  }
}

}  // namespace bulkhead
