// The cookies of one browser context. It belongs to the network thread; no renderer holds any.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "browser-process/network/cookies/cookie_parser.h"
#include "common/url/site.h"

namespace bulkhead {

// Who is reading or writing cookies, and when.
struct CookieAccess {
  Url url;
  SameSite reach = SameSite::strict;  // The most guarded cookies that it may touch.
  bool is_script = false;
  CookiePartition partition;        // It touches these cookies, and those that have no partition.
  bool is_cross_site_post = false;  // It is a form that takes a tab to another site.
  WallTime now = wall_time_now();
};

class CookieJar {
 public:
  // Chromium's limits. Past one, the oldest cookie of that site, or of the site that has the most, goes.
  // Each partition of a site counts as a site, so that one cannot tell how full another is.
  static constexpr std::size_t kMostPerSite = 180;
  static constexpr std::size_t kMostCookies = 3300;

  // Hears of the cookies that outlive the browser, as they come and go.
  using ChangeHandler = std::function<void(const Cookie&, bool is_removed)>;

  // Starts from those of an earlier run.
  void restore(std::vector<Cookie> saved, ChangeHandler on_change);

  // An error says why the cookie was refused.
  Status store(std::string_view line, const CookieAccess& access);

  // The value of a Cookie header.
  std::string read(const CookieAccess& access) const;

  // Removes the cookies of all the host's site, except those of other partitions.
  void clear_site(std::string_view host, const CookiePartition& partition);

  // For the user, whom no attribute keeps out.
  std::vector<Cookie> all() const;
  Status set(Cookie cookie);
  void remove(const CookieFilter& filter);

 private:
  using Cookies = std::vector<Cookie>;
  using Key = std::pair<Site, CookiePartition>;

  Cookies& cookies_beside(const Cookie& cookie);
  static std::vector<Key> keys_for(std::string_view host, const CookiePartition& partition);
  void replace(Cookies& cookies, Cookie cookie, WallTime now);
  void add(Cookies& cookies, Cookie cookie);
  void remove_if(Cookies& cookies, const std::function<bool(const Cookie&)>& is_unwanted);
  void remove_oldest(Cookies& cookies);

  std::map<Key, Cookies> by_site_;
  std::size_t count_ = 0;
  std::int64_t last_order_ = 0;
  ChangeHandler on_change_;
};

}  // namespace bulkhead
