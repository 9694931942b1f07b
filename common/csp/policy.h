// A parsed Content Security Policy, and what it allows: https://w3c.github.io/webappsec-csp/. It only
// decides. A renderer's Policies and the browser's navigation act on the decisions. A value; any thread.
#pragma once

#include <boost/describe/enum.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/csp/serialized_policy.h"
#include "common/csp/source_list.h"

namespace bulkhead::csp {

// The directives that hold a source list. Those for media and manifests have nothing to govern here.
BOOST_DEFINE_ENUM_CLASS(Directive, default_src, script_src, script_src_elem, script_src_attr, style_src,
                        style_src_elem, style_src_attr, img_src, font_src, connect_src, child_src, frame_src,
                        object_src, worker_src, base_uri, form_action, frame_ancestors)

// What can let a script or a style sheet load from a URL that is not listed.
struct Credentials {
  std::string_view nonce;
  std::string_view integrity;
  bool is_parser_inserted = false;
};

enum class InlineKind { script_element, event_handler, javascript_url, style_element, style_attribute };

Directive directive_for(InlineKind kind);

// The policies in one header or <meta> element, where commas separate them.
std::vector<std::string_view> split_policies(std::string_view list);

class Policy {
 public:
  explicit Policy(SerializedPolicy source);

  const SerializedPolicy& source() const { return source_; }
  bool is_enforced() const { return source_.is_enforced; }

  // The list that governs `directive`: its own, or that of the first directive that it falls back to.
  const SourceList* sources_for(Directive directive) const;

  // The list that a request's URL, and each one it is redirected to, must match. Null if any URL will do.
  const SourceList* sources_limiting(Directive directive, const Credentials& credentials) const;

  bool allows_url(Directive directive, const Url& url, Hop hop = Hop::first,
                  const Credentials& credentials = {}) const;
  bool allows_inline(InlineKind kind, const Digester& digest_of, const Credentials& credentials) const;
  bool allows_eval() const;
  bool allows_web_assembly() const;

  const std::optional<std::string>& sandbox() const { return sandbox_; }  // Its keywords.
  bool upgrades_insecure_requests() const { return upgrades_insecure_requests_; }
  const std::vector<std::string>& report_addresses() const { return report_addresses_; }

  // Completes a sentence such as "The image ...", with the directive that was broken.
  std::string describe_violation(Directive directive) const;

 private:
  void add_directive(const std::string& name, std::string_view value);
  std::optional<Directive> governing(Directive directive) const;

  SerializedPolicy source_;
  std::map<Directive, SourceList> lists_;
  std::optional<std::string> sandbox_;
  bool upgrades_insecure_requests_ = false;
  std::vector<std::string> report_addresses_;
};

}  // namespace bulkhead::csp
