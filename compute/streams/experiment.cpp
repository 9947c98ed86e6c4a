#include "compute/streams/experiment.h"

#include "compute/core/text.h"

#include <algorithm>
#include <array>
#include <set>

namespace lloyd {
namespace {

/// Returns the total time during which the set of active span kinds met `condition`.
template <typename Condition>
double timeWhile(const std::vector<Span>& spans, Condition condition) {
    std::set<double> moments;
    for (const Span& span : spans) moments.insert({span.begin, span.end});
    double total = 0, previous = 0;
    for (const double moment : moments) {
        std::set<SpanKind> underWay;
        for (const Span& span : spans)
            if (span.begin <= previous && moment <= span.end && span.lane != Span::defaultStreamLane)
                underWay.insert(span.kind);
        if (condition(underWay)) total += moment - previous;
        previous = moment;
    }
    return total;
}

std::string percent(double share) {
    return std::to_string(std::lround(100 * share)) + "%";
}

/// Names the bottleneck of a setup in which nothing prevents overlap.
std::string limitOf(const StreamsOutcome& outcome) {
    constexpr std::array kinds{SpanKind::Upload, SpanKind::Kernel, SpanKind::Download};
    const SpanKind longest = std::ranges::max(kinds, {}, [&](SpanKind kind) { return outcome.busyMilliseconds(kind); });
    const double share = outcome.busyMilliseconds(longest) / outcome.milliseconds();
    const std::string stage =
        longest == SpanKind::Kernel ? "Kernels" : (longest == SpanKind::Upload ? "Uploads" : "Downloads");
    if (share > 0.75) return stage + " fill " + percent(share) + " of the time, so more streams cannot gain much.";
    constexpr double shortChunk = 0.05; // Milliseconds. Issuing a chunk's calls takes the host a good part of that.
    if (outcome.milliseconds() / outcome.setup.chunks < shortChunk)
        return "The chunks are so short that the cost of each call matters: fewer may be faster.";
    if (outcome.setup.issuing.streams == 2) return "Two streams keep only two of the three stages busy: try more.";
    return "The first upload and the last download have nothing to overlap with: more chunks make them shorter.";
}

} // namespace

double StreamsOutcome::endOf(std::span<const Span> spans) {
    return spans.empty() ? 0 : std::ranges::max(spans, {}, &Span::end).end;
}

double StreamsOutcome::busyMilliseconds(SpanKind kind) const {
    return timeWhile(spans, [=](const std::set<SpanKind>& underWay) { return underWay.contains(kind); });
}

double StreamsOutcome::overlappedShare() const {
    if (spans.empty()) return 0;
    return timeWhile(spans, [](const std::set<SpanKind>& underWay) { return underWay.size() > 1; }) / milliseconds();
}

std::string StreamsOutcome::explanation() const {
    const Issuing& issuing = setup.issuing;
    if (issuing.streams == 1) return "A single stream does its work strictly in order, so nothing can overlap.";
    if (setup.chunks == 1)
        return "There is one chunk, whose kernel needs its upload and whose download needs its kernel. The other "
               "streams have nothing to do.";
    if (issuing.defaultStreamCall)
        return "A call on the default stream waits for all blocking streams, and they all wait for it, so each one "
               "is a barrier. Streams made with cudaStreamNonBlocking would not wait.";
    if (!setup.pinned)
        return "A copy engine cannot use pageable memory, so the driver passes each copy through a buffer of its own. "
               "That is slower, and holds up the host, which cannot issue the next chunk meanwhile.";
    if (copyEngines == 0) return "This card has no copy engine, so it cannot copy while it computes.";
    if (issuing.order == IssueOrder::StageByStage && setup.chunks > issuing.streams)
        return "Issued stage by stage, a stream's first kernel queues behind its later uploads, and its first download "
               "behind its later kernels. Issue chunk by chunk, or give each chunk a stream.";
    const std::string engines =
        copyEngines == 1 ? "With one copy engine, a copy can run beside a kernel but not beside another copy. "
                         : "With " + grouped(copyEngines) +
                               " copy engines, one chunk can go up and another come down while a third is computed. ";
    return engines + limitOf(*this);
}

} // namespace lloyd
