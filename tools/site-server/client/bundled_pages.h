// The pages that come with Bulkhead, as sites/scenes.json lists them. A value; any thread.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/result.h"
#include "common/subprocess.h"

namespace bulkhead {

struct BundledPage {
  std::string name;
  std::string host;
  std::string path;
  std::string description;
};

struct BundledPages {
  static Result<BundledPages> read(const std::filesystem::path& root = sibling_program("sites"));

  std::filesystem::path root;       // It holds a folder per host.
  std::vector<BundledPage> sites;   // What `--demo` opens.
  std::vector<BundledPage> scenes;  // What `demo SCENE` opens.
};

}  // namespace bulkhead
