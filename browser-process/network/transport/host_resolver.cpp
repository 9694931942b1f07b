#include "browser-process/network/transport/host_resolver.h"

#include <netdb.h>
#include <pthread.h>

#include <array>
#include <optional>
#include <system_error>

#include "common/detached_thread.h"
#include "common/url/host.h"

namespace bulkhead {
namespace {

// As in Chromium, localhost and the names under it are loopback whatever DNS says.
std::optional<IpAddresses> addresses_without_look_up(std::string_view host) {
  if (host.starts_with('[')) return IpAddresses{std::string(host.substr(1, host.size() - 2))};
  if (is_ip_address(host)) return IpAddresses{std::string(host)};
  if (host.ends_with('.')) host.remove_suffix(1);
  if (host == "localhost" || host.ends_with(".localhost")) return IpAddresses{"127.0.0.1", "::1"};
  return std::nullopt;
}

}  // namespace

Result<IpAddresses> look_up_host(const std::string& host) {
  const addrinfo hints{.ai_flags = AI_ADDRCONFIG, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int error = ::getaddrinfo(host.c_str(), nullptr, &hints, &first);
  if (error == EAI_SYSTEM) return system_error("resolve " + host);
  if (error != 0) return fail("cannot resolve {}: {}", host, ::gai_strerror(error));
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> owner(first, ::freeaddrinfo);

  IpAddresses addresses;
  for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
    std::array<char, NI_MAXHOST> text{};
    ::getnameinfo(entry->ai_addr, entry->ai_addrlen, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    addresses.emplace_back(text.data());
  }
  return addresses;
}

std::shared_ptr<HostResolver::Request> HostResolver::resolve(const std::string& host, Handler on_resolved) {
  thread_.check();
  auto request = std::make_shared<Request>(Request{host, std::move(on_resolved)});
  if (std::optional<IpAddresses> known = addresses_without_look_up(host)) {
    tasks_.post([weak = std::weak_ptr(request), addresses = std::move(*known)] {
      if (const std::shared_ptr<Request> wanted = weak.lock()) wanted->on_resolved(addresses);
    });
  } else {
    waiting_.push_back(request);
    start_look_ups();
  }
  return request;
}

void HostResolver::start_look_ups() {
  waiting_.remove_if([](const std::weak_ptr<Request>& request) { return request.expired(); });
  for (const std::weak_ptr<Request>& request : waiting_) {
    if (running_.size() == kMostLookUps) return;
    const auto [host, is_new] = running_.insert(request.lock()->host);
    if (is_new) start_look_up(*host);
  }
}

void HostResolver::start_look_up(const std::string& host) {
  const auto finish =
      tasks_.bind([this, host](const Result<IpAddresses>& found) { finish_look_up(host, found); });
  try {
    start_detached_thread([look_up = look_up_, host, finish] {
      // Not set_thread_name, which writes to a trace buffer that this thread may outlive.
      ::pthread_setname_np(::pthread_self(), "dns");
      finish(look_up(host));
    });
  } catch (const std::system_error& error) {
    finish(fail("cannot start a thread to resolve {}: {}", host, error.code().message()));
  }
}

void HostResolver::finish_look_up(const std::string& host, const Result<IpAddresses>& addresses) {
  thread_.check();
  running_.erase(host);
  for (const std::weak_ptr<Request>& weak : std::exchange(waiting_, {})) {
    const std::shared_ptr<Request> request = weak.lock();
    if (request && request->host == host) {
      request->on_resolved(addresses);
    } else {
      waiting_.push_back(weak);
    }
  }
  start_look_ups();
}

}  // namespace bulkhead
