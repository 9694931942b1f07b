// Shared regions for the packets that are too large for a queue. Allocating and mapping pages costs several
// times what copying into them does, so each end keeps its last two regions for the next such packet.
//
// Every packet brings its region's descriptor, so either end may let go of them at any time.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "common/result.h"
#include "ipc/message_queue.h"
#include "ipc/packet.h"
#include "ipc/shared_region.h"

namespace bulkhead::ipc {

class OverflowWriter {
 public:
  // Copies the packet's contents into a region, and lends its descriptor. The reader must have finished with
  // the packet before last.
  Result<int> fill(const Packet& packet);
  void on_sent() { std::swap(next_, last_); }

  bool empty() const { return !next_ && !last_; }

 private:
  struct Region {
    UniqueFd descriptor;
    SharedRegion memory;
  };

  std::optional<Region> next_;
  std::optional<Region> last_;
};

class OverflowReader {
 public:
  // An error if the peer has sent something else for a region.
  Result<SharedBytes> contents_of(const UniqueFd& descriptor);

  bool empty() const { return !last_; }

 private:
  struct Region {
    std::uint64_t inode;
    SharedRegion memory;
  };

  std::optional<Region> last_;
  std::optional<Region> before_last_;
};

}  // namespace bulkhead::ipc
