#include "compute/core/limits.h"

#include "compute/core/text.h"

#include <lloyd/error.h>

#include <sys/resource.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>

namespace lloyd {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// Returns the number that follows the word `key` in a file, or the file's first number if `key` is empty.
std::optional<double> numberInFile(const std::string& path, std::string_view key = {}) {
    std::ifstream file(path);
    for (std::string word; word != key && file >> word;) {
    }
    double number = 0;
    return file >> number ? std::optional(number) : std::nullopt;
}

/// Returns the bytes left under `ulimit -v` or `ulimit -d`. `key` names the usage in /proc/self/status.
double roomUnderLimit(decltype(RLIMIT_AS) resource, std::string_view key) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
    return static_cast<double>(limit.rlim_cur) - numberInFile("/proc/self/status", key).value_or(0) * 1024;
}

/// Returns the bytes left under the memory limits of the process's control group and its ancestors. The page cache can
/// be dropped, so it counts as free.
double roomInControlGroups() {
    double room = unlimited;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && line.find(":memory:") == std::string::npos) continue;
        const std::string root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory", prefix = unified ? "" : "total_";
        for (std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);; group.resize(group.rfind('/'))) {
            const std::string files = root + group + "/memory.";
            if (const auto limit = numberInFile(files + (unified ? "max" : "limit_in_bytes"))) {
                const double cached = numberInFile(files + "stat", prefix + "inactive_file").value_or(0) +
                                      numberInFile(files + "stat", prefix + "active_file").value_or(0);
                const double used = numberInFile(files + (unified ? "current" : "usage_in_bytes")).value_or(0);
                room = std::min(room, *limit - used + cached);
            }
            if (group.find('/') == std::string::npos) break;
        }
    }
    return room;
}

double freeHostMemory() {
    return std::max(0.0, std::min({numberInFile("/proc/meminfo", "MemAvailable:").value_or(unlimited) * 1024,
                                   roomUnderLimit(RLIMIT_AS, "VmSize:"), roomUnderLimit(RLIMIT_DATA, "VmData:"),
                                   roomInControlGroups()}));
}

} // namespace

bool hasHostMemory(double bytes) {
    constexpr double notWorthAsking = 64e6;
    return bytes < notWorthAsking || bytes <= freeHostMemory();
}

void requireHostMemory(double bytes, const std::string& purpose) {
    if (!hasHostMemory(bytes))
        throw Error("There is not enough memory for " + purpose + ": " + byteSize(bytes) + " is needed and " +
                    byteSize(freeHostMemory()) + " is free.");
}

} // namespace lloyd
