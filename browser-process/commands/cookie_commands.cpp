#include "browser-process/commands/cookie_commands.h"

namespace bulkhead {
namespace {

class CookieListing final : public PendingReply {
 public:
  CookieListing(Browser& browser, const command::ListCookies& list, ReplyHandler handler)
      : PendingReply(browser, std::move(handler)) {
    browser.network().read_cookies(list.browser_context, tasks().bind([this](std::vector<Cookie> cookies) {
      finish(reply::Cookies{std::move(cookies)});
    }));
  }
};

class CookieSetting final : public PendingReply {
 public:
  CookieSetting(Browser& browser, const command::SetCookies& set, ReplyHandler handler)
      : PendingReply(browser, std::move(handler)), unanswered_(set.cookies.size()) {
    if (set.cookies.empty()) finish(reply::Done{});
    for (const Cookie& cookie : set.cookies) {
      browser.network().set_cookie(set.browser_context, cookie, tasks().bind([this](const Status& status) {
        if (!status) finish(reply::Failure{status.error().message});
        if (--unanswered_ == 0) finish(reply::Done{});
      }));
    }
  }

 private:
  std::size_t unanswered_;
};

}  // namespace

std::unique_ptr<PendingReply> list_cookies(Browser& browser, const command::ListCookies& list,
                                           ReplyHandler handler) {
  return std::make_unique<CookieListing>(browser, list, std::move(handler));
}

std::unique_ptr<PendingReply> set_cookies(Browser& browser, const command::SetCookies& set,
                                          ReplyHandler handler) {
  return std::make_unique<CookieSetting>(browser, set, std::move(handler));
}

}  // namespace bulkhead
