#include "tests/compute/hard_cases.h"

#include "compute/core/random.h"
#include "tests/compute/fixtures.h"

#include <QTest>

namespace lloyd::test {
namespace {

enum Kind { Clumps, Noise, Lattice, NearTies, Outliers, FarGroups, OneColumn, Weighted, KindCount };

Values dataOf(Kind kind, std::size_t rows, std::size_t columns, int k) {
    Values values = clumps(rows, columns, k, kind);
    const Random random(kind);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t row = i / columns;
        const double noise = random.uniform(i);
        if (kind == Noise) values[i] = noise;
        // Whole numbers make exact ties, and a hair on top of them ties that only the last bits break.
        if (kind == Lattice || kind == NearTies) values[i] = std::floor(noise * (columns > 4 ? 2 : 21));
        if (kind == NearTies) values[i] += std::ldexp(random.uniform(values.size() + i), -21);
        if (kind == Outliers && row % 997 == 5) values[i] *= std::pow(10, row % 9);
        if (kind == FarGroups) values[i] = noise + 3000 * static_cast<double>(row % 2);
        if (kind == OneColumn) values[i] = noise * (i % columns == 1 ? 1e4 : 1);
    }
    return values;
}

} // namespace

void addHardCases(std::initializer_list<std::array<int, 3>> shapes) {
    QTest::addColumn<int>("kind");
    QTest::addColumn<int>("rows");
    QTest::addColumn<int>("columns");
    QTest::addColumn<int>("k");
    constexpr std::array<const char*, KindCount> names{"clumps",   "noise",      "lattice",    "near ties",
                                                       "outliers", "far groups", "one column", "weighted"};
    for (const auto& [rows, columns, k] : shapes)
        for (int kind = 0; kind < KindCount; ++kind)
            QTest::addRow("%s %dx%d k=%d", names.at(kind), rows, columns, k) << kind << rows << columns << k;
}

HardCase currentHardCase() {
    QFETCH(int, kind);
    QFETCH(int, rows);
    QFETCH(int, columns);
    QFETCH(int, k);
    const Values values = dataOf(static_cast<Kind>(kind), rows, columns, k);
    Values weights(kind == Weighted ? rows : 0);
    for (std::size_t row = 0; row < weights.size(); ++row) weights[row] = static_cast<double>(row % 5);
    Pacer pacer;
    return {std::make_shared<const Dataset>(rowsOf({values, static_cast<std::size_t>(columns), weights}), pacer),
            Values(values.begin(), values.begin() + std::ptrdiff_t{k} * columns), k, kind};
}

} // namespace lloyd::test
