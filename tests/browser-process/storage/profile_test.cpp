#include "browser-process/storage/profile.h"

#include <sys/resource.h>

#include <csignal>

#include "common/file.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead::test {
namespace {

StorageKey key_for(std::string_view url) {
  return {Origin::of(must(Url::parse(url)))};
}

ProfileChanges setting(const StorageKey& key, const StorageItems::Map& items) {
  const auto area = std::make_shared<StorageArea>(StorageArea{.saved_as = key});
  ProfileChanges changes;
  for (const auto& [name, value] : items) {
    area->items.apply({name, value});
    changes.areas[area].keys.insert(name);
  }
  return changes;
}

std::string refusal_of(const TemporaryFolder& folder) {
  const std::string before = folder.read("profile.sqlite");
  const Result<Profile> profile = Profile::open(folder.path());
  REQUIRE(!profile);
  CHECK((folder.read("profile.sqlite") == before));
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  return profile.error().message;
}

// Bulkhead 0.1.0 wrote it, for a page on http://a.localhost that set one item and two cookies.
void write_format_1(const TemporaryFolder& folder) {
  folder.write("profile.sqlite",
               must(read_file(BULKHEAD_SOURCE_DIR "/tests/browser-process/storage/format-1.sqlite")));
}

std::int64_t format_of(const TemporaryFolder& folder) {
  return must(must(Database::open(folder.path() / "profile.sqlite")).number("PRAGMA user_version"));
}

// While it lives, no file can grow beyond `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() { ::setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST_CASE("a profile gives back exactly what was saved, to the same origin and embedder only") {
  const TemporaryFolder folder;
  const StorageKey key = key_for("http://a.test");
  const StorageItems::Map items = {
      {"", ""}, {"'; DROP TABLE cookies; --", std::string("a\0b", 3)}, {"lone", "\xed\xa0\x80"}};
  must(must(Profile::open(folder.path())).save(setting(key, items)));

  Profile profile = must(Profile::open(folder.path()));
  CHECK(must(profile.read_items(key)).all() == items);
  CHECK(must(profile.read_items(key_for("http://a.test:81"))).all().empty());
  CHECK(must(profile.read_items({key.origin, Site::of(key_for("http://b.test").origin)})).all().empty());
}

TEST_CASE("a profile of format 1 keeps its items and cookies, and gains partitions and HSTS") {
  const TemporaryFolder folder;
  write_format_1(folder);
  REQUIRE(format_of(folder) == 1);
  std::vector<Cookie> cookies = must(must(Profile::open(folder.path())).read_cookies());
  CHECK(format_of(folder) == 2);
  REQUIRE(cookies.size() == 2);
  CHECK((cookies[0].name == "plain" && cookies[0].value == "1" && cookies[0].domain == "a.localhost"));
  CHECK((cookies[1].name == "guarded" && cookies[1].is_secure && cookies[1].is_http_only));
  CHECK((cookies[1].same_site == SameSite::strict && cookies[1].partition.empty()));

  Cookie twin = cookies[1];
  twin.partition = {"https://b.test", true};
  twin.creation_order += 1;
  const HstsEntry entry{"a.test", *twin.expires, true};
  must(must(Profile::open(folder.path()))
           .save({.cookies = {{{twin.domain, twin.path, twin.name, twin.partition}, twin}},
                  .hsts = {{entry.host, entry}}}));

  Profile profile = must(Profile::open(folder.path()));
  CHECK(must(profile.read_items(key_for("http://a.localhost"))).all() == StorageItems::Map{{"item", "kept"}});
  cookies = must(profile.read_cookies());
  REQUIRE(cookies.size() == 3);
  CHECK(cookies[2].partition == twin.partition);
  const std::vector<HstsEntry> hsts = must(profile.read_hsts());
  REQUIRE(hsts.size() == 1);
  CHECK((hsts[0].host == "a.test" && hsts[0].expires == entry.expires && hsts[0].includes_subdomains));
}

TEST_CASE("a migration that finds no room leaves format 1 as it was, and a later one succeeds") {
  const TemporaryFolder folder;
  write_format_1(folder);
  {
    const FileSizeLimit limit(folder.read("profile.sqlite").size());
    CHECK_THAT(refusal_of(folder), Catch::StartsWith("cannot migrate "));
  }
  CHECK(must(must(Profile::open(folder.path())).read_cookies()).size() == 2);
}

TEST_CASE("a new profile is private to its user") {
  using std::filesystem::perms;
  const TemporaryFolder folder;
  must(Profile::open(folder.path() / "new/profile"));
  CHECK(std::filesystem::status(folder.path() / "new/profile").permissions() == perms::owner_all);
  CHECK(std::filesystem::status(folder.path() / "new/profile/profile.sqlite").permissions() ==
        (perms::owner_read | perms::owner_write));
}

TEST_CASE("a profile of a newer format, or another program's database, is refused and left untouched") {
  const TemporaryFolder folder;
  must(Profile::open(folder.path()));
  const auto alter = [&](const char* sql) {
    must(must(Database::open(folder.path() / "profile.sqlite")).run(sql));
  };
  alter("PRAGMA user_version = 3");
  CHECK_THAT(refusal_of(folder),
             Catch::Contains("is from a newer Bulkhead (format 3, and this one reads 2)"));
  alter("PRAGMA user_version = 0");
  alter("PRAGMA application_id = 0");
  CHECK_THAT(refusal_of(folder), Catch::Contains("is not a Bulkhead profile"));
}

TEST_CASE("a damaged profile is refused and left untouched") {
  const TemporaryFolder folder;
  must(must(Profile::open(folder.path()))
           .save(setting(key_for("http://a.test"), {{"a", std::string(50'000, 'x')}})));
  std::string bytes = folder.read("profile.sqlite");
  SECTION("it is no database") {
    bytes = "a shopping list, which is long enough to be taken for a header";
  }
  SECTION("it was cut short") {
    bytes.resize(bytes.size() / 2);
  }
  SECTION("a page was overwritten") {
    bytes.replace(4096, 4096, 4096, '\xff');
  }
  folder.write("profile.sqlite", bytes);
  CHECK_THAT(refusal_of(folder), Catch::Contains("profile.sqlite is damaged"));
}

TEST_CASE("a save that finds no room says so and changes nothing, and a later one succeeds") {
  const TemporaryFolder folder;
  const StorageKey key = key_for("http://a.test");
  Profile profile = must(Profile::open(folder.path()));
  must(profile.save(setting(key, {{"a", "old"}})));
  const ProfileChanges large = setting(key, {{"a", "new"}, {"b", std::string(1 << 20, 'x')}});

  const Status saved = [&] {
    const FileSizeLimit limit(100'000);
    return profile.save(large);
  }();
  REQUIRE(!saved);
  CHECK_THAT(saved.error().message, Catch::StartsWith("cannot save to ") && Catch::Contains("disk"));
  CHECK(must(profile.read_items(key)).all() == StorageItems::Map{{"a", "old"}});

  must(profile.save(large));
  CHECK(must(profile.read_items(key)).all().size() == 2);
}

}  // namespace
}  // namespace bulkhead::test
