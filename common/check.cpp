#include "common/check.h"

#include <cstdlib>

#include "common/log.h"

namespace bulkhead {

void check_failed(const char* condition, const char* file, int line) {
  log::error("bug at {}:{}: expected {}", file, line, condition);
  std::abort();
}

}  // namespace bulkhead
