// https://drafts.csswg.org/cssom/#the-medialist-interface

#include <fmt/format.h>

#include <algorithm>

#include "renderer-process/js/exception.h"
#include "renderer-process/style/sheets/condition_text.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/cssom/indexed_list.h"
#include "renderer-process/web/leaves/cssom/rule_parent.h"

namespace bulkhead::web {
namespace {

class MediaList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("MediaList", nullptr)

  explicit MediaList(RuleParent& owner) : owner_(owner) {}

  void trace(js::Tracer& tracer) const override { tracer(&owner_); }
  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return queries().size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < length() ? js::to_js(queries()[index]) : js::Value();
  }

  std::string text() const { return style::media_text(owner_.media()); }
  void set_text(const js::NullToEmpty& text) { owner_.set_media(style::media_text(style::tokenize(text))); }

  void append(const std::string& medium) {
    const std::vector<std::string> added = style::media_query_texts(style::tokenize(medium));
    std::vector<std::string> all = queries();
    if (added.size() != 1 || std::ranges::count(all, added[0]) > 0) return;
    all.push_back(added[0]);
    set_queries(all);
  }

  void remove(const std::string& medium) {
    const std::vector<std::string> removed = style::media_query_texts(style::tokenize(medium));
    std::vector<std::string> all = queries();
    if (removed.size() != 1) return;
    if (std::erase(all, removed[0]) == 0)
      throw js::dom_exception("NotFoundError", "the list has no such media query");
    set_queries(all);
  }

 private:
  std::vector<std::string> queries() const { return style::media_query_texts(owner_.media()); }
  void set_queries(const std::vector<std::string>& all) {
    owner_.set_media(fmt::format("{}", fmt::join(all, ", ")));
  }

  RuleParent& owner_;
};

}  // namespace

js::Cell* RuleParent::media_list() {
  if (media_list_ == nullptr) media_list_ = js::make<MediaList>(*this).get();
  return media_list_;
}

void bind_media_list() {
  bind_indexed_list<MediaList>();
  js::Binder<MediaList>(kWindow)
      .attribute("mediaText", &MediaList::text, &MediaList::set_text)
      .method("toString", &MediaList::text)
      .method("appendMedium", &MediaList::append)
      .method("deleteMedium", &MediaList::remove);
}

}  // namespace bulkhead::web
