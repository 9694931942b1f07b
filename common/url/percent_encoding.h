// Percent-encoding: https://url.spec.whatwg.org/#percent-encoded-bytes. Any thread.
#pragma once

#include <string>
#include <string_view>

namespace bulkhead {

// Each set has the controls and every byte above `~`, and some punctuation of its own.
enum class EncodeSet {
  c0_control,
  fragment,
  query,
  special_query,
  path,
  userinfo,
  form,       // A space becomes `+`.
  file_path,  // Not in the standard: also what the parser would not take literally in a path.
};

std::string percent_encode(std::string_view bytes, EncodeSet set);

// A `%` without two hexadecimal digits stays as it is. The result need not be UTF-8.
std::string percent_decode(std::string_view text);

}  // namespace bulkhead
