#include "browser-process/downloads/download_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "browser-process/downloads/file_name.h"
#include "common/file.h"
#include "common/system_resources.h"
#include "common/text.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

// The first numbered name for which `take` succeeds. It fails with EEXIST if the name is in use.
template <typename Take>
Result<fs::path> take_free_name(const fs::path& folder, const std::string& name, Take take) {
  for (unsigned number = 0;; ++number) {
    fs::path path = folder / numbered_file_name(name, number);
    if (take(path)) return path;
    if (errno != EEXIST) return system_error("write " + path.string());
  }
}

// NFS cannot rename without replacing, but it can link.
bool rename_unless_taken(const fs::path& from, const fs::path& to) {
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  return errno == EINVAL && ::link(from.c_str(), to.c_str()) == 0 && ::unlink(from.c_str()) == 0;
}

}  // namespace

Status DownloadFile::create() {
  if (Status spare = check_spare_descriptors(); !spare) return spare;
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) return fail("cannot make the folder {}: {}", folder_.string(), error.message());
  Result<fs::path> partial = take_free_name(folder_, name_ + ".part", [this](const fs::path& path) {
    file_.reset(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    return static_cast<bool>(file_);
  });
  if (!partial) return partial.error();
  partial_ = std::move(*partial);
  return {};
}

Status DownloadFile::append(std::string_view bytes) {
  if (status_ && !file_) status_ = create();
  if (status_) status_ = write_all(file_.get(), bytes);
  return status_;
}

Result<fs::path> DownloadFile::finish() {
  if (const Status written = append({}); !written) return written.error();
  if (::close(file_.release()) != 0) return system_error("write " + partial_.string());
  Result<fs::path> saved = take_free_name(
      folder_, name_, [this](const fs::path& path) { return rename_unless_taken(partial_, path); });
  if (saved) partial_.clear();
  return saved;
}

void DownloadFile::discard() {
  status_ = fail("the download has ended");
  if (!partial_.empty()) ::unlink(std::exchange(partial_, {}).c_str());
}

// https://www.freedesktop.org/wiki/Software/xdg-user-dirs/
fs::path default_download_folder() {
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home != '/') return {};
  const char* config = std::getenv("XDG_CONFIG_HOME");
  const fs::path config_folder =
      config != nullptr && *config == '/' ? fs::path(config) : fs::path(home) / ".config";
  const Result<std::string> settings = read_file(config_folder / "user-dirs.dirs");
  for (const std::string_view line : split(settings ? std::string_view(*settings) : "", "\n")) {
    const std::vector<std::string_view> parts = split(trim(line), "\"");
    if (parts.size() < 2 || parts[0] != "XDG_DOWNLOAD_DIR=") continue;
    if (parts[1].starts_with('/')) return parts[1];
    // The home folder itself means "none". Programs read their settings there.
    constexpr std::string_view kHome = "$HOME/";
    if (parts[1].starts_with(kHome) && parts[1] != kHome)
      return fs::path(home) / parts[1].substr(kHome.size());
  }
  return fs::path(home) / "Downloads";
}

}  // namespace bulkhead
