// https://url.spec.whatwg.org/#url-class

#include "common/url/origin.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/data/blob_urls.h"
#include "renderer-process/web/values/data/search_params.h"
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

class UrlObject final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("URL", nullptr)

  explicit UrlObject(Url initial) : url(std::move(initial)) {}

  void trace(js::Tracer& tracer) const override { tracer(search_params_); }

  void set_url(const Url& new_url) {
    url = new_url;
    if (search_params_ != nullptr) search_params_->read_url();
  }

  SearchParams& search_params() { return js::lazily(search_params_, *this, url); }

  Url url;

 private:
  SearchParams* search_params_ = nullptr;
};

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
    binder.attribute(part.name, get, [read, write, &part](js::Cell& self, const js::UsvString& value) {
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
}

}  // namespace bulkhead::web
