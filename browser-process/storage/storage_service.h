// The handle to the `storage` thread, which runs for as long as the handle lives. That thread does the
// browser's blocking file access, so that a slow disk stalls neither ui nor network.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/ids.h"
#include "common/result.h"

namespace bulkhead {

using FileId = Id<struct FileTag>;

// Any thread may call it. Calls take effect in the order that they were made. Callbacks run on the storage
// thread, so they should only post the result to where it is needed.
class StorageService {
 public:
  StorageService();
  ~StorageService();

  // Opens a regular file. Every id is closed in the end, whether or not the file opened.
  FileId open_file(std::string path, std::function<void(Status)> on_opened);
  // The next part of the file; empty at its end.
  void read_file(FileId file, std::function<void(Result<std::string>)> on_read);
  void close_file(FileId file);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace bulkhead
