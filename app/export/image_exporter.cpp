#include "app/export/image_exporter.h"

#include "app/io/output_file.h"
#include "app/jobs/file_writer.h"
#include "app/quantize/export.h"
#include "app/quantize/finish.h"
#include "app/quantize/gamut_choice.h"
#include "app/quantize/image_files.h"
#include "app/quantize/image_quantizer.h"
#include "app/quantize/merging.h"
#include "app/quantize/size_search.h"
#include "app/render/image_picture.h"
#include "compute/image/color_point.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/quantize.h"

#include <QDir>
#include <QFileInfo>

namespace lloyd {
namespace {

/// Returns the quantizer that the command line would use, if settings alone decide the frame. Returns nothing for a
/// frame from the middle of a run, for centroids that were edited by hand, or for the false colours of the label map.
/// Improve counts as `Options::refine`.
std::optional<ImageQuantizer> quantizerFor(const ImageExport& what) {
    const Run& run = *what.moment.run;
    const Frame& frame = *what.moment.frame();
    const bool givenStart = !run.edits.empty() && run.edits.front().after < 0;
    const std::span later = std::span(run.edits).subspan(givenStart ? 1 : 0);
    if (!isFinalPalette(frame) || !std::ranges::all_of(later, &Edit::improves) ||
        what.colors != recolored(colorsOf(frame.shown->centers, run.subject->info), what.finishing))
        return std::nullopt;
    ImageQuantizer quantizer{quantizeSettingsOf(run.settings, what.finishing), what.format};
    Options& options = quantizer.settings.palette.options;
    if (!later.empty()) options.refine = true;
    if (!givenStart) return quantizer;
    options.k = static_cast<int>(run.edits.front().ids.size());
    quantizer.startFor = [start = run.edits.front().centers,
                          columns = run.subject->info.columns](const PointsInfo& info) {
        return info.columns == columns ? start : std::vector<double>();
    };
    return quantizer;
}

/// Returns the subject's image in the gamut in which `format` holds it.
LoadedImage imageFor(const Subject& subject, const ImageFormat& format, Pacer& pacer) {
    return format.holdsProfile ? *subject.image() : inSrgb(*subject.image(), pacer);
}

/// Returns the quantizer for a search over k, which works on `imageFor` and within the colours that `format` holds.
ImageQuantizer searcherFor(const Run& run, const FinishSettings& finishing, const ImageFormat& format) {
    RunSettings settings = run.settings;
    settings.setK(std::min(maxNarrowClusters, format.mostColors));
    const QuantizeSettings own = quantizeSettingsOf(settings, finishing);
    return {format.holdsProfile ? own : namedInSrgb(own, run.subject->image()->gamut), format};
}

/// An `ImageExport` without the run, which belongs to the window's thread.
class FrameFile {
public:
    struct Made {
        IndexedImage image;
        EncodedImage file;
    };

    explicit FrameFile(const ImageExport& what)
        : m_subject(what.moment.run->subject),
          m_labelling(PixelLabelling::of(*what.moment.frame(), what.finishing)),
          m_colors(what.colors),
          m_format(what.format),
          m_quantizer(quantizerFor(what)),
          m_leftOutLocks(what.moment.run->settings.image.paletteFor({}, m_subject->info).locked !=
                         what.moment.run->settings.image.locked) {
        if (m_labelling.finishing) m_labelling.finishing->merged = what.finishing.merged;
    }

    Made make(Pacer& pacer) const {
        m_format.checkColorCount(unmerged(m_colors, entries()).size());
        QStringList notes;
        const bool converts = gamut().isWide() && !m_format.holdsProfile;
        const LoadedImage original = imageFor(*m_subject, m_format, pacer);
        std::optional<IndexedImage> image = quantizedAfresh(original, converts, notes, pacer);
        if (!image) image = asShown(notes, pacer);
        if (converts) {
            std::exchange(image->gamut, {}).convertToSrgb(image->palette);
            notes << noProfileNote(m_format);
        }
        EncodedImage file = encode(*image, m_format, original, originalBytes(), pacer);
        file.notes += notes;
        file.notes.removeDuplicates();
        return {std::move(*image), std::move(file)};
    }

    QStringList inputs() const {
        const DataFile* file = fileOf(m_subject->recipe);
        return file ? QStringList{file->path} : QStringList();
    }

    qint64 originalBytes() const { return QFileInfo(inputs().value(0)).size(); }

private:
    const Gamut& gamut() const { return m_subject->image()->gamut; }
    std::vector<Argb> entries() const { return colorsOf(m_labelling.nearestOf->centers, m_subject->info); }

    /// Returns `colors` without those that `finish` merges away from `palette`.
    std::vector<Argb> unmerged(std::span<const Argb> colors, std::span<const Argb> palette) const {
        return withoutMerged(colors, mergeTargets(palette, m_labelling.finishing.value_or(FinishSettings())));
    }

    /// Quantizes again if the format needs a different image or the run left out locked colours. Returns nothing if the
    /// shown result will do, or if the new palette lacks a swatch that the user recoloured or merged.
    std::optional<IndexedImage> quantizedAfresh(const LoadedImage& original, bool converted, QStringList& notes,
                                                Pacer& pacer) const {
        if (!m_quantizer || !(m_leftOutLocks || converted || m_quantizer->fitted(original, pacer))) return std::nullopt;
        if (converted && (m_colors != entries() || !m_quantizer->settings.finish.merged.empty())) return std::nullopt;
        ImageQuantizer quantizer = *m_quantizer;
        if (converted) quantizer.settings = namedInSrgb(quantizer.settings, gamut());
        QuantizeFacts facts;
        IndexedImage image = quantizer.quantize(m_subject->backend(), original, facts, pacer);
        const std::vector<Argb> found = entries();
        for (std::size_t i = 0; i < found.size(); ++i)
            if (m_colors[i] != found[i] && std::ranges::count(image.palette, m_colors[i]) == 0) return std::nullopt;
        if (image.palette.size() + found.size() - unmerged(found, found).size() > facts.clustering.sizes.size())
            return std::nullopt;
        notes = facts.notes;
        return image;
    }

    IndexedImage asShown(QStringList& notes, Pacer& pacer) const {
        const bool hardens = !m_format.holdsTranslucency && hardened(*m_subject->image(), pacer);
        IndexedImage image = hardens ? hardImage(pacer) : labelPixels(*m_subject, m_labelling, pacer);
        if (!hardens) image.palette = unmerged(m_colors, entries());
        image.resolution = m_subject->image()->resolution;
        image.gamut = gamut();
        if (hardens) notes << hardAlphaNote(m_format);
        notes += alphaNotes(m_subject->placedImage(), image.palette, m_format);
        return image;
    }

    /// Each pixel becomes clear or opaque by its own alpha, and not by that of its entry. So the faintest entry is
    /// clear, if it is faint, and all the others are opaque.
    IndexedImage hardImage(Pacer& pacer) const {
        std::vector<Argb> palette = entries(), colors = m_colors;
        const auto faintest =
            static_cast<std::size_t>(std::ranges::min_element(palette, {}, alphaOf) - palette.begin());
        for (std::size_t i = 0; i < palette.size(); ++i) {
            palette[i] = i == faintest ? hardenedColor(palette[i]) : palette[i] | 0xff000000;
            colors[i] = palette[i] == 0 ? 0 : colors[i] | 0xff000000;
        }
        IndexedImage image =
            finish(m_subject->placedImage(), palette, m_labelling.finishing.value_or(FinishSettings()), pacer);
        image.palette = unmerged(colors, palette);
        return image;
    }

    std::shared_ptr<const Subject> m_subject;
    PixelLabelling m_labelling;
    std::vector<Argb> m_colors;
    ImageFormat m_format;
    std::optional<ImageQuantizer> m_quantizer;
    bool m_leftOutLocks; ///< See `ImageSettings::paletteFor`.
};

} // namespace

QuantizeSettings quantizeSettingsOf(const RunSettings& settings, const FinishSettings& finishing) {
    const ImageSettings& image = settings.image;
    return {.fitWithin = image.form.fitWithin,
            .space = image.form.space,
            .palette = image.paletteFor(planOf(settings)),
            .finish = finishing,
            .matte = image.form.matte,
            .srgb = image.form.srgb};
}

ImageExporter::ImageExporter(Engine& engine, Priority measuring)
    : m_engine(&engine),
      m_measuring(engine.worker(), measuring,
                  [this](const std::exception_ptr& failure) {
                      if (failure) Q_EMIT refused(messageOf(failure));
                      if (isDeviceError(failure)) m_engine->report(failure);
                      Q_EMIT activityChanged();
                  }),
      m_searching(engine.worker(), Priority::Background, std::bind_front(&ImageExporter::ended, this)),
      m_saving(engine.worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          m_ask = nullptr;
          reportWriting(*m_engine, failure, m_path);
          Q_EMIT activityChanged();
      }) {}

void ImageExporter::measure(const ImageExport& what) {
    start(m_measuring, [this, encoding = FrameFile(what)](Job& job) {
        const auto [image, file] = encoding.make(job.pacer);
        job.reply([this, facts = ExportFacts{file.bytes.size(), encoding.originalBytes(), file.psnr, file.notes,
                                             static_cast<int>(image.palette.size()), file.losses}] {
            Q_EMIT measured(facts);
        });
    });
}

void ImageExporter::save(const ImageExport& what, const QString& path, bool masks, const QStringList& replaceable,
                         const std::function<void(const QStringList&)>& ask) {
    stopLooking();
    m_path = path;
    m_ask = ask;
    Replacing replacing{.agreed = {replaceable.begin(), replaceable.end()}};
    replacing.agreed << path;
    start(m_saving, [this, path, masks, replacing, encoding = FrameFile(what)](Job& job) {
        refuseToOverwrite(path, encoding.inputs());
        OutputFile output(path, job.pacer);
        const auto [image, file] = encoding.make(job.pacer);
        QStringList notes = file.notes;
        ImageFiles files(path, file.bytes);
        if (masks) {
            const QFileInfo target(path);
            const QString folder = target.dir().filePath(target.completeBaseName() + "-masks");
            files.addMasks(image, folder, job.pacer);
            notes << "The masks are in " + folder + ".";
        }
        try {
            files.check(encoding.inputs(), replacing, job.pacer);
        } catch (const NamesTaken& refusal) {
            return job.reply([this, paths = refusal.paths] {
                if (m_ask) m_ask(paths);
            });
        }
        files.write(output, replacing, job.pacer);
        job.reply([this, path, size = file.bytes.size(), notes = notes + files.maskNotes()] {
            Q_EMIT saved(path, size);
            for (const QString& note : notes) Q_EMIT noted(note);
        });
    });
}

void ImageExporter::findFewest(const Run& run, const FinishSettings& finishing, const ImageFormat& format,
                               double targetPsnr) {
    start(m_searching, [this, quantizer = searcherFor(run, finishing, format), targetPsnr,
                        subject = run.subject](Job& job) {
        const QuantizeSettings& settings = quantizer.settings;
        const LoadedImage original = imageFor(*subject, quantizer.format, job.pacer);
        const LoadedImage image = quantizer.fitted(original, job.pacer).value_or(original);
        const auto colors = subject->backend().loadImage(image.pixels(), job.pacer, settings.space);
        job.reply([this, fewest = fewestColors({subject->backend(), image, *colors}, settings.palette, settings.finish,
                                               targetPsnr, job.pacer, &original)] { Q_EMIT found(fewest); });
    });
}

void ImageExporter::findWithin(const Run& run, const FinishSettings& finishing, const ImageFormat& format,
                               qint64 maxBytes) {
    ImageQuantizer quantizer = searcherFor(run, finishing, format);
    quantizer.settings.maxBytes = maxBytes;
    start(m_searching, [this, quantizer, subject = run.subject](Job& job) {
        try {
            QuantizeFacts facts;
            quantizer.quantize(subject->backend(), imageFor(*subject, quantizer.format, job.pacer), facts, job.pacer);
            job.reply([this, k = facts.clustering.centroids->count()] { Q_EMIT fitted(k); });
        } catch (const NothingFits& error) {
            job.reply([this, message = QString(error.what())] { Q_EMIT fitsNothing(message); });
        }
    });
}

void ImageExporter::stopLooking() {
    m_measuring.cancel();
    m_searching.cancel();
    Q_EMIT activityChanged();
}

std::optional<Activity> ImageExporter::activity() const {
    if (m_saving.busy()) return Activity{"Exporting"};
    if (m_searching.busy()) return Activity{"Looking for the number of colours"};
    if (m_measuring.busy()) return Activity{"Measuring the file"};
    return std::nullopt;
}

void ImageExporter::cancel() {
    m_saving.cancel();
    m_ask = nullptr;
    stopLooking();
}

void ImageExporter::start(Lane& lane, Work work) {
    lane.start(std::move(work));
    Q_EMIT activityChanged();
}

void ImageExporter::ended(const std::exception_ptr& failure) {
    m_engine->report(failure);
    Q_EMIT activityChanged();
}

} // namespace lloyd
