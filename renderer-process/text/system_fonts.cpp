#include "renderer-process/text/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <pango/pango.h>
#include <unistd.h>

#include <set>
#include <span>

#include "common/log.h"

namespace bulkhead::text {

std::vector<std::string> system_font_files() {
  const FcFontSet* installed = FcConfigGetFonts(nullptr, FcSetSystem);
  if (installed == nullptr) return {};
  std::set<std::string> files;
  for (const FcPattern* face : std::span(installed->fonts, installed->nfont)) {
    FcChar8* file = nullptr;
    if (FcPatternGetString(face, FC_FILE, 0, &file) == FcResultMatch)
      files.emplace(reinterpret_cast<const char*>(file));
  }
  return {files.begin(), files.end()};
}

}  // namespace bulkhead::text

// Pango searches the system's fonts on threads, and GLib's function of this name ends the process if it
// cannot start one. This one takes its place. Up to version 1.50 each search has a thread of its own, and can
// as well be made on the caller's. Later versions start one lasting thread, for a renderer's first text.
extern "C" GThread* g_thread_new(const gchar* name, GThreadFunc func, gpointer data) {
  if (GThread* thread = g_thread_try_new(name, func, data, nullptr)) return thread;
  if (pango_version() >= PANGO_VERSION_ENCODE(1, 51, 0)) {
    bulkhead::log::error(
        "cannot start the thread that finds fonts: there are too many processes and threads");
    ::_exit(1);
  }
  func(data);
  return g_thread_ref(g_thread_self());
}
