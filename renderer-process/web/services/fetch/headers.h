// https://fetch.spec.whatwg.org/#headers-class. It holds bytes; scripts see a character for each byte.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ipc/messages/network.h"
#include "renderer-process/web/values/data/pair_iterator.h"

namespace bulkhead::web {

using HeadersInit = std::variant<PairList<js::ByteString>, PairRecord<js::ByteString>>;

class Headers final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("Headers", nullptr)

  enum class Guard { none, request, request_no_cors, response, immutable };

  explicit Headers(Guard guard, std::vector<msg::Header> list = {}) : guard_(guard), list_(std::move(list)) {}

  js::Root<Headers> copy() const { return js::make<Headers>(guard_, list_); }
  const std::vector<msg::Header>& list() const { return list_; }

  // These throw at a bad name or value, and ignore what the guard forbids.
  void fill(const HeadersInit& init);
  void append(const std::string& name, const std::string& value);
  void set(const std::string& name, const std::string& value);
  void remove(const std::string& name);
  std::optional<js::ByteString> get(const std::string& name) const;
  std::string content_type() const;                     // Empty if there is none.
  std::map<std::string, std::string> combined() const;  // By lower-case name.
  const std::vector<msg::Header>& sorted();             // The same, but each Set-Cookie stays apart.
  std::vector<js::ByteString> set_cookie_values() const;

 private:
  bool allows(const std::string& name, const std::string& value) const;

  Guard guard_;
  std::vector<msg::Header> list_;
  std::vector<msg::Header> sorted_;  // Made when it is iterated, and emptied by a change.
};

void bind_headers();

}  // namespace bulkhead::web
