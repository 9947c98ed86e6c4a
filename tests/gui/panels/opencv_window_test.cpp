#include "tests/gui/window_driver.h"
#include "tests/support/suites.h"

#include <QTest>

#include <opencv2/core.hpp>

#include <semaphore>

namespace lloyd::test {
namespace {

/// Holds up cv::kmeans, as large data would, where it makes room for its 6 centres.
class Obstacle : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int dimensions, const int* sizes, int type, void* subject, std::size_t* step,
                           cv::AccessFlag access, cv::UMatUsageFlags usage) const override {
        if (sizes[0] == 6 && !reached.exchange(true)) {
            std::ignore = gate.try_acquire_for(std::chrono::minutes(3));
            passed = true;
        }
        return cv::Mat::getStdAllocator()->allocate(dimensions, sizes, type, subject, step, access, usage);
    }
    bool allocate(cv::UMatData*, cv::AccessFlag, cv::UMatUsageFlags) const override { return false; }
    void deallocate(cv::UMatData*) const override {}

    mutable std::binary_semaphore gate{0};
    mutable std::atomic<bool> reached = false, passed = false;
};

} // namespace

class OpenCvWindowTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aComparisonHoldsUpNeitherCancelNorARunNorQuit() {
        static Obstacle obstacle; // The abandoned thread outlives the test.
        cv::Mat::setDefaultAllocator(&obstacle);
        {
            WindowDriver driver(BackendChoice::Cpu);
            QVERIFY(driver.finish());
            driver.choose("Compare");
            QVERIFY(waitFor([] { return obstacle.reached.load(); }));
            cv::Mat::setDefaultAllocator(cv::Mat::getStdAllocator());
            driver.choose("Cancel");
            QVERIFY(!driver.document.activity());

            driver.type("k", "4");
            QVERIFY(driver.finish());
            QCOMPARE(driver.moment().frame()->shown->count(), 4);
            driver.choose("Compare");
            QVERIFY(waitFor([&] { return driver.document.comparer().current().name == "OpenCV"; }));
            QVERIFY(driver.window.close());
        }
        QVERIFY(!obstacle.passed);
        obstacle.gate.release();
        QTRY_VERIFY(obstacle.passed);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::OpenCvWindowTest)
#include "opencv_window_test.moc"
