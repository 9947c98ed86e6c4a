#include "compute/open_backend.h"
#include "compute/streams/lab.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

namespace lloyd::test {

/// What is worked out from an experiment's spans, which needs no GPU.
class ExperimentTest : public QObject {
    Q_OBJECT

    /// Two chunks on two streams. Each stage takes 1 ms, but a kernel takes `kernel`.
    static StreamsOutcome twoChunks(double kernel) {
        StreamsOutcome outcome{{.chunks = 2}, "Card", 2};
        for (int chunk = 0; chunk < 2; ++chunk) {
            const double start = 1 + chunk * kernel;
            outcome.spans.push_back({SpanKind::Upload, "", chunk + 1, 1.0 * chunk, chunk + 1.0});
            outcome.spans.push_back({SpanKind::Kernel, "", chunk + 1, start, start + kernel});
            outcome.spans.push_back({SpanKind::Download, "", chunk + 1, start + kernel, start + kernel + 1});
        }
        outcome.oneStreamMilliseconds = 2 * (kernel + 2);
        return outcome;
    }

    static QString explanationOf(const StreamsOutcome& outcome) {
        return QString::fromStdString(outcome.explanation());
    }

private Q_SLOTS:
    void measuresOverlap() {
        const StreamsOutcome outcome = twoChunks(1);
        QCOMPARE(outcome.milliseconds(), 4.0);
        QCOMPARE(outcome.speedup(), 1.5);
        QCOMPARE(outcome.overlappedShare(), 0.5);
        QCOMPARE(outcome.busyMilliseconds(SpanKind::Kernel), 2.0);
    }

    void explainsWhatStandsInTheWay() {
        LLOYD_VERIFY_CONTAINS(explanationOf(twoChunks(9)), "Kernels fill 90%");
        StreamsOutcome outcome = twoChunks(1);
        LLOYD_VERIFY_CONTAINS(explanationOf(outcome), "With 2 copy engines");
        outcome.copyEngines = 1;
        LLOYD_VERIFY_CONTAINS(explanationOf(outcome), "one copy engine");
        outcome.setup.pinned = false;
        LLOYD_VERIFY_CONTAINS(explanationOf(outcome), "pageable");
        outcome.setup.issuing.defaultStreamCall = true;
        LLOYD_VERIFY_CONTAINS(explanationOf(outcome), "default stream");
        outcome.setup.issuing.streams = 1;
        LLOYD_VERIFY_CONTAINS(explanationOf(outcome), "single stream");
    }

    void refusesWhatCannotBeRun() {
        const auto errorOf = [](const StreamsSetup& setup) {
            Pacer pacer;
            return errorFrom([&] { StreamsLab().run(*openBackend(BackendChoice::Cpu).backend, setup, pacer); });
        };
        LLOYD_VERIFY_CONTAINS(errorOf({.job = StreamsJob::MatrixProduct}), "need a GPU");
        LLOYD_VERIFY_CONTAINS(errorOf({.chunks = 65}), "from 1 to 64");
        LLOYD_VERIFY_CONTAINS(errorOf({.issuing = {9}}), "from 1 to 8");
    }
};

LLOYD_SUITE(ExperimentTest)

} // namespace lloyd::test

#include "experiment_test.moc"
