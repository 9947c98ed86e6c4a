#include "app/explore/table_explorer.h"
#include "app/playback/side_by_side.h"
#include "app/scenes/scene.h"
#include "gui/pages/distances/matrix_view.h"
#include "gui/views/image_view.h"
#include "tests/gui/clipping.h"
#include "tests/gui/lessons/lecture_driver.h"
#include "tests/support/backends.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <QLineF>

#include <set>

namespace lloyd::test {
namespace {

/// "badStart" for ":/lessons/03-bad-start.lloyd".
QByteArray testNameOf(const QString& path) {
    QStringList words = QFileInfo(path).baseName().split('-').mid(1);
    for (qsizetype i = 1; i < words.size(); ++i) words[i][0] = words[i][0].toUpper();
    return words.join("").toLatin1();
}

struct Group {
    QPointF mean;
    double squares = 0; ///< The summed squared distances from the mean.
    int size = 0;
};

std::vector<Group> groupsOf(const std::vector<QPointF>& points, const std::vector<std::int32_t>& labels) {
    std::vector<Group> groups(std::ranges::max(labels) + 1);
    for (const int label : labels) ++groups[label].size;
    for (std::size_t row = 0; row < points.size(); ++row)
        groups[labels[row]].mean += points[row] / groups[labels[row]].size;
    for (std::size_t row = 0; row < points.size(); ++row)
        groups[labels[row]].squares += std::pow(QLineF(points[row], groups[labels[row]].mean).length(), 2);
    return groups;
}

} // namespace

/// Each test is named after a built-in lesson's file. It does the lesson's "try" in Present mode, and checks what its
/// "notice" says.
class LectureTest : public QObject {
    Q_OBJECT

    std::unique_ptr<LectureDriver> m_class;

    std::vector<Group> trueGroups() { return groupsOf(m_class->points(), m_class->truth()); }

    double trueInertia() {
        double sum = 0;
        for (const Group& group : trueGroups()) sum += group.squares;
        return sum;
    }

    QPointF centroid(int index) {
        const std::vector<double> all = m_class->centroids();
        return {all[2 * index], all[2 * index + 1]};
    }

    /// How many true groups have a centroid that is nearer to their mean than to any other's.
    int groupsWithACentroid() {
        const std::vector<Group> groups = trueGroups();
        std::set<const Group*> reached;
        for (int index = 0; index < m_class->frame().shown->count(); ++index)
            reached.insert(&*std::ranges::min_element(groups, {}, [place = centroid(index)](const Group& group) {
                return QLineF(place, group.mean).length();
            }));
        return static_cast<int>(reached.size());
    }

    bool stepThroughPicks() {
        while (m_class->frame().shown->count() < m_class->run().settings.k())
            if (!m_class->step()) return false;
        return true;
    }

    bool switchesTrueBlobs() {
        return m_class->push("True Blobs") && m_class->display().trueComponents && m_class->push("True Blobs") &&
               !m_class->display().trueComponents;
    }

    /// Whether several placings of two centroids, before and after playing on, all miss the true groups.
    bool noDragHelps() {
        for (const auto& [first, second] :
             {std::pair<Vec3, Vec3>{{-11, 8}, {11, -8}}, {{0, 0}, {25, 0}}, {{0, 12}, {0, -12}}})
            if (!m_class->dragCentroid(0, first) || !m_class->dragCentroid(1, second) || m_class->agreement() > 0.7 ||
                !m_class->playOn() || m_class->agreement() > 0.7)
                return false;
        return true;
    }

    const MatrixPart& matrix() { return *m_class->find<MatrixView>("Distance matrix")->part(); }

    /// The mean of the drawn cells within the diagonal blocks, over that of the others.
    double blockContrast() {
        const Labels labels = m_class->labels();
        const MatrixPart& part = matrix();
        std::array<double, 2> sums{}, counts{};
        for (std::size_t row = 0; row < part.down.rows.size(); row += 7)
            for (std::size_t column = 1; column < part.across.rows.size(); column += 7) {
                const bool inside = labels[part.down.rows[row]] == labels[part.across.rows[column]];
                sums[inside ? 0 : 1] += part.cell(row, column);
                ++counts[inside ? 0 : 1];
            }
        return sums[0] / counts[0] / (sums[1] / counts[1]);
    }

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }

    void init() {
        requireCurrentBackend();
        if (currentBackend() == BackendChoice::Cuda && !hasGpu()) return;
        for (const QString& path : lessonPaths())
            if (testNameOf(path) == QTest::currentTestFunction())
                m_class = std::make_unique<LectureDriver>(currentBackend(), path);
        if (!m_class) return;
        QVERIFY(m_class->settle());
        QVERIFY(m_class->inView("lesson try") && !m_class->inView("lesson notice"));
        QCOMPARE(m_class->text("message"), "");
    }

    void cleanup() {
        const std::unique_ptr<LectureDriver> driver = std::move(m_class);
        if (!driver || QTest::currentTestFailed()) return;
        QVERIFY(driver->push("Show What to Notice"));
        driver->saveScreenshot("lesson-" + QString(QTest::currentTestFunction()));
        QVERIFY(driver->inView("lesson notice") && driver->inView("lesson try"));
        QVERIFY(!driver->find("lesson warning")->isVisible());
        QCOMPARE(clippedIn(driver->window).join("; "), "");
    }

    void everyLessonIsTried() const {
        for (const QString& path : lessonPaths())
            QVERIFY2(metaObject()->indexOfSlot(testNameOf(path) + "()") >= 0, qPrintable(path));
    }

    void sixBlobs() {
        QVERIFY(m_class->step());
        const auto stepToTheEnd = [&] {
            for (Frame before = m_class->frame(); m_class->step(); before = m_class->frame()) {
                const Frame& now = m_class->frame();
                QCOMPARE_LE(now.objective, before.objective * (1 + 1e-6));
                QVERIFY(now.assigns() ? now.shown->centers == before.shown->centers
                                      : now.labelledBy == before.labelledBy);
            }
        };
        stepToTheEnd();
        QCOMPARE_GT(m_class->agreement(), 0.98);
        QVERIFY(m_class->inView("Inertia") && m_class->dragCentroid(0, {0, 0}));
        stepToTheEnd();
    }

    void objective() {
        QVERIFY(m_class->display().formula && m_class->display().spokes);
        const std::vector<QPointF> points = m_class->points();
        while (m_class->step()) {
            const Labels labels = m_class->labels();
            double sum = 0;
            for (std::size_t row = 0; row < points.size(); ++row) {
                const double length = QLineF(points[row], centroid(labels[row])).length();
                sum += length * length;
                for (int other = 0; other < 3 && m_class->frame().assigns(); ++other)
                    QCOMPARE_LE(length, QLineF(points[row], centroid(other)).length());
            }
            QCOMPARE_LT(std::abs(sum / m_class->frame().objective - 1), 1e-4);
        }
        QVERIFY(m_class->push("Point Distances") && m_class->display().pointDistances);
        const auto* view = m_class->find<ScatterView>("Points");
        const auto top = std::ranges::max_element(points, {}, [](QPointF point) { return point.y(); });
        m_class->click(view->viewport().projection.map({top->x(), top->y(), 0}).toPoint() +
                       view->viewportRect().topLeft());
        QVERIFY(m_class->settle() && m_class->display().neighborhood);
        QCOMPARE(m_class->display().neighborhood->members.front().row, top - points.begin());
    }

    void badStart() {
        QVERIFY(m_class->playOn() && m_class->run().summary.value_or(RunSummary()).converged);
        int split = -1, joined = -1;
        for (int blob = 0; blob < 6; ++blob) {
            if (m_class->homeOf(blob).second < 0.8) split = blob;
            if (m_class->frame().sizes[m_class->homeOf(blob).first] == 200) joined = blob;
        }
        QVERIFY(split >= 0 && joined >= 0);
        const QPointF target = trueGroups()[joined].mean;
        QVERIFY(m_class->dragCentroid(m_class->homeOf(split).first, {target.x(), target.y()}) && m_class->playOn());
        QCOMPARE_GT(m_class->agreement(), 0.98);
        QVERIFY(m_class->push("Undo") && m_class->playOn());
        QCOMPARE_LT(m_class->agreement(), 0.85);
        QVERIFY(m_class->push("Improve") && m_class->playOn());
        QCOMPARE_GT(m_class->agreement(), 0.98);
    }

    void emptyCluster() {
        QCOMPARE(m_class->frame().sizes[3], 0);
        const Labels labels = m_class->labels();
        QLineF longest;
        for (std::size_t row = 0; const QPointF point : m_class->points())
            if (const QLineF line(point, centroid(labels[row++])); line.length() > longest.length()) longest = line;
        QVERIFY(m_class->step());
        QCOMPARE_LT(QLineF(centroid(3), longest.p1()).length(), 1e-3);
    }

    void kmeansPlusPlus() {
        QVERIFY(m_class->step());
        LLOYD_VERIFY_CONTAINS(m_class->text("caption"), "%");
        QVERIFY(stepThroughPicks());
        QCOMPARE(groupsWithACentroid(), 5);
        QVERIFY(m_class->push("Pin This Run") && m_class->set("Start", "k-means++"));
        const PageTabs* pages = m_class->window.findChild<PageTabs*>();
        QCOMPARE(pages->page().info().id, "side-by-side");
        QCOMPARE_GT(m_class->agreement(), 0.98);
        QCOMPARE_GT(pages->timeline().pinned().run()->frames.back().objective, 1.5 * m_class->frame().objective);
    }

    void sixBlobs3d() {
        QVERIFY(stepThroughPicks() && m_class->step());
        QCOMPARE_GT(m_class->agreement(), 0.95);
        QCOMPARE_LE(m_class->run().iterations(), 3);
        const auto* view = m_class->inView<ScatterView>("Points");
        const double yaw = view->pose().yaw;
        m_class->drag("Points", {20, 20}, {90, 20});
        QVERIFY(view->pose().yaw != yaw);
    }

    void wrongK() {
        double before = INFINITY;
        for (const int k : {3, 6, 9}) {
            QVERIFY(m_class->set("k", QString::number(k)) && m_class->inView("Inertia"));
            QCOMPARE(m_class->frame().shown->count(), k);
            QCOMPARE_LT(m_class->frame().objective, before);
            before = m_class->frame().objective;
        }
        QVERIFY(m_class->push("Choose k"));
        QCOMPARE(m_class->window.findChild<PageTabs*>()->page().info().id, "choose-k");
        QVERIFY(m_class->push("Points") && m_class->inView<ScatterView>("Points"));
    }

    void noStructure() {
        std::set<double> results;
        for (int seed = 0; seed < 3; ++seed) {
            QVERIFY(m_class->push("Next Seed") && m_class->playOn());
            QCOMPARE_GT(std::ranges::min(m_class->frame().sizes), 100);
            results.insert(m_class->frame().objective);
        }
        QCOMPARE(results.size(), 3);
        QVERIFY(m_class->push("Paint Points"));
        m_class->drag("Points", {300, 200}, {330, 220});
        QVERIFY(m_class->settle());
        QCOMPARE_GT(m_class->run().subject->info.rows, 1500U);
    }

    void unscaledColumns() {
        QVERIFY(m_class->playOn() && switchesTrueBlobs());
        QCOMPARE_LT(m_class->agreement(), 0.1);
        QVERIFY(m_class->set("Spread along y", "2"));
        QCOMPARE_GT(m_class->agreement(), 0.98);
    }

    void unequalVariance() {
        QVERIFY(m_class->playOn() && switchesTrueBlobs());
        for (const int tight : {1, 2}) {
            QCOMPARE(m_class->homeOf(tight).second, 1);
            QCOMPARE_GT(m_class->crossed().count(m_class->homeOf(tight).first, 0), 25U);
        }
    }

    void unequalSizes() {
        QVERIFY(m_class->playOn());
        QCOMPARE(m_class->homeOf(1).first, m_class->homeOf(2).first);
        QCOMPARE_LT(m_class->homeOf(0).second, 0.6);
        const double splitting = m_class->frame().objective;
        const std::vector<Group> groups = trueGroups();
        const int small = m_class->homeOf(1).first;
        QVERIFY(m_class->dragCentroid(small, {groups[1].mean.x(), groups[1].mean.y()}));
        QVERIFY(m_class->dragCentroid((small + 1) % 3, {groups[2].mean.x(), groups[2].mean.y()}) && m_class->playOn());
        QVERIFY(m_class->homeOf(1).first != m_class->homeOf(2).first && m_class->inView("Inertia"));
        QCOMPARE_GT(m_class->frame().objective, splitting);
    }

    void stretched() {
        QVERIFY(m_class->playOn() && switchesTrueBlobs() && m_class->push("Improve") && m_class->playOn());
        QCOMPARE_LT(m_class->agreement(), 0.5);
        QCOMPARE_LT(m_class->frame().objective, trueInertia());
    }

    void mixture() {
        QVERIFY(m_class->playOn());
        QCOMPARE_GT(m_class->agreement(), 0.98);
        QVERIFY(m_class->set("Covariance", "Spherical"));
        QCOMPARE_LT(m_class->agreement(), 0.5);
    }

    void moons() {
        QVERIFY(m_class->playOn() && noDragHelps() && m_class->set("k", "12"));
        QCOMPARE_GT(m_class->purity(), 0.98);
    }

    void mixtureMoons() {
        QVERIFY(m_class->playOn());
        QCOMPARE_LT(m_class->agreement(), 0.6);
        QVERIFY(m_class->set("k", "8"));
        QCOMPARE_GT(m_class->purity(), 0.95);
        for (const int moon : {0, 1}) QCOMPARE_LT(m_class->homeOf(moon).second, 0.6);
    }

    void hierarchy() {
        QVERIFY(m_class->playOn());
        QCOMPARE(m_class->agreement(), 1);
        QVERIFY(m_class->set("Linkage", "Ward"));
        for (const int moon : {0, 1}) QCOMPARE_GT(m_class->homeOf(moon).second, 0.5);
        QCOMPARE_LT(m_class->agreement(), 0.7);
    }

    void chaining() {
        QVERIFY(m_class->playOn());
        QCOMPARE(std::ranges::max(m_class->frame().sizes), 599);
        QVERIFY(m_class->set("k", "8"));
        QCOMPARE_GT(std::ranges::max(m_class->frame().sizes), 585);
    }

    void rings() {
        QVERIFY(m_class->playOn() && noDragHelps());
        QCOMPARE_LT(QLineF(trueGroups()[0].mean, trueGroups()[1].mean).length(), 3); // Their radii are 17.5 and 35.
    }

    void dbscan() {
        QVERIFY(m_class->playOn());
        QCOMPARE(m_class->agreement(), 1);
        QVERIFY(m_class->set("Radius ε", "2"));
        QCOMPARE_GT(m_class->frame().shown->count(), 10);
        QVERIFY(m_class->set("Radius ε", "12"));
        QCOMPARE(m_class->frame().sizes, std::vector<double>{800});
    }

    void twoDensities() {
        // A larger radius only ever joins more, so 2 and 2.5 bound all the others.
        QVERIFY(m_class->set("Radius ε", "2"));
        QVERIFY(m_class->homeOf(0).first != m_class->homeOf(1).first);
        for (const QString radius : {"2.5", "4", "7"}) {
            QVERIFY(m_class->set("Radius ε", radius));
            QCOMPARE(m_class->homeOf(0).first, m_class->homeOf(1).first);
            if (radius == "2.5") QCOMPARE_GT(m_class->frame().noise, 100);
        }
        QCOMPARE_LT(m_class->frame().noise, 10);
    }

    void hdbscan() {
        QVERIFY(m_class->document.recipe() == readScene(lessonPaths().filter("two-densities").first()).setup.recipe);
        QVERIFY(m_class->playOn());
        QCOMPARE_GT(m_class->agreement(), 0.98);
        QVERIFY(m_class->set("Method", "k-means") && m_class->set("k", "3"));
        QCOMPARE(m_class->homeOf(0).first, m_class->homeOf(1).first);
        QCOMPARE_LT(m_class->homeOf(2).second, 0.7);
    }

    void overlap() {
        QVERIFY(m_class->playOn());
        QCOMPARE_LT(m_class->agreement(), 0.1);
        QCOMPARE_GT(std::ranges::max(m_class->frame().sizes), 500);
        QCOMPARE_LT(std::abs(m_class->frame().noise - 300), 40);
        QVERIFY(m_class->set("Method", "k-means") && m_class->set("k", "3"));
        QCOMPARE_GT(m_class->purity(), 0.85);
    }

    void cosine() {
        const Labels labels = m_class->labels();
        std::set<int> ofShortOnes;
        for (std::size_t row = 0; const QPointF point : m_class->points())
            if (const int label = labels[row++]; QLineF({}, point).length() < 150) ofShortOnes.insert(label);
        QCOMPARE(ofShortOnes.size(), 1);
        QCOMPARE_LT(m_class->agreement(), 0.2);
        QVERIFY(m_class->set("Nearest by", "Cosine"));
        QCOMPARE_GT(m_class->agreement(), 0.98);
    }

    void cosineLengths() {
        QCOMPARE_GT(m_class->agreement(), 0.98);
        QVERIFY(m_class->set("Nearest by", "Cosine") && switchesTrueBlobs());
        QCOMPARE_LT(m_class->purity(), 0.75);
    }

    void map() {
        const auto proportions = [](const std::vector<Group>& groups) {
            const auto width = [&](int index) { return std::sqrt(groups[index].squares / groups[index].size); };
            const auto gap = [&](int index) { return QLineF(groups[0].mean, groups[index].mean).length(); };
            return std::pair(width(2) / width(0), gap(1) / gap(2));
        };
        const auto [width, gap] = proportions(trueGroups());
        QVERIFY(width > 9 && width < 11 && gap < 0.15);
        QVERIFY(m_class->push("Map of the Rows"));
        const Dataset& map = *m_class->inView<ScatterView>("Points")->space()->embedding->coordinates;
        const std::vector<float> values = allRowsOf(map.view());
        std::vector<QPointF> places;
        for (std::size_t i = 0; i < values.size(); i += 2) places.emplace_back(values[i], values[i + 1]);
        const auto [mappedWidth, mappedGap] = proportions(groupsOf(places, m_class->truth()));
        QVERIFY(mappedWidth > 0.8 && mappedWidth < 1.25 && mappedGap > 0.5);
    }

    void photo() {
        QVERIFY(m_class->playOn());
        auto* image = m_class->inView<ImageView>("Image");
        m_class->drag("Image", image->rect().center(), image->rect().center() - QPoint(80, 0));
        QCOMPARE_LT(image->divider(), 0.45);
        const QPoint pin = m_class->pin(0, "Colour cloud");
        m_class->drag("Colour cloud", pin, pin + QPoint(25, 25));
        QVERIFY(m_class->settle() && !m_class->run().edits.empty());
        for (const int k : {16, 64}) {
            QVERIFY(m_class->set("k", QString::number(k)));
            QCOMPARE(image->colorsPainted(), k);
        }
        QVERIFY(waitFor([this] { return m_class->text("live size").contains("of the original's"); }));
    }

    void gpuAgainstCpu() {
        const Comparer& comparer = m_class->document.comparer();
        for (const QString points : {"", "600", "2000000"}) {
            if (!points.isEmpty()) QVERIFY(m_class->set("Points", points) && m_class->push("Compare"));
            QCOMPARE(comparer.contenders().size(), m_class->document.engine().hasGpu() ? 3 : 2);
            for (const Contender& each : comparer.contenders()) QVERIFY(each.entry && m_class->inView(each.name));
            if (comparer.contenders().size() == 3)
                QVERIFY(comparer.contenders()[0].entry.value_or(ContestEntry()).inertia ==
                        comparer.contenders()[1].entry.value_or(ContestEntry()).inertia);
        }
    }

    void distanceMatrix() {
        QVERIFY(m_class->inView("distance times"));
        m_class->press(Qt::Key_Space);
        QVERIFY(m_class->document.playback().playing() && m_class->moment().index < 2 && m_class->playOn());
        QCOMPARE_LT(blockContrast(), 0.7);
        const auto* view = m_class->inView<MatrixView>("Distance matrix");
        m_class->WindowDriver::click("Distance matrix", view->viewportRect().center());
        QVERIFY(m_class->settle() && m_class->display().neighborhood && m_class->push("Zoom to Cells"));
        QCOMPARE_LT(matrix().down.rows.size(), 20U);
    }

    void manyDimensions() {
        QVERIFY(m_class->playOn());
        QCOMPARE_GT(matrix().range.low, 0.9 * matrix().range.high);
        QCOMPARE_GT(blockContrast(), 0.98);
        QVERIFY(m_class->set("Dimensions", "2"));
        QCOMPARE_LT(matrix().range.low, 0.1 * matrix().range.high);
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::LectureTest)
#include "lecture_test.moc"
