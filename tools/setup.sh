# shellcheck shell=bash
# The set-up that tools/run, tools/test and tools/lint share. It talks on standard error only, and leaves
# standard input and the working directory alone.

source_dir=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build_dir=$source_dir/build

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "$@"
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# The entries of tools/packages.txt in the given groups that no installed package satisfies.
missing_packages() {
  dpkg-query --show --showformat='${db:Status-Status},${Package},${Provides}\n' |
    awk -v groups=" $* " '
      FILENAME == "-" {
        gsub(/ |\([^)]*\)/, "")
        count = split($0, fields, ",")
        if (fields[1] == "installed") for (i = 2; i <= count; i++) installed[fields[i]] = 1
        next
      }
      NF == 2 && index(groups, " " $1 " ") {
        count = split($2, choices, "|")
        for (i = 1; i <= count; i++) if (choices[i] in installed) next
        print $2
      }' - "$source_dir/tools/packages.txt"
}

# Of "a|b", the first that this release has. If it has none, "a", for apt to complain about.
available_choice() {
  local choice
  for choice in ${1//|/ }; do
    if [[ -n $(apt-cache madison "$choice") ]]; then
      echo "$choice"
      return
    fi
  done
  echo "${1%%|*}"
}

# Debian starts nginx on port 80 as it installs it, and at every boot. The tests start their own.
turn_off_nginx_service() {
  say "Turning off the nginx service that came with the package."
  as_root invoke-rc.d nginx stop || true
  as_root update-rc.d nginx disable || true
}

# install_packages GROUP...
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian: install the equivalents of tools/packages.txt yourself."
    return
  fi
  local missing entry packages=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0

  say "Installing missing packages: ${missing[*]%%|*}"
  ((EUID == 0)) || command -v sudo >/dev/null || die "There is no sudo here: install them as root, then try again."
  as_root apt-get -qq update || say "The package lists could not all be updated; trying with what there is."
  for entry in "${missing[@]}"; do
    packages+=("$(available_choice "$entry")")
  done
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install \
    --no-install-recommends "${packages[@]}" || die "The packages could not be installed."
  if [[ " ${packages[*]} " == *" nginx "* ]]; then turn_off_nginx_service; fi
} </dev/null >&2

# install_node_modules FOLDER: the npm packages of that folder's lock file, unless they are there already.
install_node_modules() {
  [[ ! $source_dir/$1/node_modules/.package-lock.json -nt $source_dir/$1/package-lock.json ]] || return 0
  say "Installing the npm packages of $1."
  npm ci --prefix "$source_dir/$1" --ignore-scripts --no-audit --no-fund --loglevel=error
} </dev/null >&2

# Debian's public suffix list is as old as its release. The browser uses this one if it is newer.
fetch_public_suffixes() {
  local folder=$source_dir/tools/public-suffixes
  local list=$folder/public_suffix_list.dafsa
  [[ ! -f $list || ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] || return 0
  rm -f "$list"
  if ! { npm_config_fetch_retries=0 install_node_modules tools/public-suffixes &&
    node "$folder/convert.mjs" "$list"; }; then
    say "There is no current public suffix list, so the system's will be used. The next build tries again."
  fi
} </dev/null >&2

cache_has() {
  grep --quiet --no-messages --fixed-strings --line-regexp "$1" "$build_dir/CMakeCache.txt"
}

# Warnings stay errors once CI has asked for it, since each change of mind would rebuild everything.
configure() {
  local options=()
  if [[ ! -f $build_dir/build.ninja ]] || ! cache_has "CMAKE_HOME_DIRECTORY:INTERNAL=$source_dir"; then
    say "Configuring $build_dir. The first build takes some minutes."
    options+=(--fresh)
  elif [[ ${CI:-} != true ]] || cache_has BULKHEAD_WARNINGS_AS_ERRORS:BOOL=ON; then
    return
  fi
  if [[ ${CI:-} == true ]]; then options+=(-DBULKHEAD_WARNINGS_AS_ERRORS=ON); fi

  local log
  log=$(cmake -S "$source_dir" --preset default "${options[@]}" 2>&1) || die "$log"
}

# Passes on the build's output, less what it says when there is nothing to do. On a terminal, each step
# replaces the one before.
show_progress() {
  local line erase=''
  if [[ -t 2 ]]; then erase=$'\r\e[K'; fi
  while IFS= read -r line; do
    case $line in
      *'Re-checking globbed directories'* | 'ninja: no work to do.') ;;
      '['[0-9]*)
        if [[ -t 2 ]]; then printf '%s%.79s' "$erase" "$line"; else printf '%s\n' "$line"; fi
        ;;
      *) printf '%s%s\n' "$erase" "$line" ;;
    esac
  done
  printf '%s' "$erase"
}

# build TARGET. A second caller waits for the first.
build() {
  local lock
  mkdir -p "$build_dir"
  exec {lock}<"$build_dir"
  flock "$lock"
  fetch_public_suffixes
  configure
  cmake --build "$build_dir" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" 2>&1 |
    show_progress || die "The build failed."
  exec {lock}<&-
} </dev/null >&2
