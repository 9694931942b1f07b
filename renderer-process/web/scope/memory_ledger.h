// The accounts of one thread's memory. Each owner of memory says how much it holds, and may offer to free
// what it can rebuild. The ledger decides nothing: MemoryKeeper says when to shed. It belongs to its Agent's
// thread.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "ipc/messages/renderer_status.h"

namespace bulkhead::web {

class MemoryLedger {
 public:
  using Bytes = std::array<std::size_t, msg::kMemoryOwners>;  // By msg::MemoryOwner.

  struct Account {
    msg::MemoryOwner owner;
    std::function<std::size_t()> measure;
    std::function<void()>
        shed;  // Empty if nothing can be rebuilt. No script may be able to tell that it ran.
  };

  void open(Account account) { accounts_.push_back(std::move(account)); }

  // Call these between tasks.
  Bytes measure() const;
  void shed() const;

 private:
  std::vector<Account> accounts_;
};

}  // namespace bulkhead::web
