#include "renderer-process/web/page/loading/navigation_body.h"

#include <chrono>
#include <utility>

#include "common/wtf8.h"
#include "ipc/policies/policy_container.h"
#include "renderer-process/web/page/frames/frame.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/loading/refresh.h"
#include "renderer-process/web/values/timing/performance.h"

namespace bulkhead::web {
namespace {

using Syntax = html::DocumentDecoder::Syntax;

// The first bytes wait briefly for the rest. A small page is thus parsed in one task, and whether its timers
// run before its end does not depend on how the network happened to cut it up.
constexpr auto kLongestFirstWait = std::chrono::milliseconds(50);
constexpr std::size_t kMostWaitingBytes = std::size_t{32} << 10;

// https://infra.spec.whatwg.org/#isomorphic-decode
std::string text_of_header(std::string_view bytes) {
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  return to_wtf8(std::u16string(first, first + bytes.size()));
}

Syntax syntax_of(const std::optional<MimeType>& type) {
  if (!type || type->is_html()) return Syntax::html;
  return type->is_xml() ? Syntax::xml : Syntax::text;
}

std::optional<std::string> declared_encoding_of(const std::optional<MimeType>& type) {
  const std::optional<std::string> label = type ? type->parameter("charset") : std::nullopt;
  return label ? encoding::for_label(*label) : std::nullopt;
}

// https://html.spec.whatwg.org/multipage/parsing.html#encoding-sniffing-algorithm, without the guessing.
std::string fallback_encoding_of(const Window& window, const std::optional<MimeType>& type) {
  if (type && (type->is_xml() || type->is_json())) return "UTF-8";
  const Window* parent = window.frame().parent != nullptr ? window.frame().parent->window : nullptr;
  if (parent != nullptr && parent->is_same_origin(window) &&
      !parent->document().encoding.starts_with("UTF-16")) {
    return parent->document().encoding;
  }
  return window.document().url().scheme() == "file" ? "UTF-8" : "windows-1252";
}

}  // namespace

NavigationBody::NavigationBody(Window& window, const std::optional<MimeType>& type, TextHandler on_text)
    : window_(window),
      decoder_(syntax_of(type), declared_encoding_of(type), fallback_encoding_of(window, type)),
      on_text_(std::move(on_text)),
      stream_(window.fetcher().stream_navigation_body(window.document().url(),
                                                      [this](const ResponsePart& part) { receive(part); })) {}

void NavigationBody::cancel() {
  window_.fetcher().cancel(stream_);
  window_.tasks().cancel(std::exchange(end_of_wait_, {}));
}

void NavigationBody::receive(const ResponsePart& part) {
  timer_.note(window_, part, *Performance::of(window_).navigation());
  if (const auto* end = std::get_if<msg::RequestFinished>(&part)) return hand_on(true, end->error);
  if (const auto* head = std::get_if<msg::ResponseStarted>(&part))
    return request_refresh(window_, text_of_header(combined_header(head->headers, "Refresh")));
  const auto* chunk = &std::get<msg::BodyChunk>(part);
  window_.fetcher().acknowledge(stream_, chunk->bytes.size());
  const bool is_first = size_ == 0;
  size_ += chunk->bytes.size();
  if (size_ > kLargestResource) return hand_on(true, resource_is_too_large());

  bytes_ += chunk->bytes;
  if (has_handed_on_ || size_ > kMostWaitingBytes) return hand_on(false);
  if (!is_first) return;
  end_of_wait_ = window_.tasks().post_at({.source = loop::TaskSource::parser,
                                          .name = "parse the start of the document",
                                          .steps = [this] { hand_on(false); }},
                                         window_.tasks().loop().now() + kLongestFirstWait);
}

void NavigationBody::hand_on(bool is_last, const std::optional<Error>& error) {
  has_handed_on_ = true;
  window_.tasks().cancel(std::exchange(end_of_wait_, {}));
  if (is_last) cancel();
  const std::string text = decoder_.decode(std::exchange(bytes_, {}), is_last);
  window_.document().encoding = decoder_.encoding();
  const TextHandler on_text = on_text_;  // A copy, since it may destroy this object.
  on_text(text, is_last, error);
}

}  // namespace bulkhead::web
