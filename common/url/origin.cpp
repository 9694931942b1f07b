#include "common/url/origin.h"

#include <sys/random.h>

#include <cerrno>

namespace bulkhead {

// https://url.spec.whatwg.org/#concept-url-origin
Origin Origin::of(const Url& url) {
  if (url.scheme() == "blob") {
    const Result<Url> creator = Url::parse(url.pathname());
    return creator && creator->is_http() ? of(*creator) : make_opaque();
  }
  if (url.scheme() == "file") return {.scheme = "file"};
  if (!url.is_special()) return make_opaque();
  return {.scheme = url.scheme(), .host = url.hostname(), .port = url.port()};
}

// The kernel is asked each time: a generator's state would be copied into every process that the zygote
// forks.
Origin Origin::make_opaque() {
  Origin origin;
  while (origin.nonce == 0) {
    const ssize_t size = ::getrandom(&origin.nonce, sizeof origin.nonce, 0);
    BULKHEAD_CHECK(size > 0 || errno == EINTR);
  }
  return origin;
}

std::string Origin::serialize() const {
  if (is_opaque() || !file.empty()) return "null";
  return port ? fmt::format("{}://{}:{}", scheme, host, *port) : fmt::format("{}://{}", scheme, host);
}

}  // namespace bulkhead
