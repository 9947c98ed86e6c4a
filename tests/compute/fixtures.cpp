#include "tests/compute/fixtures.h"

#include "compute/core/random.h"
#include "compute/open_backend.h"
#include "tests/support/test_data.h"

#include <fstream>
#include <iterator>

namespace lloyd::test {

Result BackendSuite::fitHere(const Values& values, std::size_t columns, Options options, const Values& weights) {
    options.execution.backend = currentBackend();
    return fit({values, columns, weights}, options);
}

std::unique_ptr<Points> BackendSuite::load(const RowSource& source) {
    return backend->load(std::make_shared<const Dataset>(source, pacer), pacer);
}

void BackendSuite::init() {
    requireCurrentBackend();
    if (currentBackend() == BackendChoice::Cpu || hasGpu()) backend = openBackend(currentBackend()).backend;
}

Values clumps(std::size_t rows, std::size_t columns, int groups, std::uint64_t seed) {
    const Random random(seed);
    Values values(rows * columns);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::uint64_t group = random.fork(0).bits(i / columns) % groups;
        const std::uint64_t center = random.fork(1).bits(group * columns + i % columns) % 65536;
        const std::uint64_t noise = random.fork(2).bits(i);
        values[i] = static_cast<double>(center + noise % 8191 + (noise >> 32) % 8191) / 1024 - 40;
    }
    return values;
}

std::vector<Argb> noisyImage(int width, int height, bool alpha) {
    const Random random(7);
    std::vector<Argb> pixels;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const auto noise = static_cast<Argb>(random.bits(pixels.size()));
            const Argb ramp = x * 240 / width << 16 | y * 240 / height << 8 | (x + 2 * y) % 240;
            const Argb opacity = !alpha || y % 3 == 0 ? 255 : (y % 3 == 1 ? 0 : noise >> 24);
            pixels.push_back(opacity << 24 | (ramp + (noise & 0x0f0f0f)));
        }
    }
    return pixels;
}

Values pointFile(const QString& name) {
    std::ifstream file(testData("points/" + name).toStdString());
    return {std::istream_iterator<double>(file), {}};
}

void addPointSets() {
    QTest::addColumn<double>("sse");
    QTest::addColumn<int>("passes");
    QTest::newRow("s1") << 8.917650006651e12 << 2;
    QTest::newRow("s2") << 1.327919412513e13 << 7;
    QTest::newRow("a1") << 1.214625752226e10 << 3;
    QTest::newRow("a3") << 2.893741509969e10 << 3;
    QTest::newRow("unbalance") << 2.144920628477e11 << 2;
}

} // namespace lloyd::test
