#include "app/io/image/image_builder.h"

#include "compute/core/limits.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"
#include "compute/core/text.h"

#include <lloyd/error.h>

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t bytesPerBand = 768 * 1024;
constexpr std::size_t tasksPerBand = 16;
constexpr std::int64_t maxSide = 50'000'000; // A row of a QImage has under 2^31 bits.

QSize checkedSize(const ImageHeader& header) {
    if (header.width <= 0 || header.height <= 0) throw ImageFault("it has no pixels");
    const auto size = QString::fromStdString(grouped(header.width) + " × " + grouped(header.height) + " pixels");
    const double pixels = static_cast<double>(header.width) * static_cast<double>(header.height);
    if (pixels > maxPixels)
        throw ImageFault(
            QStringLiteral("it has %1, and the limit is %2 megapixels").arg(size).arg(maxPixels / 1'000'000));
    if (std::max(header.width, header.height) > maxSide)
        throw ImageFault("it has " + size + ", and the limit for one side is " + grouped(maxSide).c_str());
    try {
        requireHostMemory(pixels * sizeof(Argb) + header.workingBytes, size.toStdString());
    } catch (const Error& error) {
        throw ImageFault(QString(error.what()).chopped(1));
    }
    return {static_cast<int>(header.width), static_cast<int>(header.height)};
}

/// The engine's allocator gives huge pages, which fill faster than QImage's own memory.
QImage allocateImage(QSize size, bool alpha) {
    const qsizetype rowBytes = size.width() * sizeof(Argb);
    void* memory = allocateAligned(rowBytes * size.height());
    return {static_cast<uchar*>(memory),
            size.width(),
            size.height(),
            rowBytes,
            alpha ? QImage::Format_ARGB32 : QImage::Format_RGB32,
            std::free,
            memory};
}

} // namespace

ImageBuilder::ImageBuilder(const ImageHeader& header, Pacer& pacer)
    : m_pacer(pacer),
      m_storedSize(checkedSize(header)),
      m_orientation(m_storedSize, header.orientation),
      m_converter(header.layout, header.profile),
      m_bytesPerPixel(header.layout.bytesPerPixel()),
      m_band(std::max(bytesPerBand, m_storedSize.width() * m_bytesPerPixel)),
      m_result{allocateImage(m_orientation.uprightSize(), header.layout.alpha || header.hasGaps)} {
    if (header.hasGaps) m_result.image.fill(0U);
    if (header.lostProfile || m_converter.ignoresProfile())
        note("The image's colour profile is damaged or does not suit it, and was ignored.");
}

std::span<std::uint8_t> ImageBuilder::addRun(PixelRun run) {
    const std::size_t bytes = run.count * m_bytesPerPixel;
    if (m_bandBytes + bytes > m_band.size()) convertBand();
    m_runs.push_back({run, m_bandBytes});
    return {m_band.data() + std::exchange(m_bandBytes, m_bandBytes + bytes), bytes};
}

LoadedImage ImageBuilder::finish() {
    if (!m_runs.empty()) convertBand();
    return std::move(m_result);
}

void ImageBuilder::convertBand() {
    auto* const pixels = reinterpret_cast<Argb*>(m_result.image.bits());
    parallelFor(m_runs.size(), divideUp(m_runs.size(), tasksPerBand), [&](std::size_t begin, std::size_t end) {
        std::vector<Argb> scattered;
        for (const auto& [run, offset] : std::span(m_runs).subspan(begin, end - begin)) {
            Argb* const first = pixels + m_orientation.index(run.x, run.y);
            const qsizetype stride = run.step * m_orientation.stepX();
            if (stride == 1) {
                m_converter.convert(&m_band[offset], std::span(first, run.count));
                continue;
            }
            scattered.resize(run.count);
            m_converter.convert(&m_band[offset], scattered);
            for (int i = 0; i < run.count; ++i) first[i * stride] = scattered[i];
        }
    });
    m_shareDone += static_cast<double>(m_bandBytes) / m_bytesPerPixel / m_result.pixels().size();
    m_runs.clear();
    m_bandBytes = 0;
    m_pacer.report(Phase::Preparation, std::min(m_shareDone, 1.0));
}

} // namespace lloyd
