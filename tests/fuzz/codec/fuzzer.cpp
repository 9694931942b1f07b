// The input is a message from a renderer, on each of its channels.
#include "ipc/codec.h"
#include "ipc/messages/compositor.h"
#include "ipc/messages/network.h"
#include "ipc/messages/page.h"
#include "ipc/messages/storage.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {
namespace {

// The browser relays some messages, so what decodes has to do so again.
template <typename Message>
void decode_twice(std::string_view input) {
  Result<Message> message =
      ipc::decode<Message>({.bytes = std::string(input), .long_text = std::string(input.size() % 2, 'x')});
  if (message) BULKHEAD_CHECK(ipc::decode<Message>(ipc::encode(std::move(*message))));
}

}  // namespace

void fuzz(std::string_view input) {
  decode_twice<msg::FromRenderer>(input);
  decode_twice<msg::FromCompositor>(input);
  decode_twice<msg::ToNetwork>(input);
  decode_twice<msg::ToStorage>(input);
}

}  // namespace bulkhead
