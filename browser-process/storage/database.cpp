#include "browser-process/storage/database.h"

#include <sqlite3.h>

#include <system_error>

#include "common/overloaded.h"

namespace bulkhead {
namespace {

// The browser's own lock keeps other browsers out, so this is only for someone who is looking with sqlite3.
constexpr int kBusyTimeoutMilliseconds = 1000;

void bind_parameters(sqlite3_stmt* statement, Database::Parameters parameters) {
  int index = 0;
  const auto bind_number = [&](std::int64_t number) { return sqlite3_bind_int64(statement, index, number); };
  const auto bind_text = [&](std::string_view text) {
    const char* bytes = text.empty() ? "" : text.data();  // A null pointer would be NULL.
    return sqlite3_bind_text64(statement, index, bytes, text.size(), SQLITE_STATIC, SQLITE_UTF8);
  };
  for (const auto& parameter : parameters) {
    ++index;
    const int bound = std::visit(Overloaded{bind_number, bind_text}, parameter);
    BULKHEAD_CHECK(bound == SQLITE_OK);
  }
}

}  // namespace

std::int64_t Row::number(int column) const {
  return sqlite3_column_int64(statement_, column);
}

std::string Row::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
}

void Database::Closer::operator()(sqlite3* connection) const {
  sqlite3_close_v2(connection);
}

void Database::Closer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Result<Database> Database::open(const std::filesystem::path& file) {
  sqlite3* connection = nullptr;
  const int opened = sqlite3_open_v2(file.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  Database database;
  database.connection_.reset(connection);
  if (opened != SQLITE_OK) return database.last_error();
  sqlite3_busy_timeout(connection, kBusyTimeoutMilliseconds);
  // Or merely looking at a file that has a write-ahead log would rewrite it.
  sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  return database;
}

Result<sqlite3_stmt*> Database::compile(const char* sql) {
  auto& statement = statements_[sql];
  if (!statement) {
    sqlite3_stmt* compiled = nullptr;
    if (sqlite3_prepare_v2(connection_.get(), sql, -1, &compiled, nullptr) != SQLITE_OK) return last_error();
    statement.reset(compiled);
  }
  return statement.get();
}

Status Database::run(const char* sql, Parameters parameters, const std::function<void(const Row&)>& on_row) {
  const Result<sqlite3_stmt*> statement = compile(sql);
  if (!statement) return statement.error();
  bind_parameters(*statement, parameters);
  int step = sqlite3_step(*statement);
  for (; step == SQLITE_ROW; step = sqlite3_step(*statement)) {
    if (on_row) on_row(Row(*statement));
  }
  Status status = step == SQLITE_DONE ? Status() : last_error();
  sqlite3_reset(*statement);
  return status;
}

Result<std::int64_t> Database::number(const char* sql) {
  std::int64_t value = 0;
  if (const Status ran = run(sql, {}, [&](const Row& row) { value = row.number(0); }); !ran)
    return ran.error();
  return value;
}

Status Database::transaction(const std::function<Status()>& steps) {
  Status status = run("BEGIN IMMEDIATE");
  if (status) status = steps();
  if (status) status = run("COMMIT");
  // Some failures have rolled back already, and then this one means nothing.
  if (!status) std::ignore = run("ROLLBACK");
  return status;
}

Error Database::last_error() {
  const int code = sqlite3_errcode(connection_.get());
  is_damaged_ = is_damaged_ || code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
  const char* message = sqlite3_errmsg(connection_.get());
  const int system_code = sqlite3_system_errno(connection_.get());
  if ((code != SQLITE_IOERR && code != SQLITE_CANTOPEN) || system_code == 0) return Error{message};
  return fail("{} ({})", message, std::generic_category().message(system_code));
}

}  // namespace bulkhead
