#include "browser-process/downloads/download_manager.h"

#include <algorithm>
#include <system_error>

#include "browser-process/downloads/download_file.h"
#include "browser-process/downloads/file_name.h"
#include "browser-process/navigation/navigation_policy.h"
#include "common/io_timer.h"
#include "common/log.h"

namespace bulkhead {
namespace {

// A page must not be able to fill a folder by itself. The count starts again when the user asks for a
// download.
constexpr std::size_t kMostUnaskedDownloads = 100;

// Each takes a descriptor.
constexpr std::size_t kMostDownloadsAtOnce = 256;

// A blob arrives faster than the disk takes it, and waits in the browser's memory.
constexpr std::uint64_t kMostBlobBytes = std::uint64_t{1} << 30;

// A renderer sends a blob's parts in one go, so after this long it has gone.
constexpr auto kLongestWaitForPart = std::chrono::seconds(30);

}  // namespace

struct DownloadManager::Download {
  explicit Download(UiThread& ui) : next_part(ui.io()) {}

  DownloadId id;
  TabId tab;
  Url url;
  NavigationId navigation;  // None for a blob.
  std::shared_ptr<DownloadFile> file;
  std::uint64_t bytes = 0;

  // For a blob.
  DocumentId sender;  // Until the last part has come.
  std::uint64_t blob_size = 0;
  IoTimer next_part;
};

DownloadManager::DownloadManager(UiThread& ui, NetworkService& network, const ObserverList<TabEvent>& events,
                                 std::filesystem::path folder)
    : ui_(ui), network_(network), events_(events), folder_(std::move(folder)), tasks_(ui.io()) {}

DownloadManager::~DownloadManager() {
  if (!is_idle()) log::warn("quitting with {} download(s) unfinished", downloads_.size());
}

Status DownloadManager::admit(TabId tab, bool is_asked_for) {
  if (folder_.empty()) return fail("a browser with no window saves downloads only with --download-dir=DIR");
  if (downloads_.size() >= kMostDownloadsAtOnce)
    return fail("only {} downloads can run at once", kMostDownloadsAtOnce);
  if (is_asked_for) {
    unasked_downloads_.erase(tab);
  } else if (++unasked_downloads_[tab] > kMostUnaskedDownloads) {
    return fail("a tab may start only {} downloads without a click", kMostUnaskedDownloads);
  }
  try {
    if (!disk_) disk_.emplace("downloads");
  } catch (const std::system_error& error) {
    return fail("there is no room for a thread: {}", error.code().message());
  }
  return {};
}

DownloadManager::Download& DownloadManager::start(TabId tab, const Url& url, NavigationId navigation) {
  const DownloadId id = ids_.next();
  Download& download = *(downloads_[id] = std::make_unique<Download>(ui_));
  download.id = id;
  download.tab = tab;
  download.url = url;
  download.navigation = navigation;
  events_.notify({tab, event::Download{event::DownloadState::started, url}});
  return download;
}

DownloadManager::Download* DownloadManager::find(DownloadId id) const {
  const auto found = downloads_.find(id);
  return found != downloads_.end() ? found->second.get() : nullptr;
}

// From the network. One chunk is on its way at a time, so a slow disk slows the server down.

void DownloadManager::save_response(TabId tab, NavigationId navigation, const NavigationResponse& response) {
  on_response(start(tab, response.url, navigation), response, {});
}

void DownloadManager::save_link(NavigationId unused_id, const msg::DownloadLink& link,
                                NavigationSource source) {
  const DownloadId id = start(source.tab, link.url, unused_id).id;
  const auto on_answer = [this, id, name = link.file_name](const Result<NavigationResponse>& response) {
    Download& download = *find(id);
    if (!response) return abandon(download, response.error());
    if (response->status >= 400) return abandon(download, fail("the server answered {}", response->status));
    if (!download.url.is_http() || Origin::of(response->url) == Origin::of(download.url))
      return on_response(download, *response, name);
    // A page may neither name another origin's file, nor have one of its pages saved.
    if (is_download(*response)) return on_response(download, *response, {});
    abandon(download, fail("it was redirected to a page of another origin"));
  };
  network_.start_navigation(unused_id, link.url, {.on_response = lifetime_.guard(on_answer)},
                            std::move(source));
}

void DownloadManager::on_response(Download& download, const NavigationResponse& response,
                                  const std::string& suggested_name) {
  download.file = std::make_shared<DownloadFile>(
      folder_,
      choose_file_name({response.content_disposition, suggested_name, response.url, response.content_type}));
  read_chunk(download);
}

void DownloadManager::read_chunk(const Download& download) {
  const auto on_chunk = [this, id = download.id](Result<std::string> chunk) {
    Download& reading = *find(id);
    if (!chunk) return abandon(reading, chunk.error());
    chunk->empty() ? finish(reading) : write(reading, std::move(*chunk));
  };
  network_.read_navigation_body(download.navigation, lifetime_.guard(on_chunk));
}

// From a renderer.

void DownloadManager::save_blob_part(TabId tab, msg::DownloadLink link) {
  msg::BlobPart& part = *link.blob;
  const auto continues = [&](const auto& entry) {
    return entry.second->sender == link.document && entry.second->url == link.url &&
           entry.second->bytes == part.offset;
  };
  const auto found = std::ranges::find_if(downloads_, continues);
  Download* download = found != downloads_.end() ? found->second.get() : nullptr;
  if (part.offset == 0) download = start_blob(tab, link);
  if (download == nullptr || part.bytes.size() > download->blob_size - download->bytes) return;

  write(*download, std::move(part.bytes));
  if (download->bytes < download->blob_size) return;
  download->sender = {};
  download->next_part.cancel();
  finish(*download);
}

// Null if it has failed already.
DownloadManager::Download* DownloadManager::start_blob(TabId tab, const msg::DownloadLink& link) {
  Download& download = start(tab, link.url, {});
  if (link.blob->blob_size > kMostBlobBytes - blob_bytes_) {
    abandon(download, fail("the blobs that are being saved may take {} GiB in all", kMostBlobBytes >> 30));
    return nullptr;
  }
  download.sender = link.document;
  download.blob_size = link.blob->blob_size;
  blob_bytes_ += download.blob_size;
  download.file = std::make_shared<DownloadFile>(
      folder_, choose_file_name({{}, link.file_name, link.url, link.blob->type}));
  download.next_part.start(kLongestWaitForPart,
                           [this, &download] { abandon(download, fail("its page stopped sending it")); });
  return &download;
}

// To the disk.

void DownloadManager::write(Download& download, std::string bytes) {
  download.bytes += bytes.size();
  const auto on_written = tasks_.bind([this, id = download.id](const Status& written) {
    const Download* writing = find(id);
    if (writing == nullptr) return;
    if (!written) return abandon(*writing, written.error());
    if (writing->navigation) read_chunk(*writing);
  });
  disk_->post(
      [file = download.file, bytes = std::move(bytes), on_written] { on_written(file->append(bytes)); });
}

void DownloadManager::finish(const Download& download) {
  const auto on_saved =
      tasks_.bind([this, id = download.id](const Result<std::filesystem::path>& saved) { end(id, saved); });
  disk_->post([file = download.file, on_saved] {
    const Result<std::filesystem::path> saved = file->finish();
    file->discard();
    on_saved(saved);
  });
}

// The failure is reported once the partial file has gone.
void DownloadManager::abandon(const Download& download, const Error& cause) {
  const auto on_removed = tasks_.bind([this, id = download.id, cause] { end(id, cause); });
  disk_->post([file = download.file, on_removed] {
    if (file) file->discard();
    on_removed();
  });
}

void DownloadManager::end(DownloadId id, const Result<std::filesystem::path>& saved) {
  const auto ended = downloads_.extract(id);
  if (!ended) return;
  const Download& download = *ended.mapped();
  if (download.navigation) network_.cancel_navigation(download.navigation);
  blob_bytes_ -= download.blob_size;
  using enum event::DownloadState;
  events_.notify({download.tab,
                  saved ? event::Download{finished, download.url, saved->string(), download.bytes}
                        : event::Download{failed, download.url, {}, download.bytes, saved.error().message}});
}

}  // namespace bulkhead
