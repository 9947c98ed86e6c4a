#include "app/formats/images/image_builder.h"

#include "app/formats/images/alpha_snap.h"
#include "app/formats/images/pixel_limit.h"
#include "app/formats/images/row_samples.h"
#include "app/formats/images/wide_gamut.h"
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

ColorDescription colorsOf(const ImageHeader& header) {
    ColorDescription colors = header.colors;
    if (!colors.fallback && header.layout.model == ColorModel::Rgb) colors.fallback = header.exif.coding;
    return colors;
}

std::optional<Resolution> uprightResolution(const ImageHeader& header, const ImageOrientation& orientation) {
    std::optional<Resolution> found = header.resolution;
    // Many writers put 72 or 96 dots an inch in the header whatever the image's own resolution is.
    const auto isStock = [](const Resolution& given) {
        const double dots = std::round(given.x * 0.0254);
        return !given.perMetre || (given.x == given.y && (dots == 72 || dots == 96));
    };
    if (const auto& exif = header.exif.resolution;
        exif && (!found || !found->perMetre || (isStock(*found) && !isStock(*exif))))
        found = header.exif.resolution;
    if (found && orientation.transposes()) std::swap(found->x, found->y);
    return found;
}

/// Returns the light level that all but the few brightest pixels stay under. Less than 2% over reference white is
/// rounding.
double peakOf(const Histogram& brightnesses) {
    const std::vector bins = brightnesses.bins();
    const double peak = bins.empty() ? 1 : bins[Histogram::quantile(bins, 0.9999)].most;
    return peak < 1.02 ? 1 : peak;
}

} // namespace

QSize checkedSize(const ImageHeader& header) {
    if (header.width <= 0 || header.height <= 0) throw ImageFault("it has no pixels");
    const auto size = QString::fromStdString(grouped(header.width) + " × " + grouped(header.height) + " pixels");
    const double pixels = static_cast<double>(header.width) * static_cast<double>(header.height);
    if (const std::size_t limit = PixelLimit::current(); pixels > static_cast<double>(limit))
        throw ImageFault(QStringLiteral("it has %1, and the limit is %2 megapixels").arg(size).arg(limit / 1'000'000));
    if (std::max(header.width, header.height) > maxSide)
        throw ImageFault("it has " + size + ", and the limit for one side is " + grouped(maxSide).c_str());
    try {
        requireHostMemory(pixels * sizeof(Argb) + header.workingBytes, size.toStdString());
    } catch (const Error& error) {
        throw ImageFault(QString(error.what()).chopped(1));
    }
    return {static_cast<int>(header.width), static_cast<int>(header.height)};
}

ImageBuilder::ImageBuilder(const ImageHeader& header, const ImageReading& reading, Pacer& pacer)
    : m_pacer(pacer),
      m_storedSize(checkedSize(header)),
      m_orientation(m_storedSize, header.exif.orientation),
      m_converter(header.layout, colorsOf(header), reading),
      m_layout(header.layout),
      m_bytesPerPixel(header.layout.bytesPerPixel()),
      // PQ and HLG have a scale of their own.
      m_stretch(header.ownType.value_or(SampleType()),
                m_converter.toneMapper() ? reading.range.value_or(SampleRange()) : reading.range),
      m_stretchesBands(m_layout.wide && m_layout.isGreyOrRgb() && !header.ownType),
      m_seeksPeak(m_converter.toneMapper() && !reading.peak),
      m_band(std::max(bytesPerBand, m_storedSize.width() * m_bytesPerPixel)),
      m_result{.image = allocateImage(m_orientation.uprightSize(), header.layout.alpha || header.hasGaps),
               .resolution = uprightResolution(header, m_orientation),
               .reading = reading} {
    if (header.hasGaps) m_result.image.fill(0U);
    if (header.lostProfile || m_converter.ignoresProfile())
        lose(Loss::Profile, "The image's colour profile is damaged or does not suit it, and was ignored.");
}

void ImageBuilder::lose(Loss loss, const QString& sentence) {
    m_result.losses |= loss;
    if (!sentence.isEmpty()) m_result.notes += sentence;
}

std::span<std::uint8_t> ImageBuilder::addRun(PixelRun run) {
    const std::size_t bytes = run.count * m_bytesPerPixel;
    if (m_bandBytes + bytes > m_band.size()) convertBand();
    m_runs.push_back({run, m_bandBytes});
    return {m_band.data() + std::exchange(m_bandBytes, m_bandBytes + bytes), bytes};
}

LoadedImage ImageBuilder::finish() {
    if (!m_runs.empty()) convertBand();
    ImageReading& reading = m_result.reading;
    const SampleRange range = m_stretch.range(showsDarkSamples());
    const bool again = m_seeksPeak || (!reading.range && range != SampleRange{});
    reading.range = range;
    reading.peak = reading.peak.value_or(peakOf(m_brightnesses));
    if (again) return {.image = {}, .reading = reading};
    m_result.gamut = m_converter.gamut();
    if (!reading.keepsGamut) reading.keepsGamut = needsGamut();
    if (m_result.gamut.isWide() && reading.keepsGamut == false) return {.image = {}, .reading = reading};
    noteConversions();
    snapNoisyAlphas();
    return std::move(m_result);
}

/// 8-bit samples under a profile of their own stay exactly as they are. Others are better off in sRGB if they fit it,
/// since its steps are finer and every program shows it rightly.
bool ImageBuilder::needsGamut() const {
    if (!m_result.gamut.isWide()) return false;
    return (m_converter.keepsOwnProfile() && !m_layout.wide) || exceedsSrgb(m_result.pixels(), m_result.gamut, m_pacer);
}

/// Whether a sixteenth of the full scale is well above black, as it is through a linear profile.
bool ImageBuilder::showsDarkSamples() const {
    if (!m_layout.wide || !m_layout.isGreyOrRgb()) return false;
    constexpr std::uint16_t samples[] = {4095, 4095, 4095, 4095};
    Argb shown = 0;
    m_converter.convert(reinterpret_cast<const std::uint8_t*>(samples), {&shown, 1});
    return qGreen(shown) > 40;
}

void ImageBuilder::noteConversions() {
    const ImageReading& reading = m_result.reading;
    if (m_converter.changesColors()) lose(Loss::Gamut);
    if (m_converter.toneMapper() && reading.peak > 1)
        lose(Loss::ToneMapping, "The image is HDR. Its highlights were tone-mapped for an ordinary display.");
    if (reading.range && *reading.range != SampleRange{}) lose(Loss::Stretching, m_stretch.noteOn(*reading.range));
    if (m_stretch.clipped())
        lose(Loss::Clipping, "Some samples are out of range or not numbers. They became black or white.");
}

void ImageBuilder::snapNoisyAlphas() {
    std::optional<AlphaReading>& limits = m_result.reading.alpha;
    if (!limits) limits = m_layout.alpha ? chooseAlphaReading(m_result.pixels(), m_pacer) : AlphaReading();
    const std::span pixels(reinterpret_cast<Argb*>(m_result.image.bits()), m_result.pixels().size());
    if (!snapAlphas(pixels, *limits, m_pacer)) return;
    QStringList changes;
    if (limits->opaque < 255) changes << QStringLiteral("of %1 or more were taken as opaque").arg(limits->opaque);
    if (limits->clear > 0) changes << QStringLiteral("of %1 or less were taken as clear").arg(limits->clear);
    lose(Loss::Alpha, "Alphas " + changes.join(", and those ") + ".");
}

/// Stretches or surveys the band's samples. This step runs on one thread.
void ImageBuilder::inspectBand() {
    for (std::size_t at = 0; m_seeksPeak && at < m_bandBytes; at += m_bytesPerPixel)
        m_brightnesses.add(m_converter.toneMapper()->brightness(&m_band[at]));
    if (!m_layout.wide) return;
    const std::span samples(reinterpret_cast<std::uint16_t*>(m_band.data()), m_bandBytes / 2);
    if (m_stretchesBands) m_stretch.apply(samples, m_layout);
    if (!m_result.losses.testFlag(Loss::Bits) && !std::ranges::all_of(samples, fitsEightBits)) lose(Loss::Bits);
}

void ImageBuilder::convertBand() {
    inspectBand();
    if (m_seeksPeak) m_runs.clear(); // These pixels would not be kept.
    auto* const pixels = reinterpret_cast<Argb*>(m_result.image.bits());
    parallelFor(m_runs.size(), std::max<std::size_t>(1, divideUp(m_runs.size(), tasksPerBand)),
                [&](std::size_t begin, std::size_t end) {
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
