#include "app/cli/command.h"

#include "app/cli/method_options.h"
#include "app/cli/quantize_options.h"
#include "app/cli/quantize_report.h"
#include "app/formats/palettes/palette_file.h"
#include "app/scenes/scene.h"
#include "compute/core/text.h"
#include "compute/image/colors.h"
#include "compute/methods/kmeans/kmeans.h"

#include <QFileInfo>

namespace lloyd::cli {
namespace {

/// Shows a batch's progress, and gathers its report. With a single image, a failure is thrown as the command's error.
class Reporter : public BatchObserver {
public:
    Reporter(const Batch& batch, Context& context) : m_jobs(batch.jobs), m_context(context) {}

    void began(std::size_t job, Step step) override {
        constexpr const char* names[] = {"Sampling", "Reading", "Clustering", "Writing"};
        const std::string name = names[static_cast<int>(step)];
        if (isSingle()) return m_context.begin(step == Step::Clustering ? "" : name);
        m_context.begin("Image " + grouped(job + 1) + " of " + grouped(m_jobs.size()) + ": " + name);
    }

    void finished(std::size_t job, const FileResult& result) override {
        for (const QString& note : result.notes)
            m_context.note({(isSingle() ? note : m_jobs[job].input + ": " + note).toStdString()});
        const Report report = reportOf(m_jobs[job], result, m_context.backend(), !isSingle());
        m_images.append(report.json);
        m_reading = result.reading;
        m_converted = result.reading.keepsGamut == true && !result.gamut.isWide();
        m_finishing = result.finishing;
        m_text += report.text;
        if (result.palette.size() > m_palette.size()) m_palette = result.gamut.toSrgb(result.palette);
    }

    void failed(std::size_t job, const std::string& message) override {
        if (isSingle()) throw Error(message);
        const std::string input = m_jobs[job].input.toStdString();
        m_context.error(message.find(input) == std::string::npos ? input + ": " + message : message);
        m_failures.append(QJsonObject{{"input", m_jobs[job].input}, {"error", QString::fromStdString(message)}});
    }

    /// The longest palette so far. When images share one, those with clear pixels add an entry at its end.
    const std::vector<Argb>& palette() const { return m_palette; }

    /// How the last image that was written had been read.
    const ImageReading& reading() const { return m_reading; }

    /// Adds to a scene's setup the finishing and the conversion to sRGB, which depend on that image's gamut.
    Setup withGamut(Setup setup) const {
        setup.settings.image.form.srgb = m_converted;
        setup.finishing = m_finishing;
        return setup;
    }

    Report report() const {
        if (isSingle()) return {m_images.first().toObject(), m_text};
        return {{{"images", m_images}, {"failures", m_failures}},
                m_text + "Wrote " + grouped(m_images.size()) + " of " + counted(m_jobs.size(), "image") + ".\n",
                !m_failures.isEmpty()};
    }

private:
    bool isSingle() const { return m_jobs.size() == 1; }

    const std::vector<FileJob>& m_jobs;
    Context& m_context;
    QJsonArray m_images, m_failures;
    std::string m_text;
    std::vector<Argb> m_palette;
    ImageReading m_reading;
    bool m_converted = false;
    FinishSettings m_finishing;
};

/// Returns the setup of a batch of one image, whose palette has `colors` colours.
Setup setupOf(const Batch& batch, const ImageReading& reading, int colors) {
    const QuantizeSettings& settings = batch.settings;
    const PaletteSettings& palette = settings.palette;
    Setup setup = Setup::atEndOf(ImageFile{{batch.jobs.front().input}, reading}, settingsOf({palette.options}),
                                 palette.options.start);
    setup.settings.image = {{settings.space, settings.fitWithin}, palette.automaticEffort, palette.locked};
    setup.settings.image.form.matte = settings.matte;
    setup.settings.image.keepsAccents = palette.keepsAccents;
    setup.settings.image.ownColors = palette.ownColors;
    setup.settings.image.ditherFit = palette.ditherFit;
    if (settings.targetPsnr || settings.maxBytes) setup.settings.setK(colors);
    if (palette.onlyLocked) setup.settings.setK(static_cast<int>(palette.locked.size()));
    return setup;
}

class QuantizeCommand : public Command {
public:
    std::string name() const override { return "quantize"; }
    std::string summary() const override {
        return "Reduce images to k colours, as PNG, GIF, WebP, SVG or a sheet to paint";
    }

    std::vector<Option> options() override { return m_clustering.around(m_own.options()); }

    Report run(Context& context) override {
        m_options = planOf(m_clustering.settings(context));
        check();
        Batch batch{.settings = settings(context),
                    .sharedPalette = m_own.sharedPalette,
                    .masksFolder = QString::fromStdString(m_own.masks),
                    .replacing = Replacing::byForce(m_own.force),
                    .allFrames = !m_own.firstFrame};
        std::vector<double> start;
        if (!m_clustering.startFile().empty())
            batch.startFor = [&](const PointsInfo& info) {
                return start = m_clustering.start(context, m_options.k, channelNames(info));
            };

        const QString paletteOut = QString::fromStdString(m_own.paletteOut);
        const PaletteFormat paletteFormat = paletteOut.isEmpty() ? PaletteFormat() : paletteFormatOf(paletteOut);
        addJobs(batch, context);
        context.openTrace(inputs());
        OutputFile* paletteFile = context.openOutputIfNamed(m_own.paletteOut, OutputKind::Palette, inputs());
        OutputFile* sceneFile = context.openOutputIfNamed(m_own.scene, OutputKind::Scene, inputs());

        Reporter reporter(batch, context);
        quantizeFiles(batch, context.backend(), reporter, context.pacer());
        Report report = reporter.report();
        if (paletteFile && !reporter.palette().empty())
            paletteFile->write(
                encodePalette(reporter.palette(), paletteFormat, QFileInfo(paletteOut).completeBaseName()));
        if (sceneFile) {
            batch.settings.palette.options.start = start;
            sceneFile->write(
                encodeScene({reporter.withGamut(setupOf(batch, reporter.reading(), report.json["k"].toInt()))},
                            QString::fromStdString(m_own.scene), context.pacer()));
        }
        if (!reporter.palette().empty()) context.commitOutputs();
        if (m_own.sharedPalette) report.json["palette"] = jsonArray(hexListOf(reporter.palette()));
        return report;
    }

private:
    void check() const {
        m_own.check();
        checkName(m_own.masks, OutputKind::Folder);
        const bool choosesK = !m_own.paletteIn.empty() || m_own.settings.targetPsnr || m_own.settings.maxBytes;
        if (!m_clustering.given("k") && !choosesK)
            throw UsageError("-k is required, unless --palette, --psnr or --max-bytes is given.");
        if (!m_clustering.startFile().empty() && (choosesK || !m_own.settings.palette.locked.empty()))
            throw UsageError(
                "--init FILE gives all k centroids, so it cannot go with --lock, --palette, --psnr or --max-bytes.");
    }

    std::vector<std::string> inputs() const {
        std::vector<std::string> paths = m_own.images;
        paths.insert(paths.end(), {m_own.paletteIn, m_clustering.startFile()});
        return paths;
    }

    QuantizeSettings settings(Context& context) const {
        constexpr int mostIndexedColors = 256;
        QuantizeSettings settings = m_own.settings;
        PaletteSettings& palette = settings.palette;
        palette.options = m_options;
        if (!m_clustering.given("k")) palette.options.k = mostIndexedColors;
        palette.automaticEffort = !m_clustering.given("restarts");
        if (m_own.paletteIn.empty()) return settings;

        const std::vector<Argb> given = readPalette(QString::fromStdString(m_own.paletteIn));
        palette.locked.insert(palette.locked.begin(), given.begin(), given.end());
        palette.onlyLocked = true;
        if (m_clustering.given("k") && palette.options.k != std::ssize(palette.locked))
            context.note({"-k plays no part, since --palette gives " + counted(given.size(), "colour") + "."});
        return settings;
    }

    /// A search for k stays within the colours that the format holds.
    void setFormat(Batch& batch, const ImageFormat& named) const {
        batch.format = m_own.withSheetOptions(named);
        int& k = batch.settings.palette.options.k;
        if (!m_clustering.given("k")) k = std::min(k, batch.format.mostColors);
    }

    void addJobs(Batch& batch, Context& context) const {
        QStringList images;
        for (const std::string& image : m_own.images) images << QString::fromStdString(image);
        const QString output = QString::fromStdString(m_own.output);
        batch.format = m_own.format.value_or(m_own.paintByNumbers ? sheetFormat() : pngFormat());
        if (images.size() > 1 || output.endsWith('/') || QFileInfo(output).isDir()) {
            if (imageFormatNamed(QFileInfo(output).suffix()) && !QFileInfo(output).isDir() && !output.endsWith('/'))
                throw UsageError("With several images, -o names a folder, and \"" + m_own.output +
                                 "\" is a file's name.");
            checkName(m_own.output, OutputKind::Folder);
            setFormat(batch, batch.format);
            checkBatch(batch);
            makeFolder(output);
            batch.jobs = jobsInFolder(images, output, batch.format);
        } else {
            setFormat(batch, imageFormatOf(output, batch.format));
            if (m_own.format && m_own.format->name != batch.format.name)
                throw UsageError("--format disagrees with the name \"" + m_own.output + "\".");
            batch.jobs = {{images.front(), output}};
            batch.replacing.agreed << output;
        }
        for (const FileJob& job : batch.jobs)
            context.claimOutput(job.output.toStdString(), {m_own.paletteIn, m_clustering.startFile()});
    }

    QuantizeOptions m_own;
    MethodOptions m_clustering{{&kMeans()}, MethodOptions::Input::Image};
    Plan m_options;
};

} // namespace

std::unique_ptr<Command> makeQuantizeCommand() {
    return std::make_unique<QuantizeCommand>();
}

} // namespace lloyd::cli
