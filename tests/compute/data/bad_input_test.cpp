#include "tests/compute/fixtures.h"
#include "tests/support/errors.h"
#include "tests/support/suites.h"

#include <limits>

namespace lloyd::test {

class BadInputTest : public BackendSuite {
    Q_OBJECT

    static constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

    static QString errorOf(const Values& values, std::size_t columns, const Options& options,
                           const Values& weights = {}) {
        return errorFrom([&] { fitHere(values, columns, options, weights); });
    }

    static QString notesOf(const Values& values, std::size_t columns) {
        QString text;
        for (const std::string& note : fitHere(values, columns, {.k = 2}).notes) text += QString::fromStdString(note);
        return text;
    }

private Q_SLOTS:
    void namesTheBadOption() {
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.k = 0}), "k is 0");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.k = 65'536}), "65,535");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.restarts = 0}), "restarts");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.maxIterations = 0}), "iterations");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.tolerance = notANumber}), "tolerance");
    }

    void namesWhatIsWrongWithTheData() {
        LLOYD_VERIFY_CONTAINS(errorOf({}, 2, {}), "no rows");
        LLOYD_VERIFY_CONTAINS(errorOf({1}, 0, {}), "no columns");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2, 3}, 2, {}), "whole rows");
        LLOYD_VERIFY_CONTAINS(errorOf(Values(16'385), 16'385, {}), "16,384");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2, 3, notANumber, INFINITY, 6}, 2, {}), "Row 2, column 2");
        LLOYD_VERIFY_CONTAINS(errorOf({-1.7e308, 1.7e308}, 1, {}), "too far apart");
    }

    void findsAValueThatIsNotFiniteInAnyColumn() {
        constexpr std::size_t columns = 7;
        for (std::size_t column = 0; column < columns; ++column) {
            for (const double bad : {notANumber, double{INFINITY}, double{-INFINITY}}) {
                Values values = clumps(20, columns, 2, 1);
                values[5 * columns + column] = bad;
                LLOYD_VERIFY_CONTAINS(errorOf(values, columns, {}), QString("Row 6, column %1,").arg(column + 1));
            }
        }
    }

    void namesWhatIsWrongWithTheWeights() {
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {}, {1}), "1 weight for 2 rows");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {}, {1, -1}), "row 2");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {}, {0, 0}), "Every weight is 0");
    }

    void namesWhatIsWrongWithTheStart() {
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.k = 2, .start = {1}}), "1 value");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.k = 2, .start = {1, notANumber}}), "Centroid 2");
        LLOYD_VERIFY_CONTAINS(errorOf({1, 2}, 1, {.k = 2, .start = {1, 1e30}}), "too far");
    }

    void predictRefusesDataThatDoesNotSuitTheModel() {
        const Model model = fitHere({1, 2, 3, 4}, 2, {.k = 2}).model;
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { predict({Values{1, 2, 3}, 3}, model); }), "the model has 2");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { predict({Values{1, 1e30}, 2}, model); }), "column 2");
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { predict({Values{1}, 1}, Model{}); }), "centroids");
    }

    void refusesMoreThanMemoryHolds() {
        const RowSource huge{.rows = 4'000'000'000, .columns = 16'000, .read = {}};
        LLOYD_VERIFY_CONTAINS(errorFrom([&] { load(huge); }), "not enough memory");
    }

    void warnsOfAFillValue() {
        Values values = clumps(400, 3, 3, 1);
        QCOMPARE(notesOf(values, 3), "");
        values[31] = 9.97e36;
        LLOYD_VERIFY_CONTAINS(notesOf(values, 3), "column 2");
    }

    void warnsWhenRowsMerge() {
        LLOYD_VERIFY_CONTAINS(notesOf({0, 1, 2, 3, 3, 1e9, 1e9 + 1}, 1), "At least 1 row");
        Values many = clumps(200'000, 1, 3, 1);
        for (double& value : many) value += 1e-9 * static_cast<double>(&value - many.data());
        QCOMPARE(notesOf(many, 1), "");
        many[100] = 1.7e9, many[70'000] = 1.7e9 + 1;
        LLOYD_VERIFY_CONTAINS(notesOf(many, 1), "At least 1 row");
    }

    void warnsWhenSmallWeightsAreRounded() {
        const Result result = fitHere({1, 2, 3}, 1, {.k = 2}, {1e9, 1, 30});
        LLOYD_VERIFY_CONTAINS(QString::fromStdString(result.notes.at(0)), "2 of the smallest");
    }
};

LLOYD_SUITE(BadInputTest)

} // namespace lloyd::test

#include "bad_input_test.moc"
