#include "app/quantize/batch.h"

#include "app/images/animation.h"
#include "app/io/output_file.h"
#include "app/quantize/downscale.h"
#include "app/quantize/export.h"
#include "app/quantize/gamut_choice.h"
#include "app/quantize/image_files.h"
#include "app/quantize/lost_accents.h"
#include "app/quantize/matte.h"
#include "app/quantize/pixel_sample.h"
#include "compute/core/text.h"

#include <QDir>
#include <QHash>
#include <QSet>

#include <algorithm>

namespace lloyd {
namespace {

/// Whether the file may be an earlier output of this program, judged by its first bytes.
bool beginsLikeOurs(const QString& path, const ImageFormat& format) {
    QFile file(path);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(64) : QByteArray();
    return format.recognises(start) && format.couldHaveEncoded(start);
}

using Step = BatchObserver::Step;

QString countedText(std::size_t number, std::string_view noun) {
    return QString::fromStdString(counted(number, noun));
}

void convertToSrgb(const Gamut& gamut, std::span<Argb> pixels, std::span<Accent> accents) {
    gamut.convertToSrgb(pixels);
    for (Accent& accent : accents) accent.color = gamut.toSrgb(accent.color);
}

/// A job's encoded files and result, ready to be written.
struct Made {
    ImageFiles files;
    FileResult result;
};

/// Maps each input's canonical path to its path as given.
QHash<QString, QString> inputsOf(const Batch& batch) {
    QHash<QString, QString> inputs;
    for (const FileJob& job : batch.jobs) inputs[QFileInfo(job.input).canonicalFilePath()] = job.input;
    return inputs;
}

class BatchRun {
public:
    BatchRun(const Batch& batch, Backend& backend, BatchObserver& observer, Pacer& pacer)
        : m_batch(batch),
          m_quantizer{batch.settings, batch.format, batch.startFor, true},
          m_backend(&backend),
          m_observer(observer),
          m_pacer(pacer),
          m_failed(batch.jobs.size()),
          m_inputs(inputsOf(batch)),
          m_inputPaths(m_inputs.values()) {}

    void run() {
        QStringList foreign = outputsInTheWay(m_batch);
        foreign.removeIf([this](const QString& path) { return beginsLikeOurs(path, m_batch.format); });
        m_batch.replacing.refuse(foreign);
        if (sharesPalette()) sharePalette();
        if (m_batch.jobs.size() > 1) compareWithEarlierFiles(); // A single job checks its own files before writing.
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

    LoadedImage read(std::size_t job) {
        LoadedImage image = downscaled(
            readImage(m_batch.jobs[job].input, m_pacer, {.allFrames = m_batch.allFrames && m_batch.format.heldTiming}),
            m_batch.settings.fitWithin, m_pacer);
        image = inGamutFor(image, m_batch.settings, m_batch.format, m_pacer);
        if (m_mixesGamuts && image.gamut.isWide()) {
            image = inSrgb(image, m_pacer);
            image.notes << "The images that share the palette differ in their colour spaces, so all are in sRGB.";
        }
        return matted(image, m_batch.settings.matte, m_pacer);
    }

    /// Chooses the shared palette and locks it in `m_quantizer`. Only a sample of each image is held in memory.
    void sharePalette() {
        PaletteSettings& palette = m_quantizer.settings.palette;
        if (palette.onlyLocked) return;
        const std::size_t share = std::min<std::size_t>(1 << 20, divideUp(1 << 24, m_batch.jobs.size()));
        const bool inPatches = palette.ditherFit > 0, mayKeepAccents = palette.keepsAccents && palette.automaticEffort;
        std::vector<Argb> pool;
        std::vector<Accent> accents; // They are too small to show in a sample.
        AlphaReading alpha;
        Gamut gamut; // The space of the pool.
        forEachJob([&](std::size_t job) {
            m_observer.began(job, Step::Sampling);
            const LoadedImage original = read(job), image = m_quantizer.fitted(original, m_pacer).value_or(original);
            std::vector<Argb> sample = inPatches ? samplePatches(image, share, palette.options.k, m_pacer)
                                                 : samplePixels(image.pixels(), share, palette.options.k, m_pacer);
            std::vector<Accent> own;
            if (mayKeepAccents) own = findAccents(image, {}, m_batch.settings.space, m_pacer);
            if (pool.empty()) gamut = image.gamut;
            if (!gamut.matches(image.gamut)) {
                m_mixesGamuts = true;
                convertToSrgb(std::exchange(gamut, {}), pool, accents);
                convertToSrgb(image.gamut, sample, own);
            }
            alpha.cutOut |= image.reading.alpha.value_or(AlphaReading()).cutOut;
            pool.insert(pool.end(), sample.begin(), sample.end());
            accents.insert(accents.end(), own.begin(), own.end());
        });
        if (pool.empty()) return;

        const std::size_t width = inPatches ? patchWidth : pool.size();
        const LoadedImage all{.image = QImage(reinterpret_cast<uchar*>(pool.data()), static_cast<int>(width),
                                              static_cast<int>(pool.size() / width), QImage::Format_ARGB32),
                              .reading = {.alpha = alpha}};
        onSomeBackend([&] {
            const auto colors = m_backend->loadImage(pool, m_pacer, m_batch.settings.space);
            palette.locked = m_quantizer.paletteFor({*m_backend, all, *colors, &accents}, all, {}, m_pacer).palette;
        });
        palette.onlyLocked = true;
    }

    /// Runs, without writing, each job whose outputs may exist, and throws at the first that would change a file.
    void compareWithEarlierFiles() {
        if (m_batch.replacing.anything) return;
        const auto masks = m_batch.masksFolder.isEmpty() ? QHash<QString, QStringList>() : masksIn(m_batch.masksFolder);
        QStringList taken;
        forEachJob([&](std::size_t job) {
            const QString& output = m_batch.jobs[job].output;
            if (!taken.isEmpty()) return;
            if (!m_batch.replacing.protects(output) && !masks.contains(QFileInfo(output).completeBaseName())) return;
            refuseToLoseData(job);
            Made made = make(job);
            try {
                made.files.check(m_inputPaths, m_batch.replacing, m_pacer);
            } catch (const NamesTaken& refusal) {
                taken = refusal.paths;
            }
            m_heldBytes += made.files.size();
            if (m_heldBytes <= mostHeldBytes) m_held.emplace(job, std::move(made));
        });
        m_batch.replacing.refuse(taken);
    }

    void refuseToLoseData(std::size_t job) const {
        const auto& [input, output] = m_batch.jobs[job];
        const QString real = QFileInfo(output).canonicalFilePath();
        refuseToOverwrite(output, {input, m_inputs.value(real)});
        if (m_written.contains(real))
            throw Error("Cannot write \"" + output.toStdString() + "\": another image's output went to that file.");
    }

    Made make(std::size_t job) {
        const auto& [input, output] = m_batch.jobs[job];
        m_observer.began(job, Step::Reading);
        Stopwatch watch(m_pacer);
        const LoadedImage original = read(job);
        FileResult result;
        result.size = original.size();
        result.inputBytes = QFileInfo(input).size();
        result.notes = original.notes;
        result.readMilliseconds = watch.lap();

        m_observer.began(job, Step::Clustering);
        const IndexedImage indexed = m_quantizer.quantize(*m_backend, original, result, m_pacer);

        m_observer.began(job, Step::Writing);
        watch.lap();
        const EncodedImage encoded = encode(indexed, m_batch.format, original, result.inputBytes, m_pacer);
        ImageFiles files(output, encoded.bytes);
        if (!m_batch.masksFolder.isEmpty()) files.addMasks(indexed, m_batch.masksFolder, m_pacer);
        result.masks = files.maskPaths();
        result.frames = indexed.animation ? indexed.animation->frameCount() : 1;
        result.psnr = encoded.psnr;
        result.losses = encoded.losses;
        result.reading = original.reading;
        result.outputBytes = encoded.bytes.size();
        result.notes += encoded.notes;
        if (const std::optional<double> target = m_batch.settings.targetPsnr; target && result.psnr < *target)
            result.notes << QStringLiteral("%1 dB is out of reach: with %2, the PSNR is %3 dB.")
                                .arg(*target)
                                .arg(countedText(result.palette.size(), sharesPalette() ? "shared colour" : "colour"))
                                .arg(result.psnr, 0, 'f', 2);
        result.writeMilliseconds = watch.lap();
        return {std::move(files), std::move(result)};
    }

    FileResult quantizeFile(std::size_t job) {
        const QString& output = m_batch.jobs[job].output;
        refuseToLoseData(job);
        OutputFile file(output, m_pacer);
        auto held = m_held.extract(job);
        Made made = held ? std::move(held.mapped()) : make(job);

        Stopwatch watch(m_pacer);
        made.files.check(m_inputPaths, m_batch.replacing, m_pacer);
        made.files.write(file, m_batch.replacing, m_pacer);
        for (const QString& path : made.result.masks + QStringList{output})
            if (const QFileInfo written(path); written.isFile()) m_written << written.canonicalFilePath();
        made.result.notes += made.files.maskNotes();
        made.result.writeMilliseconds += watch.lap();
        return std::move(made.result);
    }

    /// Outputs that were made for comparison are kept up to this size. Any beyond it are made again for writing.
    static constexpr qint64 mostHeldBytes = 256 << 20;

    const Batch& m_batch;
    ImageQuantizer m_quantizer;
    Backend* m_backend;
    BatchObserver& m_observer;
    Pacer& m_pacer;
    std::vector<bool> m_failed;
    bool m_mixesGamuts = false;       ///< Whether the images that share a palette differ in their gamuts.
    QHash<QString, QString> m_inputs; ///< See `inputsOf`.
    QStringList m_inputPaths;
    QSet<QString> m_written;            ///< The canonical paths of the files written so far.
    std::map<std::size_t, Made> m_held; ///< Outputs kept from the comparison, by job index.
    qint64 m_heldBytes = 0;
};

} // namespace

std::vector<FileJob> jobsInFolder(const QStringList& inputs, const QString& folder, const ImageFormat& format) {
    std::vector<FileJob> jobs;
    QSet<QString> taken; // In lower case, as some file systems compare names.
    for (const QString& input : inputs) {
        const QString base = QFileInfo(input).completeBaseName();
        QString name = base;
        for (int number = 2; taken.contains(name.toLower()); ++number) name = base + '-' + QString::number(number);
        taken.insert(name.toLower());
        jobs.push_back({input, QDir(folder).filePath(name + '.' + format.suffixes.front())});
    }
    return jobs;
}

void checkBatch(const Batch& batch) {
    const PaletteSettings& palette = batch.settings.palette;
    checkOptions(palette.options);
    if (batch.settings.maxBytes && batch.sharedPalette && !palette.onlyLocked)
        throw Error("A size limit chooses each image's own number of colours, so it cannot go with a shared palette.");
    batch.format.checkColorCount(palette.onlyLocked ? QSet<Argb>(palette.locked.begin(), palette.locked.end()).size()
                                                    : palette.options.k);
}

QStringList outputsInTheWay(const Batch& batch) {
    const QHash<QString, QString> inputs = inputsOf(batch);
    QStringList paths;
    for (const FileJob& job : batch.jobs)
        if (batch.replacing.protects(job.output) && !inputs.contains(QFileInfo(job.output).canonicalFilePath()))
            paths << job.output;
    return paths;
}

void quantizeFiles(const Batch& batch, Backend& backend, BatchObserver& observer, Pacer& pacer) {
    checkBatch(batch);
    BatchRun(batch, backend, observer, pacer).run();
}

} // namespace lloyd
