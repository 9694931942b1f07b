#include "browser-process/downloads/file_name.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/mime_type.h"
#include "common/text.h"
#include "common/url/percent_encoding.h"
#include "common/wtf8.h"

namespace bulkhead {
namespace {

// File systems allow 255 bytes, which leaves room for a number and for ".part".
constexpr std::size_t kLongestFileName = 220;
constexpr std::size_t kLongestExtension = 16;

std::string from_latin1(std::string_view bytes) {
  std::u16string units;
  for (const unsigned char byte : bytes) {
    units += byte;
  }
  return to_wtf8(units);
}

// https://www.rfc-editor.org/rfc/rfc8187#section-3.2
std::string decode_extended_value(std::string_view value) {
  const std::size_t charset_end = value.find('\'');
  const std::size_t language_end = value.find('\'', charset_end + 1);
  if (language_end == std::string_view::npos) return {};
  const std::string_view charset = value.substr(0, charset_end);
  std::string bytes = percent_decode(value.substr(language_end + 1));
  if (equals_ignoring_case(charset, "utf-8")) return bytes;
  return equals_ignoring_case(charset, "iso-8859-1") ? from_latin1(bytes) : std::string();
}

// https://www.rfc-editor.org/rfc/rfc6266#section-4.3. Its parameters are written as those of a MIME type are.
std::string name_in_disposition(std::string_view header) {
  const std::optional<MimeType> parsed = MimeType::parse(fmt::format("any/any;{}", header));
  std::string extended = decode_extended_value(parsed->parameter("filename*").value_or(""));
  return !extended.empty() ? extended : percent_decode(parsed->parameter("filename").value_or(""));
}

// Controls, separators, what Windows' file systems refuse, and the marks that reorder or hide text, with
// which one extension can pass for another.
bool is_unsafe(char16_t unit) {
  return unit < u' ' || (unit >= 0x7f && unit <= 0x9f) ||
         std::u16string_view(u"/\\:*?\"<>|`$").find(unit) != std::u16string_view::npos || unit == 0x61c ||
         unit == 0x200b || unit == 0x200e || unit == 0x200f || (unit >= 0x2028 && unit <= 0x202e) ||
         (unit >= 0x2066 && unit <= 0x2069) || unit == 0xfeff || unit == 0xfffd;
}

// A leading dot would hide the file or make it some program's settings, and a leading dash an option.
std::string made_safe(std::string_view name) {
  std::u16string units = to_utf16(to_well_formed(std::string(name)));
  std::ranges::replace_if(units, is_unsafe, u'_');
  units.erase(0, units.find_first_not_of(u".-~ "));
  units.erase(units.find_last_not_of(u". ") + 1);
  return to_wtf8(units);
}

std::string_view extension_of(std::string_view name) {
  std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || name.size() - dot > kLongestExtension) return {};
  if (constexpr std::string_view kArchive = ".tar"; name.substr(0, dot).ends_with(kArchive))
    dot -= kArchive.size();
  return name.substr(dot);
}

std::string_view extension_for(std::string_view content_type) {
  const std::optional<MimeType> type = MimeType::parse(content_type);
  for (const std::string_view extension :
       split(".csv .gif .html .jpg .json .pdf .png .svg .txt .webp .xml")) {
    if (type && mime_type_for_path(extension) == type->essence()) return extension;
  }
  return {};
}

}  // namespace

std::string choose_file_name(const FileNameHints& hints) {
  std::string name = made_safe(name_in_disposition(hints.content_disposition));
  const bool is_servers_choice = !name.empty();
  if (name.empty()) name = made_safe(hints.download_attribute);
  if (name.empty() && !hints.url.has_opaque_path()) {
    const std::string path(hints.url.pathname());
    name = made_safe(percent_decode(path.substr(path.rfind('/') + 1)));
  }
  if (name.empty()) name = "download";
  if (!is_servers_choice && extension_of(name).empty()) name += extension_for(hints.content_type);
  if (name.size() <= kLongestFileName) return name;

  const std::string_view extension = extension_of(name);
  return made_safe(shorten(name, kLongestFileName - extension.size())).append(extension);
}

std::string numbered_file_name(const std::string& name, unsigned number) {
  if (number == 0) return name;
  const std::string_view extension = extension_of(name);
  return fmt::format("{} ({}){}", name.substr(0, name.size() - extension.size()), number, extension);
}

}  // namespace bulkhead
