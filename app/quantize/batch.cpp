#include "app/quantize/batch.h"

#include "app/io/color_text.h"
#include "app/io/output_file.h"
#include "app/quantize/downscale.h"
#include "app/quantize/export.h"
#include "app/quantize/finish.h"
#include "app/quantize/palette_search.h"
#include "app/quantize/pixel_sample.h"
#include "compute/core/text.h"
#include "compute/image/color_point.h"

#include <QDir>
#include <QHash>
#include <QSet>

#include <algorithm>

namespace lloyd {
namespace {

using Step = BatchObserver::Step;

/// An image as it was read and downscaled, and as its output's format can hold it.
struct Prepared {
    LoadedImage original, image;
};

QString countedText(std::size_t number, std::string_view noun) {
    return QString::fromStdString(counted(number, noun));
}

/// For a palette that fits the format, until an image adds clear to it.
void checkRoomForClear(ImageFormat format, std::span<const Argb> given, const PointsInfo& info) {
    try {
        checkColorCount(format, fixedEntries(given, info).size());
    } catch (const Error& error) {
        throw Error(std::string("The image has clear pixels, so clear is one more colour in the palette. ") +
                    error.what());
    }
}

QStringList recolorNotes(std::span<const Argb> palette, const FinishSettings& settings) {
    QStringList notes;
    for (const auto& [from, to] : settings.recolored)
        if (std::ranges::count(palette, from) == 0)
            notes << QStringLiteral("%1 is not in the palette, so nothing was recoloured to %2.")
                         .arg(hexOf(from), hexOf(to));
    return notes;
}

class BatchRun {
public:
    BatchRun(const Batch& batch, Backend& backend, BatchObserver& observer, Pacer& pacer)
        : m_batch(batch),
          m_settings(batch.settings),
          m_backend(&backend),
          m_observer(observer),
          m_pacer(pacer),
          m_failed(batch.jobs.size()) {
        for (const FileJob& job : batch.jobs) m_inputs[QFileInfo(job.input).canonicalFilePath()] = job.input;
    }

    void run() {
        if (sharesPalette()) sharePalette();
        forEachJob([this](std::size_t job) { m_observer.finished(job, quantizeFile(job)); });
    }

private:
    bool sharesPalette() const { return m_batch.sharedPalette && m_batch.jobs.size() > 1; }

    void onSomeBackend(const std::function<void()>& work) try { work(); } catch (const DeviceError& error) {
        m_backend = m_observer.replacementAfter(error);
        if (!m_backend) throw;
        work();
    }

    void forEachJob(const std::function<void(std::size_t)>& work) {
        for (std::size_t job = 0; job < m_batch.jobs.size(); ++job) {
            const auto fail = [&](const std::string& message) {
                m_failed[job] = true;
                m_observer.failed(job, message);
            };
            try {
                if (!m_failed[job]) onSomeBackend([&] { work(job); });
            } catch (const DeviceError&) {
                throw;
            } catch (const Error& error) {
                fail(error.what());
            } catch (const std::bad_alloc&) {
                fail("There is not enough memory for \"" + m_batch.jobs[job].input.toStdString() + "\".");
            }
        }
    }

    Prepared prepare(std::size_t job) {
        const LoadedImage image =
            downscaled(readImage(m_batch.jobs[job].input, m_pacer), m_settings.fitWithin, m_pacer);
        checkImageSize(m_batch.format, image.image.size());
        // Done before clustering, so that no entry is spent on alphas which a GIF would drop.
        std::optional<LoadedImage> hard = m_batch.format == ImageFormat::Gif ? hardened(image, m_pacer) : std::nullopt;
        if (hard) hard->notes << gifAlphaNote();
        return {image, hard.value_or(image)};
    }

    Quantization paletteFor(const PlacedImage& source, const LoadedImage& original, const FinishSettings& finishing) {
        PaletteSettings palette = m_settings.palette;
        if (palette.onlyLocked) checkRoomForClear(m_batch.format, palette.locked, source.colors.info());
        if (m_batch.startFor && !palette.onlyLocked) palette.options.start = m_batch.startFor(source.colors.info());
        Stopwatch watch(m_pacer);
        if (m_settings.targetPsnr && !palette.onlyLocked)
            palette.options.k = fewestColors(source, palette, finishing, *m_settings.targetPsnr, m_pacer, &original).k;
        const double searching = watch.lap();
        Quantization chosen = choosePalette(source, palette, m_pacer);
        chosen.clustering.timings.seeding += searching;
        return chosen;
    }

    /// Fixes the palette of `m_settings`. Only a sample of each image is kept meanwhile.
    void sharePalette() {
        if (m_settings.palette.onlyLocked) return;
        const std::size_t share = std::min<std::size_t>(1 << 20, divideUp(1 << 24, m_batch.jobs.size()));
        std::vector<Argb> pool;
        forEachJob([&](std::size_t job) {
            m_observer.began(job, Step::Sampling);
            const std::vector<Argb> sample =
                samplePixels(prepare(job).image.pixels(), share, m_settings.palette.options.k, m_pacer);
            pool.insert(pool.end(), sample.begin(), sample.end());
        });
        if (pool.empty()) return;

        const LoadedImage row{
            QImage(reinterpret_cast<uchar*>(pool.data()), static_cast<int>(pool.size()), 1, QImage::Format_ARGB32)};
        onSomeBackend([&] {
            const auto colors = m_backend->loadImage(pool, m_pacer, m_settings.space);
            m_settings.palette.locked = paletteFor({*m_backend, row, *colors}, row, {}).palette;
        });
        m_settings.palette.onlyLocked = true;
    }

    FileResult quantizeFile(std::size_t job) {
        const auto& [input, output] = m_batch.jobs[job];
        refuseToOverwrite(output, {input, m_inputs.value(QFileInfo(output).canonicalFilePath())});
        OutputFile file(output, m_pacer);

        m_observer.began(job, Step::Reading);
        Stopwatch watch(m_pacer);
        const auto [original, image] = prepare(job);
        FileResult result{.size = image.image.size(),
                          .inputBytes = QFileInfo(input).size(),
                          .notes = image.notes,
                          .readMilliseconds = watch.lap()};

        m_observer.began(job, Step::Clustering);
        const IndexedImage indexed = quantizeImage(image, original, result);

        m_observer.began(job, Step::Writing);
        watch.lap();
        const EncodedImage encoded = encode(indexed, m_batch.format, original, result.inputBytes, m_pacer);
        file.write(encoded.bytes);
        file.sync();
        if (!m_batch.masksFolder.isEmpty()) addMasks(indexed, QFileInfo(output).completeBaseName(), result);
        m_pacer.poll();
        file.commit();
        result.psnr = encoded.psnr;
        result.outputBytes = encoded.bytes.size();
        result.notes += encoded.notes;
        if (const std::optional<double> target = m_settings.targetPsnr; target && result.psnr < *target)
            result.notes << QStringLiteral("%1 dB is out of reach: with %2, the PSNR is %3 dB.")
                                .arg(*target)
                                .arg(countedText(result.palette.size(), sharesPalette() ? "shared colour" : "colour"))
                                .arg(result.psnr, 0, 'f', 2);
        result.writeMilliseconds = watch.lap();
        return result;
    }

    void addMasks(const IndexedImage& indexed, const QString& name, FileResult& result) {
        const QString& folder = m_batch.masksFolder;
        result.masks = writeMasks(indexed, folder, name, m_inputs.values(), m_pacer);
        result.notes += staleMaskNotes(folder, name, result.masks);
    }

    /// Holds the image's points only as long as it must, since they take as much memory as its pixels.
    IndexedImage quantizeImage(const LoadedImage& image, const LoadedImage& original, FileResult& result) {
        const auto colors = m_backend->loadImage(image.pixels(), m_pacer, m_settings.space);
        const PlacedImage source{*m_backend, image, *colors};
        Quantization chosen = paletteFor(source, original, m_settings.finish);
        for (const std::string& note : chosen.clustering.notes) result.notes << QString::fromStdString(note);
        result.notes +=
            alphaNotes(source, chosen.palette, m_batch.format) + recolorNotes(chosen.palette, m_settings.finish);
        chosen.clustering.assignment.reset();
        result.clustering = std::move(chosen.clustering);
        result.colors = colors->info();
        result.streamed = colors->streamed();

        Stopwatch watch(m_pacer);
        IndexedImage indexed = finish(source, chosen.palette, m_settings.finish, m_pacer);
        result.palette = indexed.palette;
        result.pixelCounts = pixelCountsOf(indexed, m_pacer);
        result.finishMilliseconds = watch.lap();
        return indexed;
    }

    const Batch& m_batch;
    QuantizeSettings m_settings;
    Backend* m_backend;
    BatchObserver& m_observer;
    Pacer& m_pacer;
    std::vector<bool> m_failed;
    QHash<QString, QString> m_inputs; ///< By canonical path.
};

} // namespace

std::vector<FileJob> jobsInFolder(const QStringList& inputs, const QString& folder, ImageFormat format) {
    std::vector<FileJob> jobs;
    QSet<QString> taken; // In lower case, as some file systems compare names.
    for (const QString& input : inputs) {
        const QString base = QFileInfo(input).completeBaseName();
        QString name = base;
        for (int number = 2; taken.contains(name.toLower()); ++number) name = base + '-' + QString::number(number);
        taken.insert(name.toLower());
        jobs.push_back({input, QDir(folder).filePath(name + '.' + suffixOf(format))});
    }
    return jobs;
}

void checkBatch(const Batch& batch) {
    const PaletteSettings& palette = batch.settings.palette;
    checkOptions(palette.options);
    checkColorCount(batch.format, palette.onlyLocked ? QSet<Argb>(palette.locked.begin(), palette.locked.end()).size()
                                                     : palette.options.k);
}

void quantizeFiles(const Batch& batch, Backend& backend, BatchObserver& observer, Pacer& pacer) {
    checkBatch(batch);
    BatchRun(batch, backend, observer, pacer).run();
}

} // namespace lloyd
