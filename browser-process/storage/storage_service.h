// The handle to the `storage` thread, which runs for as long as the handle lives. That thread does the
// browser's blocking file access, so that a slow disk stalls neither ui nor network.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "browser-process/storage/document_token.h"
#include "browser-process/storage/file_part.h"
#include "browser-process/storage/hsts_entry.h"
#include "browser-process/storage/storage_area.h"
#include "common/cookie.h"
#include "common/result.h"
#include "ipc/endpoint.h"

namespace bulkhead {

struct StorageOptions {
  std::optional<std::filesystem::path> user_data_dir;
  bool has_window = false;  // Then the profile defaults to the user's data folder, and otherwise to none.
};

struct SavedNetworkData {
  std::vector<Cookie> cookies;
  std::vector<HstsEntry> hsts;
};

// Any thread may call it. Callbacks run on the storage thread: make them with TaskScope::bind.
class StorageService {
 public:
  StorageService();
  ~StorageService();

  // These two wait for the disk: one comes before the browser starts, and the other after its renderers have
  // ended. Without the first, nothing is kept.
  Status open_profile(const StorageOptions& options);
  Status finish_saving();

  void read_file(std::filesystem::path path, std::uint64_t offset, std::size_t most_bytes,
                 std::function<void(Result<FilePart>)> on_read);

  // What was in the profile when it was opened. Only the network thread asks, once.
  SavedNetworkData take_saved_network_data();
  void save_cookie(Cookie cookie, bool is_removed);
  void save_hsts(HstsEntry entry, bool is_removed);

  // Empties a key's localStorage, and its sessionStorage in every tab. `on_cleared` runs once the renderers
  // have been sent word.
  void clear_areas(BrowserContextId browser_context, StorageKey key, std::function<void()> on_cleared);

  // It is served until its channel closes, so what it wrote just before it ended is not lost.
  void add_renderer(RendererId renderer, ipc::Endpoint endpoint, std::function<void(Error)> on_violation);

  // Call it before the document is committed.
  void register_document(DocumentToken token);
  void revoke_document(DocumentId document);

  // Gives the popup a copy of its opener's sessionStorage.
  void open_popup(TabId opener, TabId popup, DocumentId blank_popup);
  void close_tab(TabId tab);
  // Forgets its localStorage. Close its tabs first.
  void dispose_browser_context(BrowserContextId browser_context);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace bulkhead
