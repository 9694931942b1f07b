// A new folder with some files in it, removed with this object.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace bulkhead::test {

struct TestFile {
  TestFile(std::string name, std::string content) : name(std::move(name)), content(std::move(content)) {}

  std::string name;  // It may include folders.
  std::string content;
};

class TemporaryFolder {
 public:
  TemporaryFolder(std::initializer_list<TestFile> files = {});
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

  // Returns the file's whole path.
  std::filesystem::path write(std::string_view name, std::string_view content) const;
  std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace bulkhead::test
