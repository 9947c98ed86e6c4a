#include "app/formats/images/stretch.h"

#include "app/formats/images/row_samples.h"

namespace lloyd {
namespace {

using Bins = std::vector<Histogram::Bin>;

/// Below this share of the full scale, which is 16 levels of 255, a picture looks black.
constexpr double blackShare = 1.0 / 16;

double spanOf(const Bins& bins, std::size_t first, std::size_t last) {
    return bins[last].most - bins[first].least;
}

/// Whether a bin ends at the white of a usual depth of up to 12 bits.
bool isUsualWhite(const Histogram::Bin& bin) {
    return std::ranges::count(std::array{1.0, 255.0, 1023.0, 4095.0}, bin.most) > 0;
}

/// Drops values that lie further from all the others than the range of those others: a value that marks missing data,
/// such as -9999, however common it is, and up to 1% at each end, such as hot pixels. The lamps of a night scene fade
/// into the dark, so they leave no such gap, and a small bright subject such as the moon has tones of its own.
Bins withoutOutliers(Bins bins) {
    constexpr std::size_t fewestBins = 16; // Fewer are the flat colours of a graphic, or the labels of a mask.
    if (bins.size() < fewestBins) return bins;
    const auto gapAfter = [&](std::size_t i) { return bins[i + 1].least - bins[i].most; };
    const std::size_t end = bins.size() - 1;
    const double inner = spanOf(bins, 1, end - 1);
    // A flat white or black background is a part of the picture.
    const bool reachesWhite = isUsualWhite(bins[end]);
    const bool fillBelow = spanOf(bins, 0, 0) == 0 && gapAfter(0) > inner && (bins[0].least != 0 || !reachesWhite);
    if (spanOf(bins, end, end) == 0 && gapAfter(end - 1) > inner && !reachesWhite) bins.pop_back();
    if (fillBelow) bins.erase(bins.begin());

    std::size_t first = Histogram::quantile(bins, 0.01), last = Histogram::quantile(bins, 0.99);
    if (last - first + 1 < fewestBins) return bins;
    while (last + 1 < bins.size() && gapAfter(last) <= spanOf(bins, first, last)) ++last;
    if (bins.size() - last > fewestBins && Histogram::quantile(bins, 0.9999) > last) last = bins.size() - 1;
    while (first > 0 && gapAfter(first - 1) <= spanOf(bins, first, last)) --first;
    return {bins.begin() + static_cast<std::ptrdiff_t>(first), bins.begin() + static_cast<std::ptrdiff_t>(last) + 1};
}

/// Whether floats are a picture from 0 to 1, which may overshoot or have highlights that are brighter than white.
bool isUnitPicture(const Bins& bins, bool linear) {
    // Floats usually run to 1, so a dark picture of them has to be all but black to be taken for anything else.
    if (bins.back().most <= blackShare / 4 && !linear) return false;
    double inside = 0, outside = 0;
    for (const Histogram::Bin& bin : bins)
        if (bin.least != 0 || bin.most != 0)
            (bin.least >= -blackShare && bin.least <= 1 ? inside : outside) += bin.count;
    return linear ? inside >= outside : inside >= 9 * outside && bins.back().most <= 32;
}

/// Whether unsigned integers have fewer bits than their type. Data of 13 or 14 bits in 16 is as bright as a dark photo,
/// so it needs a further sign: it saturates at such a depth, or it is grey and too flat to show anything.
bool hasFewerBits(double low, double high, const SampleType& type, bool grey, bool linear) {
    if (high <= type.declaredWhite && type.declaredWhite < type.greatest) return true;
    for (const double ceiling : {255, 1023, 4095, 8191, 16383})
        if (high <= ceiling && high >= ceiling - ceiling / 255 && 4 * ceiling < type.greatest) return true;
    if (linear) return false;
    // Twelve bits may stand on a black level, and grey data is more often an instrument's than a photo.
    if (high <= type.greatest * blackShare * (grey ? 2 : 1.125)) return true;
    return grey && high <= type.greatest / 4 && high - low < type.greatest / 32;
}

/// Returns the white level of a common bit depth if `high` is near it, so that a scan keeps its tones; or else `high`.
double whiteFor(double high, const SampleType& type) {
    if (high <= type.declaredWhite && type.declaredWhite < type.greatest) return type.declaredWhite;
    for (const double ceiling : {1, 255, 1023, 4095, 16383, 32767, 65535})
        if (high >= 0.75 * ceiling && high <= ceiling * (type.floating ? 1 + blackShare : 1)) return ceiling;
    return high;
}

} // namespace

void Stretch::apply(std::span<double> colors, double& alpha) {
    m_grey = colors.size() == 1;
    for (double& share : colors) {
        if (m_range) {
            share = (share - m_range->black) / (m_range->white - m_range->black);
        } else if (alpha != 0) {
            const double value = m_type.floating ? share : m_type.valueOf(share);
            m_colors.add(value);
            m_widened = m_widened && std::fmod(value, 257) == 0;
        }
        m_clipped |= std::isnan(share) || share < 0 || share > 1;
    }
    if (std::isfinite(alpha)) m_mostAlpha = std::max(m_mostAlpha, alpha);
    if (m_range) alpha /= m_range->opaque;
}

void Stretch::apply(std::span<std::uint16_t> samples, SampleLayout layout) {
    if (m_range == SampleRange{}) return;
    const auto colors = static_cast<std::size_t>(layout.colorChannels());
    const auto channels = static_cast<std::size_t>(layout.channels());
    m_grey = colors == 1;
    for (; !samples.empty(); samples = samples.subspan(channels)) {
        if (m_range) {
            std::array<double, 4> shares = {1, 1, 1, 1};
            for (std::size_t c = 0; c < channels; ++c) shares[c] = samples[c] / 65535.0;
            apply(std::span(shares).first(colors), shares[colors]);
            for (std::size_t c = 0; c < channels; ++c) samples[c] = toWideSample(shares[c]);
        } else if (const unsigned alpha = layout.alpha ? samples[colors] : 65535; alpha != 0) {
            // Every 16-bit photo takes this path, so its integers are surveyed without conversion to floating point.
            m_mostAlpha = std::max(m_mostAlpha, alpha * (1 / 65535.0));
            for (const std::uint16_t sample : samples.first(colors)) {
                m_colors.add(sample);
                m_widened &= fitsEightBits(sample);
            }
        }
    }
}

SampleRange Stretch::range(bool linear) const {
    if (m_range) return *m_range;
    const Bins bins = withoutOutliers(m_colors.bins());
    if (bins.empty()) return {};
    const double low = bins.front().least;
    double high = bins.back().most;
    if (m_type.floating) {
        if (isUnitPicture(bins, linear) || (low == high && low >= 0 && low <= 1)) return {};
    } else if (m_type.least < 0) {
        if (low == high || high - low > 0.75 * (m_type.greatest - m_type.least)) return {};
    } else if (low == high || (m_widened && m_type.greatest == 65535) ||
               !hasFewerBits(low, high, m_type, m_grey, linear)) {
        return {};
    }

    // A long thin tail, as of stars, would leave all the rest black.
    const std::size_t bulk = Histogram::quantile(bins, 0.999);
    if (bulk >= 16 && high - low > 8 * (bins[bulk].most - low)) high = bins[bulk].most;
    const bool fromZero = high > 0 && low >= -high * blackShare && (low <= high * 0.75 || low == high);
    SampleRange range{m_type.shareOf(fromZero ? 0 : low), m_type.shareOf(fromZero ? whiteFor(high, m_type) : high)};
    if (!(range.black < range.white)) return {};

    // Alpha may have the colours' depth, or its type's.
    const double mostAlpha = m_type.valueOf(m_mostAlpha);
    if (m_type.floating ? mostAlpha > 2 : mostAlpha > 0 && mostAlpha <= m_type.greatest / 4)
        range.opaque = m_type.shareOf(whiteFor(mostAlpha, m_type));
    return range;
}

QString Stretch::noteOn(const SampleRange& range) const {
    const auto text = [&](double share) {
        return QString::number(m_type.valueOf(share), 'g', m_type.floating ? 6 : 10);
    };
    return QStringLiteral("The image's samples were stretched to the range in use, %1 to %2.")
        .arg(text(range.black), text(range.white));
}

} // namespace lloyd
