// A list of named texts and files, and the ways in which one is sent: https://xhr.spec.whatwg.org/#formdata
// It belongs to the thread of its global, which may be a worker.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {

struct FormEntry {
  std::string name;
  std::string text;  // Unless it is a file.
  File* file = nullptr;
};

class FormData final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("FormData", nullptr)

  void trace(js::Tracer& tracer) const override;

  const std::vector<FormEntry>& entries() const { return entries_; }
  void append(FormEntry entry);
  void set(FormEntry entry);  // In the place of the first of its name. The others go.
  void remove(const std::string& name);

 private:
  std::vector<FormEntry> entries_;
};

struct EncodedForm {
  std::string bytes;
  std::string content_type;
};

// `encoding` is the standard name of the character encoding.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#url-encoded-form-data
EncodedForm encode_multipart(const std::vector<FormEntry>& entries, const std::string& encoding = "UTF-8");
EncodedForm encode_urlencoded(const std::vector<FormEntry>& entries, const std::string& encoding);
EncodedForm encode_plain_text(const std::vector<FormEntry>& entries, const std::string& encoding);

}  // namespace bulkhead::web
