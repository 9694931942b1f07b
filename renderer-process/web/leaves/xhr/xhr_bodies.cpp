#include "renderer-process/web/leaves/xhr/xhr_bodies.h"

#include "common/text.h"
#include "common/wtf8.h"
#include "renderer-process/dom/html_serializer.h"
#include "renderer-process/dom/xml_serializer.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/html/document_decoder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/leaves/dom/inert_documents.h"
#include "renderer-process/web/services/fetch/body.h"
#include "renderer-process/web/services/network/network_client.h"

namespace bulkhead::web {
namespace {

// Text is always sent as UTF-8, whatever charset the script has named.
void correct_charset(Headers& headers) {
  std::string type = headers.content_type();
  const std::optional<MimeType> parsed = MimeType::parse(type);
  const std::string charset = parsed ? parsed->parameter("charset").value_or("") : "";
  const std::size_t at = type.find(charset, to_ascii_lower(type).find("charset="));
  if (!charset.empty() && at != std::string::npos)
    headers.set("Content-Type", type.replace(at, charset.size(), "UTF-8"));
}

}  // namespace

std::string extract_xhr_body(const XhrBodyInit& init, Headers& headers) {
  const auto* whole = std::get_if<WholeBodyInit>(&init);
  if (whole == nullptr || std::holds_alternative<js::UsvString>(*whole)) correct_charset(headers);
  if (whole != nullptr) return extract_body(*whole, headers);
  const auto& document = std::get<js::Root<dom::Document>>(init);
  if (!headers.get("Content-Type"))
    headers.set("Content-Type",
                document->is_html ? "text/html;charset=UTF-8" : "application/xml;charset=UTF-8");
  return to_well_formed(document->is_html ? dom::inner_html(*document) : dom::inner_xml(*document));
}

std::optional<std::string> XhrResponse::encoding() const {
  std::optional<MimeType> type = MimeType::extract(content_type);
  if (!type || !type->parameter("charset")) type = MimeType::extract(sent_type);
  return Response{.type = std::move(type)}.declared_encoding();
}

std::string XhrResponse::text() const {
  return encoding::decode(bytes, encoding().value_or("UTF-8"));
}

js::Value XhrResponse::converted_to(XhrResponseType response_type) const {
  if (response_type == XhrResponseType::array_buffer) return js::make_array_buffer(bytes);
  if (response_type == XhrResponseType::document) return document(true);
  if (response_type == XhrResponseType::blob) {
    const std::optional<MimeType> type = MimeType::extract(content_type);
    return js::make<Blob>(std::make_shared<const BlobData>(bytes, type ? type->essence() : "text/xml"))
        .value();
  }
  try {
    return js::parse_json(encoding::decode_utf8(bytes));
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    return js::Value::null();
  }
}

// https://xhr.spec.whatwg.org/#document-response
js::Value XhrResponse::document(bool allows_html) const {
  std::optional<MimeType> type = MimeType::extract(content_type);
  if (!type) type = MimeType::parse("text/xml");
  const Result<Url> address = Url::parse(url);
  if (!type || !address) return js::Value::null();
  const bool is_html = type->is_html() && allows_html;
  if (!is_html && !type->is_xml()) return js::Value::null();

  using Syntax = html::DocumentDecoder::Syntax;
  html::DocumentDecoder decoder(is_html ? Syntax::html : Syntax::xml, encoding(), "UTF-8");
  const std::string source = decoder.decode(bytes, true);
  const Result<js::Root<dom::Document>> parsed =
      is_html ? parse_html_document(source, *address) : parse_xml_document(source, *address, type->essence());
  if (!parsed) return js::Value::null();
  (*parsed)->encoding = decoder.encoding();
  return parsed->value();
}

}  // namespace bulkhead::web
