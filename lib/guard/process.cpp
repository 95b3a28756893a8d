#include "guard/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>

#include "guard/wire.hpp"
#include "mdp/input_error.hpp"

namespace tdlemma::guard {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};
std::atomic<pid_t> running_group = 0;

/// The subject has a process group of its own, so Ctrl-C would not reach it.
void end_with_subject(int signal) {
  if (running_group > 0) kill(-running_group, SIGKILL);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

class Child {
 public:
  explicit Child(std::vector<std::string> command) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    std::array<int, 3> theirs{};
    for (int stream = 0; stream < 3; ++stream) {
      std::array<int, 2> ends{};
      if (pipe2(ends.data(), O_CLOEXEC) != 0)
        throw InputError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
      theirs[stream] = ends[stream == 0 ? 0 : 1];
      streams[stream] = {ends[stream == 0 ? 1 : 0],
                         static_cast<short>(stream == 0 ? POLLOUT : POLLIN), 0};
      fcntl(streams[stream].fd, F_SETFL, O_NONBLOCK);
      posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    }
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    const int error =
        posix_spawnp(&pid_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    for (const int end : theirs) close(end);
    if (error != 0)
      throw InputError(
          fmt::format("cannot run {}: {}", quoted_excerpt(command.front()), std::strerror(error)));
    running_group = pid_;
    std::signal(SIGPIPE, SIG_IGN);
    for (std::size_t i = 0; i < ending_signals.size(); ++i)
      handlers_[i] = std::signal(ending_signals[i], end_with_subject);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
    running_group = 0;
    for (std::size_t i = 0; i < ending_signals.size(); ++i)
      std::signal(ending_signals[i], handlers_[i]);
    for (int stream = 0; stream < 3; ++stream) shut(stream);
  }

  void shut(int stream) {
    if (streams[stream].fd >= 0) close(std::exchange(streams[stream].fd, -1));
  }

  /// Appends what is there to read. False if there was nothing.
  bool read_into(int stream, std::string& text) {
    if (streams[stream].fd < 0) return false;
    std::array<char, 1 << 16> block{};
    const ssize_t count = read(streams[stream].fd, block.data(), block.size());
    if (count == 0) shut(stream);
    if (count > 0) text.append(block.data(), count);
    return count > 0;
  }

  /// How it ended, or "" while it runs. It is not reaped, so its group's id cannot be reused.
  std::string ending() const {
    siginfo_t info{};
    if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return "";
    return info.si_code == CLD_EXITED
               ? fmt::format("it exited with status {} before answering", info.si_status)
               : fmt::format("it crashed: {}", strsignal(info.si_status));
  }

  std::array<pollfd, 3> streams{};

 private:
  pid_t pid_ = 0;
  std::array<void (*)(int), ending_signals.size()> handlers_{};
};

/// Every case is sent at once, so a subject that buffers its output still works.
class Conversation {
 public:
  Conversation(const Suite& suite, const std::vector<std::string>& command, double timeout)
      : suite_(suite),
        child_(command),
        timeout_(timeout),
        longest_line_(suite.options.level == "audit" ? 1 << 28 : 1 << 20) {
    for (const auto& [id, given] : suite.cases) unsent_ += case_line(suite.options, id, given);
  }

  std::vector<Answer> run() && {
    while (!is_over()) {
      poll(child_.streams.data(), child_.streams.size(), 20);
      send();
      const std::string ending = child_.ending();  // asked first, so that its last words are read
      const bool has_spoken = child_.read_into(1, output_);
      const bool has_logged = child_.read_into(2, log_);
      log_.erase(0, log_.size() - std::min<std::size_t>(log_.size(), 2000));
      if (!ending.empty() && !has_spoken && !output_.empty()) output_ += '\n';
      take_lines();
      if (is_over()) break;
      if (output_.size() > longest_line_) {
        fail(fmt::format("it flooded its output: over {} MiB with no end of line",
                         longest_line_ >> 20));
      } else if (!ending.empty() && !has_spoken && !has_logged) {
        fail(ending);
      } else if (std::chrono::duration<double>(Clock::now() - last_answer_).count() > timeout_) {
        fail(fmt::format("it gave no answer in {} s, and was stopped; --timeout allows more",
                         timeout_));
      }
    }
    return std::move(answers_);
  }

 private:
  bool is_over() const {
    return answers_.size() == suite_.cases.size() ||
           (!answers_.empty() && !answers_.back().error.empty() && answers_.back().is_last);
  }

  void fail(const std::string& cause) {
    answers_.push_back(
        {.error =
             log_.empty() ? cause : fmt::format("{}. Its standard error ended:\n{}", cause, log_)});
  }

  void send() {
    if (child_.streams[0].fd < 0) return;
    const ssize_t count = write(child_.streams[0].fd, unsent_.data(), unsent_.size());
    if (count > 0) unsent_.erase(0, count);
    if (unsent_.empty() || (count < 0 && errno == EPIPE)) child_.shut(0);
  }

  void take_lines() {
    std::size_t start = 0;
    for (std::size_t end = 0;
         !is_over() && (end = output_.find('\n', std::max(start, searched_))) != std::string::npos;
         start = end + 1) {
      const std::string_view line = std::string_view(output_).substr(start, end - start);
      if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
      answers_.push_back(parse_answer(line, suite_.cases[answers_.size()].first));
      last_answer_ = Clock::now();
    }
    searched_ = output_.erase(0, start).size();
  }

  const Suite& suite_;
  Child child_;
  double timeout_;
  std::size_t longest_line_;
  std::string unsent_, output_, log_;
  std::size_t searched_ = 0;
  std::vector<Answer> answers_;
  Clock::time_point last_answer_ = Clock::now();
};

}  // namespace

std::vector<Answer> ask_command(const Suite& suite, const std::vector<std::string>& command,
                                double timeout) {
  return Conversation(suite, command, timeout).run();
}

}  // namespace tdlemma::guard
