#include "renderer-process/js/runtime.h"

#include <js/CompilationAndEvaluation.h>
#include <js/Context.h>
#include <js/ContextOptions.h>
#include <js/GlobalObject.h>
#include <js/Initialization.h>
#include <js/Interrupt.h>
#include <js/Stack.h>
#include <sys/resource.h>

#include "common/log.h"
#include "renderer-process/js/collector.h"
#include "renderer-process/js/engine_cache.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/runtime_state.h"

namespace bulkhead::js {
namespace {

// How often code must run before each of the first two compilers takes it. Most of a page's code runs a few
// times while it loads, and the engine's own 10 and 100 spend more on compiling that than they save. Inline
// caches are cheap, though, and a framework's first hundred updates are an eighth faster for having them
// early.
constexpr std::uint32_t kRunsBeforeInlineCaches = 30;
constexpr std::uint32_t kRunsBeforeBaselineCompiler = 400;

thread_local Runtime* this_thread_runtime = nullptr;

// Later runtimes share its built-in code and its atoms.
JSRuntime* first_runtime = nullptr;

bool should_continue(JSContext* cx) {
  if (Runtime::current().state().terminator->allows_script()) return true;
  JS_RequestInterruptCallback(cx);  // For the scripts further down the stack.
  return false;
}

// The engine reserves 2 GiB of addresses for compiled code as it starts, and a page needs room beside that.
void disable_compilers_if_cramped() {
  constexpr rlim_t kAddressesForCompilers = rlim_t{3} << 30;
  rlimit limit{};
  if (::getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur >= kAddressesForCompilers) return;
  log::warn("`ulimit -v` is below {} GiB, so scripts run slowly and there is no WebAssembly",
            kAddressesForCompilers >> 30);
  JS::DisableJitBackend();
}

// For the whole process.
void configure_compilers(JSContext* cx) {
  JS_SetGlobalJitCompilerOption(cx, JSJITCOMPILER_BASELINE_INTERPRETER_WARMUP_TRIGGER,
                                kRunsBeforeInlineCaches);
  JS_SetGlobalJitCompilerOption(cx, JSJITCOMPILER_BASELINE_WARMUP_TRIGGER, kRunsBeforeBaselineCompiler);
}

void configure(JSContext* cx) {
  JS_SetNativeStackQuota(cx, kThreadStackBytes / 2);
  // Otherwise every promise records a stack.
  JS::ContextOptionsRef(cx).setAsyncStack(false);
}

}  // namespace

std::shared_ptr<Terminator> make_terminator() {
  return std::make_shared<Terminator>();
}

void terminate(Terminator& terminator) {
  terminator.requested = true;
  set_paused(terminator, false);
}

void set_paused(Terminator& terminator, bool is_paused) {
  const std::scoped_lock lock(terminator.mutex);
  terminator.paused = is_paused && !terminator.requested;
  terminator.paused.notify_all();
  if (terminator.context != nullptr) JS_RequestInterruptCallback(terminator.context);
}

Result<std::unique_ptr<Runtime>> Runtime::create() {
  if (first_runtime == nullptr) {
    disable_compilers_if_cramped();
    if (const char* failure = JS_InitWithFailureDiagnostic())
      return fail("cannot start SpiderMonkey: {}", failure);
    if (Status read = read_collector_settings(); !read) return read.error();
    install_helper_threads();
    describe_exotic_wrappers_to_compilers();
  }
  this_thread_context = JS_NewContext(kHeapLimitBytes, first_runtime);
  if (context() == nullptr) return fail("cannot start the JavaScript engine: out of memory");
  if (first_runtime == nullptr) {
    first_runtime = JS_GetRuntime(context());
    configure_compilers(context());
  }

  std::unique_ptr<Runtime> runtime(new Runtime);
  configure(context());
  install_collector();
  install_job_hooks();
  install_module_hooks();
  install_dynamic_code_hook();
  if (!JS_AddInterruptCallback(context(), should_continue) || !load_built_ins()) {
    return fail("cannot start the JavaScript engine: out of memory");
  }
  return runtime;
}

Runtime& Runtime::current() {
  return *this_thread_runtime;
}

Runtime::Runtime() : state_(std::make_unique<State>()) {
  this_thread_runtime = this;
  Engine::open_roots();
  state_->roots.init(context());
}

Runtime::~Runtime() {
  {
    const std::scoped_lock lock(state_->terminator->mutex);
    state_->terminator->context = nullptr;
  }
  state_->on_collection = nullptr;
  deliver_compilations(JS::Dispatchable::ShuttingDown);
  JS::ShutdownAsyncTasks(context());
  Engine::clear_roots();
  state_->cells.drop_roots();
  state_->roots.reset();
  JS_DestroyContext(context());
  this_thread_context = nullptr;
  this_thread_runtime = nullptr;
}

void Runtime::attach(loop::TaskGroup& tasks, std::shared_ptr<loop::Inbox> inbox,
                     std::shared_ptr<Terminator> terminator) {
  state_->tasks = &tasks;
  state_->inbox = std::move(inbox);
  state_->terminator = std::move(terminator);
  allow_helper_threads();
  const std::scoped_lock lock(state_->terminator->mutex);
  state_->terminator->context = context();
}

void Runtime::allow_blocking() {
  JS_SetFutexCanWait(context());
}

bool Runtime::has_used_web_assembly() const {
  return state_->has_used_web_assembly;
}

void Runtime::warm_up() {
  static const JSClass kScratchClass{"Global", JSCLASS_GLOBAL_FLAGS, &JS::DefaultGlobalClassOps};
  const Value& global = state_->first_global = Engine::wrap(checked(JS_NewGlobalObject(
      context(), &kScratchClass, nullptr, JS::DontFireOnNewGlobalHook, JS::RealmOptions())));
  const RealmScope scope(global);
  // This loads the time zone, which a sandbox without Landlock could not, and the JIT's shared code.
  global.get("Date").construct({}).invoke("toString");
  global.invoke("eval", {Value::string("0")});
}

}  // namespace bulkhead::js
