// https://url.spec.whatwg.org/#interface-urlsearchparams
#pragma once

#include <string>
#include <utility>

#include "common/url/form_urlencoded.h"
#include "common/url/url.h"
#include "renderer-process/js/cell.h"

namespace bulkhead::web {

class SearchParams final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("URLSearchParams", nullptr)

  explicit SearchParams(FormFields fields) : fields_(std::move(fields)) {}

  // A view on the query of `url`, which is a member of `owner`.
  SearchParams(const js::Cell& owner, Url& url) : owner_(&owner), url_(&url) { read_url(); }

  void trace(js::Tracer& tracer) const override { tracer(owner_); }

  const FormFields& fields() const { return fields_; }
  std::string serialize() const { return serialize_form_urlencoded(fields_); }

  // Runs `steps` on the fields, and then updates the URL.
  void change(const auto& steps) {
    steps(fields_);
    if (url_ != nullptr) url_->set_search(serialize());
  }

  void read_url() { fields_ = parse_form_urlencoded(url_->query().value_or("")); }

 private:
  FormFields fields_;
  const js::Cell* owner_ = nullptr;
  Url* url_ = nullptr;
};

}  // namespace bulkhead::web
