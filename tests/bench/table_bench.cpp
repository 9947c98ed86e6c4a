// Measures how fast tables of several kinds are read, and in how much memory. Exits with 1 if a target is missed.

#include "app/formats/table_reader.h"
#include "app/tables/encoding.h"
#include "compute/core/parallel.h"

#include <QElapsedTimer>
#include <QLocale>
#include <QTemporaryDir>

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <random>

namespace lloyd {
namespace {

constexpr double leastMegabytesPerSecond = 150;
constexpr double bytesPerCell = 12, spareBytes = 100e6;
constexpr double mostGrowth = 15; ///< Of the time, for ten times the rows.

struct Kind {
    const char* name;
    int columns;
    char delimiter;
    std::function<QByteArray(double)> cell; ///< From a number between 0 and 1.
    QByteArray lastCell = {};
    const char* encoding = utf8Name;
};

std::vector<Kind> kinds() {
    const auto fixed = [](double x) { return QByteArray::number(x * 100, 'f', 4); };
    const auto exact = [](double x) { return QByteArray::number(x, 'e', 18); };
    const auto digit = [](double x) { return QByteArray::number(static_cast<int>(x * 10)); };
    const auto european = [](double x) { return QLocale(QLocale::German).toString(x * 1e5, 'f', 2).toUtf8(); };
    return {{"3 columns, 4 decimals", 3, ',', fixed},
            {"10 columns as NumPy saves them", 10, ' ', exact},
            {"20 columns of one digit", 20, ',', digit},
            {"5 columns like 12.345,67", 5, ';', european},
            {"4 columns and quoted text", 4, ',', fixed, "\"Adult, one egg\nseen \"\"twice\"\"\""},
            {"3 columns in UTF-16", 3, '\t', fixed, {}, "utf-16le"},
            {"16,384 columns", 16'384, ',', fixed}};
}

/// Writes a megabyte of rows over and over. Returns the file's size.
double writeSample(const QString& path, const Kind& kind, int megabytes) {
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): every run reads the same file.
    std::uniform_real_distribution<double> uniform;
    std::string rows;
    while (rows.size() < 1'000'000) {
        QByteArrayList cells;
        for (int j = 0; j < kind.columns; ++j) cells << kind.cell(uniform(random));
        if (!kind.lastCell.isEmpty()) cells << kind.lastCell;
        rows += encodeText(cells.join(kind.delimiter).toStdString() + '\n', kind.encoding);
    }
    std::ofstream file(path.toStdString(), std::ios::binary);
    for (int i = 0; i < megabytes; ++i) file << rows;
    return static_cast<double>(rows.size()) * megabytes;
}

double statusBytes(const std::string& key) {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == key) status >> kibibytes;
    return kibibytes * 1024;
}

struct Reading {
    double seconds = 1e9, processorSeconds = 1e9;
    double peakBytes = 0, cells = 0;
};

/// The best times of five. The peak is the whole process's, until the engine has its copy of the values.
Reading measure(const QString& path) {
    Reading best;
    Pacer pacer;
    for (int run = 0; run < 5; ++run) {
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs") << 5; // Resets the peak.
        QElapsedTimer timer;
        timer.start();
        const std::clock_t start = std::clock();
        const Table table = readTable(path, {}, pacer);
        best.seconds = std::min(best.seconds, static_cast<double>(timer.nsecsElapsed()) / 1e9);
        best.processorSeconds =
            std::min(best.processorSeconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
        if (run > 0) continue;
        const Dataset dataset(table.source, pacer);
        best.peakBytes = statusBytes("VmHWM:");
        best.cells = static_cast<double>(table.rowMap.inputRows() * table.columns.size());
    }
    return best;
}

bool report(const Kind& kind, const QString& path) {
    writeSample(path, kind, 20);
    const Reading small = measure(path);
    const double bytes = writeSample(path, kind, 200);
    const Reading large = measure(path);
    const double speed = bytes / 1e6 / large.seconds, growth = large.processorSeconds / small.processorSeconds;
    const double allowed = bytes + bytesPerCell * large.cells + spareBytes;
    const bool met = speed >= leastMegabytesPerSecond && large.peakBytes <= allowed && growth <= mostGrowth;
    std::printf("%-32s %6.0f %13.0f %9.1f %8.0f %8.0f%s\n", kind.name, speed, bytes / 1e6 / large.processorSeconds,
                growth, large.peakBytes / 1e6, allowed / 1e6, met ? "" : "  missed");
    std::fflush(stdout);
    return met;
}

/// Twenty named columns of unlike scales. Every fourth has a long tail, and one cell in a hundred is a gap.
void writeMixedTable(const QString& path, int millionRows) {
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): every run reads the same file.
    std::normal_distribution<double> normal;
    QByteArray rows;
    for (int cell = 0; cell < 20 * 10'000; ++cell) {
        const int column = cell % 20;
        const double value =
            column % 4 == 0 ? std::exp(3 + 1.2 * normal(random)) : (50 + column * normal(random)) * column;
        rows += (random() % 100 == 0 ? "" : QByteArray::number(value, 'f', 3)) + (column == 19 ? '\n' : ',');
    }
    std::ofstream file(path.toStdString(), std::ios::binary);
    file << "a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,u\n";
    for (int i = 0; i < 100 * millionRows; ++i) file.write(rows.data(), rows.size());
}

/// Sets the whole way to the engine's copy, with logarithms, z-scores and filled gaps, beside the parsing alone.
bool reportPreparation(const QString& path) {
    constexpr double mostRatio = 2;
    Pacer pacer;
    const auto bestOf = [](int runs, const auto& work) {
        double best = INFINITY;
        for (int run = 0; run < runs; ++run) {
            QElapsedTimer timer;
            timer.start();
            work();
            best = std::min(best, static_cast<double>(timer.nsecsElapsed()) / 1e9);
        }
        return best;
    };
    std::printf("\n%-32s %9s %11s %6s %8s\n", "20 mixed columns", "parsed, s", "prepared, s", "ratio", "peak MB");
    bool met = true;
    double first = 0;
    for (const int millions : {1, 10}) {
        writeMixedTable(path, millions);
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs") << 5;
        const int runs = millions == 1 ? 5 : 2;
        const double parsed = bestOf(runs, [&] { readTable(path, {}, pacer, [](Table&) {}); });
        const double prepared = bestOf(runs, [&] { const Dataset dataset(readTable(path, {}, pacer).source, pacer); });
        if (millions == 1) first = prepared;
        const bool holds = millions == 1 ? prepared <= mostRatio * parsed : prepared <= mostGrowth * first;
        std::printf("%2d million rows %26.2f %11.2f %6.2f %8.0f%s\n", millions, parsed, prepared, prepared / parsed,
                    statusBytes("VmHWM:") / 1e6, holds ? "" : "  missed");
        met &= holds;
    }
    return met;
}

} // namespace
} // namespace lloyd

int main() try {
    const lloyd::ThreadLimit twoCores(2);
    const QTemporaryDir folder;
    std::printf("%-32s %6s %12s %9s %8s %8s\n", "200 MB of", "MB/s", "MB/CPU second", "10x rows", "peak MB", "allowed");
    bool met = true;
    for (const lloyd::Kind& kind : lloyd::kinds()) met &= lloyd::report(kind, folder.filePath("table.csv"));
    met &= lloyd::reportPreparation(folder.filePath("table.csv"));
    return met ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
