#include "app/cli/interrupt.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <initializer_list>

namespace lloyd::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> caughtSignal = 0;
std::atomic<Clock::time_point> caughtAt = Clock::time_point::max();

void endBy(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void onSignal(int number) {
    // Some programs, such as `timeout`, send their signal twice in a row.
    constexpr std::chrono::milliseconds grace(500);
    if (caughtSignal.exchange(number) == 0)
        caughtAt = Clock::now();
    else if (Clock::now() - grace > caughtAt.load())
        endBy(number);
}

} // namespace

void catchInterrupts() {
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

void endIfInterrupted() {
    if (interrupted()) endBy(caughtSignal);
}

} // namespace lloyd::cli
