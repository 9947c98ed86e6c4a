#include "app/jobs/exit_deadline.h"
#include "app/jobs/job_queue.h"
#include "app/jobs/worker.h"
#include "tests/support/child_test.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QElapsedTimer>
#include <QFile>
#include <QProcess>
#include <QTest>

#include <future>
#include <semaphore>
#include <sys/personality.h>

namespace lloyd::test {
namespace {

/// A worker that needs no event loop.
struct Rig {
    void deliverUntil(const std::function<bool()>& done) {
        while (!done()) {
            woken.acquire();
            worker.deliver();
        }
    }
    void finish() {
        deliverUntil([this] { return worker.idle(); });
    }
    Lane lane(Priority priority) {
        return {worker, priority, [this](const std::exception_ptr& failure) { log += failure ? "!" : "."; }};
    }
    void say(Job& job, const char* word) {
        job.reply([this, word] { log += word; });
    }
    Work saying(const char* word) {
        return [this, word](Job& job) { say(job, word); };
    }

    /// Starts a job that polls until `released`, and waits until it runs.
    void occupy(Lane& lane) {
        lane.start([this](Job& job) {
            say(job, "(");
            while (!released) job.pacer.poll();
            say(job, ")");
        });
        deliverUntil([this] { return log.endsWith('('); });
    }

    QString log;
    std::atomic<bool> released = false;
    std::counting_semaphore<> woken{0};
    Worker worker{[this] { woken.release(); }};
};

/// Notes the thread that destroys it.
struct Witness {
    std::thread::id* place;
    ~Witness() { *place = std::this_thread::get_id(); }
};

} // namespace

class WorkerTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aNewerJobCancelsTheOlderInItsLane() {
        Rig rig;
        Lane lane = rig.lane(Priority::Background);
        rig.occupy(lane);
        lane.start(rig.saying("new"));
        rig.finish();
        QCOMPARE(rig.log, "(new.");
    }

    void lateRepliesAreDropped() {
        Rig rig;
        Lane lane = rig.lane(Priority::Background);
        std::promise<void> replied;
        lane.start([&](Job& job) {
            rig.say(job, "old");
            replied.set_value();
        });
        replied.get_future().wait();
        lane.start(rig.saying("new"));
        rig.finish();
        QCOMPARE(rig.log, "new.");
    }

    void onlyAHigherPriorityRunsInside() {
        Rig rig;
        Lane run = rig.lane(Priority::Background), peer = rig.lane(Priority::Background);
        Lane view = rig.lane(Priority::Drawing);
        rig.occupy(run);
        peer.start(rig.saying("peer"));
        view.start(rig.saying("view"));
        rig.deliverUntil([&] { return !view.busy(); });
        rig.released = true;
        rig.finish();
        QCOMPARE(rig.log, "(view.).peer.");
    }

    void aJobThatPollsOftenIsNotInterruptedAtEachPoll() {
        JobQueue queue([] {});
        int interruptions = 0;
        QElapsedTimer timer;
        timer.start();
        queue.post(std::make_shared<Ticket>(), [&](Job& job) {
            for (int poll = 0; poll < 1000; ++poll) {
                const auto picture = std::make_shared<Ticket>();
                picture->priority = Priority::Drawing;
                queue.post(picture, [&](Job&) { ++interruptions; });
                job.pacer.poll();
                picture->cancelled = true;
            }
        });
        queue.close();
        queue.serve();
        QCOMPARE_GE(interruptions, 1);
        QCOMPARE_LE(interruptions, 1 + timer.elapsed() / 5);
    }

    void aFailureInsideSparesTheInterruptedJob() {
        Rig rig;
        Lane run = rig.lane(Priority::Background), view = rig.lane(Priority::Drawing);
        rig.occupy(run);
        view.start([](Job&) { throw Error("No."); });
        rig.deliverUntil([&] { return !view.busy(); });
        rig.released = true;
        rig.finish();
        QCOMPARE(rig.log, "(!).");
    }

    void ownedObjectsDieOnTheWorker() {
        std::thread::id worked, died;
        {
            Rig rig;
            Lane lane = rig.lane(Priority::Background);
            const auto witness = rig.worker.owner()(std::make_unique<Witness>(&died));
            lane.start([&](Job&) { worked = std::this_thread::get_id(); });
            rig.finish();
        }
        QVERIFY(died == worked);
        QVERIFY(died != std::this_thread::get_id());
    }

    void anAbandonedJobIsNotWaitedFor() {
        const auto gate = std::make_shared<std::promise<void>>();
        const auto passed = std::make_shared<std::atomic<bool>>(false);
        {
            Worker worker([] {}, Worker::Ending::Abandon);
            Lane lane(worker, Priority::Background, {});
            std::promise<void> begun;
            lane.start([&begun, gate, passed](Job&) {
                begun.set_value();
                gate->get_future().wait_for(std::chrono::seconds(20));
                *passed = true;
            });
            begun.get_future().wait();
        }
        QVERIFY(!*passed);
        gate->set_value();
        QTRY_VERIFY(*passed);
    }

    void aDeadlineEndsAProcessWhoseJobNeverPolls() {
        if (ChildTest::message().isEmpty()) {
            QCOMPARE(ChildTest("worker").exitCode(), 42);
            return;
        }
        std::optional<ExitDeadline> deadline(41);
        deadline.reset();
        Rig rig;
        Lane lane = rig.lane(Priority::Background);
        lane.start([&](Job& job) {
            rig.say(job, "(");
            std::this_thread::sleep_for(std::chrono::minutes(1));
        });
        rig.deliverUntil([&] { return rig.log == "("; });
        deadline.emplace(42);
    }

    void threadSanitizerFindsOnlyAPlantedRace_data() {
        QTest::addColumn<bool>("planted");
        QTest::newRow("as it is") << false;
        QTest::newRow("with a lock left out") << true;
    }
    void threadSanitizerFindsOnlyAPlantedRace() {
        QFETCH(bool, planted);
        const QString program = QCoreApplication::applicationDirPath() + "/scheduling_stress";
        if (!QFile::exists(program)) QSKIP("This compiler has no ThreadSanitizer.");
        QProcess stress;
        stress.setProcessChannelMode(QProcess::MergedChannels);
        stress.setEnvironment(QProcess::systemEnvironment() << "TSAN_OPTIONS=halt_on_error=1");
        // GCC 12's runtime cannot start with the wide random addresses of newer kernels.
        stress.setChildProcessModifier([] { personality(ADDR_NO_RANDOMIZE); });
        stress.start(program, planted ? QStringList("--plant-race") : QStringList());
        QVERIFY(stress.waitForFinished(600'000));
        const QString output = stress.readAll();
        if (output.contains("unexpected memory mapping")) QSKIP("ThreadSanitizer cannot start on this system.");
        LLOYD_VERIFY_CONTAINS(output, planted ? "ThreadSanitizer: data race" : "jobs ran to their end");
        QCOMPARE(output.contains("JobQueue::progressOf"), planted);
        QCOMPARE(stress.exitCode() != 0, planted);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::WorkerTest)
#include "worker_test.moc"
