#include "browser-process/storage/storage_service.h"

#include <future>

#include "browser-process/storage/storage_host.h"
#include "common/io_thread.h"
#include "common/trace.h"

namespace bulkhead {
namespace {

// The renderers have been killed, so their channels close as soon as they have been read. This is for one
// that the kernel is slow to end.
constexpr Duration kLastWordsTimeout = std::chrono::seconds(2);

}  // namespace

// Every member but the saved network data belongs to the storage thread.
struct StorageService::State {
  State() {
    thread.post([this] { registry.emplace(writer); });
  }

  ~State() {
    thread.post([this] {
      hosts.clear();
      writer.reset();
      last_words.reset();
    });
  }

  Status open_profile(const std::filesystem::path& folder) {
    Result<Profile> profile = Profile::open(folder);
    if (!profile) return profile.error();
    Result<std::vector<Cookie>> cookies = profile->read_cookies();
    if (!cookies) return cookies.error();
    Result<std::vector<HstsEntry>> hsts = profile->read_hsts();
    if (!hsts) return hsts.error();
    saved_network_data = {std::move(*cookies), std::move(*hsts)};
    writer.emplace(thread.io(), std::move(*profile));
    return {};
  }

  void add_host(RendererId renderer, ipc::Endpoint endpoint, const std::function<void(Error)>& on_violation) {
    const auto on_end = [this, renderer, on_violation](std::optional<Error> violation) {
      if (violation) on_violation(std::move(*violation));
      hosts.erase(renderer);
      if (hosts.empty() && on_last_host_gone) std::exchange(on_last_host_gone, {})();
    };
    StorageHost& host = hosts.try_emplace(renderer, thread.io(), renderer, *registry, on_end).first->second;
    if (const Status connected = host.connect(std::move(endpoint)); !connected) on_end(connected.error());
  }

  void save_after_last_words(const std::function<void(Status)>& on_saved) {
    if (!writer) return on_saved({});
    if (hosts.empty()) return on_saved(writer->save_now());
    on_last_host_gone = [this, on_saved] {
      last_words.reset();
      on_saved(writer->save_now());
    };
    last_words.emplace(thread.io()).start(kLastWordsTimeout, [this] {
      std::exchange(on_last_host_gone, {})();
    });
  }

  // Blocks the caller until `task` has passed on its outcome.
  Status wait_for(const std::function<void(std::function<void(Status)>)>& task) {
    const auto outcome = std::make_shared<std::promise<Status>>();
    std::future<Status> awaited = outcome->get_future();
    thread.post(
        [task, outcome] { task([outcome](Status status) { outcome->set_value(std::move(status)); }); });
    return awaited.get();
  }

  SavedNetworkData saved_network_data;
  std::optional<ProfileWriter> writer;
  std::optional<AreaRegistry> registry;
  std::map<RendererId, StorageHost> hosts;
  std::function<void()> on_last_host_gone;
  std::optional<IoTimer> last_words;

  IoThread thread{"storage"};  // Last, so that it is joined before the rest is destroyed.
};

StorageService::StorageService() : state_(std::make_unique<State>()) {}

StorageService::~StorageService() = default;

Status StorageService::open_profile(const StorageOptions& options) {
  if (!options.user_data_dir && !options.has_window) return {};
  const Result<std::filesystem::path> folder =
      options.user_data_dir ? *options.user_data_dir : default_profile_folder();
  if (!folder) return folder.error();
  return state_->wait_for([&](const auto& on_opened) { on_opened(state_->open_profile(*folder)); });
}

Status StorageService::finish_saving() {
  return state_->wait_for(
      [&state = *state_](const auto& on_saved) { state.save_after_last_words(on_saved); });
}

void StorageService::read_file(std::filesystem::path path, std::uint64_t offset, std::size_t most_bytes,
                               std::function<void(Result<FilePart>)> on_read) {
  state_->thread.post([path = std::move(path), offset, most_bytes, on_read = std::move(on_read)] {
    const trace::Span span("storage", "read file", path.native());
    on_read(read_file_part(path, offset, most_bytes));
  });
}

SavedNetworkData StorageService::take_saved_network_data() {
  return std::exchange(state_->saved_network_data, {});
}

void StorageService::save_cookie(Cookie cookie, bool is_removed) {
  state_->thread.post([&writer = state_->writer, cookie = std::move(cookie), is_removed] {
    if (writer) writer->note_cookie(cookie, is_removed);
  });
}

void StorageService::save_hsts(HstsEntry entry, bool is_removed) {
  state_->thread.post([&writer = state_->writer, entry = std::move(entry), is_removed] {
    if (writer) writer->note_hsts(entry, is_removed);
  });
}

void StorageService::clear_areas(BrowserContextId browser_context, StorageKey key,
                                 std::function<void()> on_cleared) {
  state_->thread.post([&registry = state_->registry, browser_context, key = std::move(key),
                       on_cleared = std::move(on_cleared)] {
    for (const SharedArea& area : registry->areas_of(browser_context, key)) {
      area->items.apply({});
      registry->note_change(area, {});
      for (StorageHost* host : area->hosts) {
        host->tell_of({.area = area->id});
      }
    }
    on_cleared();
  });
}

void StorageService::add_renderer(RendererId renderer, ipc::Endpoint endpoint,
                                  std::function<void(Error)> on_violation) {
  // A task has to be copyable, and an endpoint is not.
  state_->thread.post([&state = *state_, renderer,
                       shared = std::make_shared<ipc::Endpoint>(std::move(endpoint)),
                       on_violation = std::move(on_violation)] {
    state.add_host(renderer, std::move(*shared), on_violation);
  });
}

void StorageService::register_document(DocumentToken token) {
  state_->thread.post(
      [&registry = state_->registry, token = std::move(token)] { registry->register_document(token); });
}

void StorageService::revoke_document(DocumentId document) {
  state_->thread.post([&registry = state_->registry, document] { registry->revoke_document(document); });
}

void StorageService::open_popup(TabId opener, TabId popup, DocumentId blank_popup) {
  state_->thread.post([&registry = state_->registry, opener, popup, blank_popup] {
    registry->open_popup(opener, popup, blank_popup);
  });
}

void StorageService::close_tab(TabId tab) {
  state_->thread.post([&registry = state_->registry, tab] { registry->close_tab(tab); });
}

void StorageService::dispose_browser_context(BrowserContextId browser_context) {
  state_->thread.post([&registry = state_->registry, browser_context] {
    registry->dispose_browser_context(browser_context);
  });
}

}  // namespace bulkhead
