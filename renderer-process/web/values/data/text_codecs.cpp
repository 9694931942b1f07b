// TextEncoder, TextDecoder and their streams: https://encoding.spec.whatwg.org/#api

#include <unicode/unistr.h>

#include <algorithm>

#include "common/text.h"
#include "common/wtf8.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/streams/transform_stream.h"

namespace bulkhead::web {
namespace {

class TextEncoder final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("TextEncoder", nullptr)
};

class TextDecoder final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("TextDecoder", nullptr)

  TextDecoder(const std::string& name, bool fatal, bool ignore_bom)
      : encoding(to_ascii_lower(name)), is_fatal(fatal), keeps_byte_order_mark(ignore_bom), decoder_(name) {}

  std::string decode(const std::string& bytes, bool is_last) {
    constexpr std::string_view kByteOrderMark = "\ufeff";
    std::string text = decoder_.decode(bytes, is_last);
    const bool is_first = !has_started_;
    has_started_ = !is_last && (has_started_ || !text.empty());
    if (is_fatal && decoder_.has_failed()) throw js::type_error("the data is not valid " + encoding);
    if (is_first && !keeps_byte_order_mark && encoding.starts_with("utf-") &&
        text.starts_with(kByteOrderMark))
      text.erase(0, kByteOrderMark.size());
    return text;
  }

  const std::string encoding;
  const bool is_fatal;
  const bool keeps_byte_order_mark;

 private:
  encoding::Decoder decoder_;
  bool has_started_ = false;
};

struct DecoderOptions {
  bool is_fatal = false;
  bool ignores_byte_order_mark = false;

  void declare(js::Members& members) {
    members({{"fatal", is_fatal}, {"ignoreBOM", ignores_byte_order_mark}});
  }
};

struct DecodeOptions {
  bool more_follows = false;

  void declare(js::Members& members) { members({{"stream", more_follows}}); }
};

struct EncodeIntoResult {
  std::size_t read;
  std::size_t written;

  void declare(js::Members& members) { members({{"read", read}, {"written", written}}); }
};

js::Root<TextDecoder> construct_decoder(const std::optional<std::string>& label,
                                        const DecoderOptions& options) {
  const std::optional<std::string> name = encoding::for_label(label.value_or("utf-8"));
  if (!name || name == encoding::kReplacement) throw js::range_error("there is no encoding with this label");
  return js::make<TextDecoder>(*name, options.is_fatal, options.ignores_byte_order_mark);
}

// Only whole characters are written.
EncodeIntoResult encode_into(TextEncoder& /*self*/, const js::UsvString& text,
                             const js::BufferSource& destination) {
  const std::optional<std::span<std::uint8_t>> room = js::integer_array_bytes(destination);
  if (!room) throw js::type_error("the destination is not a Uint8Array");
  std::size_t written = std::min(text.size(), room->size());
  while (U8_IS_TRAIL(text[written])) {
    --written;
  }
  std::copy_n(text.begin(), written, room->begin());
  return {to_utf16(text.substr(0, written)).size(), written};
}

class TextDecoderStream final : public GenericTransformStream {
 public:
  BULKHEAD_INTERFACE("TextDecoderStream", &GenericTransformStream::own_interface)

  explicit TextDecoderStream(TextDecoder& own_decoder) : decoder(own_decoder) {}

  void trace(js::Tracer& tracer) const override {
    GenericTransformStream::trace(tracer);
    tracer(&decoder);
  }

  TextDecoder& decoder;

 private:
  js::Value transform(const js::Value& chunk) override {
    return pass_on(decoder.decode(js::from_js<js::BufferSource>(chunk).bytes(), false));
  }
  js::Value flush() override { return pass_on(decoder.decode({}, true)); }

  js::Value pass_on(const std::string& text) {
    if (!text.empty()) enqueue(js::Value::string(text));
    return {};
  }
};

class TextEncoderStream final : public GenericTransformStream {
 public:
  BULKHEAD_INTERFACE("TextEncoderStream", &GenericTransformStream::own_interface)

 private:
  // A pair of surrogates may be split between two chunks.
  js::Value transform(const js::Value& chunk) override {
    std::string text = chunk.to_wtf8();
    text.insert(0, std::exchange(held_surrogate_, {}));
    const std::size_t last = text.size() - std::min<std::size_t>(text.size(), 3);
    if (text.size() >= 3 && text[last] == '\xed' && (text[last + 1] & 0xf0) == 0xa0)
      held_surrogate_ = text.substr(last);
    return pass_on(text.substr(0, text.size() - held_surrogate_.size()));
  }

  js::Value flush() override { return pass_on(held_surrogate_); }

  js::Value pass_on(const std::string& exact_text) {
    if (!exact_text.empty()) enqueue(js::make_uint8_array(to_well_formed(exact_text)));
    return {};
  }

  std::string held_surrogate_;
};

template <typename Stream>
js::Root<Stream> make_codec_stream(auto&... parts) {
  js::Root<Stream> stream = js::make<Stream>(parts...);
  stream->set_up();
  return stream;
}

}  // namespace

void bind_text_codecs() {
  js::Binder<TextEncoder>(js::kEverywhere)
      .constructor([] { return js::make<TextEncoder>(); })
      .getter("encoding", [](TextEncoder& /*self*/) { return std::string("utf-8"); })
      .method("encodeInto", encode_into)
      .method("encode", [](TextEncoder& /*self*/, const std::optional<js::UsvString>& text) {
        return js::make_uint8_array(text.value_or(js::UsvString()));
      });
  js::Binder<TextDecoder>(js::kEverywhere)
      .constructor(construct_decoder)
      .getter("encoding", [](TextDecoder& self) { return self.encoding; })
      .getter("fatal", [](TextDecoder& self) { return self.is_fatal; })
      .getter("ignoreBOM", [](TextDecoder& self) { return self.keeps_byte_order_mark; })
      .method("decode", [](TextDecoder& self, const std::optional<js::BufferSource>& input,
                           const DecodeOptions& options) {
        return self.decode(input ? input->bytes() : "", !options.more_follows);
      });
  js::Binder<TextEncoderStream>(kWeb)
      .constructor([] { return make_codec_stream<TextEncoderStream>(); })
      .getter("encoding", [](TextEncoderStream& /*self*/) { return std::string("utf-8"); });
  js::Binder<TextDecoderStream>(kWeb)
      .constructor([](const std::optional<std::string>& label, const DecoderOptions& options) {
        return make_codec_stream<TextDecoderStream>(*construct_decoder(label, options));
      })
      .getter("encoding", [](TextDecoderStream& self) { return self.decoder.encoding; })
      .getter("fatal", [](TextDecoderStream& self) { return self.decoder.is_fatal; })
      .getter("ignoreBOM", [](TextDecoderStream& self) { return self.decoder.keeps_byte_order_mark; });
}

}  // namespace bulkhead::web
