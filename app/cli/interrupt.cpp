#include "app/cli/interrupt.h"

#include "app/io/output_file.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <initializer_list>
#include <string_view>
#include <unistd.h>

namespace lloyd::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> caughtSignal = 0;
std::atomic<Clock::time_point> caughtAt = Clock::time_point::max();
std::atomic<bool> finished = false;
std::atomic<bool> announced = false;
std::optional<timer_t> deadline;

void endBy(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void onDeadline(int) {
    if (!finished && !OutputFile::anyDraftHasAName()) endIfInterrupted();
}

void onSignal(int number) {
    // Some programs, such as `timeout`, send their signal twice in a row.
    constexpr std::chrono::milliseconds grace(500);
    constexpr itimerspec soonAndThenOften{{0, 10'000'000}, {0, 100'000'000}};
    if (caughtSignal.exchange(number) == 0) {
        caughtAt = Clock::now();
        std::signal(SIGALRM, onDeadline);
        if (deadline) timer_settime(*deadline, 0, &soonAndThenOften, nullptr);
    } else if (Clock::now() - grace > caughtAt.load()) {
        endBy(number);
    }
}

} // namespace

void catchInterrupts() {
    if (timer_t timer{}; timer_create(CLOCK_MONOTONIC, nullptr, &timer) == 0) deadline = timer;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action = {};
        // What the parent chose to ignore, as nohup does, stays ignored.
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action.sa_handler = onSignal;
        sigaction(number, &action, nullptr);
    }
}

bool interrupted() {
    return caughtSignal != 0;
}

void finishUninterrupted() {
    finished = true;
}

void endIfInterrupted() {
    if (!interrupted()) return;
    // On a terminal, the message replaces the progress line.
    const std::string_view words = isatty(STDERR_FILENO) == 1 ? "\r\033[KCancelled.\n" : "Cancelled.\n";
    if (!finished && !announced.exchange(true)) std::ignore = write(STDERR_FILENO, words.data(), words.size());
    endBy(caughtSignal);
}

} // namespace lloyd::cli
