// What the server answers to a request, apart from how it reaches the wire. Constant, so any thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead::site_server {

struct Answer {
  unsigned status = 200;
  std::string content_type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  std::chrono::milliseconds delay{0};
};

// An answer whose body is one line of plain text.
Answer plain_answer(unsigned status, std::string_view text);

struct Site {
  Answer answer(std::string_view host, std::string_view target) const;

  std::filesystem::path root;  // Canonical.
  bool folder_per_host = false;
  bool test_controls = false;
  std::uint16_t port = 0;
};

}  // namespace bulkhead::site_server
