// Whether the user has clicked or typed in a document:
// https://html.spec.whatwg.org/multipage/interaction.html#tracking-user-activation. It belongs to the ui
// thread.
//
// The browser knows which local root it has sent an input to, and only the renderer knows which document
// below that root got it. So the renderer names the document, and the browser supplies the time.
#pragma once

#include <optional>

#include "common/clock.h"

namespace bulkhead {

class DocumentHost;

class UserActivation {
 public:
  // The browser is sending a click or a key to this document's local root.
  static void expect(const DocumentHost& document);
  // Activates the document, its ancestors and its descendants of the same origin, if an input was expected.
  static void claim(const DocumentHost& document);
  // Ends the transient activation of every document in the tab.
  static void consume(const DocumentHost& consumer);

  bool is_sticky() const { return is_sticky_; }
  bool is_transient() const;

 private:
  std::optional<TimePoint> last_input_;  // Only for a local root.
  std::optional<TimePoint> activated_at_;
  bool is_sticky_ = false;
};

}  // namespace bulkhead
