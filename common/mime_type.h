// A parsed MIME type: https://mimesniff.spec.whatwg.org/#understanding-mime-types. A value; any thread.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead {

class MimeType {
 public:
  static std::optional<MimeType> parse(std::string_view text);
  // The type that Content-Type headers give, from their values joined by commas.
  static std::optional<MimeType> extract(std::string_view header_value);

  const std::string& essence() const { return essence_; }  // Such as "text/html": always lower case.
  std::optional<std::string> parameter(std::string_view lower_case_name) const;
  std::string serialize() const;

  bool is_html() const;
  bool is_xml() const;
  bool is_javascript() const;
  bool is_json() const;

 private:
  // Each is compared with those before it, so the rest are ignored.
  static constexpr std::size_t kMostParameters = 256;

  std::string essence_;
  std::vector<std::pair<std::string, std::string>> parameters_;
};

inline constexpr std::string_view kUnknownMimeType = "application/octet-stream";

// By the file's extension, or else kUnknownMimeType.
std::string_view mime_type_for_path(std::string_view path);

}  // namespace bulkhead
