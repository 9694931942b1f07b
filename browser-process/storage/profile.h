// The folder that keeps localStorage, cookies and HSTS entries from one run to the next; docs/storage.md
// gives its format. It blocks, so it belongs to the storage thread. No other browser can open it for as long
// as this lives.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <vector>

#include "browser-process/storage/database.h"
#include "browser-process/storage/hsts_entry.h"
#include "browser-process/storage/storage_area.h"
#include "common/cookie.h"
#include "common/unique_fd.h"

namespace bulkhead {

// What has changed since the last save.
struct ProfileChanges {
  struct Area {
    std::set<std::string> keys;
    std::size_t removed_bytes = 0;
    bool is_rewritten = false;  // Then the keys do not matter.
  };
  // The domain, the path, the name and the partition.
  using CookieName = std::tuple<std::string, std::string, std::string, CookiePartition>;

  bool empty() const { return areas.empty() && cookies.empty() && hsts.empty(); }

  std::map<std::shared_ptr<const StorageArea>, Area> areas;
  std::map<CookieName, std::optional<Cookie>> cookies;   // None if it was removed.
  std::map<std::string, std::optional<HstsEntry>> hsts;  // By host. None if it was removed.
};

class Profile {
 public:
  static constexpr std::int64_t kFormatVersion = 2;

  // Creates it if there is none, and migrates one of an older format. One that is in use, damaged or of a
  // newer format is refused, and left as it is.
  static Result<Profile> open(const std::filesystem::path& folder);

  Result<std::vector<Cookie>> read_cookies();
  Result<std::vector<HstsEntry>> read_hsts();
  Result<StorageItems> read_items(const StorageKey& key);
  // All or nothing. A profile that has turned out to be damaged is not written to.
  Status save(const ProfileChanges& changes);

 private:
  Profile(std::filesystem::path file, UniqueFd lock, Database database)
      : file_(std::move(file)), lock_(std::move(lock)), database_(std::move(database)) {}

  Status check_or_create();
  Status check_for_damage();
  Status write(const ProfileChanges& changes);
  Status write_area(const StorageArea& area, const ProfileChanges::Area& changes);
  Status write_item(const StorageKey& area, const std::string& key, const std::string* value);
  Status write_cookie(const ProfileChanges::CookieName& name, const std::optional<Cookie>& cookie);
  Status write_hsts(const std::string& host, const std::optional<HstsEntry>& entry);
  Error describe(std::string_view action, const Error& cause) const;
  Error damage(std::string_view detail) const;

  std::filesystem::path file_;
  UniqueFd lock_;
  Database database_;
};

// Where a browser with a window keeps its profile:
// https://specifications.freedesktop.org/basedir-spec/latest/
Result<std::filesystem::path> default_profile_folder();

}  // namespace bulkhead
