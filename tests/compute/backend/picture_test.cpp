#include "compute/image/color_point.h"
#include "compute/methods/kmeans/backends.h"
#include "compute/open_backend.h"
#include "tests/compute/fixtures.h"
#include "tests/support/suites.h"

#include <algorithm>

namespace lloyd::test {

class PictureTest : public BackendSuite {
    Q_OBJECT

    static PictureRequest plane(int width, int height) {
        return {.width = width, .height = height, .x = {{1, 0}, 0}, .y = {{0, 1}, 0}};
    }

private Q_SLOTS:
    void pointsFallInTheirPixelsAndMixTheirColors() {
        const Values values{0.5, 0.5, 2.2, 1.5, 2.8, 1.5, 3.1, 0.5, -0.1, 0.5};
        const auto points = load(rowsOf({values, 2}));
        Labels labels(5, 2);
        for (int row = 0; row < 5; ++row) labels.view().set(row, row % 2);
        const auto assignment = makeAssignment(*points, 2);
        assignment->setLabels(labels, pacer);

        PictureRequest request = plane(3, 2);
        request.labels = assignment.get();
        request.palette = {0xffc80000, 0xff0000c8};
        const auto picture = points->draw(request, pacer);
        QCOMPARE(picture[5], 0xff640064);
        QVERIFY(alphaOf(picture[0]) > 64 && alphaOf(picture[0]) < 255);
        QVERIFY(channelOf(picture[0], 0) > 0 && (picture[0] & 0xffff) == 0);
        QCOMPARE(std::ranges::count(picture, 0U), 4);
    }

    void changedPointsStandOut() {
        const auto points = load(rowsOf({Values{0.5, 0.5, 1.5, 0.5, 2.5, 0.5}, 2}));
        const auto before = makeAssignment(*points, 2), after = makeAssignment(*points, 2);
        before->relabel(points->info().fromUser(Values{0, 0, 4, 0}), pacer);
        after->relabel(points->info().fromUser(Values{0, 0, 2, 0}), pacer);
        PictureRequest request = plane(3, 1);
        request.labels = after.get();
        request.palette = {0xff0000ff, 0xff0000ff};
        request.before = before.get();
        request.highlight = 0xffff0000;
        const auto picture = points->draw(request, pacer);
        QCOMPARE(picture[1], 0xffff0000);
        QVERIFY(picture[0] == picture[2] && alphaOf(picture[0]) < 128 && channelOf(picture[0], 0) == 0);
    }

    void rampShowsSquaredDistance() {
        const auto points = load(rowsOf({Values{0.5, 0.5, 1.5, 0.5, 2.5, 0.5}, 2}));
        const auto assignment = makeAssignment(*points, 1);
        PictureRequest request = plane(3, 1);
        request.rampCenters = points->rows(std::vector<std::size_t>{0});
        assignment->relabel(request.rampCenters, pacer);
        request.labels = assignment.get();
        request.rampEnd = static_cast<float>(assignment->greatestDistance(request.rampCenters, pacer));
        request.palette = {0xff000000, 0xff000001, 0xff000002, 0xff000003, 0xff000004};
        const auto picture = points->draw(request, pacer);
        QCOMPARE(std::vector(picture.begin(), picture.end()), (std::vector{0xff000000, 0xff000001, 0xff000004}));
    }

    void imageColorsAreTheirOwn() {
        const std::vector<Argb> image{0xff010080, 0xff000140};
        const auto picture = backend->loadImage(image, pacer)->draw(plane(2, 2), pacer);
        QCOMPARE(picture[1], image[0]);
        QCOMPARE(picture[2], image[1]);
    }

    void isTheSameOnBothBackends() {
        const auto dataset = std::make_shared<const Dataset>(rowsOf({clumps(300'000, 3, 7, 1), 3}), pacer);
        const auto drawOn = [&](Backend& chosen, std::size_t step) {
            const auto points = chosen.load(dataset, pacer);
            const auto assignment = makeAssignment(*points, 3);
            assignment->relabel(points->rows(std::vector<std::size_t>{0, 1, 2}), pacer);
            const auto picture = points->draw({200,
                                               150,
                                               {{2, 0.5, -1}, 100},
                                               {{0, 2, 1}, 70},
                                               assignment.get(),
                                               {0xffe69f00, 0xff56b4e9, 0xff009e73},
                                               step},
                                              pacer);
            return std::vector(picture.begin(), picture.end());
        };
        const auto full = drawOn(*backend, 1), preview = drawOn(*backend, 50);
        QCOMPARE_LT(std::ranges::count(full, 0U), std::ranges::count(preview, 0U));
        const auto cpu = openBackend(BackendChoice::Cpu).backend;
        QVERIFY(full == drawOn(*cpu, 1));
        QVERIFY(preview == drawOn(*cpu, 50));
    }
};

LLOYD_SUITE(PictureTest)

} // namespace lloyd::test

#include "picture_test.moc"
