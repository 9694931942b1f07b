// The conversation between the browser's storage thread and a renderer's main thread. The renderer asks the
// network thread for this channel when a page first needs it.
//
// A renderer names a document's token, never an origin, and from then on the area that it was given. It keeps
// a copy of the area, so only its first read waits. Its writes are not answered.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/ids.h"
#include "common/storage_items.h"

namespace bulkhead::msg {

using AreaId = Id<struct AreaTag>;

// A renderer cuts a longer one, so that a change with both its values always fits in a message.
inline constexpr std::size_t kLongestWriterUrl = std::size_t{2} << 20;

BOOST_DEFINE_ENUM_CLASS(StorageKind, local, session)

struct StorageItem {
  std::string key;
  std::string value;
};

// Renderer to browser.

struct OpenArea {
  DocumentId document;
  StorageKind kind = StorageKind::local;
  // Set within a popup's first, blank document, which has its opener's token but a session of its own.
  DocumentId blank_popup;
};

struct ReadArea {
  AreaId area;
};

struct WriteArea {
  AreaId area;
  StorageChange change;
  std::string url;  // The writer's, for storage events.
};

struct CloseArea {
  AreaId area;
};

// A popup gets its opener's sessionStorage as it was at window.open(). The renderer waits for the reply
// before it tells ui of the popup, so that the copy has its place among the writes.
struct CopySession {
  DocumentId document;
  DocumentId blank_popup;
};

using ToStorage = std::variant<OpenArea, ReadArea, WriteArea, CloseArea, CopySession>;

// Browser to renderer.

struct AreaOpened {
  AreaId area;  // None if the document has gone.
};

// ReadArea is answered with one or more.
struct AreaItems {
  AreaId area;
  std::vector<StorageItem> items;
  bool is_last = false;
};

// Another process has written.
struct AreaChanged {
  AreaId area;
  StorageChange change;
  std::optional<std::string> old_value;
  std::string url;
  std::uint64_t writes_seen =
      0;  // Of the receiver's, since it opened the area. Fewer than it sent is a race.
};

// The renderer's copy is wrong: a write of its own did not fit, or it was too far behind to be told of
// others.
struct AreaIsStale {
  AreaId area;
};

struct SessionCopied {};

using FromStorage = std::variant<AreaOpened, AreaItems, AreaChanged, AreaIsStale, SessionCopied>;

}  // namespace bulkhead::msg
