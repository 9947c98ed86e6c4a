#include "compute/methods/dbscan/scanner.h"

#include "compute/methods/dbscan/cpu/passes.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/methods/dbscan/cuda/passes.h"
#endif

namespace lloyd::dbscan {

void Scanner::with(NeighborSearch& search, const Points& points, Pacer& pacer,
                   const std::function<void(Scanner&)>& work) {
    constexpr std::size_t bytesPerRow = 12;
    search.withTree(bytesPerRow * points.info().rows, pacer, [&](SearchPasses& memory, const KdTree& tree) {
        Scanner scanner(memory, tree, search.onDevice() ? &points : nullptr, pacer);
        work(scanner);
    });
}

Scanner::Scanner(SearchPasses& memory, const KdTree& tree, const Points* onDevice, Pacer& pacer)
    : m_memory(&memory), m_onDevice(onDevice), m_pacer(&pacer), m_job{tree} {
    allocate(m_job.summaries, 2 * std::size_t{tree.firstLeaf});
    allocate(m_job.counters, ScanJob::lastWave);
    allocate(m_job.cores, tree.leaves());
    wait();
}

void Scanner::wait() {
    std::uint32_t row = 0;
    m_memory->download(m_job.tree.rows, &row, sizeof row, *m_pacer);
}

void Scanner::run(Pass pass, std::uint32_t items) {
#ifdef LLOYD_WITH_CUDA
    if (m_onDevice) return cuda::runDbscanPass(*m_onDevice, pass, m_job, items, *m_pacer);
#endif
    cpu::runDbscanPass(pass, m_job, items, *m_pacer);
}

void Scanner::reset(DensityRule rule, std::size_t counters) {
    m_job.rule = rule;
    const std::vector<std::uint32_t> zeros(counters);
    m_memory->upload(zeros.data(), m_job.counters, std::span(zeros).size_bytes(), *m_pacer);
    run(Pass::ResetNodes, divideUp(2 * std::size_t{m_job.tree.firstLeaf}, KdTree::leafRows));
}

std::uint32_t Scanner::counter(std::size_t index) {
    std::uint32_t value = 0;
    m_memory->download(m_job.counters + index, &value, sizeof value, *m_pacer);
    return value;
}

void Scanner::findCores(DensityRule rule) {
    allocate(m_job.outliers, m_job.tree.leaves());
    allocate(m_job.parents, m_job.tree.size);
    reset(rule, 1);
    run(Pass::FindCores);
}

void Scanner::linkCores() {
    run(Pass::LinkCores);
}

void Scanner::joinBorders() {
    run(Pass::JoinBorders);
}

std::optional<std::vector<Tally>> Scanner::tally() {
    allocate(m_job.slots, m_job.tree.size);
    allocate(m_job.tallies, std::min(m_job.tree.size, ScanJob::mostClusters));
    run(Pass::NumberRoots);
    const std::uint32_t clusters = counter(0);
    if (clusters > ScanJob::mostClusters) return {};
    run(Pass::TallyClusters);
    std::vector<Tally> tallies(clusters);
    if (clusters > 0) m_memory->download(m_job.tallies, tallies.data(), std::span(tallies).size_bytes(), *m_pacer);
    return tallies;
}

void Scanner::labelRows(std::span<const std::uint16_t> labelOfCluster) {
    allocate(m_job.labelOfSlot, ScanJob::mostClusters);
    allocate(m_job.labels.bytes, m_job.tree.size * sizeof(std::uint16_t));
    allocate(m_job.isCore, m_job.tree.size);
    m_job.noiseLabel = static_cast<int>(labelOfCluster.size());
    m_job.labels.wide = bytesPerLabel(m_job.noiseLabel + 1) == 2;
    if (!labelOfCluster.empty())
        m_memory->upload(labelOfCluster.data(), m_job.labelOfSlot, labelOfCluster.size_bytes(), *m_pacer);
    run(Pass::LabelRows);
    wait();
}

void Scanner::download(Labels& labels, Buffer<std::uint8_t>& core) {
    labels = Labels(m_job.tree.size, m_job.noiseLabel + 1);
    core = Buffer<std::uint8_t>(m_job.tree.size);
    m_memory->download(m_job.labels.bytes, labels.view().bytes, labels.byteCount(), *m_pacer);
    m_memory->download(m_job.isCore, core.data(), core.size(), *m_pacer);
}

Buffer<std::uint16_t> Scanner::spreadWaves(float limit, std::span<const WaveMark> marks) {
    Buffer<std::uint16_t> waves(marks.size());
    allocate(m_job.marks, marks.size());
    allocate(m_job.waves, waves.size());
    for (Front* front : {&m_job.front, &m_job.nextFront}) {
        allocate(front->lanes, m_job.tree.leaves());
        allocate(front->leaves, m_job.tree.leaves());
    }
    m_memory->upload(marks.data(), m_job.marks, marks.size_bytes(), *m_pacer);
    reset({limit}, ScanJob::lastWave);
    m_job.wave = 0;
    run(Pass::SeedWaves);
    for (m_job.wave = 1; m_job.wave < ScanJob::lastWave; ++m_job.wave) {
        const std::uint32_t leaves = counter(m_job.wave - 1);
        if (leaves == 0) break;
        std::swap(m_job.front, m_job.nextFront);
        run(Pass::SpreadWave, leaves);
    }
    m_memory->download(m_job.waves, waves.data(), std::span(waves).size_bytes(), *m_pacer);
    return waves;
}

} // namespace lloyd::dbscan
