#include "browser-process/navigation/navigation_policy.h"

#include "common/http_rules.h"
#include "common/mime_type.h"
#include "common/text.h"

namespace bulkhead {
namespace {

bool is_text(const MimeType& type) {
  const std::string& essence = type.essence();
  return essence.starts_with("text/") || type.is_json() || type.is_javascript() ||
         essence.ends_with("/xml") || essence.ends_with("+xml");
}

bool is_media(const MimeType& type) {
  const std::string& essence = type.essence();
  return essence.starts_with("image/") || essence.starts_with("audio/") || essence.starts_with("video/") ||
         essence == "application/pdf";
}

// Any type but `inline` counts as `attachment`: https://www.rfc-editor.org/rfc/rfc6266#section-4.2
bool is_attachment(std::string_view disposition) {
  const std::string_view type = trim(disposition.substr(0, disposition.find(';')));
  return is_http_token(type) && !equals_ignoring_case(type, "inline");
}

}  // namespace

bool is_about_blank(const Url& url) {
  return url.scheme() == "about" && url.pathname() == "blank";
}

Status check_loadable(const Url& url) {
  if (url.is_http() || url.scheme() == "file" || url.scheme() == "data" || is_about_blank(url)) return {};
  if (url.scheme() == "about") return fail("the only about: page is about:blank");
  return fail("{}: URLs are not supported", url.scheme());
}

Status check_page_may_open(const Origin& initiator, const Url& url) {
  if (url.scheme() == "file" && initiator.scheme != "file")
    return fail("a web page cannot open a local file");
  if (url.scheme() == "blob") {
    if (url.pathname().starts_with(initiator.serialize() + "/")) return {};
    return fail("a page cannot open a blob of another origin");
  }
  if (url.scheme() == "data") return fail("a page cannot open a data: URL in its tab");
  return check_loadable(url);
}

Status check_may_download(msg::SandboxFlags sandbox) {
  if ((sandbox & msg::kNoDownloads) != 0) return fail("a sandboxed frame needs allow-downloads");
  return {};
}

bool has_no_content(const NavigationResponse& response) {
  return response.status == 204 || response.status == 205;
}

bool is_download(const NavigationResponse& response, bool is_for_subframe) {
  if (is_attachment(response.content_disposition)) return true;
  const std::optional<MimeType> type = MimeType::parse(response.content_type);
  return type && !is_text(*type) && !(is_for_subframe && is_media(*type));
}

Result<msg::DocumentContent> content_for(const NavigationResponse& response, bool is_script) {
  if (is_script) {
    if (response.status >= 400) return fail("the server answered {}", response.status);
    return msg::DocumentContent(msg::ScriptContent{});
  }
  if (is_attachment(response.content_disposition)) return fail("an attachment cannot be shown");
  const std::optional<MimeType> type = MimeType::parse(response.content_type);
  if (type && !is_text(*type)) return fail("content of type {} cannot be shown", type->essence());
  return msg::DocumentContent(msg::ResponseContent{response.content_type});
}

}  // namespace bulkhead
