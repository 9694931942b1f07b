// What a fuzzer defines. It fails by crashing, or through BULKHEAD_CHECK.
#pragma once

#include <string_view>

#include "common/check.h"

namespace bulkhead {

void fuzz(std::string_view input);

}  // namespace bulkhead
