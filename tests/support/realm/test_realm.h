// A realm for unit tests of the renderer. While one exists it is the current realm, so the test can make
// cells, such as nodes, and run scripts. It belongs to the test program's main thread.
//
//   TEST_CASE("...") {
//     const js::TestRealm realm;
//     const js::Root<dom::Document> document = js::make<dom::Document>(...);
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/js/realm.h"

namespace bulkhead::js {

class TestRealm {
 public:
  // Interfaces that are bound with `kEverywhere` appear on the global.
  TestRealm();

  const Cell& global() const;

  // The value of the script's last statement, as text, or "throws " and its exception. Its microtasks run.
  std::string evaluate(std::string_view script) const;

  // The exceptions that nothing caught, such as a listener's.
  const std::vector<std::string>& reported_exceptions() const;

  // Frees every cell that no Root or script can reach.
  static void collect_garbage();

 private:
  class Global;

  static Root<Cell> make_global();

  Root<Cell> global_;
  RealmScope scope_;
};

}  // namespace bulkhead::js
