// A Chromium of our own, spoken to in the DevTools protocol over --remote-debugging-pipe:
// https://chromedevtools.github.io/devtools-protocol/. Calls block; it belongs to the thread that starts it.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "common/pipe.h"
#include "common/subprocess.h"

namespace bulkhead::experiments {

class DevToolsPipe {
 public:
  using EventHandler = std::function<void(const boost::json::object&)>;

  struct Response {
    Result<boost::json::object> result;
    double delay_ms = 0;
  };

  // It gets a new profile, which goes with this object.
  static Result<DevToolsPipe> start(std::vector<std::string> argv, Duration patience);

  pid_t pid() const { return process_.pid(); }

  // It hears of events while any call here waits. It may send, but not wait.
  void on_event(EventHandler handler) { on_event_ = std::move(handler); }

  // `session` is empty for the browser itself.
  Result<boost::json::object> call(std::string_view session, std::string_view method,
                                   boost::json::object params = {});

  // The two halves of call(). A failure to send shows when waiting.
  int send(std::string_view session, std::string_view method, boost::json::object params = {});
  Result<Response> wait_for(int id);

  // Reads until the condition holds. False if our patience ran out first.
  Result<bool> read_until(const std::function<bool()>& condition);

  // Takes in what has arrived, without waiting.
  void read_what_is_there();

  Status close();

 private:
  struct FolderRemover {
    void operator()(const std::filesystem::path* folder) const;
  };
  using Profile = std::unique_ptr<const std::filesystem::path, FolderRemover>;

  DevToolsPipe(Profile profile, Subprocess process, UniqueFd commands, UniqueFd messages, Duration patience);

  Result<bool> read_message(TimePoint deadline);

  Profile profile_;
  Subprocess process_;
  UniqueFd commands_;
  LineReader messages_;
  Duration patience_;
  EventHandler on_event_;
  int last_id_ = 0;
  std::map<int, TimePoint> sent_;
  std::map<int, Response> responses_;
};

}  // namespace bulkhead::experiments
