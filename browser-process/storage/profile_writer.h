// Gathers changes to the profile, and saves them together soon after the first. If that fails it says so,
// keeps them, and tries again. It belongs to the storage thread.
#pragma once

#include "browser-process/storage/profile.h"
#include "common/io_timer.h"
#include "common/thread.h"

namespace bulkhead {

class ProfileWriter {
 public:
  ProfileWriter(boost::asio::io_context& io, Profile profile) : profile_(std::move(profile)), timer_(io) {}

  Profile& profile() { return profile_; }

  // `key` is none if the area was cleared.
  void note_change(const std::shared_ptr<const StorageArea>& area, const std::optional<std::string>& key);
  void note_cookie(const Cookie& cookie, bool is_removed);
  void note_hsts(const HstsEntry& entry, bool is_removed);

  Status save_now();

 private:
  void save_after(Duration delay);
  void save_or_retry();

  OwningThread thread_;
  Profile profile_;
  ProfileChanges changes_;
  IoTimer timer_;
  bool is_failing_ = false;
};

}  // namespace bulkhead
