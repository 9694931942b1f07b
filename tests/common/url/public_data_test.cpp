// The URL standard's own test data, from the web-platform-tests project. It is not part of this repository.
#include <boost/json/parse.hpp>

#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <sstream>

#include "common/url/origin.h"
#include "common/url/url.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

namespace json = boost::json;

const std::map<std::string, std::function<std::string(const Url&)>> kGetters = {
    {"href", &Url::href},
    {"protocol", &Url::protocol},
    {"username", &Url::username},
    {"password", &Url::password},
    {"host", &Url::host_and_port},
    {"hostname", &Url::hostname},
    {"port", &Url::port_text},
    {"pathname", &Url::pathname},
    {"search", &Url::search},
    {"hash", &Url::hash},
    {"origin", [](const Url& url) { return Origin::of(url).serialize(); }},
};

const std::map<std::string, std::function<void(Url&, std::string_view)>> kSetters = {
    {"protocol", &Url::set_protocol},
    {"username", &Url::set_username},
    {"password", &Url::set_password},
    {"host", &Url::set_host_and_port},
    {"hostname", &Url::set_hostname},
    {"port", &Url::set_port},
    {"pathname", &Url::set_pathname},
    {"search", &Url::set_search},
    {"hash", &Url::set_hash},
    {"href", [](Url& url, std::string_view text) { url = *Url::parse(text); }},
};

std::optional<json::value> read_public_data(const std::string& name) {
  const std::ifstream file(BULKHEAD_SOURCE_DIR "/../shared/public/" + name);
  if (!file) {
    std::cout << "SKIPPED: there is no ../shared/public/" << name << '\n';
    return std::nullopt;
  }
  std::ostringstream text;
  text << file.rdbuf();
  return json::parse(text.str());
}

std::string text_at(const json::value& entry, std::string_view key) {
  return std::string(entry.at(key).as_string());
}

void check_parts(const Url& url, const json::value& expected) {
  for (const auto& [name, get] : kGetters) {
    INFO(name);
    if (expected.as_object().contains(name)) CHECK(get(url) == text_at(expected, name));
  }
  const Result<Url> reparsed = Url::parse(url.href());
  CHECK((reparsed && *reparsed == url));
}

Result<Url> parse_entry(const json::value& entry) {
  if (entry.at("base").is_null()) return Url::parse(text_at(entry, "input"));
  const Result<Url> base = Url::parse(text_at(entry, "base"));
  return base ? Url::parse(text_at(entry, "input"), *base) : base;
}

TEST_CASE("URLs parse as the standard's test data says") {
  const std::optional<json::value> data = read_public_data("urltestdata.json");
  if (!data) return;
  REQUIRE(!data->as_array().empty());
  for (const json::value& entry : data->as_array()) {
    if (entry.is_string()) continue;  // A comment.
    INFO(entry);
    const Result<Url> url = parse_entry(entry);
    CHECK(!url == entry.as_object().contains("failure"));
    if (url) check_parts(*url, entry);
  }
}

TEST_CASE("URL setters act as the standard's test data says") {
  const std::optional<json::value> data = read_public_data("setters_tests.json");
  if (!data) return;
  for (const auto& [name, set] : kSetters) {
    for (const json::value& entry : data->at(name).as_array()) {
      INFO(name << ' ' << entry);
      Url url = *Url::parse(text_at(entry, "href"));
      set(url, text_at(entry, "new_value"));
      check_parts(url, entry.at("expected"));
    }
  }
}

}  // namespace
}  // namespace bulkhead
