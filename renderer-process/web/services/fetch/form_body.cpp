#include "renderer-process/web/services/fetch/form_body.h"

#include "common/mime_type.h"
#include "common/text.h"
#include "common/url/form_urlencoded.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {
namespace {

js::Exception malformed_form() {
  return js::type_error("the body is not a well-formed multipart form");
}

// Takes the text before `delimiter`, and the delimiter, from the front of `rest`.
std::string_view take_until(std::string_view& rest, std::string_view delimiter) {
  const std::size_t end = rest.find(delimiter);
  if (end == std::string_view::npos) throw malformed_form();
  const std::string_view taken = rest.substr(0, end);
  rest.remove_prefix(end + delimiter.size());
  return taken;
}

std::optional<std::string_view> part_header(std::string_view head, std::string_view name) {
  for (const std::string_view line : split(head, "\r\n")) {
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos && equals_ignoring_case(line.substr(0, colon), name))
      return trim(line.substr(colon + 1));
  }
  return std::nullopt;
}

// Of a Content-Disposition header. As in Chromium, nothing in it is unescaped.
std::optional<std::string> disposition_parameter(std::string_view rest, std::string_view wanted) {
  while (rest.find(';') != std::string_view::npos) {
    take_until(rest, ";");
    if (trim(rest).empty()) break;
    const std::string_view name = trim(take_until(rest, "="));
    std::string_view value = trim(rest.substr(0, rest.find(';')));
    if (rest.starts_with('"')) {
      rest.remove_prefix(1);
      value = take_until(rest, "\"");
    }
    if (equals_ignoring_case(name, wanted)) return encoding::decode(value);
  }
  return std::nullopt;
}

void append_part(FormData& form, std::string_view part) {
  const std::string_view head = take_until(part, "\r\n\r\n");
  const std::string_view disposition = part_header(head, "Content-Disposition").value_or("");
  const std::optional<std::string> name = disposition_parameter(disposition, "name");
  if (!name) throw malformed_form();
  const std::optional<std::string> file_name = disposition_parameter(disposition, "filename");
  if (!file_name) return form.append({*name, encoding::decode(part)});

  const std::string type =
      to_ascii_lower(encoding::decode(part_header(head, "Content-Type").value_or("text/plain")));
  const js::Root<File> file =
      js::make<File>(std::make_shared<const BlobData>(std::string(part), type), *file_name);
  form.append({.name = *name, .file = file.get()});
}

// https://www.rfc-editor.org/rfc/rfc7578#section-4
void append_parts(FormData& form, std::string_view rest, const std::string& boundary) {
  take_until(rest, "--" + boundary);
  while (!rest.starts_with("--")) {
    append_part(form, take_until(rest, "\r\n--" + boundary));
  }
}

}  // namespace

js::Root<FormData> parse_form_body(const BlobData& body) {
  const std::optional<MimeType> type = MimeType::parse(body.type);
  const std::string essence = type ? type->essence() : "";
  js::Root<FormData> form = js::make<FormData>();
  if (essence == "application/x-www-form-urlencoded") {
    for (auto& [name, value] : parse_form_urlencoded(body.bytes)) {
      form->append({std::move(name), std::move(value)});
    }
  } else if (essence == "multipart/form-data" && type->parameter("boundary")) {
    append_parts(*form, body.bytes, *type->parameter("boundary"));
  } else {
    throw js::type_error("the body's Content-Type is not that of a form");
  }
  return form;
}

}  // namespace bulkhead::web
