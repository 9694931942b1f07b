// Randomness from the kernel: https://w3c.github.io/webcrypto/#crypto-interface. Any thread.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {

class Crypto final : public Supplement<Crypto> {
 public:
  BULKHEAD_INTERFACE("Crypto", nullptr)
  using Supplement::Supplement;
};

void fill_randomly(std::span<std::uint8_t> bytes);

// Version 4, in lower case.
std::string random_uuid();

}  // namespace bulkhead::web
