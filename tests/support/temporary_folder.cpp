#include "tests/support/temporary_folder.h"

#include <cstdlib>

#include "common/file.h"
#include "tests/support/must.h"

namespace bulkhead::test {

TemporaryFolder::TemporaryFolder(std::initializer_list<TestFile> files) {
  std::string name = std::filesystem::temp_directory_path() / "bulkhead-test-XXXXXX";
  if (!::mkdtemp(name.data())) must<std::monostate>(system_error("make a temporary folder"));
  path_ = std::filesystem::canonical(name);
  for (const TestFile& file : files) {
    write(file.name, file.content);
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view content) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  must(write_file(file, content));
  return file;
}

std::string TemporaryFolder::read(std::string_view name) const {
  return must(read_file(path_ / name));
}

}  // namespace bulkhead::test
