// The real storage thread, with this one playing ui and renderers that may have been taken over.
#include <boost/asio/io_context.hpp>

#include <future>

#include "browser-process/storage/storage_service.h"
#include "ipc/channel.h"
#include "ipc/messages/storage.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

// A renderer with one document.
class StorageUser {
 public:
  StorageUser(StorageService& storage, std::uint64_t number, std::string_view url,
              BrowserContextId context = {})
      : document{number} {
    const Origin origin = Origin::of(must(Url::parse(url)));
    storage.register_document({document, {number}, origin, Site::of(origin), {}, {number}, context});
    auto [browser_end, own_end] = must(ipc::make_endpoints(ipc::kStreamQueueBytes));
    storage.add_renderer({number}, std::move(browser_end), [violation = violation_](const Error& error) {
      violation->set_value(error.message);
    });
    channel.emplace(
        must(Channel::open(io_, std::move(own_end), ipc::WhenFull::wait, [](auto&&) {}, [](auto&&) {})));
  }

  msg::AreaId open(msg::StorageKind kind = msg::StorageKind::local) {
    channel->send(msg::OpenArea{document, kind});
    return channel->wait_for<msg::AreaOpened>().value().area;
  }

  std::string values(msg::AreaId area) {
    channel->send(msg::ReadArea{area});
    const msg::AreaItems read = channel->wait_for<msg::AreaItems>().value();
    std::string all;
    for (const msg::StorageItem& item : read.items) {
      all += item.value;
    }
    return all;
  }

  // Why the channel was closed, with nothing more said on it.
  std::string violation() {
    REQUIRE(!channel->wait_for_next([](const msg::FromStorage&) {}));
    return violation_->get_future().get();
  }

 private:
  using Channel = ipc::Channel<msg::ToStorage, msg::FromStorage>;

  boost::asio::io_context io_;
  std::shared_ptr<std::promise<std::string>> violation_ = std::make_shared<std::promise<std::string>>();

 public:
  const DocumentId document;
  std::optional<Channel> channel;
};

TEST_CASE("a renderer that reaches for another origin's storage is cut off, and learns and changes nothing") {
  StorageService storage;
  StorageUser bank(storage, 1, "http://bank.test");
  StorageUser thief(storage, 2, "http://thief.test");
  const msg::StorageKind kind = GENERATE(msg::StorageKind::local, msg::StorageKind::session);
  const msg::AreaId vault = bank.open(kind);
  bank.channel->send(msg::WriteArea{vault, {"key", "secret"}});
  CHECK(thief.values(thief.open(kind)).empty());

  const DocumentId banks_popup = IdMinter<DocumentId>(RendererId{1}).next();
  const std::vector<std::pair<msg::ToStorage, std::string>> attempts = {
      {msg::OpenArea{bank.document, kind}, "another process's document token"},
      {msg::OpenArea{thief.document, kind, banks_popup}, "another process's popup"},
      {msg::CopySession{bank.document, IdMinter<DocumentId>(RendererId{2}).next()},
       "another process's document token"},
      {msg::ReadArea{vault}, "a storage area that it had not been given"},
      {msg::WriteArea{vault, {"key", "forged"}}, "a storage area that it had not been given"},
      {msg::CloseArea{vault}, "a storage area that it had not been given"},
  };
  const auto& [message, reason] = attempts[GENERATE(range(0, 6))];
  thief.channel->send(message);
  CHECK_THAT(thief.violation(), Catch::EndsWith(reason));
  CHECK(bank.values(vault) == "secret");
}

TEST_CASE("the browser holds a renderer to the quota itself") {
  StorageService storage;
  StorageUser page(storage, 1, "http://a.test");
  const msg::AreaId area = page.open();
  const char byte = GENERATE('x', '\x80');
  page.channel->send(msg::WriteArea{area, {"key", std::string(3 * StorageItems::kQuota, byte)}});
  CHECK(page.channel->wait_for<msg::AreaIsStale>());
  CHECK(page.values(area).empty());
}

TEST_CASE("a renderer that is not reading is not cut off by another's writes, and is told to read again") {
  StorageService storage;
  StorageUser busy(storage, 1, "http://a.test");
  StorageUser writer(storage, 2, "http://a.test");
  const msg::AreaId area = busy.open();
  REQUIRE(writer.open() == area);
  for (int count = 0; count < 100; ++count) {
    writer.channel->send(
        msg::WriteArea{area, {"key", std::string(1 << 20, static_cast<char>('a' + count % 2))}});
  }
  writer.channel->send(msg::WriteArea{area, {"key", "last"}});
  CHECK(writer.values(area) == "last");
  CHECK(busy.channel->wait_for<msg::AreaIsStale>());
  CHECK(busy.values(area) == "last");
}

TEST_CASE("each browser context has its own localStorage, until it is disposed") {
  StorageService storage;
  const BrowserContextId other{7};
  StorageUser apart(storage, 1, "http://a.test", other);
  const msg::AreaId area = apart.open();
  apart.channel->send(msg::WriteArea{area, {"key", "value"}});
  CHECK(apart.values(area) == "value");

  StorageUser ordinary(storage, 2, "http://a.test");
  CHECK(ordinary.values(ordinary.open()).empty());
  storage.dispose_browser_context(other);
  StorageUser later(storage, 3, "http://a.test", other);
  CHECK(later.values(later.open()).empty());
}

}  // namespace
}  // namespace bulkhead::test
