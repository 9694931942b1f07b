// An origin: https://html.spec.whatwg.org/multipage/browsers.html#origin. A value; any thread.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "common/url/url.h"

namespace bulkhead {

struct Origin {
  std::string scheme;
  std::string host;
  std::optional<std::uint16_t> port;
  std::uint64_t nonce = 0;  // Non-zero for an opaque origin, which equals only its copies.

  // A new opaque origin for data:, about: and the like. Every file: URL has the one origin "file://".
  static Origin of(const Url& url);
  static Origin make_opaque();

  bool is_opaque() const { return nonce != 0; }
  std::string serialize() const;  // "null" if opaque.

  auto operator<=>(const Origin&) const = default;
};

}  // namespace bulkhead
