#include "app/cli/command.h"

#include "app/cli/clustering_options.h"
#include "app/cli/clustering_report.h"
#include "app/io/image_reader.h"
#include "app/io/png_writer.h"
#include "compute/core/text.h"
#include "compute/image/quantize.h"

#include <QFileInfo>

#include <cmath>

namespace lloyd::cli {
namespace {

/// With few colours, one start often ends in a visibly worse palette than the best of several.
int defaultRestarts(int k) {
    return k <= 16 ? 8 : 1;
}

/// "#rrggbb", or "#rrggbbaa" if not opaque.
std::string hexOf(Argb color) {
    const QString rgb = QString::asprintf("#%06x", color & 0xffffff);
    return (qAlpha(color) == 255 ? rgb : rgb + QString::asprintf("%02x", qAlpha(color))).toStdString();
}

void checkOutput(const std::string& path, int k) {
    constexpr int mostColors = 256;
    if (k > mostColors)
        throw Error("An indexed PNG holds at most " + counted(mostColors, "colour") + ", and -k is " +
                    std::to_string(k) + ".");
    const QString suffix = QFileInfo(QString::fromStdString(path)).suffix().toLower();
    if (!suffix.isEmpty() && suffix != "png")
        throw Error("The output is a PNG, so \"" + path + "\" should end in .png.");
}

void addPalette(Report& report, const Quantization& result, std::size_t pixels) {
    std::vector<std::string> palette(result.palette.size());
    std::ranges::transform(result.palette, palette.begin(), hexOf);
    report.json["palette"] = jsonArray(palette);
    report.json["palette_sizes"] = jsonArray(result.pixelCounts);
    report.text += clusterTable({"colour", "pixels", "share"}, palette.size(), [&](std::size_t index) {
        const double count = result.pixelCounts[index];
        const QString share = QString::number(100 * count / static_cast<double>(pixels), 'f', 1) + '%';
        return std::vector{palette[index], grouped(static_cast<std::uint64_t>(count)), share.toStdString()};
    });
}

class QuantizeCommand : public Command {
public:
    std::string name() const override { return "quantize"; }
    std::string summary() const override { return "Reduce an image to k colours, as an indexed PNG"; }

    std::vector<Option> options() override {
        return m_clustering.after({{"IMAGE", "FILE", "The image to read", setText(m_image), true},
                                   {"-o,--output", "OUT", "The PNG file to write", setText(m_output), true}},
                                  "8 up to k=16, then 1");
    }

    Report run(Session& session) override {
        m_clustering.check();
        checkOutput(m_output, m_clustering.k());
        OutputFile& file = session.openOutput(m_output, {m_image, m_clustering.startFile()});

        Pacer& pacer = session.pacer();
        session.begin("Reading");
        Stopwatch watch(pacer);
        const LoadedImage image = readImage(QString::fromStdString(m_image), pacer);
        OuterTimings timings{.read = watch.lap()};
        for (const QString& note : image.notes) session.note({note.toStdString()});

        session.begin();
        const auto colors = session.backend().loadImage(image.pixels(), pacer);
        std::vector<std::string> channels{"red", "green", "blue", "alpha"};
        channels.resize(colors->info().columns);
        const Quantization result =
            quantize(*colors, m_clustering.plan(session, channels, defaultRestarts(m_clustering.k())), pacer);
        session.note(result.clustering.notes);

        watch.lap();
        const Labels labels = result.assignment->pixelLabels(pacer);
        timings.download = watch.lap();
        const double quality = psnr(image.pixels(), labels, result.palette, pacer);
        watch.lap();
        session.begin("Writing");
        const QByteArray png = encodeIndexedPng(image.image.size(), labels, result.palette, pacer);
        file.write(png);
        session.commitOutputs();
        timings.write = watch.lap();

        Report report = reportOf(result.clustering, labels.size(), colors->info(), session.backend(), timings);
        report.json["psnr_db"] = std::isinf(quality) ? QJsonValue() : quality;
        report.json["width"] = image.image.width();
        report.json["height"] = image.image.height();
        report.json["distinct_colors"] = static_cast<qint64>(colors->info().rows);
        report.json["output"] = QString::fromStdString(m_output);
        report.json["output_bytes"] = png.size();
        report.text = "Wrote " + m_output + " (" + byteSize(static_cast<double>(png.size())) +
                      "): " + counted(result.palette.size(), "colour") + " from " + grouped(colors->info().rows) +
                      ", " + (std::isinf(quality) ? "with no loss" : "PSNR " + rounded(quality, 4) + " dB") + ".\n" +
                      report.text;
        addPalette(report, result, labels.size());
        return report;
    }

private:
    std::string m_image, m_output;
    ClusteringOptions m_clustering;
};

} // namespace

std::unique_ptr<Command> makeQuantizeCommand() {
    return std::make_unique<QuantizeCommand>();
}

} // namespace lloyd::cli
