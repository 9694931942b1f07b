// Each kind of id is its own type. Zero means "none".
#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace bulkhead {

template <typename Tag>
struct Id {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  auto operator<=>(const Id&) const = default;
};

using RendererId = Id<struct RendererTag>;  // Unlike a pid, it is never used twice.
using TabId = Id<struct TabTag>;
using GroupId = Id<struct GroupTag>;  // A browsing context group.
using FrameId = Id<struct FrameTag>;
using DocumentId = Id<struct DocumentTag>;  // Also the token that a document's requests carry.
using PipeId = Id<struct PipeTag>;          // Joins a message port to another process.
using NavigationId = Id<struct NavigationTag>;
using RequestId = Id<struct RequestTag>;  // Unique within one channel.
using QueryId = Id<struct QueryTag>;      // Pairs a question to a renderer with its answer.

// Mints ids as (process, counter), so that no process has to ask another for one. The browser is process 0.
template <typename IdType>
class IdMinter {
 public:
  explicit IdMinter(RendererId process = {}) : last_(process.value << kCounterBits) {}

  IdType next() { return IdType{++last_}; }
  static RendererId minted_by(IdType id) { return RendererId{id.value >> kCounterBits}; }

 private:
  static constexpr int kCounterBits = 36;

  std::uint64_t last_;
};

}  // namespace bulkhead

template <typename Tag>
struct std::hash<bulkhead::Id<Tag>> {
  std::size_t operator()(bulkhead::Id<Tag> id) const noexcept { return id.value; }
};
