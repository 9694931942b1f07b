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
  // The path of a local page, which has an origin of its own. The browser sets it, and of() never does.
  std::string file;

  // A new opaque origin for data:, about: and the like. A file: URL gives "file://", the origin
  // of script files, and of local pages under --allow-file-access-from-files.
  static Origin of(const Url& url);
  static Origin make_opaque();

  bool is_opaque() const { return nonce != 0; }
  std::string serialize() const;  // "null" if opaque, or a local page's own.

  auto operator<=>(const Origin&) const = default;
};

}  // namespace bulkhead
