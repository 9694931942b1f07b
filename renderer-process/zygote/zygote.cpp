#include "renderer-process/zygote/zygote.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "common/log.h"
#include "common/pipe.h"
#include "common/trace.h"
#include "ipc/codec.h"
#include "ipc/transport.h"
#include "renderer-process/sandbox/sandbox.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/text/font.h"
#include "renderer-process/text/system_fonts.h"
#include "renderer-process/web/front/renderer/features.h"
#include "renderer-process/web/front/renderer/renderer.h"
#include "renderer-process/zygote/fork.h"
#include "renderer-process/zygote/start_up_pages.h"
#include "renderer-process/zygote/thread_room.h"

namespace bulkhead::zygote {
namespace {

// A block of this size gets a mapping of its own, which goes back to the kernel when it is freed.
constexpr int kLargeBlockBytes = 1 << 20;

// For this long after it is ready to fork, the zygote leaves the cores to the first page.
constexpr auto kHeadStartOfFirstPage = std::chrono::milliseconds(100);

// What every renderer starts with.
struct Inheritance {
  pid_t browser;
  std::optional<ipc::Transport> zygote_channel;
  std::unique_ptr<js::Runtime> runtime;
  sandbox::Sandbox sandbox;
};

Status set_up_process() {
  // The browser decides what a signal from the terminal means, and a region that is too large is an error.
  for (const int signal : {SIGINT, SIGQUIT, SIGHUP, SIGPIPE, SIGTTOU, SIGXFSZ}) {
    std::signal(signal, SIG_IGN);
  }
  pthread_attr_t threads{};
  if (::pthread_attr_init(&threads) != 0 ||
      ::pthread_attr_setstacksize(&threads, js::kThreadStackBytes) != 0 ||
      ::pthread_setattr_default_np(&threads) != 0) {
    return fail("cannot set the size of threads' stacks");
  }
  ::pthread_attr_destroy(&threads);
  // Left alone, malloc raises these to the size of the largest block freed so far, and each thread's arena
  // then keeps the pages of a decoded photograph or a large response for good.
  ::mallopt(M_MMAP_THRESHOLD, kLargeBlockBytes);
  ::mallopt(M_TRIM_THRESHOLD, 2 * kLargeBlockBytes);
  return sandbox::limit_memory();
}

// A new renderer's whole life. No web content reaches it before run_renderer(), by when it is sandboxed.
Status become_renderer(Inheritance& inherited, msg::ForkRenderer orders) {
  die_with_parent(inherited.browser);
  // The zygote's channel may already have received descriptors that are meant for the next renderer.
  inherited.zygote_channel.reset();
  ::prctl(PR_SET_NAME, "bulkhead-render");
  log::start("renderer", orders.options.log_level);

  const Result<ipc::SharedRegion> status = ipc::SharedRegion::map(UniqueFd(std::move(orders.status)));
  if (!status) return status.error();
  std::optional<ipc::SharedRegion> trace_buffer;
  if (orders.trace) {
    Result<ipc::SharedRegion> mapped = ipc::SharedRegion::map(UniqueFd(std::move(orders.trace)));
    if (!mapped) return mapped.error();
    trace::start(trace_buffer.emplace(std::move(*mapped)).bytes());
  }

  const bool threads_are_scarce = are_threads_scarce();
  Result<msg::SandboxLevel> level =
      orders.options.sandbox ? inherited.sandbox.enter() : msg::SandboxLevel::none;
  if (level && threads_are_scarce) {
    if (const Status room = check_room_for_threads(); !room) level = room.error();
  }
  return web::run_renderer(std::move(inherited.runtime), std::move(orders),
                           *reinterpret_cast<msg::RendererStatus*>(status->bytes().data()), level,
                           threads_are_scarce);
}

msg::FromZygote fork_renderer(Inheritance& inherited, msg::ForkRenderer orders) {
  const RendererId renderer = orders.renderer;
  const Result<pid_t> pid = fork_sibling();
  if (!pid) return msg::ForkFailed{renderer, pid.error().message};
  if (*pid != 0) return msg::RendererForked{renderer, *pid};

  const Status ended = become_renderer(inherited, std::move(orders));
  if (!ended) log::error("{}", ended.error().message);
  ::_exit(1);
}

// The part of starting that the first page need not wait for.
void finish_starting() {
  text::warm_up_more_fonts();
  wait_for_other_threads();
  release_start_up_pages();
}

// Waits for the browser's next request. If `finish_at` comes first, it finishes starting meanwhile.
Result<ipc::Packet> next_request(ipc::Transport& browser, std::optional<TimePoint>& finish_at) {
  while (finish_at && SteadyClock().now() < *finish_at && !browser.socket().peer_is_gone()) {
    ipc::Packet packet;
    const Result<bool> received = browser.try_receive(packet);
    if (!received) return received.error();
    if (*received) return packet;
    if (!browser.prepare_to_sleep() || !wait_until_readable(browser.socket().fd(), *finish_at)) continue;
    if (const Status drained = browser.socket().drain(); !drained) return drained.error();
  }
  if (std::exchange(finish_at, std::nullopt)) finish_starting();
  return browser.receive_waiting();
}

// So that the cause reaches the user with each page that cannot be opened.
Status refuse_every_fork(ipc::Transport& browser, const Error& cause) {
  while (Result<ipc::Packet> packet = browser.receive_waiting()) {
    const Result<msg::ToZygote> request = ipc::decode<msg::ToZygote>(std::move(*packet));
    if (!request) return request.error();
    const msg::ForkFailed refusal{std::get<msg::ForkRenderer>(*request).renderer, cause.message};
    if (!browser.send_waiting(ipc::encode<msg::FromZygote>(refusal))) break;
  }
  return {};
}

// The fonts take as long to start as all the rest together.
std::jthread start_fonts() {
  try {
    return std::jthread(text::warm_up_fonts);
  } catch (const std::system_error&) {
    text::warm_up_fonts();
    return {};
  }
}

Status serve_browser() {
  const pid_t browser_pid = ::getppid();
  die_with_parent(browser_pid);
  ::prctl(PR_SET_NAME, "bulkhead-zygote");
  Result<ipc::Transport> channel =
      ipc::Transport::open({UniqueFd(msg::kZygoteMemoryFd), UniqueFd(msg::kZygoteSocketFd)});
  if (!channel) return fail("this program is started by bulkhead, not by hand");
  if (Status ready = set_up_process(); !ready) return refuse_every_fork(*channel, ready.error());

  std::jthread font_starter = start_fonts();
  web::bind_features();
  style::warm_up_rules();
  Result<std::unique_ptr<js::Runtime>> runtime = js::Runtime::create();
  if (!runtime) return refuse_every_fork(*channel, runtime.error());
  (*runtime)->warm_up();
  if (font_starter.joinable()) font_starter.join();
  // Never destroyed: the engine could not shut down without its helper threads.
  auto& inherited = *new Inheritance{browser_pid, std::move(*channel), std::move(*runtime),
                                     sandbox::Sandbox(text::system_font_files())};
  ipc::Transport& browser = *inherited.zygote_channel;
  style::warm_up_initial_style();
  wait_for_other_threads();

  std::optional<TimePoint> finish_at = SteadyClock().now() + kHeadStartOfFirstPage;
  while (true) {
    Result<ipc::Packet> packet = next_request(browser, finish_at);
    if (!packet) return browser.socket().peer_is_gone() ? Status() : packet.error();
    Result<msg::ToZygote> request = ipc::decode<msg::ToZygote>(std::move(*packet));
    if (!request) return request.error();
    const msg::FromZygote reply = fork_renderer(inherited, std::get<msg::ForkRenderer>(std::move(*request)));
    if (!browser.send_waiting(ipc::encode(reply))) return {};
  }
}

}  // namespace

void run() {
  log::start("zygote", log::Level::warn);
  const Status ended = serve_browser();
  if (!ended) log::error("{}", ended.error().message);
  // Not exit(): the engine's static destructors expect it to have been shut down.
  ::_exit(ended ? 0 : 1);
}

}  // namespace bulkhead::zygote
