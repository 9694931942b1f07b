// Which methods and headers a page may use: https://fetch.spec.whatwg.org/#http. A renderer applies these
// rules to give scripts their exceptions, and the browser applies them again, as it trusts no renderer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

inline constexpr std::string_view kHttpWhitespace = "\t\n\r ";

bool is_http_token(std::string_view text);  // As a method and a header's name must be.
bool is_header_value(std::string_view text);
std::string_view trim_http_whitespace(std::string_view text);
// The items of a list, trimmed, with its quoted strings kept whole:
// https://fetch.spec.whatwg.org/#header-value-get-decode-and-split.
std::vector<std::string_view> split_header_value(std::string_view value);

bool is_forbidden_method(std::string_view method);
bool is_cors_safelisted_method(std::string_view method);
std::string normalize_method(std::string_view method);

bool is_forbidden_request_header(std::string_view name, std::string_view value);
bool is_cors_safelisted_header(std::string_view name, std::string_view value);
bool is_set_cookie_header(std::string_view name);

bool is_redirect_status(int status);
bool is_null_body_status(int status);

}  // namespace bulkhead
