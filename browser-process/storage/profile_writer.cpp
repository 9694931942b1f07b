#include "browser-process/storage/profile_writer.h"

#include "common/log.h"
#include "common/trace.h"

namespace bulkhead {
namespace {

// A busy page costs four transactions a second, and the disk has the rest of a second to finish each.
constexpr Duration kSaveDelay = std::chrono::milliseconds(250);
constexpr Duration kRetryDelay = std::chrono::seconds(1);

}  // namespace

void ProfileWriter::note_change(const std::shared_ptr<const StorageArea>& area,
                                const std::optional<std::string>& key) {
  thread_.check();
  ProfileChanges::Area& changes = changes_.areas[area];
  if (key && !changes.is_rewritten) changes.keys.insert(*key);
  // The keys of removed items count towards no quota, so their list must not outgrow the area.
  if (key && area->items.find(*key) == nullptr) changes.removed_bytes += sizeof(std::string) + key->size();
  if (!key || changes.removed_bytes > StorageItems::kQuota) changes = {.is_rewritten = true};
  save_after(kSaveDelay);
}

void ProfileWriter::note_cookie(const Cookie& cookie, bool is_removed) {
  thread_.check();
  changes_.cookies[{cookie.domain, cookie.path, cookie.name, cookie.partition}] =
      is_removed ? std::nullopt : std::optional(cookie);
  save_after(kSaveDelay);
}

void ProfileWriter::note_hsts(const HstsEntry& entry, bool is_removed) {
  thread_.check();
  changes_.hsts[entry.host] = is_removed ? std::nullopt : std::optional(entry);
  save_after(kSaveDelay);
}

void ProfileWriter::save_after(Duration delay) {
  if (!timer_.is_running()) timer_.start(delay, [this] { save_or_retry(); });
}

void ProfileWriter::save_or_retry() {
  const Status saved = save_now();
  const bool was_failing = std::exchange(is_failing_, !saved);
  if (saved && was_failing) log::warn("the profile is being saved again, and nothing was lost");
  if (saved) return;
  if (!was_failing) log::error("{}; changes are kept in memory meanwhile", saved.error().message);
  save_after(kRetryDelay);
}

Status ProfileWriter::save_now() {
  thread_.check();
  timer_.cancel();
  if (changes_.empty()) return {};
  const trace::Span span("storage", "save the profile");
  Status saved = profile_.save(changes_);
  if (saved) changes_ = {};
  return saved;
}

}  // namespace bulkhead
