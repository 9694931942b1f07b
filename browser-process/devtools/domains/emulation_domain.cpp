// Emulation: the viewport's size, for as long as the session lasts.

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/views/tab_view.h"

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
    const Size own = own_size_.value_or(page().tab().main_frame().viewport());
    const auto side = [&](std::string_view name, float fallback) {
      return params.integer(name) != 0 ? static_cast<float>(params.integer(name)) : fallback;
    };
    const Size size{side("width", own.width), side("height", own.height)};
    or_throw(check_viewport(size));
    session().begin(command::Resize{tab_id(), size});
    own_size_ = own;
    size_ = size;
  }

  // Unless someone else has resized it since.
  void restore_size() {
    const std::optional<Size> own = std::exchange(own_size_, std::nullopt);
    const Tab* tab = session().services().commands.tabs().find(tab_id());
    if (own && tab != nullptr && tab->main_frame().viewport() == size_)
      session().begin(command::Resize{tab_id(), *own});
  }

  std::optional<Size> own_size_;
  Size size_;
};

}  // namespace

std::unique_ptr<Domain> make_emulation_domain(Session& session) {
  return std::make_unique<EmulationDomain>(session);
}

}  // namespace bulkhead::devtools
