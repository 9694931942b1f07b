#include "browser-process/window/sdl/x11_descriptor.h"

#include <SDL_syswm.h>

namespace bulkhead::window {

int x11_descriptor(SDL_Window* window) {
  SDL_SysWMinfo system{};
  SDL_VERSION(&system.version);
  if (::SDL_GetWindowWMInfo(window, &system) != SDL_TRUE || system.subsystem != SDL_SYSWM_X11) return -1;
  return ConnectionNumber(system.info.x11.display);
}

}  // namespace bulkhead::window
