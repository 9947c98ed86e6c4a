#include "app/cli/command.h"

#include "app/streams/outcome_json.h"
#include "compute/core/text.h"
#include "compute/streams/lab.h"

namespace lloyd::cli {
namespace {

std::string textOf(const StreamsSetup& setup) {
    const Issuing& issuing = setup.issuing;
    return counted(setup.chunks, "chunk") + " of " + (setup.pinned ? "pinned" : "pageable") + " memory on " +
           counted(issuing.streams, "stream") + ", issued " +
           (issuing.order == IssueOrder::ChunkByChunk ? "chunk by chunk" : "stage by stage") +
           (issuing.defaultStreamCall ? ", with a call on the default stream after each kernel.\n" : ".\n");
}

std::string textOf(const StreamsOutcome& outcome) {
    const auto busy = [&](SpanKind kind) { return duration(outcome.busyMilliseconds(kind)); };
    const TextRows figures{
        {"total", duration(outcome.milliseconds()), rounded(outcome.speedup(), 3) + "× the speed of one stream"},
        {"on one stream", duration(outcome.oneStreamMilliseconds)},
        {"overlapped", std::to_string(std::lround(100 * outcome.overlappedShare())) + "%"},
        {"uploading", busy(SpanKind::Upload)},
        {"computing", busy(SpanKind::Kernel)},
        {"downloading", busy(SpanKind::Download)}};
    return describe(outcome.setup.job) + ", on " + outcome.device + ".\n" + textOf(outcome.setup) + '\n' +
           aligned(figures, 3) + '\n' + outcome.explanation() + '\n' +
           (outcome.matchesCpu ? "Checked: the result is the CPU's, to the bit.\n" : "");
}

class StreamsCommand : public Command {
public:
    std::string name() const override { return "streams"; }
    std::string summary() const override { return "Measure how well copies and kernels overlap on the GPU"; }

    std::vector<Option> options() override {
        return {{"--job", "kmeans|distances|product", "What to compute (default distances)",
                 setChoice(m_setup.job, streamsJobNames())},
                {"--chunks", "N", "How many pieces to cut the job into (default 8)",
                 setWhole(m_setup.chunks, 1, StreamsSetup::mostChunks)},
                {"--order", "chunk|stage", "Issue the work chunk by chunk (the default), or stage by stage",
                 setChoice(m_setup.issuing.order, issueOrderNames())},
                {"--default-stream", "", "Make the mistake of a call on the default stream between blocking streams",
                 [this](const std::string&) { m_setup.issuing.defaultStreamCall = true; }}};
    }

    Report run(Context& context) override {
        const CommonOptions& common = context.options();
        if (common.backend == BackendChoice::Cpu)
            throw UsageError("Streams need a GPU, so this command cannot go with --backend cpu.");
        // The trace is of the experiment's own run, and not of the whole command.
        OutputFile* traceFile = context.openOutputIfNamed(common.trace, OutputKind::Trace, {});
        if (!context.onGpu()) throw Error("Streams need a GPU. " + context.whyNoGpu());
        m_setup.issuing.streams = common.chunking.streams;
        m_setup.pinned = !common.chunking.pageable;

        context.begin("Measuring");
        const StreamsOutcome outcome = StreamsLab().run(context.backend(), m_setup, context.pacer());
        if (traceFile) traceFile->write(encodeOutcome(outcome));
        context.commitOutputs();
        if (!outcome.matchesCpu) context.error("The GPU's result differs from the CPU's.");
        return {jsonOf(outcome), textOf(outcome), !outcome.matchesCpu};
    }

private:
    StreamsSetup m_setup;
};

} // namespace

std::unique_ptr<Command> makeStreamsCommand() {
    return std::make_unique<StreamsCommand>();
}

} // namespace lloyd::cli
