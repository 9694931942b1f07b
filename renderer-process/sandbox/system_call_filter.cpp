#include "renderer-process/sandbox/system_call_filter.h"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "common/sanitizers.h"
#include "common/text.h"
#include "common/unique_fd.h"

namespace bulkhead::sandbox {
namespace {

// By name, because architectures differ in which of them exist.
constexpr std::string_view kAlwaysAllowed =
    // Memory.
    "brk munmap mprotect mremap memfd_create ftruncate "
    // Descriptors that it already has.
    "read write writev pread64 pwrite64 lseek close fstat newfstatat sendto sendmsg recvmsg "
    // Cairo asks whether a font exists before it opens it. That tells no more than newfstatat does.
    "access faccessat "
    // Waiting.
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 timerfd_create timerfd_settime poll ppoll "
    "futex nanosleep clock_nanosleep sched_yield restart_syscall "
    // Its own threads and signals.
    "set_robust_list rseq rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack membarrier exit exit_group "
    // Facts about itself and the time.
    "getpid gettid getrandom getrusage clock_gettime clock_getres gettimeofday time";

// Stands for the renderer's own pid, which is not known when the zygote compiles the filter.
// It is above any real pid, and is no system call's number.
constexpr std::uint32_t kOwnPid = 0x3b1c'4ead;

scmp_arg_cmp argument_is(unsigned index, scmp_datum_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp argument_bits_are(unsigned index, scmp_datum_t mask, scmp_datum_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

// Adds rules, and keeps the first error.
class RuleSet {
 public:
  void allow(int call) { add(SCMP_ACT_ALLOW, call, nullptr); }
  void allow_if(int call, const scmp_arg_cmp& condition) { add(SCMP_ACT_ALLOW, call, &condition); }
  void trap_if(int call, const scmp_arg_cmp& condition) { add(SCMP_ACT_TRAP, call, &condition); }
  void pretend_missing(int call) { add(SCMP_ACT_ERRNO(ENOSYS), call, nullptr); }

  Result<std::vector<sock_filter>> compile() {
    const UniqueFd file(::memfd_create("bulkhead-filter", MFD_CLOEXEC));
    if (error_ == 0) error_ = ::seccomp_export_bpf(context_.get(), file.get());
    if (error_ != 0) {
      errno = -error_;
      return system_error("compile the seccomp filter");
    }
    const off_t size = ::lseek(file.get(), 0, SEEK_CUR);
    std::vector<sock_filter> program(size / sizeof(sock_filter));
    if (::pread(file.get(), program.data(), size, 0) != size) return system_error("read the seccomp filter");
    return program;
  }

 private:
  void add(std::uint32_t action, int call, const scmp_arg_cmp* condition) {
    if (error_ == 0)
      error_ =
          ::seccomp_rule_add_array(context_.get(), action, call, condition != nullptr ? 1 : 0, condition);
  }

  std::unique_ptr<void, decltype(&::seccomp_release)> context_{::seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                               ::seccomp_release};
  int error_ = 0;
};

}  // namespace

Result<SystemCallFilter> SystemCallFilter::compile(FileAccess files) {
  RuleSet rules;
  for (const std::string_view name : split(kAlwaysAllowed)) {
    rules.allow(::seccomp_syscall_resolve_name(std::string(name).c_str()));
  }

  // RLIMIT_DATA counts neither anonymous memory that is shared nor memory that passes for a stack.
  rules.allow_if(SCMP_SYS(mmap), argument_bits_are(3, MAP_GROWSDOWN | MAP_ANONYMOUS, 0));
  rules.allow_if(SCMP_SYS(mmap), argument_bits_are(3, MAP_GROWSDOWN | MAP_SHARED, 0));

  // UBSan tests an address by writing from it to a pipe.
  if (kHasSanitizer) rules.allow(SCMP_SYS(pipe2));

  // Threads, but no processes. clone3 keeps its flags where seccomp cannot see them; glibc then falls back to
  // clone.
  rules.allow_if(SCMP_SYS(clone), argument_bits_are(0, CLONE_THREAD, CLONE_THREAD));
  rules.pretend_missing(SCMP_SYS(clone3));
  rules.allow_if(SCMP_SYS(prctl), argument_is(0, PR_SET_NAME));

  // abort() signals its own process.
  rules.allow_if(SCMP_SYS(tgkill), argument_is(0, kOwnPid));

  // A new worker finds its stack with pthread_getattr_np(), which also calls this.
  rules.allow(SCMP_SYS(sched_getaffinity));

  for (const int advice :
       {MADV_NORMAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE, MADV_DONTFORK, MADV_POPULATE_WRITE}) {
    rules.allow_if(SCMP_SYS(madvise), argument_is(2, advice));
  }
  for (const int command : {F_GETFD, F_SETFD, F_GETFL, F_ADD_SEALS, F_GET_SEALS}) {
    rules.allow_if(SCMP_SYS(fcntl), argument_is(1, command));
  }
  rules.allow_if(SCMP_SYS(ioctl), argument_is(1, FIONBIO));
  const scmp_arg_cmp only_to_read = argument_bits_are(2, O_ACCMODE | O_CREAT | O_TRUNC | O_PATH, O_RDONLY);
  if (files == FileAccess::read_only) {
    rules.allow_if(SCMP_SYS(openat), only_to_read);
  } else {
    rules.trap_if(SCMP_SYS(openat), only_to_read);
    rules.allow(SCMP_SYS(dup));
  }

  Result<std::vector<sock_filter>> program = rules.compile();
  if (!program) return program.error();
  SystemCallFilter filter;
  filter.program_ = std::move(*program);
  return filter;
}

Status SystemCallFilter::install() const {
  std::vector<sock_filter> program = program_;
  for (sock_filter& instruction : program) {
    if (instruction.k == kOwnPid) instruction.k = ::getpid();
  }
  const sock_fprog description{static_cast<unsigned short>(program.size()), program.data()};
  if (::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &description) != 0)
    return system_error("install the seccomp filter");
  return {};
}

}  // namespace bulkhead::sandbox
