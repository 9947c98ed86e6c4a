#include "compute/core/random.h"
#include "compute/methods/registry.h"
#include "compute/open_backend.h"
#include "compute/validation/stability.h"
#include "compute/validation/structure.h"
#include "tests/support/suites.h"

#include <QTest>

#include <numbers>

namespace lloyd::test {

/// Whether clusters are real, and whether they are stable.
class ValidationTest : public QObject {
    Q_OBJECT

    using Value = std::function<double(int row, int column)>;

    static double uniform(int row, int column) { return Random(7).fork(column).uniform(row); }
    static double normal(int row, int column) {
        return std::sqrt(-2 * std::log(1 - uniform(row, column))) *
               std::cos(2 * std::numbers::pi * uniform(row, column + 1000));
    }

    void cluster(int rows, int columns, const Value& value, const std::string& method, int k) {
        std::vector<double> values;
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < columns; ++column) values.push_back(value(row, column));
        m_rows = std::make_shared<const Dataset>(rowsOf({values, static_cast<std::size_t>(columns)}), m_pacer);
        m_settings = Settings(**std::ranges::find(methods(), method, &Method::id));
        m_settings.setK(k);
        m_settings.set("restarts", 5);
        Outcome outcome = m_settings.method().run(*m_backend->load(m_rows, m_pacer), {m_settings}, m_pacer);
        m_settings = outcome.summary.resolved(m_settings);
        m_partition = {std::move(outcome.labels), outcome.last.shown->count()};
    }

    Structure::Verdict verdict() { return testStructure(*m_rows, m_partition, 0, *m_backend, m_pacer).verdict; }
    Stability stability(double seconds = 600) {
        return measureStability(*m_rows, m_partition, m_settings, *m_backend, m_pacer, seconds);
    }

    Pacer m_pacer;
    std::unique_ptr<Backend> m_backend = openBackend(BackendChoice::Cpu).backend;
    std::shared_ptr<const Dataset> m_rows;
    Settings m_settings{*methods().front()};
    Partition m_partition;

private Q_SLOTS:
    void oneCloudHasNoClusters() {
        const std::array<Value, 5> clouds{uniform, normal,
                                          [](int row, int column) { return normal(row, column) + 4 * normal(row, 99); },
                                          [](int row, int column) { return std::exp(normal(row, column)); },
                                          [](int row, int column) { return std::floor(7 * uniform(row, column)); }};
        for (const Value& cloud : clouds)
            for (const int columns : {1, 2, 6, 50}) {
                cluster(1000, columns, cloud, "kmeans", 4);
                QCOMPARE(verdict(), Structure::Verdict::OneCloud);
            }
    }

    void directionsAreJudgedAsACloudIs() {
        for (const int columns : {2, 3, 8, 50})
            for (const auto& [shift, gap] : {std::pair{0, 0}, {30, 0}, {0, 12}, {30, 12}}) {
                const auto value = [shift = shift, gap = gap](int row, int j) {
                    return normal(row, j) + (j == 0 ? shift : j == 1 ? gap * (row % 2 - 0.5) : 0);
                };
                const auto direction = [&](int row, int column) {
                    double squares = 0;
                    for (int j = 0; j < columns; ++j) squares += value(row, j) * value(row, j);
                    return value(row, column) / std::sqrt(squares);
                };
                cluster(1000, columns, direction, "kmeans", 4);
                QCOMPARE(verdict(), gap > 0 ? Structure::Verdict::Clustered : Structure::Verdict::OneCloud);
            }
    }

    void separateGroupsAreRealWhateverKWasAsked() {
        for (const int columns : {1, 2, 50})
            for (const int k : {1, 3, 12}) {
                cluster(
                    300, columns, [](int row, int j) { return normal(row, j) + (j == 0 ? row % 3 * 8 : 0); }, "kmeans",
                    k);
                QCOMPARE(verdict(), Structure::Verdict::Clustered);
            }
    }

    void ringsAreRealAndStable() {
        const auto ring = [](int row, int column) {
            const double angle = 2 * std::numbers::pi * uniform(row, 5);
            return (1 + row % 2) * (column == 0 ? std::cos(angle) : std::sin(angle)) + 0.05 * normal(row, column);
        };
        cluster(2000, 2, ring, "dbscan", 0);
        QCOMPARE(m_partition.clusters, 2);
        QCOMPARE(verdict(), Structure::Verdict::Clustered);
        QCOMPARE_GT(std::ranges::min(stability().scores), 0.8);
    }

    void aFewRowsCannotTell() {
        cluster(20, 2, normal, "kmeans", 2);
        QCOMPARE(verdict(), Structure::Verdict::TooFewRows);
    }

    void onlyTheHalvesOfARoundCloudAreUnstable() {
        for (const char* method : {"kmeans", "gmm", "agglomerative"}) {
            cluster(
                400, 8, [](int row, int j) { return row % 4 == 0 ? 30 + normal(row, j) / 4 : normal(row, j); }, method,
                3);
            const Stability found = stability();
            QCOMPARE(found.runs, 20);
            QCOMPARE(found.sampledRows, 200U);
            for (int index = 0; index < 3; ++index)
                QVERIFY2(index == m_partition.clusterOf(0) ? found.scores[index] == 1
                                                           : found.scores[index] < Stability::stable,
                         method);
            QVERIFY(stability().scores == found.scores);
        }
    }

    void stabilityEndsWhenTimeIsUpOrWhenCancelled() {
        cluster(400, 2, normal, "kmeans", 3);
        const Stability late = stability(0);
        QVERIFY(late.cutShort && late.runs == 0 && std::isnan(late.scores[0]));
        int polls = 0;
        m_pacer = Pacer([&](const Progress&) { return ++polls < 30; });
        QVERIFY_THROWS_EXCEPTION(Cancelled, stability());
        m_pacer = Pacer();
    }
};

} // namespace lloyd::test

LLOYD_SUITE(lloyd::test::ValidationTest)
#include "validation_test.moc"
