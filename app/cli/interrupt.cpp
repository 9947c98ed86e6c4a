#include "app/cli/interrupt.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace lloyd::cli {
namespace {

std::atomic<int> caughtSignal = 0;

} // namespace

void catchInterrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action = {};
        // What the parent chose to ignore, as nohup does, stays ignored.
        if (sigaction(number, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action.sa_handler = [](int caught) { caughtSignal = caught; };
        action.sa_flags = SA_RESETHAND;
        sigaction(number, &action, nullptr);
    }
}

bool interrupted() {
    return caughtSignal != 0;
}

void endIfInterrupted() {
    if (interrupted()) std::raise(caughtSignal);
}

} // namespace lloyd::cli
