#include "browser-process/shell/run_target.h"

#include "browser-process/navigation/address.h"
#include "common/enum_names.h"
#include "common/url/file_url.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

using Prepared = std::variant<RunTarget, UnusableTarget>;

// The URL of the file that `target` names from `start`, if that is something inside the root.
std::optional<Url> find_inside(const Url& root, std::string_view target, const fs::path& start) {
  const Result<Url> url = parse_file_address(target, start);
  if (!url || !url->pathname().starts_with(root.pathname())) return std::nullopt;
  const Result<fs::path> path = path_from_file_url(*url);
  std::error_code ignored;
  return path && fs::exists(*path, ignored) ? std::optional(*url) : std::nullopt;
}

Prepared serve_from_root(const std::string& target, const fs::path& typed_root, const fs::path& folder) {
  const fs::path root = (folder / typed_root / "").lexically_normal();
  const Result<Url> root_url = file_url_from_path(root);
  std::error_code ignored;
  if (!root_url || !fs::is_directory(root, ignored)) {
    return UnusableTarget{Outcome::wrong_usage, fail("--root: {} is not a folder", typed_root.string())};
  }
  if (target.find("://") < target.find_first_of("?#")) {
    return UnusableTarget{Outcome::wrong_usage,
                          fail("with --root, TARGET is a file in that folder, not a URL")};
  }

  // People name it from the root, as in a URL, and also from where they are.
  std::optional<Url> file = find_inside(*root_url, "./" + target, root);
  if (!file) file = find_inside(*root_url, target, folder);
  if (!file)
    return UnusableTarget{Outcome::failed, fail("no such file in {}: {}", typed_root.string(), target)};

  Result<SiteServer> server = SiteServer::start({.root = root});
  if (!server) return UnusableTarget{Outcome::failed, server.error()};
  const std::string path = file->href().substr(root_url->href().size() - 1);
  const Result<Url> url = Url::parse(server->url("localhost", path));
  if (!url) return UnusableTarget{Outcome::wrong_usage, url.error()};
  return RunTarget{.url = *url, .server = std::move(*server)};
}

Prepared locate(const RunArguments& options, const fs::path& folder) {
  if (options.root) return serve_from_root(options.target, *options.root, folder);
  const Result<Url> url = parse_address(options.target, folder);
  if (!url) return UnusableTarget{Outcome::wrong_usage, url.error()};
  return RunTarget{.url = *url};
}

}  // namespace

Prepared prepare_run_target(const RunArguments& options, msg::LoopProfile loop, const fs::path& folder) {
  Prepared prepared = locate(options, folder);
  RunTarget* target = std::get_if<RunTarget>(&prepared);
  if (target == nullptr) return prepared;

  target->is_script = !target->url.has_opaque_path() && names_script(target->url.pathname());
  if (!target->is_script && !hosts_pages(loop)) {
    return UnusableTarget{
        Outcome::wrong_usage,
        fail("--loop={} runs script files (.js, .mjs or .cjs), not pages", enum_name(loop))};
  }
  return prepared;
}

bool hosts_pages(msg::LoopProfile loop) {
  return loop == msg::LoopProfile::html || loop == msg::LoopProfile::classic;
}

}  // namespace bulkhead
