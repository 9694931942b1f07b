// Some files, served on loopback for any host name. The server obeys ?delay=MS, ?status=N and
// ?header=NAME:VALUE, and fills in {{port}}.
#pragma once

#include "tests/support/must.h"
#include "tests/support/programs.h"
#include "tests/support/temporary_folder.h"
#include "tools/site-server/client/site_server.h"

namespace bulkhead::test {

class TestSite {
 public:
  TestSite(std::initializer_list<TestFile> files)
      : folder_(files),
        server_(must(SiteServer::start({.root = folder_.path(),
                                        .test_controls = true,
                                        .program = built_program("bulkhead-site-server")}))) {}

  const TemporaryFolder& folder() const { return folder_; }
  std::uint16_t port() const { return server_.port(); }
  std::string url(std::string_view host, std::string_view path) const { return server_.url(host, path); }

 private:
  TemporaryFolder folder_;
  SiteServer server_;
};

}  // namespace bulkhead::test
