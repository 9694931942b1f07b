#include "renderer-process/web/scope/memory_ledger.h"

#include <ranges>

namespace bulkhead::web {

MemoryLedger::Bytes MemoryLedger::measure() const {
  Bytes bytes{};
  for (const Account& account : accounts_) {
    bytes[static_cast<std::size_t>(account.owner)] += account.measure();
  }
  return bytes;
}

// The engine's account is opened first and sheds last, so that it collects whatever the others have let go.
void MemoryLedger::shed() const {
  for (const Account& account : std::views::reverse(accounts_)) {
    if (account.shed) account.shed();
  }
}

}  // namespace bulkhead::web
