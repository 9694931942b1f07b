#include "browser-process/storage/profile.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

namespace bulkhead {
namespace {

constexpr const char* kDatabaseName = "profile.sqlite";
constexpr std::int64_t kApplicationId = 0x424c4b48;  // "BLKH".

constexpr auto kFormat1 = std::to_array<const char*>({
    "CREATE TABLE local_storage ("
    "origin TEXT NOT NULL, embedder TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, "
    "PRIMARY KEY (origin, embedder, key))",
    "CREATE TABLE cookies ("
    "domain TEXT NOT NULL, path TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, "
    "expires INTEGER NOT NULL, is_secure INTEGER NOT NULL, is_http_only INTEGER NOT NULL, "
    "same_site INTEGER NOT NULL, creation_order INTEGER NOT NULL, "
    "PRIMARY KEY (domain, path, name))",
    "PRAGMA application_id = 0x424c4b48",
    "PRAGMA user_version = 1",
});

// SQLite cannot change a table's primary key, so the cookies move to a new table.
constexpr auto kFormat2 = std::to_array<const char*>({
    "ALTER TABLE cookies RENAME TO unpartitioned_cookies",
    "CREATE TABLE cookies ("
    "domain TEXT NOT NULL, path TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, "
    "expires INTEGER NOT NULL, is_secure INTEGER NOT NULL, is_http_only INTEGER NOT NULL, "
    "same_site INTEGER NOT NULL, creation_order INTEGER NOT NULL, "
    "top_level_site TEXT NOT NULL, has_cross_site_ancestor INTEGER NOT NULL, "
    "PRIMARY KEY (domain, path, name, top_level_site, has_cross_site_ancestor))",
    "INSERT INTO cookies SELECT *, '', 0 FROM unpartitioned_cookies",
    "DROP TABLE unpartitioned_cookies",
    "CREATE TABLE hsts ("
    "host TEXT NOT NULL PRIMARY KEY, expires INTEGER NOT NULL, includes_subdomains INTEGER NOT NULL)",
    "PRAGMA user_version = 2",
});

// Each makes its format from the one before. A new profile goes through them all, so the two cannot differ.
constexpr std::array<std::span<const char* const>, Profile::kFormatVersion> kMigrations{kFormat1, kFormat2};

Status migrate(Database& database, std::int64_t version) {
  for (const auto statements : std::span(kMigrations).subspan(static_cast<std::size_t>(version))) {
    for (const char* statement : statements) {
      if (Status ran = database.run(statement); !ran) return ran;
    }
  }
  return {};
}

// The lock is on the folder itself, so it writes nothing, and the kernel drops it however the browser ends.
Result<UniqueFd> lock_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) ::chmod(folder.c_str(), S_IRWXU);
  if (error) return fail("cannot create the profile {}: {}", folder.native(), error.message());
  UniqueFd lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock) return system_error("open the profile " + folder.native());
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) return lock;
  if (errno != EWOULDBLOCK) return system_error("lock the profile " + folder.native());
  return fail(
      "the profile {} is in use by another browser: close that one, or give this one another "
      "--user-data-dir",
      folder.native());
}

// It will hold cookies, and SQLite would let everyone read it.
Status create_private_file(const std::filesystem::path& file) {
  const UniqueFd created(::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR));
  return created || errno == EEXIST ? Status() : system_error("create " + file.native());
}

std::string embedder_column(const StorageKey& key) {
  return key.embedder ? key.embedder->serialize() : "";
}

Cookie cookie_in(const Row& row) {
  return {.domain = row.text(0),
          .path = row.text(1),
          .name = row.text(2),
          .value = row.text(3),
          .expires = std::chrono::sys_seconds(std::chrono::seconds(row.number(4))),
          .is_secure = row.number(5) != 0,
          .is_http_only = row.number(6) != 0,
          .same_site = static_cast<SameSite>(std::clamp<std::int64_t>(row.number(7), 0, 2)),
          .creation_order = row.number(8),
          .partition = {row.text(9), row.number(10) != 0}};
}

}  // namespace

Result<Profile> Profile::open(const std::filesystem::path& folder) {
  Result<UniqueFd> lock = lock_folder(folder);
  if (!lock) return lock.error();
  // Absolute, so that SQLite cannot take it for a URI.
  const std::filesystem::path file = std::filesystem::absolute(folder / kDatabaseName);
  if (const Status created = create_private_file(file); !created) return created.error();
  Result<Database> database = Database::open(file);
  if (!database) return fail("cannot open {}: {}", file.native(), database.error().message);

  Profile profile(file, std::move(*lock), std::move(*database));
  if (const Status usable = profile.check_or_create(); !usable) return usable.error();
  return profile;
}

Status Profile::check_or_create() {
  const Result<std::int64_t> owner = database_.number("PRAGMA application_id");
  const Result<std::int64_t> version = database_.number("PRAGMA user_version");
  if (!owner || !version) return describe("read", owner ? version.error() : owner.error());
  if (*version > kFormatVersion) {
    return fail("{} is from a newer Bulkhead (format {}, and this one reads {}), so it was left untouched",
                file_.native(), *version, kFormatVersion);
  }
  const Result<std::int64_t> tables = database_.number("SELECT count(*) FROM sqlite_schema");
  if (!tables) return describe("read", tables.error());
  const bool is_new = *tables == 0 && *owner == 0 && *version == 0;
  if (!is_new && (*owner != kApplicationId || *version < 1))
    return fail("{} is not a Bulkhead profile, so it was left untouched", file_.native());
  if (Status sound = is_new ? Status() : check_for_damage(); !sound) return sound;
  if (*version == kFormatVersion) return {};

  const Status migrated = database_.transaction([&] { return migrate(database_, *version); });
  return migrated ? migrated : describe(is_new ? "create" : "migrate", migrated.error());
}

Status Profile::check_for_damage() {
  std::string verdict;
  const Status checked =
      database_.run("PRAGMA quick_check(1)", {}, [&](const Row& row) { verdict = row.text(0); });
  if (!checked) return describe("read", checked.error());
  return verdict == "ok" ? Status() : damage(verdict.substr(verdict.rfind('\n') + 1));
}

Result<std::vector<Cookie>> Profile::read_cookies() {
  std::vector<Cookie> cookies;
  const Status read = database_.run(
      "SELECT domain, path, name, value, expires, is_secure, is_http_only, same_site, creation_order, "
      "top_level_site, has_cross_site_ancestor FROM cookies ORDER BY creation_order",
      {}, [&](const Row& row) { cookies.push_back(cookie_in(row)); });
  if (!read) return describe("read", read.error());
  return cookies;
}

Result<std::vector<HstsEntry>> Profile::read_hsts() {
  std::vector<HstsEntry> entries;
  const Status read =
      database_.run("SELECT host, expires, includes_subdomains FROM hsts", {}, [&](const Row& row) {
        entries.push_back(
            {row.text(0), std::chrono::sys_seconds(std::chrono::seconds(row.number(1))), row.number(2) != 0});
      });
  if (!read) return describe("read", read.error());
  return entries;
}

Result<StorageItems> Profile::read_items(const StorageKey& key) {
  StorageItems items;
  const Status read = database_.run("SELECT key, value FROM local_storage WHERE origin = ? AND embedder = ?",
                                    {key.origin.serialize(), embedder_column(key)},
                                    [&](const Row& row) { items.apply({row.text(0), row.text(1)}); });
  if (!read) return describe("read", read.error());
  return items;
}

Status Profile::save(const ProfileChanges& changes) {
  if (database_.is_damaged()) return damage("changes are no longer saved");
  const Status saved = database_.transaction([&] { return write(changes); });
  return saved ? saved : describe("save to", saved.error());
}

Status Profile::write(const ProfileChanges& changes) {
  for (const auto& [area, area_changes] : changes.areas) {
    if (Status written = write_area(*area, area_changes); !written) return written;
  }
  for (const auto& [name, cookie] : changes.cookies) {
    if (Status written = write_cookie(name, cookie); !written) return written;
  }
  for (const auto& [host, entry] : changes.hsts) {
    if (Status written = write_hsts(host, entry); !written) return written;
  }
  return {};
}

Status Profile::write_area(const StorageArea& area, const ProfileChanges::Area& changes) {
  const StorageKey& name = *area.saved_as;
  if (!changes.is_rewritten) {
    for (const std::string& key : changes.keys) {
      if (Status written = write_item(name, key, area.items.find(key)); !written) return written;
    }
    return {};
  }
  Status written = database_.run("DELETE FROM local_storage WHERE origin = ? AND embedder = ?",
                                 {name.origin.serialize(), embedder_column(name)});
  for (const auto& [key, value] : area.items.all()) {
    if (written) written = write_item(name, key, &value);
  }
  return written;
}

Status Profile::write_item(const StorageKey& area, const std::string& key, const std::string* value) {
  const std::string origin = area.origin.serialize();
  const std::string embedder = embedder_column(area);
  if (value != nullptr)
    return database_.run("REPLACE INTO local_storage VALUES (?, ?, ?, ?)", {origin, embedder, key, *value});
  return database_.run("DELETE FROM local_storage WHERE origin = ? AND embedder = ? AND key = ?",
                       {origin, embedder, key});
}

Status Profile::write_cookie(const ProfileChanges::CookieName& name, const std::optional<Cookie>& cookie) {
  const auto& [domain, path, own_name, partition] = name;
  const std::int64_t is_cross_site{partition.has_cross_site_ancestor};
  if (!cookie) {
    return database_.run(
        "DELETE FROM cookies WHERE domain = ? AND path = ? AND name = ? AND top_level_site = ? AND "
        "has_cross_site_ancestor = ?",
        {domain, path, own_name, partition.top_level_site, is_cross_site});
  }
  return database_.run("REPLACE INTO cookies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                       {domain, path, own_name, cookie->value, cookie->expires->time_since_epoch().count(),
                        std::int64_t{cookie->is_secure}, std::int64_t{cookie->is_http_only},
                        static_cast<std::int64_t>(cookie->same_site), cookie->creation_order,
                        partition.top_level_site, is_cross_site});
}

Status Profile::write_hsts(const std::string& host, const std::optional<HstsEntry>& entry) {
  if (!entry) return database_.run("DELETE FROM hsts WHERE host = ?", {host});
  return database_.run("REPLACE INTO hsts VALUES (?, ?, ?)", {host, entry->expires.time_since_epoch().count(),
                                                              std::int64_t{entry->includes_subdomains}});
}

Error Profile::describe(std::string_view action, const Error& cause) const {
  return database_.is_damaged() ? damage(cause.message)
                                : fail("cannot {} {}: {}", action, file_.native(), cause.message);
}

Error Profile::damage(std::string_view detail) const {
  return fail("{} is damaged ({}), and was left as it is: move it away to start afresh", file_.native(),
              detail);
}

Result<std::filesystem::path> default_profile_folder() {
  const auto absolute_path_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr && *value == '/' ? value : "");
  };
  if (const auto data = absolute_path_in("XDG_DATA_HOME"); !data.empty()) return data / "bulkhead";
  if (const auto home = absolute_path_in("HOME"); !home.empty()) return home / ".local/share/bulkhead";
  return fail("there is nowhere to keep the profile: set HOME, or give --user-data-dir");
}

}  // namespace bulkhead
