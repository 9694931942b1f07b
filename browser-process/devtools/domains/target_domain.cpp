// Target: finding, making and attaching to pages and browser contexts.

#include <algorithm>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/devtools/sessions/client.h"
#include "browser-process/navigation/navigation_policy.h"
#include "common/enum_names.h"

namespace bulkhead::devtools {
namespace {

// https://chromedevtools.github.io/devtools-protocol/tot/Target/#type-TargetFilter
class TargetFilter {
 public:
  explicit TargetFilter(const Params& params) {
    if (!params.has("filter")) return;
    rules_.clear();
    for (const Params& rule : params.objects("filter")) {
      rules_.push_back({rule.text("type", ""), rule.flag("exclude", false)});
    }
  }

  bool admits(const Target& target) const {
    const auto rule = std::ranges::find_if(
        rules_, [&](const Rule& each) { return each.type.empty() || each.type == enum_name(target.type); });
    return rule != rules_.end() && !rule->excludes;
  }

 private:
  struct Rule {
    std::string type;
    bool excludes = false;
  };

  std::vector<Rule> rules_{{"browser", true}, {"tab", true}, {}};
};

void require_flat_sessions(const Params& params) {
  if (!params.flag("flatten", false))
    throw ProtocolError{"Only flat sessions are supported: pass flatten: true"};
}

class TargetDomain final : public Domain {
 public:
  explicit TargetDomain(Session& session) : Domain(session) {
    on("Target.activateTarget", &TargetDomain::activate_target);
    on("Target.attachToTarget", &TargetDomain::attach_to_target);
    on("Target.closeTarget", &TargetDomain::close_target);
    on("Target.createBrowserContext", &TargetDomain::create_context);
    on("Target.createTarget", &TargetDomain::create_target);
    on("Target.detachFromTarget", &TargetDomain::detach_from_target);
    on("Target.disposeBrowserContext", &TargetDomain::dispose_context);
    on("Target.getBrowserContexts", &TargetDomain::get_contexts);
    on("Target.getTargetInfo", &TargetDomain::get_target_info);
    on("Target.getTargets", &TargetDomain::get_targets);
    on("Target.setAutoAttach", &TargetDomain::set_auto_attach);
    on("Target.setDiscoverTargets", &TargetDomain::set_discover_targets);
  }

  ~TargetDomain() override {
    for (const BrowserContextId context : own_contexts_) {
      ui().post([&contexts = contexts(), context] { contexts.dispose(context); });
    }
  }

 private:
  BrowserContexts& contexts() const { return session().services().contexts; }
  Client& client() const { return session().client(); }
  Targets& targets() const { return client().targets(); }
  JsonObject with_info(const Target& target) const {
    return JsonObject().add("targetInfo", targets().info_of(target));
  }

  TabId tab_named_in(const Params& params) const {
    const Target target = targets().find(params.text("targetId"));
    if (!target.tab) throw Params::invalid("targetId", "must be a tab's or a page's");
    return target.tab;
  }

  // Browser contexts.

  JsonObject create_context(const Params& params) {
    if (params.has("proxyServer")) throw Params::invalid("proxyServer", "is not supported");
    const bool ends_with_session = params.flag("disposeOnDetach", false);
    const BrowserContextId context = contexts().create();
    if (ends_with_session) own_contexts_.push_back(context);
    return JsonObject().add("browserContextId", BrowserContexts::name_of(context));
  }

  void dispose_context(const Params& params) {
    const BrowserContextId context = contexts().find(params.text("browserContextId"));
    if (!context) throw ProtocolError{"The default browser context cannot be disposed"};
    contexts().dispose(context);
  }

  JsonObject get_contexts(const Params& /*params*/) {
    std::string names;
    for (const BrowserContextId context : contexts().all()) {
      names += fmt::format("{}\"{}\"", names.empty() ? "" : ",", BrowserContexts::name_of(context));
    }
    return JsonObject().add_json("browserContextIds", "[" + names + "]");
  }

  // Pages.

  void create_target(const Params& params, const Responder& responder) {
    const std::string address = params.text("url");
    const Url url = address.empty() ? Url() : or_throw(Url::parse(address));
    or_throw(check_loadable(url));
    // Each of a client's pages draws and runs its timers, as if it had a window of its own.
    TabSettings settings{.stays_visible = true};
    if (params.has("browserContextId"))
      settings.browser_context = contexts().find(params.text("browserContextId"));
    // A blank page is waited for, so that it can be used at once.
    const command::Open open{.url = url, .settings = settings, .waits_for_load = is_about_blank(url)};
    session().run(open, responder, [&targets = targets()](const Reply& reply) {
      const TabId tab = std::get<reply::Page>(reply).tab.id;
      targets.refresh(tab);
      return JsonObject().add("targetId", Target{TargetType::page, tab}.id());
    });
  }

  JsonObject close_target(const Params& params) {
    session().begin(command::Close{.tab = tab_named_in(params), .fires_before_unload = false});
    return JsonObject().add("success", true);
  }

  void activate_target(const Params& params, const Responder& responder) {
    session().run(command::Switch{tab_named_in(params)}, responder);
  }

  // Discovery.

  JsonObject get_targets(const Params& params) {
    const TargetFilter filter(params);
    std::vector<JsonObject> infos;
    for (const Target& target : targets().all()) {
      if (filter.admits(target)) infos.push_back(targets().info_of(target));
    }
    return JsonObject().add("targetInfos", infos);
  }

  JsonObject get_target_info(const Params& params) {
    return with_info(params.has("targetId") ? targets().find(params.text("targetId")) : session().target());
  }

  void set_discover_targets(const Params& params) {
    const TargetFilter filter(params);
    const bool was_discovering = discovery_ != nullptr;
    if (!params.flag("discover")) return discovery_.reset();
    const auto tell = [this, filter](const Target& target, TargetChange change) {
      if (filter.admits(target)) announce(target, change);
    };
    discovery_ = targets().on_change(tell);
    for (const Target& target : was_discovering ? std::vector<Target>() : targets().all()) {
      tell(target, TargetChange::created);
    }
  }

  void announce(const Target& target, TargetChange change) const {
    JsonObject named = JsonObject().add("targetId", target.id());
    switch (change) {
      case TargetChange::created:
        return session().emit("Target.targetCreated", with_info(target));
      case TargetChange::changed:
        return session().emit("Target.targetInfoChanged", with_info(target));
      case TargetChange::crashed:
        return session().emit("Target.targetCrashed", named.add("status", "crashed"));
      case TargetChange::destroyed:
        return session().emit("Target.targetDestroyed", named);
    }
  }

  // Sessions.

  JsonObject attach_to_target(const Params& params) {
    require_flat_sessions(params);
    const Target target = targets().find(params.text("targetId"));
    return JsonObject().add("sessionId", client().open_session(session(), target).id());
  }

  void detach_from_target(const Params& params) {
    const std::vector<Session*> children = client().children_of(session());
    const auto child = std::ranges::find(children, params.text("sessionId"), &Session::id);
    if (child == children.end()) throw ProtocolError{"No session with given id", ErrorCode::invalid_params};
    client().close_session(**child);
  }

  // The browser holds tabs and pages, a tab holds its page, and a page holds no target.
  bool holds(const Target& target) const {
    const Target& own = session().target();
    if (own.type == TargetType::browser) return target.type != TargetType::browser;
    return own.type == TargetType::tab && target == Target{TargetType::page, own.tab};
  }

  void set_auto_attach(const Params& params) {
    const TargetFilter filter(params);
    const bool was_attaching = auto_attachment_ != nullptr;
    if (!params.flag("autoAttach")) return auto_attachment_.reset();
    require_flat_sessions(params);
    const auto attach = [this, filter](const Target& target, TargetChange change) {
      if (change == TargetChange::created && holds(target) && filter.admits(target))
        client().open_session(session(), target);
    };
    auto_attachment_ = targets().on_change(attach);
    for (const Target& target : was_attaching ? std::vector<Target>() : targets().all()) {
      attach(target, TargetChange::created);
    }
  }

  std::vector<BrowserContextId> own_contexts_;
  Subscription discovery_;
  Subscription auto_attachment_;
};

}  // namespace

std::unique_ptr<Domain> make_target_domain(Session& session) {
  return std::make_unique<TargetDomain>(session);
}

}  // namespace bulkhead::devtools
