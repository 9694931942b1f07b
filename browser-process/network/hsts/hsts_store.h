// The hosts that one browser context reaches only over HTTPS: https://www.rfc-editor.org/rfc/rfc6797. It
// belongs to the network thread.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "browser-process/network/http/http_date.h"
#include "browser-process/storage/hsts_entry.h"

namespace bulkhead {

class HstsStore {
 public:
  // Past this, the site that has the most hosts loses one, so that a flood cannot push out other sites.
  static constexpr std::size_t kMostHosts = 20'000;

  using ChangeHandler = std::function<void(const HstsEntry&, bool is_removed)>;

  // Starts from the entries of an earlier run.
  void restore(const std::vector<HstsEntry>& saved, ChangeHandler on_change, WallTime now);

  // `header` is a Strict-Transport-Security value that came over HTTPS. A malformed one changes nothing.
  void note(const std::string& host, std::string_view header, WallTime now);

  bool requires_https(std::string_view host, WallTime now) const;

 private:
  using Entries = std::map<std::string, HstsEntry, std::less<>>;  // By host.

  void add(const HstsEntry& entry);
  void remove(const std::string& host);
  void make_room();

  std::map<std::string, Entries> by_site_;
  std::size_t count_ = 0;
  ChangeHandler on_change_;
};

}  // namespace bulkhead
