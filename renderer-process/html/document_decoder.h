// Finds out a document's encoding while its bytes arrive, and decodes them. Any thread.
// https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding
//
// The standard loads a page again if a <meta> charset comes late. As in Chromium, the search instead goes on
// to the end of the head. Meanwhile ASCII is passed on, as it means the same whatever is found.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "renderer-process/encoding/decoder.h"
#include "renderer-process/html/tokenizer/tokenizer.h"

namespace bulkhead::html {

class DocumentDecoder {
 public:
  // Where the content may name its own encoding: in a <meta> or an XML declaration, in the latter, or
  // nowhere.
  enum class Syntax { html, xml, text };

  // `declared` is from the Content-Type header. Only a byte order mark overrides it.
  DocumentDecoder(Syntax syntax, std::optional<std::string> declared, std::string fallback);

  std::string decode(std::string_view bytes, bool is_last);

  // The best guess so far.
  const std::string& encoding() const { return encoding_; }

 private:
  bool read_start(bool is_last);
  bool scan_for_meta();

  const Syntax syntax_;
  const bool is_declared_;
  std::string encoding_;
  std::optional<encoding::Decoder> decoder_;  // Once the encoding is settled.
  std::string held_;
  bool has_read_start_ = false;
  bool is_settled_ = false;

  InputStream scanned_;
  Tokenizer scanner_{scanned_};
  std::size_t scanned_size_ = 0;
  bool has_left_head_ = false;
};

}  // namespace bulkhead::html
