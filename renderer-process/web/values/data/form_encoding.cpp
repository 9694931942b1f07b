#include <fmt/format.h>

#include "common/url/form_urlencoded.h"
#include "renderer-process/encoding/encoder.h"
#include "renderer-process/web/values/data/crypto.h"
#include "renderer-process/web/values/data/form_data.h"

namespace bulkhead::web {
namespace {

// Every line break becomes CR LF.
std::string encode_lines(const std::string& text, const std::string& encoding) {
  std::string lines;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    if (text[i] == '\r' || text[i] == '\n') {
      lines += "\r\n";
    } else {
      lines += text[i];
    }
  }
  return encoding::encode(lines, encoding);
}

std::string escape_for_header(const std::string& bytes) {
  std::string escaped;
  for (const char c : bytes) {
    escaped += c == '\r' || c == '\n' || c == '"' ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
  }
  return escaped;
}

// A file is only named.
FormFields as_text_fields(const std::vector<FormEntry>& entries, const std::string& encoding) {
  FormFields fields;
  for (const FormEntry& entry : entries) {
    fields.emplace_back(encode_lines(entry.name, encoding),
                        encode_lines(entry.file != nullptr ? entry.file->name() : entry.text, encoding));
  }
  return fields;
}

std::string multipart_section(const FormEntry& entry, const std::string& encoding) {
  const std::string heading = fmt::format(R"(Content-Disposition: form-data; name="{}")",
                                          escape_for_header(encode_lines(entry.name, encoding)));
  if (entry.file == nullptr) return heading + "\r\n\r\n" + encode_lines(entry.text, encoding);
  const BlobData& data = *entry.file->data();
  return fmt::format("{}; filename=\"{}\"\r\nContent-Type: {}\r\n\r\n", heading,
                     escape_for_header(encoding::encode(entry.file->name(), encoding)),
                     data.type.empty() ? "application/octet-stream" : data.type) +
         data.bytes;
}

}  // namespace

EncodedForm encode_multipart(const std::vector<FormEntry>& entries, const std::string& encoding) {
  const std::string boundary = "----BulkheadFormBoundary" + random_uuid();
  std::string bytes;
  for (const FormEntry& entry : entries) {
    bytes += "--" + boundary + "\r\n" + multipart_section(entry, encoding) + "\r\n";
  }
  bytes += "--" + boundary + "--\r\n";
  return {std::move(bytes), "multipart/form-data; boundary=" + boundary};
}

EncodedForm encode_urlencoded(const std::vector<FormEntry>& entries, const std::string& encoding) {
  return {serialize_form_urlencoded(as_text_fields(entries, encoding)), "application/x-www-form-urlencoded"};
}

EncodedForm encode_plain_text(const std::vector<FormEntry>& entries, const std::string& encoding) {
  std::string bytes;
  for (const auto& [name, value] : as_text_fields(entries, encoding)) {
    bytes.append(name).append("=").append(value).append("\r\n");
  }
  return {std::move(bytes), "text/plain"};
}

}  // namespace bulkhead::web
