#include "ipc/codec.h"

#include <set>

#include "ipc/messages/network.h"
#include "ipc/messages/page.h"
#include "ipc/messages/zygote.h"
#include "tests/ipc/generated_values.h"

namespace bulkhead::ipc {
namespace {

using Conversations = std::tuple<msg::ToRenderer, msg::FromRenderer, msg::ToNetwork, msg::FromNetwork,
                                 msg::ToZygote, msg::FromZygote>;

template <typename Message>
Message generated(test::Random& random) {
  Message message;
  test::generate(random, message);
  return message;
}

template <typename Message>
void check_round_trip(Message message) {
  const std::string before = test::spell_out(message);
  const Message after = test::must(decode<Message>(encode(std::move(message))));
  REQUIRE(test::spell_out(after) == before);
}

void mutate(test::Random& random, std::string& bytes) {
  const std::size_t at = random.below(bytes.size());
  if (random.coin()) {
    bytes[at] = static_cast<char>(random.coin() ? random.bits() : random.below(4));
  } else {
    bytes.replace(at, random.below(4), random.bytes(1 + random.below(4)));
  }
}

template <typename T>
std::string problem_with(Packet packet) {
  const Result<T> value = decode<T>(std::move(packet));
  return value ? "none" : value.error().message;
}

}  // namespace

TEMPLATE_LIST_TEST_CASE("every message decodes to what was encoded", "", Conversations) {
  test::Random random(3);
  std::set<std::size_t> kinds_seen;
  for (int i = 0; i < 1000; ++i) {
    auto message = generated<TestType>(random);
    kinds_seen.insert(message.index());
    check_round_trip(std::move(message));
  }
  CHECK(kinds_seen.size() == std::variant_size_v<TestType>);
}

TEMPLATE_LIST_TEST_CASE("a message that is cut short or runs on is refused", "", Conversations) {
  test::Random random(4);
  for (int i = 0; i < 500; ++i) {
    Packet packet = encode(generated<TestType>(random));
    packet.bytes.resize(random.coin() ? random.below(packet.bytes.size()) : packet.bytes.size() + 1);
    const Result<TestType> message = decode<TestType>(std::move(packet));
    REQUIRE_FALSE(message);
  }
}

TEMPLATE_LIST_TEST_CASE("damaged and arbitrary bytes give an error or a sound message", "", Conversations) {
  test::Random random(5);
  int accepted = 0;
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    Packet packet = encode(generated<TestType>(random));
    mutate(random, packet.bytes);
    if (i % 4 == 0) packet.bytes = random.bytes(random.below(64));

    Result<TestType> message = decode<TestType>(std::move(packet));
    ++(message ? accepted : refused);
    if (message) check_round_trip(std::move(*message));
  }
  CHECK(accepted > 0);
  CHECK(refused > 0);
}

TEST_CASE("the decoder names what is wrong with a message") {
  CHECK(problem_with<bool>({"\2"}) == "malformed message: a value is out of range");
  CHECK(problem_with<msg::RequestMode>({"\x7f"}) == "malformed message: a value is out of range");
  CHECK(problem_with<msg::ToNetwork>({"\xff"}) == "malformed message: a value is out of range");
  CHECK(problem_with<std::string>({"\xff\xff\xff\xff"}) == "malformed message: it is cut short");
  CHECK(problem_with<Url>(encode(std::string("http://["))) == "malformed message: a URL is invalid");
  CHECK(problem_with<UniqueFd>({"\1"}) == "malformed message: a descriptor is missing");

  Packet with_stray_descriptor = encode(true);
  with_stray_descriptor.descriptors.emplace_back(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  const std::string problem = problem_with<bool>(std::move(with_stray_descriptor));
  CHECK(problem == "malformed message: it has data left over");
}

TEST_CASE("one long string can travel beside a message's bytes") {
  using Texts = std::vector<std::string>;
  const Texts texts{"short", std::string(1000, 'a'), std::string(2000, 'b'), ""};
  CHECK(*decode<Texts>({encode(texts).bytes}) == texts);

  Packet packet;
  Texts taken_from = texts;
  Encoder(packet, Encoder::LongText::take).write(taken_from);
  CHECK(packet.long_text == texts[1]);
  CHECK(problem_with<Texts>({packet.bytes}) == "malformed message: it is cut short");
  CHECK(problem_with<bool>({.bytes = "\1", .long_text = "x"}) == "malformed message: it has data left over");
  const Result<Texts> decoded = decode<Texts>(std::move(packet));
  CHECK(*decoded == texts);
}

TEST_CASE("a few bytes cannot claim a list that fills memory") {
  using List = std::vector<msg::BlankContent>;
  CHECK(problem_with<List>(encode(kMostElements)) == "none");
  CHECK(problem_with<List>(encode(kMostElements + 1)) == "malformed message: a list is too long");
}

TEST_CASE("a message is named after its type") {
  CHECK(message_name(msg::ToNetwork(msg::CancelRequest{})) == "CancelRequest");
}

}  // namespace bulkhead::ipc
