// Tells the console, the page and its server that a Content Security Policy was broken:
// https://w3c.github.io/webappsec-csp/#report-violation. It is part of a global's Policies.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "common/csp/policy.h"
#include "ipc/messages/network.h"

namespace bulkhead::dom {
class Document;
class Element;
}  // namespace bulkhead::dom

namespace bulkhead::web {

class GlobalScope;

struct Violation {
  csp::Directive directive;
  std::string subject;    // Starts the console's sentence, as "An inline script" does.
  std::string blocked;    // A URL, or a word such as "inline" or "eval".
  std::string_view code;  // A report has the start of it, if the policy asks for a sample.
  dom::Element* element = nullptr;
};

// https://w3c.github.io/webappsec-csp/#strip-url-for-use-in-reports
std::string url_for_reports(const Url& url);

class ViolationReporter {
 public:
  using RequestSender = std::function<void(msg::Request)>;

  // What a window's reports say of how it was loaded.
  struct Page {
    dom::Document* document = nullptr;  // The window keeps it alive.
    std::string referrer;
    std::uint16_t status = 0;
  };

  ViolationReporter(GlobalScope& scope, RequestSender send) : scope_(scope), send_(std::move(send)) {}

  void set_page(Page page) { page_ = std::move(page); }

  // It runs no script: the event and the reports come from a task.
  void report(const csp::Policy& policy, const Violation& violation);

 private:
  struct Record;

  void fire_event(const Record& record, dom::Element* element);
  void send_reports(const Record& record);

  GlobalScope& scope_;
  RequestSender send_;
  Page page_;
  std::set<std::size_t> sent_reports_;  // Their hashes. The same report is sent only once.
};

}  // namespace bulkhead::web
