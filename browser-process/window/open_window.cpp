#include "browser-process/window/open_window.h"

#include <dlfcn.h>

#include <cstdlib>

#include "browser-process/window/theme.h"
#include "common/subprocess.h"

namespace bulkhead::window {
namespace {

constexpr Size kUsualViewport{1280, 800};

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

Result<std::unique_ptr<NativeWindow>> open_native_window(std::optional<Size> viewport, bool is_kiosk) {
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY")) return fail("there is no display");

  // It stays loaded: its libraries keep threads.
  void* module = ::dlopen(sibling_program("bulkhead-desktop.so").c_str(), RTLD_NOW);
  void* entry = module != nullptr ? ::dlsym(module, "bulkhead_open_window") : nullptr;
  if (entry == nullptr) return fail("cannot open a window: {}", ::dlerror());

  const Size page = viewport.value_or(kUsualViewport);
  std::string problem;
  std::unique_ptr<NativeWindow> window(reinterpret_cast<decltype(&bulkhead_open_window)>(entry)(
      {{page.width, page.height + theme::kChromeHeight}, !viewport, is_kiosk}, problem));
  if (!window) return fail("cannot open a window: {}", problem);
  return window;
}

}  // namespace bulkhead::window
