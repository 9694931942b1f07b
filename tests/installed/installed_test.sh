#!/usr/bin/env bash
# Installs a build into a scratch folder, and uses it as a stranger would: from another folder, with no HOME,
# and, if we are root, under a uid that has no account.
#
#   installed_test.sh BUILD_DIR CASE
set -euo pipefail

build_dir=$(realpath "$1")
source_dir=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

stranger=(env --ignore-environment "PATH=$scratch/moved/bin:/usr/bin:/bin" "TMPDIR=$scratch/work")
stranger_uid=$EUID
if ((EUID == 0)); then
  stranger_uid=54321
  stranger=(setpriv --reuid="$stranger_uid" --regid="$stranger_uid" --clear-groups "${stranger[@]}")
fi

die() {
  echo "$*" >&2
  exit 1
}

# expect TEXT PART
expect() {
  [[ $1 == *"$2"* ]] || die "Expected '$2' in: $1"
}

install_and_move() {
  cmake --install "$build_dir" --prefix "$scratch/prefix" >/dev/null
  mv "$scratch/prefix" "$scratch/moved"
  chmod go+rx "$scratch"
  install --directory --owner="$stranger_uid" "$scratch/work"
  cd "$scratch/work"
}

# check_demo COMMAND...: it starts the browser.
check_demo() {
  local output
  output=$("$@" --headless --demo --json <<<tabs 2>errors) || die "The demo failed: $output $(<errors)"
  expect "$output" '"site":"http://news.localhost"'
  [[ $output != *'"ok":false'* && ! -s errors ]] || die "The demo complained: $output $(<errors)"
}

case_demo() {
  local link
  while read -r link; do
    [[ $(realpath "$link") == "$scratch"/moved/* ]] || die "$link leads out of the installed tree."
  done < <(find "$scratch/moved" -type l)
  [[ -s $scratch/moved/share/man/man1/bulkhead.1 && -s $scratch/moved/lib/bulkhead/bulkhead-desktop.so ]] ||
    die "The man page or the window's module is missing."
  check_demo "${stranger[@]}" bulkhead

  "${stranger[@]}" bulkhead experiment process-limit --tabs=2 --sites=2 --limits=2 --repeat=1 --out=results
  expect "$(<results/results.csv)" site-instance
  [[ -s results/report.html ]] || die "The experiment wrote no report."
}

# As process 1, with empty folders mounted over the checkout and the build.
case_container() {
  local container=(unshare --mount --pid --fork --kill-child --mount-proc)
  ((EUID == 0)) || container+=(--map-root-user)
  if ! "${container[@]}" true 2>/dev/null; then
    echo "SKIPPED: this user cannot make namespaces."
    return
  fi
  # shellcheck disable=SC2016 # The inner shell expands these.
  local hide='mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
  check_demo "${container[@]}" sh -c "$hide" sh "$build_dir" "$source_dir" "${stranger[@]}" bulkhead
}

# The control group is a folder of our own, mounted over the real one.
case_control_group() {
  local container=(unshare --mount)
  ((EUID == 0)) || container+=(--map-root-user)
  if ! "${container[@]}" true 2>/dev/null; then
    echo "SKIPPED: this user cannot make namespaces."
    return
  fi
  mkdir --parents group/memory
  echo $((500 << 20)) | tee group/memory.max >group/memory/memory.limit_in_bytes
  # shellcheck disable=SC2016 # The inner shell expands these.
  container+=(sh -c 'mount --bind group /sys/fs/cgroup && exec "$@"' sh "$scratch/moved/bin/bulkhead" --headless --json)
  expect "$("${container[@]}" <<<policy)" "\"memory_budget_kib\":$((400 << 10))"
  [[ $("${container[@]}" --memory-budget=none <<<policy) != *memory_budget_kib* ]] || die "It has a budget still."
}

case_cache() {
  local cache=$scratch/moved/lib/bulkhead/built-ins.cache
  [[ -s $cache ]] || die "The engine's cache is not installed."
  echo 'console.log([3, 1, 2].sort().map(String).join())' >built-ins.js
  head --bytes=100000 /dev/zero | tr '\0' x >"$cache"
  expect "$("${stranger[@]}" bulkhead run built-ins.js)" 1,2,3
  rm "$cache"
  expect "$("${stranger[@]}" bulkhead run built-ins.js)" 1,2,3
}

# Prints the reply of the shell that a case has started.
ask() {
  local line
  echo "$1" >&"$commands"
  while read -r line <&"$replies"; do
    [[ $line == '{"event"'* ]] || break
  done
  echo "$line"
}

# It is here because the limit on processes does not bind root, and a stranger may not reach the build.
case_limits() {
  mkfifo commands replies
  "${stranger[@]}" prlimit --nofile=64: bulkhead --json --spare-renderers=0 <commands >replies &
  local browser=$! soft hard zygote
  exec {commands}>commands {replies}<replies
  expect "$(ask 'open about:blank')" '"ok":true'
  read -r _ _ _ soft hard _ < <(grep 'open files' "/proc/$browser/limits")
  [[ $soft == "$hard" ]] || die "The descriptor limit is $soft, though it could be $hard."

  [[ $(ask ps) =~ \"pid\":([0-9]+),\"type\":\"zygote\" ]] || die "ps shows no zygote."
  zygote=${BASH_REMATCH[1]}
  "${stranger[@]}" prlimit --pid="$zygote" --nproc=1:
  expect "$(ask 'open about:blank')" 'Resource temporarily unavailable'
  expect "$(ask 'eval 1 6 * 7')" '"value":42'
  "${stranger[@]}" prlimit --pid="$zygote" --nproc="$(ulimit -u):"
  expect "$(ask 'reload 2')" '"state":"ready"'
  exec {commands}>&-
  wait "$browser"
}

# open_until_refused LIMIT CAUSE: opens tabs under a prlimit option until one fails, and checks the earlier ones.
open_until_refused() {
  mkfifo commands replies
  echo '<h1>Text</h1> <i style="font-family: monospace">in</i> <b>several</b> faces' >page.html
  "${stranger[@]}" prlimit "$1" bulkhead --headless --json <commands >replies &
  local browser=$! reply tabs=0 tab
  exec {commands}>commands {replies}<replies
  while reply=$(ask 'open ./page.html') && [[ $reply == '{"ok":true'* ]]; do
    ((++tabs < 100)) || die "The limit was never reached."
  done
  expect "$reply" "$2"
  ((tabs > 1)) || die "Only $tabs tabs opened."
  for ((tab = 1; tab <= tabs; ++tab)); do
    expect "$(ask "eval $tab document.body.style.font = 'bold italic 20px DejaVu Serif', document.body.offsetHeight > 0")" true
    expect "$(ask "screenshot $tab page.png")" '"ok":true'
    expect "$(ask "click $tab h1")" '"ok":true'
  done
  (($(ask tabs | grep --only-matching '"ready"' | wc --lines) == tabs)) || die "A tab that had loaded has failed."
  exec {commands}>&-
  wait "$browser"
}

case_threads() {
  if ((EUID != 0)); then
    echo "SKIPPED: the limit would count this user's other processes."
    return
  fi
  open_until_refused --nproc=30 'ulimit -u'
}

case_descriptors() {
  open_until_refused --nofile=256 'ulimit -Hn'
}

case_addresses() {
  if ldd "$scratch/moved/bin/bulkhead" | grep --quiet 'lib[at]san'; then
    echo "SKIPPED: a sanitizer reserves terabytes of addresses."
    return
  fi
  echo '<p>Text<script>console.log(/b+/.exec("abbc")[0], typeof WebAssembly)</script>' >page.html
  local output
  output=$("${stranger[@]}" prlimit --as=$((2 << 30)) bulkhead run page.html --screenshot=page.png 2>&1) || die "$output"
  expect "$output" 'bb undefined'
  expect "$output" 'ulimit -v'
}

install_and_move
"case_$2"
