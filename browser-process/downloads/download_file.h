// One download on the disk. It is NAME.part until it is whole, and never replaces a file. Its calls block,
// and it belongs to the `downloads` thread.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead {

class DownloadFile {
 public:
  DownloadFile(std::filesystem::path folder, std::string name)
      : folder_(std::move(folder)), name_(std::move(name)) {}
  DownloadFile(const DownloadFile&) = delete;
  DownloadFile& operator=(const DownloadFile&) = delete;
  ~DownloadFile() { discard(); }

  // The first call makes the folder and the file. After a failure, every call fails.
  Status append(std::string_view bytes);
  Result<std::filesystem::path> finish();
  // Removes an unfinished file.
  void discard();

 private:
  Status create();

  const std::filesystem::path folder_;
  const std::string name_;
  std::filesystem::path partial_;
  UniqueFd file_;
  Status status_;
};

// The user's XDG download folder, or else ~/Downloads. Empty if there is no home folder.
std::filesystem::path default_download_folder();

}  // namespace bulkhead
