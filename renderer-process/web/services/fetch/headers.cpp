#include "renderer-process/web/services/fetch/headers.h"

#include "common/http_rules.h"
#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/data/pair_iterator.h"

namespace bulkhead::web {
namespace {

void check_header_name(const std::string& name) {
  if (!is_http_token(name))
    throw js::type_error(fmt::format("\"{}\" is not a header's name", shorten(name, 64)));
}

std::string normalized_value(const std::string& value) {
  std::string bytes(trim_http_whitespace(value));
  if (!is_header_value(bytes)) throw js::type_error("a header's value has a line break or a null");
  return bytes;
}

std::optional<ValuePair> header_at(js::Cell& list, std::size_t index) {
  const std::vector<msg::Header>& headers = static_cast<Headers&>(list).sorted();
  if (index >= headers.size()) return std::nullopt;
  return ValuePair{js::to_js(headers[index].name), js::to_js(js::ByteString{headers[index].value})};
}

}  // namespace

bool Headers::allows(const std::string& name, const std::string& value) const {
  check_header_name(name);
  if (guard_ == Guard::immutable) throw js::type_error("these headers cannot be changed");
  if (guard_ == Guard::request) return !is_forbidden_request_header(name, value);
  if (guard_ == Guard::request_no_cors) return is_cors_safelisted_header(name, value);
  return guard_ != Guard::response || !is_set_cookie_header(name);
}

void Headers::fill(const HeadersInit& init) {
  const auto* list = std::get_if<PairList<js::ByteString>>(&init);
  for (const auto& [name, value] :
       list != nullptr ? checked_pairs(*list) : std::get<PairRecord<js::ByteString>>(init)) {
    append(name, value);
  }
}

void Headers::append(const std::string& name, const std::string& value) {
  const std::string bytes = normalized_value(value);
  if (!allows(name, bytes)) return;
  sorted_.clear();
  // A request sends repeats as one line, as Chromium does.
  for (msg::Header& header : list_) {
    if (!equals_ignoring_case(header.name, name) || is_set_cookie_header(name)) continue;
    if (allows(name, header.value + ", " + bytes)) header.value += ", " + bytes;
    return;
  }
  list_.push_back({name, bytes});
}

void Headers::set(const std::string& name, const std::string& value) {
  if (!allows(name, normalized_value(value))) return;
  remove(name);
  append(name, value);
}

void Headers::remove(const std::string& name) {
  std::ignore = allows(name, {});  // For its exceptions: what a guard forbids was never added.
  sorted_.clear();
  std::erase_if(list_, [&](const msg::Header& header) { return equals_ignoring_case(header.name, name); });
}

std::string Headers::content_type() const {
  return get("Content-Type").value_or(js::ByteString());
}

std::optional<js::ByteString> Headers::get(const std::string& name) const {
  check_header_name(name);
  const auto found = combined().extract(to_ascii_lower(name));
  return found ? std::optional(js::ByteString{found.mapped()}) : std::nullopt;
}

std::map<std::string, std::string> Headers::combined() const {
  std::map<std::string, std::string> values;
  for (const msg::Header& header : list_) {
    const auto [entry, is_first] = values.try_emplace(to_ascii_lower(header.name));
    entry->second += (is_first ? "" : ", ") + header.value;
  }
  return values;
}

std::vector<js::ByteString> Headers::set_cookie_values() const {
  std::vector<js::ByteString> values;
  for (const msg::Header& header : list_) {
    if (equals_ignoring_case(header.name, "set-cookie")) values.push_back({header.value});
  }
  return values;
}

// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
const std::vector<msg::Header>& Headers::sorted() {
  if (!sorted_.empty()) return sorted_;
  for (const auto& [name, joined] : combined()) {
    for (const std::string& value :
         name == "set-cookie" ? set_cookie_values() : std::vector{js::ByteString{joined}}) {
      sorted_.push_back({name, value});
    }
  }
  return sorted_;
}

void bind_headers() {
  js::Binder<Headers>(kWeb)
      .constructor([](const std::optional<HeadersInit>& init) {
        js::Root<Headers> headers = js::make<Headers>(Headers::Guard::none);
        if (init) headers->fill(*init);
        return headers;
      })
      .method("append", [](Headers& headers, const js::ByteString& name,
                           const js::ByteString& value) { headers.append(name, value); })
      .method("set", [](Headers& headers, const js::ByteString& name,
                        const js::ByteString& value) { headers.set(name, value); })
      .method("delete", &Headers::remove)
      .method("get", &Headers::get)
      .method("getSetCookie", &Headers::set_cookie_values)
      .method("has", [](Headers& headers, const std::string& name) { return headers.get(name).has_value(); });
  bind_pair_iteration(Headers::own_interface, header_at);
}

}  // namespace bulkhead::web
