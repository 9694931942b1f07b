#include "renderer-process/js/engine_cache.h"

#include <dlfcn.h>
#include <js/BuildId.h>
#include <js/Initialization.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/subprocess.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

// The version is not enough, since a distribution's patches leave it as it was. It is the end of the file, as
// the engine wants its own part aligned.
const std::string& engine_build() {
  static const std::string build = [] {
    Dl_info library{};
    struct stat file{};
    if (::dladdr(JS_GetImplementationVersion(), &library) != 0) ::stat(library.dli_fname, &file);
    return fmt::format("{}, {} bytes, changed at {}", JS_GetImplementationVersion(), file.st_size,
                       file.st_mtime);
  }();
  return build;
}

bool name_engine_build(JS::BuildIdCharVector* name) {
  return name->append(engine_build().data(), engine_build().size());
}

// The engine runs the code where it lies, so this is never freed.
JS::SelfHostedCache read_engine_cache() {
  static const auto* const file = new Result<std::string>(read_file(sibling_program("built-ins.cache")));
  if (!*file || !(*file)->ends_with(engine_build())) return {};
  return {reinterpret_cast<const std::uint8_t*>((*file)->data()), (*file)->size() - engine_build().size()};
}

}  // namespace

bool load_built_ins() {
  static const JS::SelfHostedCache cache = [] {
    JS::SetProcessBuildIdOp(name_engine_build);
    return read_engine_cache();
  }();
  return JS::InitSelfHostedCode(context(), cache);
}

Status write_engine_cache(const std::filesystem::path& file) {
  static std::string compiled;
  const auto keep = [](JSContext* /*cx*/, JS::SelfHostedCache bytes) {
    compiled.assign(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return true;
  };
  JS::SetProcessBuildIdOp(name_engine_build);
  JSContext* cx = JS_Init() ? JS_NewContext(JS::DefaultHeapMaxBytes) : nullptr;
  if (cx == nullptr || !JS::InitSelfHostedCode(cx, {}, keep)) return fail("cannot start SpiderMonkey");
  JS_DestroyContext(cx);
  JS_ShutDown();
  return write_file(file, compiled + engine_build());
}

}  // namespace bulkhead::js
