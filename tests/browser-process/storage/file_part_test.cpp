#include "browser-process/storage/file_part.h"

#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead::test {
namespace {

std::string error_reading(const std::filesystem::path& path) {
  const Result<FilePart> part = read_file_part(path, 0, 10);
  return part ? "none" : part.error().message;
}

TEST_CASE("a file is read in parts that share a version until it changes") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.write("a.txt", "0123456789");
  const FilePart first = must(read_file_part(path, 0, 6));
  const FilePart second = must(read_file_part(path, 6, 6));
  CHECK(first.bytes == "012345");
  CHECK(second.bytes == "6789");
  CHECK(first.version == second.version);
  CHECK(must(read_file_part(path, 10, 6)).bytes.empty());

  folder.write("a.txt", "other");
  CHECK(must(read_file_part(path, 0, 6)).version != first.version);
}

TEST_CASE("anything but a regular file is refused by name, without waiting for it") {
  const TemporaryFolder folder;
  const std::string root = folder.path();
  REQUIRE(::mkfifo((root + "/fifo").c_str(), 0600) == 0);
  CHECK(error_reading(root + "/missing") == "cannot read " + root + "/missing: No such file or directory");
  CHECK(error_reading(root) == "cannot read " + root + ": it is a directory");
  CHECK(error_reading(root + "/fifo") == "cannot read " + root + "/fifo: it is not a regular file");
  CHECK(error_reading("/dev/zero") == "cannot read /dev/zero: it is not a regular file");
}

TEST_CASE("a file that may not be read says so") {
  if (::geteuid() == 0) {
    std::cout << "SKIPPED: root may read any file\n";
    return;
  }
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.write("private.txt", "x");
  std::filesystem::permissions(path, std::filesystem::perms::none);
  CHECK_THAT(error_reading(path), Catch::EndsWith("Permission denied"));
}

}  // namespace
}  // namespace bulkhead::test
