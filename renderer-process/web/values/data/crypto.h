// Randomness from the kernel: https://w3c.github.io/webcrypto/#crypto-interface. Any thread.
#pragma once

#include <string>

namespace bulkhead::web {

// Version 4, in lower case.
std::string random_uuid();

}  // namespace bulkhead::web
