// A thin owner of SQLite's handles. It blocks, so it belongs to the storage thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "common/result.h"

struct sqlite3;
struct sqlite3_stmt;

namespace bulkhead {

class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  std::int64_t number(int column) const;
  std::string text(int column) const;

 private:
  sqlite3_stmt* statement_;
};

class Database {
 public:
  using Parameters = std::initializer_list<std::variant<std::int64_t, std::string_view>>;

  static Result<Database> open(const std::filesystem::path& file);

  // Runs one statement. `sql` is a literal, and is compiled once.
  Status run(const char* sql, Parameters parameters = {}, const std::function<void(const Row&)>& on_row = {});
  Result<std::int64_t> number(const char* sql);

  // All of the steps reach the disk, or none does.
  Status transaction(const std::function<Status()>& steps);

  // Whether a statement has found that the file is not a sound database.
  bool is_damaged() const { return is_damaged_; }

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  Result<sqlite3_stmt*> compile(const char* sql);
  Error last_error();

  std::unique_ptr<sqlite3, Closer> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
  bool is_damaged_ = false;
};

}  // namespace bulkhead
