#include "common/result.h"

#include <cerrno>
#include <system_error>

namespace bulkhead {

Error system_error(std::string_view action) {
  return fail("cannot {}: {}", action, std::generic_category().message(errno));
}

}  // namespace bulkhead
