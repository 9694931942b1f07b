// zlib and Brotli behind one interface that works a bounded step at a time. Any one thread.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

inline constexpr std::string_view kAcceptedEncodings = "gzip, deflate, br";

class Decompressor {
 public:
  struct Step {
    std::size_t consumed = 0;
    std::size_t produced = 0;
    bool is_finished = false;
  };

  // For a lower-case value of Content-Encoding. Null if it names no compression that is known here.
  static std::unique_ptr<Decompressor> create(std::string_view encoding);

  Decompressor() = default;
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  virtual ~Decompressor() = default;

  // Runs until the input is used up or the output is full. An error is such as "is corrupt".
  virtual Result<Step> step(std::string_view input, std::span<char> output) = 0;
};

}  // namespace bulkhead
