#include "compute/core/limits.h"

#include "compute/core/text.h"

#include <lloyd/error.h>

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>

namespace lloyd {
namespace {

double freeHostMemory() {
    double bytes = std::numeric_limits<double>::infinity();
    std::ifstream meminfo("/proc/meminfo");
    for (std::string word; meminfo >> word;)
        if (double kibibytes = 0; word == "MemAvailable:" && meminfo >> kibibytes) bytes = kibibytes * 1024;
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
    return bytes;
}

} // namespace

void requireHostMemory(double bytes, const std::string& purpose) {
    constexpr double notWorthAsking = 256e6;
    if (bytes < notWorthAsking) return;
    if (const double available = freeHostMemory(); bytes > available)
        throw Error("There is not enough memory for " + purpose + ": " + byteSize(bytes) + " is needed and " +
                    byteSize(available) + " is free.");
}

} // namespace lloyd
