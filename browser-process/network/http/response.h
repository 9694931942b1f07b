// A response, whatever its scheme: a head, and then a body that is pulled a chunk at a time. Whoever stops
// pulling stops the source, which is all there is to back-pressure. Readers belong to the network thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"
#include "ipc/messages/network.h"

namespace bulkhead {

// Two fit in a renderer's queue, so that one can be copied in while the last is being copied out.
inline constexpr std::size_t kChunkBytes = std::size_t{30} << 10;

using Headers = std::vector<msg::Header>;

// The values of the headers with this name, joined by commas.
std::optional<std::string> header_value(const Headers& headers, std::string_view name);
void remove_header(Headers& headers, std::string_view name);
std::size_t size_of(const Headers& headers);  // In memory.

struct ResponseHead {
  std::uint16_t status = 200;
  Headers headers;
  std::string status_text = "OK";

  // The value of each header with this name, in order.
  std::vector<std::string_view> values(std::string_view name) const;
  // The items of a header that is a comma-separated list, in lower case.
  std::vector<std::string> list(std::string_view name) const;
  bool lists(std::string_view name, std::string_view lower_case_item) const;
};

// Handlers never run from inside a call, nor after their reader is destroyed, and they may destroy it.
using HeadHandler = std::function<void(Result<ResponseHead>)>;
using ChunkHandler = std::function<void(Result<std::string>)>;

class BodyReader {
 public:
  BodyReader() = default;
  BodyReader(const BodyReader&) = delete;
  BodyReader& operator=(const BodyReader&) = delete;
  virtual ~BodyReader() = default;

  // One read at a time, after the head. An empty chunk is the end. Do not read past the end or an error.
  virtual void read(ChunkHandler on_chunk) = 0;
};

}  // namespace bulkhead
