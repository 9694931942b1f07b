// One web font, from an @font-face rule or from a script, and its loading:
// https://drafts.csswg.org/css-font-loading/#fontface-interface. It belongs to its global's thread.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer-process/js/idl.h"
#include "renderer-process/js/promise.h"
#include "renderer-process/style/sheets/rule.h"
#include "renderer-process/web/leaves/fonts/descriptors.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/services/network/network_scope.h"

namespace bulkhead::web {

class FontFaceSet;

enum class FontStatus { unloaded, loading, loaded, error };

constexpr auto idl_names(FontStatus /*tag*/) {
  return js::names("unloaded", "loading", "loaded", "error");
}

class FontFace final : public ScopedCell<NetworkScope> {
 public:
  BULKHEAD_INTERFACE("FontFace", nullptr)

  // Null if the rule lacks a family or a source.
  static js::Root<FontFace> of_rule(NetworkScope& scope, const style::RuleRef& rule);

  FontFace(NetworkScope& scope, const std::string& family);

  void trace(js::Tracer& tracer) const override;

  const style::RuleRef& rule() const { return rule_; }  // Null if a script made it.
  FontStatus status() const { return status_; }
  const std::string& family() const { return traits_->family; }
  void set_family(const std::string& family);

  // By their places in kDescriptors. False if the value is invalid.
  const std::string& descriptor(std::size_t index) const { return descriptors_[index]; }
  bool set_descriptor(std::size_t index, std::string_view css);

  // For the constructor, which calls one of these.
  void set_sources(std::vector<FontSource> sources, Url base_url);
  void set_bytes(std::string_view bytes);
  void fail_to_parse(std::string reason);

  // It runs no script.
  void load();
  js::Promise loaded();

  // For the font matching. Text passes over a face that has failed, or has come too late.
  text::DeclaredFace declared() const { return {traits_, file_, period_ == Period::block, load_}; }
  bool is_usable() const { return status_ != FontStatus::error && period_ != Period::failure; }

  // The sets that hold it, which it tells of each change.
  std::vector<FontFaceSet*> sets;

 private:
  // https://drafts.csswg.org/css-fonts/#font-display-timeline
  enum class Period { block, swap, failure };

  void changed(FaceSettings settings);
  void tell_sets() const;
  void enter_period_after(Period period, Duration delay);
  void try_next_source();
  void receive(const Url& url, const Response& response);
  void finish(std::shared_ptr<const text::FontFile> file);
  void settle_promise();

  std::shared_ptr<const text::FaceTraits> traits_;
  FontDisplay display_ = FontDisplay::auto_;
  std::array<std::string, kDescriptorCount> descriptors_;
  style::RuleRef rule_;
  Url base_url_;
  std::vector<FontSource> sources_;
  std::size_t next_source_ = 0;

  FontStatus status_ = FontStatus::unloaded;
  Period period_ = Period::block;
  std::vector<loop::TaskId> period_timers_;
  std::shared_ptr<const text::FontFile> file_;
  const char* error_name_ = "NetworkError";
  std::string error_message_ = "the font has no source in a format that can be read";
  js::Traced promise_;  // Made when a script asks for it.
  const std::shared_ptr<std::function<void()>> load_;
};

}  // namespace bulkhead::web
