// The methods of Storage and of Network that concern cookies. A page's session has those of its own browser
// context, unless it names another.

#include <algorithm>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/protocol/cookies.h"

namespace bulkhead::devtools {
namespace {

class CookieDomain final : public Domain {
 public:
  explicit CookieDomain(Session& session) : Domain(session) {
    on("Storage.clearCookies", &CookieDomain::clear);
    on("Storage.getCookies", &CookieDomain::get_all);
    on("Storage.setCookies", &CookieDomain::set_several);
    if (session.target().type != TargetType::page) return;
    on("Network.clearBrowserCookies", &CookieDomain::clear);
    on("Network.deleteCookies", &CookieDomain::remove);
    on("Network.getAllCookies", &CookieDomain::get_all);
    on("Network.getCookies", &CookieDomain::get_for_urls);
    on("Network.setCookie", &CookieDomain::set_one);
    on("Network.setCookies", &CookieDomain::set_several);
  }

 private:
  using Test = std::function<bool(const Cookie&)>;

  BrowserContextId context_in(const Params& params) const {
    if (params.has("browserContextId"))
      return session().services().contexts.find(params.text("browserContextId"));
    const bool is_page = session().target().type == TargetType::page;
    return is_page ? session().page().tab().settings().browser_context : BrowserContextId{};
  }

  void get(const Params& params, const Responder& responder, const Test& is_wanted) const {
    session().run(command::ListCookies{context_in(params)}, responder, [is_wanted](const Reply& reply) {
      std::vector<JsonObject> cookies;
      for (const Cookie& cookie : std::get<reply::Cookies>(reply).cookies) {
        if (is_wanted(cookie)) cookies.push_back(to_json(cookie));
      }
      return JsonObject().add("cookies", cookies);
    });
  }

  void get_all(const Params& params, const Responder& responder) {
    get(params, responder, [](const Cookie& /*cookie*/) { return true; });
  }

  void get_for_urls(const Params& params, const Responder& responder) {
    std::vector<Url> urls;
    if (params.has("urls")) {
      std::ranges::transform(params.texts("urls"), std::back_inserter(urls),
                             [](const std::string& url) { return or_throw(Url::parse(url)); });
    } else {
      std::ranges::transform(session().page().tab().frames().documents(), std::back_inserter(urls),
                             &DocumentHost::url);
    }
    get(params, responder, [urls](const Cookie& cookie) {
      return std::ranges::any_of(urls, [&](const Url& url) { return is_for(cookie, url); });
    });
  }

  void set(BrowserContextId context, const std::vector<Cookie>& cookies, const Responder& responder,
           const JsonObject& result) const {
    session().execute(command::SetCookies{context, cookies}, [responder, result](const Reply& reply) {
      const auto* failure = std::get_if<reply::Failure>(&reply);
      if (failure == nullptr) return responder.succeed(result);
      responder.fail({"Invalid cookie fields: " + failure->cause, ErrorCode::invalid_params});
    });
  }

  void set_one(const Params& params, const Responder& responder) {
    set(context_in(params), {cookie_in(params)}, responder, JsonObject().add("success", true));
  }

  void set_several(const Params& params, const Responder& responder) {
    std::vector<Cookie> cookies;
    std::ranges::transform(params.objects("cookies"), std::back_inserter(cookies), cookie_in);
    set(context_in(params), cookies, responder, {});
  }

  void clear(const Params& params) { session().begin(command::DeleteCookies{context_in(params)}); }

  void remove(const Params& params, const Responder& responder) {
    CookieFilter filter{params.text("name"), params.optional_text("domain"), params.optional_text("path"),
                        partition_in(params)};
    if (!filter.domain && !params.has("url")) throw Params::invalid("url", "or 'domain' is needed");
    if (!filter.domain) filter.domain = or_throw(Url::parse(params.text("url"))).hostname();
    session().run(command::DeleteCookies{context_in(params), filter}, responder);
  }
};

}  // namespace

std::unique_ptr<Domain> make_cookie_domain(Session& session) {
  return std::make_unique<CookieDomain>(session);
}

}  // namespace bulkhead::devtools
