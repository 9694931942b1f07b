// Emulation: the viewport's size, for as long as the session lasts.

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/views/views.h"

namespace bulkhead::devtools {
namespace {

class EmulationDomain final : public PageDomainBase {
 public:
  explicit EmulationDomain(Session& session) : PageDomainBase(session) {
    on("Emulation.clearDeviceMetricsOverride", [this](const Params& /*params*/) { restore_size(); });
    on("Emulation.setDeviceMetricsOverride", &EmulationDomain::set_device_metrics);
    on("Emulation.setTouchEmulationEnabled", [](const Params& params) {
      if (params.flag("enabled")) throw ProtocolError{"Touch is not supported"};
    });
  }

  ~EmulationDomain() override { restore_size(); }

 private:
  // For each number, zero means that it is not overridden.
  void set_device_metrics(const Params& params) {
    const double scale = params.number("deviceScaleFactor");
    if (scale != 0 && scale != 1) throw ProtocolError{"Only a deviceScaleFactor of 1 is supported"};
    if (params.flag("mobile")) throw ProtocolError{"Mobile viewports are not supported"};
    TabView& view = browser().views().of(page().tab());
    const Size own = own_size_.value_or(view.size());
    const auto side = [&](std::string_view name, float fallback) {
      return params.integer(name) != 0 ? static_cast<float>(params.integer(name)) : fallback;
    };
    or_throw(view.resize({side("width", own.width), side("height", own.height)}));
    own_size_ = own;
    size_ = view.size();
  }

  // Unless someone else has resized it since.
  void restore_size() {
    const std::optional<Size> own = std::exchange(own_size_, std::nullopt);
    Tab* tab = browser().tabs().find(tab_id());
    if (own && tab != nullptr && browser().views().of(*tab).size() == size_)
      std::ignore = browser().views().of(*tab).resize(*own);
  }

  std::optional<Size> own_size_;
  Size size_;
};

}  // namespace

std::unique_ptr<Domain> make_emulation_domain(Session& session) {
  return std::make_unique<EmulationDomain>(session);
}

}  // namespace bulkhead::devtools
