#include "tools/experiments/process-limit/url_list.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/tokenizer.hpp>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <set>
#include <sstream>

#include "common/numbers.h"
#include "common/text.h"
#include "common/url/percent_encoding.h"
#include "common/url/url.h"

namespace bulkhead::experiments {
namespace {

namespace fs = std::filesystem;

// A list of the top million sites, with a dozen columns, is about 80 MB.
constexpr std::size_t kLargestList = std::size_t{128} << 20;
constexpr std::string_view kSeparators = ",;\t|";

// UTF-8, unless a byte order mark says otherwise. Spaces and line ends of every kind become the plain ones.
std::string decode_list(std::string_view bytes) {
  UErrorCode error = U_ZERO_ERROR;
  const int size = static_cast<int>(bytes.size());
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &error);
  std::string text;
  icu::UnicodeString(bytes.data(), size, encoding != nullptr ? encoding : "UTF-8").toUTF8String(text);
  for (const auto& [from, to] :
       {std::pair("\uFEFF", ""), {"\u200B", ""}, {"\u00A0", " "}, {"\r\n", "\n"}, {"\r", "\n"}}) {
    boost::algorithm::replace_all(text, from, to);
  }
  return text;
}

// Whether the text starts with what a spreadsheet writes for a formula that failed, such as #N/A or #REF!,
// in any of its languages.
bool starts_with_error_value(std::string_view text) {
  const std::string_view field = trim(text.substr(0, text.find_first_of(kSeparators)));
  if (field.size() < 3 || field.find(' ') != std::string_view::npos || field != to_ascii_upper(field))
    return false;
  return field.starts_with("#N/") || field == "#NV" || field.ends_with('!') || field.ends_with('?');
}

// Within a URL, # starts the fragment instead.
std::string_view without_comment(std::string_view line) {
  line = trim(line);
  for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
    const bool starts_word = at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t';
    if (starts_word && !starts_with_error_value(line.substr(at))) return trim(line.substr(0, at));
  }
  return line;
}

// Excel's first line may be such as `sep=;`.
std::optional<char> separator_declared_in(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || !equals_ignoring_case(line.substr(0, 4), "sep=")) return std::nullopt;
  return line[4];
}

std::vector<std::string> fields_of(std::string_view line, char separator) {
  const std::string text(line);
  const boost::tokenizer tokens(text,
                                boost::escaped_list_separator<char>("", std::string(1, separator), "\""));
  std::vector<std::string> fields;
  for (const std::string& token : tokens) {
    fields.emplace_back(trim(token));
  }
  return fields;
}

char first_separator(std::string_view line) {
  const std::size_t at = line.find_first_of(kSeparators);
  return at != std::string_view::npos ? line[at] : ',';
}

// A spreadsheet may have written it as 1.0 or 1E+00, or have failed to work it out.
bool is_rank(std::string_view field) {
  return parse_number<double>(field).has_value() ||
         (field.starts_with('#') && starts_with_error_value(field));
}

// The column of addresses that a row of headings names.
struct AddressColumn {
  static std::optional<AddressColumn> named_in(std::string_view line, char separator) {
    const std::set<std::string> headings{"domain", "host", "hostname", "origin",
                                         "site",   "url",  "urls",     "website"};
    const std::vector<std::string> fields = fields_of(line, separator);
    if (line.find("://") != std::string_view::npos) return std::nullopt;
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (headings.contains(to_ascii_lower(fields[index])))
        return AddressColumn{separator, index, fields.size()};
    }
    return std::nullopt;
  }

  char separator;
  std::size_t index;
  std::size_t columns;
};

// In a row with no headings above it, the address follows any rank. It may have separators of its own.
std::string address_after_rank(std::string_view line) {
  const char separator = first_separator(line);
  const std::vector<std::string> fields = fields_of(line, separator);
  const bool has_rank = fields.size() > 1 && is_rank(fields[0]);
  const std::string& address = fields[has_rank ? 1 : 0];
  if (has_rank) line = trim(line.substr(line.find(separator) + 1));
  if (line.starts_with('"') || (has_rank && address.find('/') == std::string::npos)) return address;
  return std::string(trim(line.substr(0, line.find_last_not_of(kSeparators) + 1)));
}

std::string address_in(std::string_view line, const std::optional<AddressColumn>& column) {
  if (!column || column->columns == 1) return address_after_rank(line);
  const std::vector<std::string> fields = fields_of(line, column->separator);
  if (column->index + 1 == column->columns && fields.size() > column->columns && column->index == 1) {
    return address_after_rank(line);
  }
  return column->index < fields.size() ? fields[column->index] : "";
}

// The URL parser takes nearly any word or number for a host.
bool is_plausible_bare_host(const Url& url, std::string_view typed) {
  const std::string host = url.hostname();
  if (url.has_credentials()) return false;
  if (is_ascii_digit(host.back())) return typed.starts_with(host) && host.find('.') != std::string::npos;
  return host == "localhost" || host.starts_with('[') || url.port() || host.find('.') < host.size() - 1;
}

Result<std::string> to_url(const std::string& address) {
  const bool has_scheme = address.find("://") < address.find_first_of("?#.");
  if (address.find_first_of(" \t") != std::string::npos) return fail("it has a space in it");
  if (address.find("\uFFFD") != std::string::npos) return fail("it is not UTF-8");
  const Result<Url> url = Url::parse(has_scheme ? address : "http://" + address);
  if (!url) return url.error();
  if (!url->is_http() && url->scheme() != "file") return fail("only http, https and file can be opened");
  const bool is_host = url->hostname().find_first_of(",;\"'*=()") == std::string::npos &&
                       !url->hostname().starts_with('.') &&
                       (has_scheme || is_plausible_bare_host(*url, address));
  return is_host ? Result(url->href()) : fail("write a URL or a host, such as example.com");
}

}  // namespace

Result<std::vector<std::string>> parse_url_list(std::string_view bytes, std::size_t most) {
  constexpr std::size_t kLongestQuote = 80;
  constexpr int kMostTitleLines = 50;
  std::istringstream lines(decode_list(bytes));
  std::vector<std::string> urls;
  std::optional<AddressColumn> column;
  std::optional<char> separator;
  // A line above the first URL that is none itself. It was a title if headings follow it.
  std::optional<Error> stray_line;
  std::string whole_line;
  for (int number = 1; urls.size() < most && std::getline(lines, whole_line); ++number) {
    if (number == 1) separator = separator_declared_in(whole_line);
    if (number == 1 && separator) continue;
    const std::string_view line = without_comment(whole_line);
    if (line.find_first_not_of(",;\t|\" ") == std::string_view::npos) continue;
    const auto headings = urls.empty()
                              ? AddressColumn::named_in(line, separator.value_or(first_separator(line)))
                              : std::nullopt;
    if (headings) {
      column = headings;
      stray_line.reset();
      continue;
    }
    Result<std::string> url = to_url(address_in(line, column));
    if (!url && !stray_line) {
      stray_line =
          fail("line {}, \"{}\", is no URL: {}", number, shorten(line, kLongestQuote), url.error().message);
    }
    if (stray_line && (url || !urls.empty() || number > kMostTitleLines)) break;
    if (url) urls.push_back(std::move(*url));
  }
  if (stray_line) return *stray_line;
  if (urls.empty()) return fail("it has no URLs");
  return urls;
}

Result<std::vector<std::string>> read_url_list(const fs::path& file, std::size_t most) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return system_error("read " + file.string());
  std::string bytes;
  for (std::string block(std::size_t{1} << 20, '\0'); stream && bytes.size() <= kLargestList;) {
    stream.read(block.data(), std::ssize(block));
    bytes.append(block, 0, stream.gcount());
  }
  if (bytes.size() > kLargestList) return fail("{} is larger than {} MiB", file.string(), kLargestList >> 20);
  Result<std::vector<std::string>> urls = parse_url_list(bytes, most);
  return urls ? urls : fail("{}: {}", file.string(), urls.error().message);
}

Result<std::vector<std::string>> list_pages(const fs::path& folder, std::size_t most) {
  std::vector<std::string> pages;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); entry != fs::recursive_directory_iterator();
       entry.increment(error)) {
    const std::string name = to_ascii_lower(entry->path().filename().string());
    // A page that a browser saved keeps its frames in NAME_files.
    if (name.starts_with('.') || name.ends_with("_files") || name == "node_modules") {
      entry.disable_recursion_pending();
    } else if (name.ends_with(".html") || name.ends_with(".htm")) {
      pages.push_back(
          "/" + percent_encode(entry->path().lexically_relative(folder).string(), EncodeSet::file_path));
    }
  }
  if (error) return fail("cannot read {}: {}", folder.string(), error.message());
  if (pages.empty()) return fail("there is no .html file in {}", folder.string());
  std::ranges::sort(pages);
  pages.resize(std::min(pages.size(), most));
  return pages;
}

}  // namespace bulkhead::experiments
