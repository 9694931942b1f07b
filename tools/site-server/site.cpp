#include "tools/site-server/site.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>
#include <optional>

#include "common/file.h"
#include "common/mime_type.h"
#include "common/text.h"
#include "common/url/form_urlencoded.h"
#include "common/url/percent_encoding.h"
#include "common/url/url.h"

namespace bulkhead::site_server {
namespace {

namespace fs = std::filesystem;

// The real file or folder that `name` leads to, unless `..` or a link takes it out of `folder`.
std::optional<fs::path> find_inside(const fs::path& folder, std::string_view name) {
  if (name.find('\0') != std::string_view::npos) return std::nullopt;
  std::error_code error;
  fs::path found = fs::canonical(folder / fs::path(name).relative_path(), error);
  if (error || std::ranges::mismatch(folder, found).in1 != folder.end()) return std::nullopt;
  return found;
}

// A folder's address has to end in a slash, or the relative links of its index.html go astray.
Answer redirect_into_folder(const Url& url) {
  const std::string path = url.pathname();
  Answer answer = plain_answer(301, "this is a folder");
  answer.headers.emplace_back("Location", fmt::format(".{}/{}", path.substr(path.rfind('/')), url.search()));
  return answer;
}

Answer answer_from_folder(const fs::path& folder, const Url& url) {
  std::string name = percent_decode(url.pathname());
  if (name.ends_with('/')) name += "index.html";
  const std::optional<fs::path> file = find_inside(folder, name);
  std::error_code ignored;
  if (file && fs::is_directory(*file, ignored)) return redirect_into_folder(url);
  if (!file || !fs::is_regular_file(*file, ignored)) return plain_answer(404, "not found");

  Result<std::string> bytes = read_file(*file);
  if (!bytes) return plain_answer(403, bytes.error().message);
  return {.content_type = std::string(mime_type_for_path(name)), .body = std::move(*bytes)};
}

std::optional<unsigned> parse_number(std::string_view text) {
  unsigned number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Status apply_control(const std::string& name, std::string_view value, Answer& answer) {
  if (name == "delay") {
    const std::optional<unsigned> delay = parse_number(value);
    if (!delay) return fail("delay must be a number of milliseconds");
    answer.delay = std::chrono::milliseconds(*delay);
  } else if (name == "status") {
    answer.status = parse_number(value).value_or(0);
    if (answer.status < 200 || answer.status > 599) return fail("status must be from 200 to 599");
  } else if (name == "header") {
    const std::size_t colon = value.find(':');
    if (colon == 0 || colon == std::string_view::npos ||
        value.find_first_of("\r\n") != std::string_view::npos) {
      return fail("header must be NAME:VALUE, on one line");
    }
    answer.headers.emplace_back(value.substr(0, colon), trim(value.substr(colon + 1)));
  }
  return {};
}

Answer with_test_controls(Answer answer, const Url& url, std::uint16_t port) {
  if (answer.content_type.starts_with("text/") || answer.content_type == "application/json") {
    boost::algorithm::replace_all(answer.body, "{{port}}", std::to_string(port));
  }
  for (const auto& [name, value] : parse_form_urlencoded(url.query().value_or(""))) {
    const Status applied = apply_control(name, value, answer);
    if (!applied) return plain_answer(400, applied.error().message);
  }
  return answer;
}

}  // namespace

Answer plain_answer(unsigned status, std::string_view text) {
  return {.status = status, .content_type = "text/plain; charset=utf-8", .body = fmt::format("{}\n", text)};
}

Answer Site::answer(std::string_view host, std::string_view target) const {
  const Result<Url> url = Url::parse(fmt::format("http://{}{}", host.empty() ? "localhost" : host, target));
  if (!url || !target.starts_with('/')) return plain_answer(400, "the host and path do not make a URL");

  const std::optional<fs::path> folder = folder_per_host ? find_inside(root, url->hostname()) : root;
  Answer found = folder ? answer_from_folder(*folder, *url) : plain_answer(404, "no such host");
  return test_controls ? with_test_controls(std::move(found), *url, port) : found;
}

}  // namespace bulkhead::site_server
