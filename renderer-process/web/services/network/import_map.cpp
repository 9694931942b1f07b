#include "renderer-process/web/services/network/import_map.h"

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/script.h"

namespace bulkhead::web {
namespace {

// https://html.spec.whatwg.org/multipage/webappapis.html#resolving-a-url-like-module-specifier
std::optional<Url> as_url(const std::string& specifier, const Url& base) {
  const bool is_relative =
      specifier.starts_with('/') || specifier.starts_with("./") || specifier.starts_with("../");
  Result<Url> url = is_relative ? Url::parse(specifier, base) : Url::parse(specifier);
  return url ? std::optional(std::move(*url)) : std::nullopt;
}

std::string normalized(const std::string& specifier, const Url& base) {
  const std::optional<Url> url = as_url(specifier, base);
  return url ? url->href() : specifier;
}

// None if it is absent.
std::vector<std::string> keys_of(const js::Value& object, std::string_view what) {
  if (object.is_undefined()) return {};
  if (!object.is_object() || js::built_in_type(object) == js::BuiltInType::array) {
    throw js::type_error(fmt::format("in an import map, {} must be a JSON object", what));
  }
  return object.own_enumerable_keys();
}

bool covers(const std::string& key, const std::string& name) {
  return key == name || (key.ends_with('/') && name.starts_with(key));
}

}  // namespace

void ImportMap::add(const std::string& json, const Url& base) {
  auto merged = scopes_;  // A map that fails changes nothing.
  const auto add_rules = [&](const std::string& scope, const js::Value& rules) {
    for (const std::string& key : keys_of(rules, "a set of rules")) {
      const js::Value address = rules.get(js::Value::string(key));
      std::optional<Url> url = address.is_string() ? as_url(address.to_string(), base) : std::nullopt;
      if (url && key.ends_with('/') && !url->href().ends_with('/')) url.reset();
      if (!key.empty()) merged[scope].emplace(normalized(key, base), std::move(url));
    }
  };

  const js::Value map = js::parse_json(json);
  keys_of(map, "the top level");
  add_rules("", map.get("imports"));
  const js::Value scopes = map.get("scopes");
  for (const std::string& prefix : keys_of(scopes, "\"scopes\"")) {
    if (const Result<Url> url = Url::parse(prefix, base))
      add_rules(url->href(), scopes.get(js::Value::string(prefix)));
  }
  const js::Value hashes = map.get("integrity");
  for (const std::string& key : keys_of(hashes, "\"integrity\"")) {
    const js::Value hash = hashes.get(js::Value::string(key));
    if (const std::optional<Url> url = as_url(key, base); url && hash.is_string())
      integrity_by_url_.emplace(url->href(), hash.to_string());
  }
  scopes_ = std::move(merged);
}

std::string ImportMap::integrity_of(const Url& url) const {
  const auto found = integrity_by_url_.find(url.href());
  return found == integrity_by_url_.end() ? "" : found->second;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
Result<Url> ImportMap::resolve(const std::string& specifier, const Url& referrer) const {
  const std::string name = normalized(specifier, referrer);
  for (const auto& [scope, rules] : scopes_) {
    if (!scope.empty() && !covers(scope, referrer.href())) continue;
    for (const auto& [key, address] : rules) {
      if (!covers(key, name)) continue;
      if (address && key == name) return *address;
      Result<Url> url = address ? Url::parse(name.substr(key.size()), *address) : Error();
      if (url && url->href().starts_with(address->href())) return url;
      return fail("the import map blocks the module \"{}\"", specifier);
    }
  }
  if (std::optional<Url> url = as_url(specifier, referrer)) return std::move(*url);
  return fail(R"(cannot resolve the module "{}": a relative one must start with "/", "./" or "../")",
              specifier);
}

}  // namespace bulkhead::web
