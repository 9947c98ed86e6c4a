#include "app/cli/quantize_report.h"

#include "app/cli/clustering_report.h"
#include "app/io/color_text.h"
#include "compute/core/text.h"
#include "compute/methods/kmeans/edited_run.h"
#include "compute/methods/kmeans/kmeans.h"

#include <cmath>
#include <numeric>

namespace lloyd::cli {
namespace {

std::string qualityOf(const FileResult& result) {
    if (!std::isinf(result.psnr)) return "PSNR " + rounded(result.psnr, 4) + " dB";
    return result.losses ? exactButFor(result.losses).toStdString() : "with no loss";
}

} // namespace

std::vector<std::string> hexListOf(std::span<const Argb> palette) {
    std::vector<std::string> list;
    for (const Argb color : palette) list.push_back(hexOf(color).toStdString());
    return list;
}

Report reportOf(const FileJob& job, const FileResult& result, const Backend& backend, bool brief) {
    const auto pixels = static_cast<std::size_t>(std::reduce(result.pixelCounts.begin(), result.pixelCounts.end()));
    const std::vector<std::string> palette = hexListOf(result.gamut.toSrgb(result.palette));

    Report report = reportOf(
        kMeans(), outcomeOf(result.clustering), pixels, result.colors, backend,
        {.read = result.readMilliseconds, .download = result.finishMilliseconds, .write = result.writeMilliseconds});
    addStreamed(report, result.streamed);
    report.json["palette"] = jsonArray(palette);
    if (result.gamut.isWide()) {
        report.json["wide_gamut_palette"] = jsonArray(hexListOf(result.palette));
        report.text += "The file keeps the image's wide gamut. The colours below are the nearest in sRGB.\n";
    }
    report.json["palette_sizes"] = jsonArray(result.pixelCounts);
    report.json["psnr_db"] = std::isinf(result.psnr) ? QJsonValue() : result.psnr;
    report.json["lossless"] = std::isinf(result.psnr) && !result.losses;
    report.json["losses"] = QJsonArray::fromStringList(lossNames(result.losses));
    report.json["width"] = result.size.width();
    report.json["height"] = result.size.height();
    report.json["frames"] = static_cast<qint64>(result.frames);
    report.json["distinct_colors"] = static_cast<qint64>(result.colors.rows);
    report.json["input"] = job.input;
    report.json["input_bytes"] = result.inputBytes;
    report.json["output"] = job.output;
    report.json["output_bytes"] = result.outputBytes;
    if (!result.masks.isEmpty()) report.json["masks"] = QJsonArray::fromStringList(result.masks);

    const std::string headline =
        "Wrote " + job.output.toStdString() + " (" + byteSize(static_cast<double>(result.outputBytes)) + ")" +
        (result.masks.isEmpty() ? "" : " and " + counted(result.masks.size(), "mask")) + ": " +
        (result.frames > 1 ? counted(result.frames, "frame") + ", " : "") + counted(palette.size(), "colour") +
        " from " + grouped(result.colors.rows) + ", " + qualityOf(result) + ".\n";
    const auto cellsOf = [&](std::size_t index) {
        const double count = result.pixelCounts[index];
        const QString share = QString::number(100 * count / static_cast<double>(pixels), 'f', 1) + '%';
        return std::vector{palette[index], grouped(static_cast<std::uint64_t>(count)), share.toStdString()};
    };
    report.text = brief ? headline
                        : headline + report.text + clusterTable({"colour", "pixels", "share"}, palette.size(), cellsOf);
    return report;
}

} // namespace lloyd::cli
