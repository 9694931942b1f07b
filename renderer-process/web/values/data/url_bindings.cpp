// URL and URLSearchParams: https://url.spec.whatwg.org/#api

#include <unicode/unistr.h>

#include <algorithm>

#include "common/url/form_urlencoded.h"
#include "common/url/origin.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/data/blob_urls.h"
#include "renderer-process/web/values/data/pair_iterator.h"
#include "renderer-process/web/values/data/url_parts.h"

namespace bulkhead::web {
namespace {

struct UrlPart {
  const char* name;
  std::function<std::string(const Url&)> get;
  void (Url::*set)(std::string_view);
};

const std::vector<UrlPart>& url_parts() {
  static const std::vector<UrlPart> parts{
      {"origin", [](const Url& url) { return Origin::of(url).serialize(); }, nullptr},
      {"protocol", &Url::protocol, &Url::set_protocol},
      {"username", &Url::username, &Url::set_username},
      {"password", &Url::password, &Url::set_password},
      {"host", &Url::host_and_port, &Url::set_host_and_port},
      {"hostname", &Url::hostname, &Url::set_hostname},
      {"port", &Url::port_text, &Url::set_port},
      {"pathname", &Url::pathname, &Url::set_pathname},
      {"search", &Url::search, &Url::set_search},
      {"hash", &Url::hash, &Url::set_hash}};
  return parts;
}

class SearchParams;

class UrlObject final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("URL", nullptr)

  explicit UrlObject(Url initial) : url(std::move(initial)) {}

  void trace(js::Tracer& tracer) const override;
  void set_url(const Url& new_url);
  SearchParams& search_params();

  Url url;

 private:
  SearchParams* search_params_ = nullptr;
};

class SearchParams final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("URLSearchParams", nullptr)

  explicit SearchParams(FormFields initial, UrlObject* owner = nullptr)
      : fields(std::move(initial)), owner_(owner) {}

  void trace(js::Tracer& tracer) const override { tracer(owner_); }

  std::string serialize() const { return serialize_form_urlencoded(fields); }

  std::vector<std::string> get_all(const std::string& name) const {
    std::vector<std::string> values;
    for (const auto& field : fields) {
      if (field.first == name) values.push_back(field.second);
    }
    return values;
  }

  std::optional<std::string> get(const std::string& name) const {
    const auto found = std::ranges::find_if(fields, matching(name));
    return found == fields.end() ? std::nullopt : std::optional(found->second);
  }

  bool has(const std::string& name, const std::optional<std::string>& value) const {
    return std::ranges::any_of(fields, matching(name, value));
  }

  void append(std::string name, std::string value) {
    fields.emplace_back(std::move(name), std::move(value));
    update_owner();
  }

  void remove(const std::string& name, const std::optional<std::string>& value) {
    std::erase_if(fields, matching(name, value));
    update_owner();
  }

  void set(const std::string& name, std::string value) {
    const auto place = std::ranges::find_if(fields, matching(name)) - fields.begin();
    std::erase_if(fields, matching(name));
    fields.emplace(fields.begin() + place, name, std::move(value));
    update_owner();
  }

  void sort() {
    // By UTF-16 code units, as the standard says.
    std::ranges::stable_sort(fields, std::less(),
                             [](const auto& field) { return icu::UnicodeString::fromUTF8(field.first); });
    update_owner();
  }

  FormFields fields;

 private:
  using Matcher = std::function<bool(const FormFields::value_type&)>;

  static Matcher matching(const std::string& name, const std::optional<std::string>& value = std::nullopt) {
    return [name, value](const auto& field) {
      return field.first == name && (!value || field.second == *value);
    };
  }

  void update_owner() {
    if (owner_ != nullptr) owner_->url.set_search(serialize());
  }

  UrlObject* owner_;
};

void UrlObject::trace(js::Tracer& tracer) const {
  tracer(search_params_);
}

void UrlObject::set_url(const Url& new_url) {
  url = new_url;
  if (search_params_ != nullptr) search_params_->fields = parse_form_urlencoded(url.query().value_or(""));
}

SearchParams& UrlObject::search_params() {
  return search_params_ != nullptr
             ? *search_params_
             : js::lazily(search_params_, parse_form_urlencoded(url.query().value_or("")), this);
}

Result<Url> parse_with_base(const std::string& text, const std::optional<std::string>& base_text) {
  if (!base_text) return Url::parse(text);
  const Result<Url> base = Url::parse(*base_text);
  return base ? Url::parse(text, *base) : base;
}

Url parse_or_throw(const std::string& text, const std::optional<std::string>& base) {
  Result<Url> url = parse_with_base(text, base);
  if (!url) throw js::type_error(url.error().message);
  return std::move(*url);
}

FormFields initial_fields(const js::Value& init) {
  if (!init.is_object()) {
    const std::string text = init.is_undefined() ? "" : init.to_string();
    return parse_form_urlencoded(std::string_view(text).substr(text.starts_with('?') ? 1 : 0));
  }
  FormFields fields;
  if (!init.is_iterable()) {
    for (const std::string& name : init.own_enumerable_keys()) {
      fields.emplace_back(name, init.get(js::to_js(name)).to_string());
    }
    return fields;
  }
  for (const auto& pair : js::from_js<std::vector<std::vector<std::string>>>(init)) {
    if (pair.size() != 2) throw js::type_error("each pair must be a name and a value");
    fields.emplace_back(pair[0], pair[1]);
  }
  return fields;
}

std::optional<ValuePair> search_param_at(js::Cell& list, std::size_t index) {
  const FormFields& fields = static_cast<SearchParams&>(list).fields;
  if (index >= fields.size()) return std::nullopt;
  return ValuePair{js::to_js(fields[index].first), js::to_js(fields[index].second)};
}

void bind_search_params() {
  js::Binder<SearchParams>(js::kEverywhere)
      .constructor([](const js::Value& init) { return js::make<SearchParams>(initial_fields(init)); })
      .getter("size", [](SearchParams& params) { return params.fields.size(); })
      .method("append", &SearchParams::append)
      .method("delete", &SearchParams::remove)
      .method("get", &SearchParams::get)
      .method("getAll", &SearchParams::get_all)
      .method("has", &SearchParams::has)
      .method("set", &SearchParams::set)
      .method("sort", &SearchParams::sort)
      .method("toString", &SearchParams::serialize);
  bind_pair_iteration(SearchParams::own_interface, search_param_at);
}

}  // namespace

void bind_url_parts(js::Interface& interface, const ReadUrl& read, const WriteUrl& write) {
  js::Binder<js::Cell> binder(interface, 0);
  for (const UrlPart& part : url_parts()) {
    const auto get = [read, &part](js::Cell& self) {
      const std::optional<Url> url = read(self);
      if (url) return part.get(*url);
      return std::string(std::string_view(part.name) == "protocol" ? ":" : "");
    };
    if (!write || part.set == nullptr) {
      binder.getter(part.name, get);
      continue;
    }
    binder.attribute(part.name, get, [read, write, &part](js::Cell& self, const std::string& value) {
      std::optional<Url> url = read(self);
      if (!url) return;
      ((*url).*part.set)(value);
      write(self, *url);
    });
  }
}

void bind_url() {
  using Base = std::optional<std::string>;
  const auto href = [](UrlObject& self) { return self.url.href(); };
  js::Binder<UrlObject>(js::kEverywhere)
      .constructor([](const std::string& text, const Base& base) {
        return js::make<UrlObject>(parse_or_throw(text, base));
      })
      .attribute("href", href,
                 [](UrlObject& self, const std::string& text) { self.set_url(parse_or_throw(text, {})); })
      .getter("searchParams", &UrlObject::search_params)
      .method("toString", href)
      .method("toJSON", href)
      .static_method("canParse",
                     [](const std::string& text, const Base& base) {
                       return static_cast<bool>(parse_with_base(text, base));
                     })
      .static_method("parse", [](const std::string& text, const Base& base) {
        const Result<Url> url = parse_with_base(text, base);
        return url ? js::make<UrlObject>(*url) : nullptr;
      });
  bind_url_parts(
      UrlObject::own_interface, [](js::Cell& self) { return static_cast<UrlObject&>(self).url; },
      [](js::Cell& self, const Url& url) { static_cast<UrlObject&>(self).set_url(url); });
  bind_blob_urls(UrlObject::own_interface);
  bind_search_params();
}

}  // namespace bulkhead::web
