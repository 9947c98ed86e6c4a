#include "app/render/resample.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// The image's pixels that one of the picture's covers along an axis. The weights add up to 1, or there are none.
struct Footprint {
    int first = 0;
    std::vector<float> weights;
};

std::vector<Footprint> footprints(int pictureLength, int imageLength, double scale, double corner) {
    const double reach = scale >= 3 ? 0 : 0.5 / scale;
    std::vector<Footprint> result(pictureLength);
    for (int i = 0; i < pictureLength; ++i) {
        const double middle = (i + 0.5 - corner) / scale;
        // An image that is thinner than a pixel of the picture still gets one.
        const double slack = std::max(0.0, reach - imageLength / 2.0);
        if (middle < -slack || middle >= imageLength + slack) continue;
        const double low = std::max(0.0, middle - reach), high = std::min<double>(imageLength, middle + reach);
        Footprint& footprint = result[i];
        footprint.first = std::min(static_cast<int>(low), imageLength - 1);
        for (int pixel = footprint.first; pixel < high && low < high; ++pixel)
            footprint.weights.push_back((std::min(high, pixel + 1.0) - std::max<double>(low, pixel)) / (high - low));
        if (footprint.weights.empty()) footprint.weights = {1};
    }
    return result;
}

/// Adds `weight` times each premultiplied pixel to `sums`, which has four channels for each in the order of their bits.
void accumulate(std::span<const Argb> pixels, float weight, float* sums) {
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const auto channel = [&](int shift) { return static_cast<float>(static_cast<int>(pixels[i] >> shift & 0xff)); };
        const float alpha = channel(24) * weight, share = alpha * (1.0F / 255);
        sums[4 * i] += channel(0) * share;
        sums[4 * i + 1] += channel(8) * share;
        sums[4 * i + 2] += channel(16) * share;
        sums[4 * i + 3] += alpha;
    }
}

Argb meanOf(const float* sums, std::span<const float> weights) {
    float mean[4] = {0.5F, 0.5F, 0.5F, 0.5F}; // Rounds to nearest.
    for (std::size_t i = 0; i < weights.size(); ++i)
        for (std::size_t channel = 0; channel < 4; ++channel) mean[channel] += sums[4 * i + channel] * weights[i];
    return qRgba(static_cast<int>(mean[2]), static_cast<int>(mean[1]), static_cast<int>(mean[0]),
                 static_cast<int>(mean[3]));
}

} // namespace

QImage resample(QSize imageSize, const PixelReader& read, double scale, QPointF corner, QSize pictureSize,
                Pacer& pacer) {
    QImage picture(pictureSize, QImage::Format_ARGB32_Premultiplied);
    if (picture.isNull()) throw std::bad_alloc();
    picture.fill(0);
    const auto columns = footprints(pictureSize.width(), imageSize.width(), scale, corner.x());
    const auto rows = footprints(pictureSize.height(), imageSize.height(), scale, corner.y());
    int left = imageSize.width(), right = 0;
    for (const Footprint& column : columns) {
        if (column.weights.empty()) continue;
        left = std::min(left, column.first);
        right = column.first + static_cast<int>(column.weights.size());
    }
    if (left >= right) return picture;

    auto* out = reinterpret_cast<Argb*>(picture.bits());
    parallelFor(rows.size(), 2, pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<Argb> line(right - left);
        std::vector<float> sums;
        for (std::size_t y = begin; y < end; ++y) {
            if (rows[y].weights.empty()) continue;
            sums.assign(4 * line.size(), 0);
            for (std::size_t i = 0; i < rows[y].weights.size(); ++i) {
                read((rows[y].first + i) * imageSize.width() + left, line);
                accumulate(line, rows[y].weights[i], sums.data());
            }
            for (std::size_t x = 0; x < columns.size(); ++x)
                if (!columns[x].weights.empty())
                    out[y * columns.size() + x] = meanOf(&sums[4 * (columns[x].first - left)], columns[x].weights);
        }
    });
    return picture;
}

} // namespace lloyd
