// The pages in pages/, served for any host name, and a headless browser to take pictures of them.
#pragma once

#include <fmt/core.h>

#include "tests/pixels/picture.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/test_shell.h"
#include "tests/support/waiting.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead::test {

class TestPages {
 public:
  std::string url(std::string_view page, std::string_view host = "a.localhost") const {
    return server_.url(host, fmt::format("/{}", page));
  }

 private:
  SiteServer server_ = must(SiteServer::start({.root = BULKHEAD_SOURCE_DIR "/tests/pixels/pages",
                                               .test_controls = true,
                                               .program = built_program("bulkhead-site-server")}));
};

class PixelBrowser : public TestShell {
 public:
  explicit PixelBrowser(std::string_view page) : TestShell({"--window-size=400,300"}) { open(page); }

  int open(std::string_view page) {
    return static_cast<int>(ok("open " + pages_.url(page)).at("pid").as_int64());
  }
  boost::json::value eval(std::string_view script) {
    return ok(fmt::format("eval 1 {}", script)).at("value");
  }

  Picture screenshot() {
    const std::filesystem::path file = folder_.path() / "screenshot.png";
    ok("screenshot 1 " + file.string());
    return Picture::from_png(file);
  }

  // The rows of `ps` for the renderers, oldest first.
  std::vector<boost::json::object> renderers() {
    const boost::json::object listing = ok("ps");
    std::vector<boost::json::object> rows;
    for (const boost::json::value& row : listing.at("processes").as_array()) {
      if (row.at("type") == "renderer") rows.push_back(row.as_object());
    }
    return rows;
  }

 private:
  TestPages pages_;
  TemporaryFolder folder_;
};

}  // namespace bulkhead::test
