#include "app/session/image_exporter.h"

#include "app/io/output_file.h"
#include "app/quantize/export.h"
#include "app/quantize/finish.h"
#include "app/session/file_writer.h"
#include "app/session/image_picture.h"
#include "compute/image/color_point.h"
#include "compute/image/quantize.h"

#include <QDir>
#include <QFileInfo>

namespace lloyd {
namespace {

/// An `ImageExport` without the run, which belongs to the window's thread.
class FrameFile {
public:
    explicit FrameFile(const ImageExport& what)
        : m_data(what.moment.run->data),
          m_labelling(PixelLabelling::of(*what.moment.frame(), what.finishing)),
          m_colors(what.colors),
          m_format(what.format) {}

    IndexedImage image(Pacer& pacer) const {
        checkColorCount(m_format, m_colors.size());
        if (losesTranslucency()) return hardImage(pacer);
        return {m_data->image()->image.size(), labelPixels(*m_data, m_labelling, pacer), m_colors};
    }

    EncodedImage encoded(const IndexedImage& image, Pacer& pacer) const {
        EncodedImage file = encode(image, m_format, *m_data->image(), originalBytes(), pacer);
        if (losesTranslucency()) file.notes << gifAlphaNote();
        file.notes += alphaNotes(m_data->placedImage(), image.palette, m_format);
        file.notes.removeDuplicates();
        return file;
    }

    QStringList inputs() const {
        const DataFile* file = fileOf(m_data->recipe);
        return file ? QStringList{file->path} : QStringList();
    }

    qint64 originalBytes() const { return QFileInfo(inputs().value(0)).size(); }

private:
    std::vector<Argb> entries() const { return colorsOf(m_labelling.nearestOf->values, m_data->info); }

    bool losesTranslucency() const {
        return m_format == ImageFormat::Gif &&
               std::ranges::any_of(entries(), [](Argb entry) { return entry != hardenedColor(entry); });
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
            finish(m_data->placedImage(), palette, m_labelling.finishing.value_or(FinishSettings()), pacer);
        image.palette = colors;
        return image;
    }

    std::shared_ptr<const Data> m_data;
    PixelLabelling m_labelling;
    std::vector<Argb> m_colors;
    ImageFormat m_format;
};

} // namespace

ImageExporter::ImageExporter(Engine& engine)
    : m_engine(&engine),
      m_measuring(engine.worker(), Priority::Foreground,
                  [this](const std::exception_ptr& failure) {
                      if (failure) Q_EMIT refused(messageOf(failure));
                      if (isDeviceError(failure)) m_engine->report(failure);
                      Q_EMIT activityChanged();
                  }),
      m_searching(engine.worker(), Priority::Background, std::bind_front(&ImageExporter::ended, this)),
      m_saving(engine.worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          reportWriting(*m_engine, failure, m_path);
          Q_EMIT activityChanged();
      }) {}

void ImageExporter::measure(const ImageExport& what) {
    start(m_measuring, [this, encoding = FrameFile(what)](Job& job) {
        const EncodedImage file = encoding.encoded(encoding.image(job.pacer), job.pacer);
        job.reply([this, facts = ExportFacts{file.bytes.size(), encoding.originalBytes(), file.psnr, file.notes}] {
            Q_EMIT measured(facts);
        });
    });
}

void ImageExporter::save(const ImageExport& what, const QString& path, bool masks) {
    stopLooking();
    m_path = path;
    start(m_saving, [this, path, masks, encoding = FrameFile(what)](Job& job) {
        refuseToOverwrite(path, encoding.inputs());
        OutputFile output(path, job.pacer);
        const IndexedImage image = encoding.image(job.pacer);
        EncodedImage file = encoding.encoded(image, job.pacer);
        output.write(file.bytes);
        output.sync();
        if (masks) {
            const QFileInfo target(path);
            const QString folder = target.dir().filePath(target.completeBaseName() + "-masks");
            const QStringList written =
                writeMasks(image, folder, target.completeBaseName(), encoding.inputs(), job.pacer);
            file.notes << "The masks are in " + folder + "."
                       << staleMaskNotes(folder, target.completeBaseName(), written);
        }
        job.pacer.poll();
        output.commit();
        job.reply([this, path, size = file.bytes.size(), notes = file.notes] {
            Q_EMIT saved(path, size);
            for (const QString& note : notes) Q_EMIT noted(note);
        });
    });
}

void ImageExporter::findFewest(const Run& run, const FinishSettings& finishing, double targetPsnr) {
    Options options = run.settings.options();
    options.k = maxNarrowClusters;
    start(m_searching, [this, finishing, targetPsnr, data = run.data,
                        palette = run.settings.image.paletteFor(options, run.data->info)](Job& job) {
        job.reply([this, fewest = fewestColors(data->placedImage(), palette, finishing, targetPsnr, job.pacer)] {
            Q_EMIT found(fewest);
        });
    });
}

void ImageExporter::stopLooking() {
    m_measuring.cancel();
    m_searching.cancel();
    Q_EMIT activityChanged();
}

std::optional<Activity> ImageExporter::activity() const {
    if (m_saving.busy()) return Activity{"Exporting"};
    if (m_searching.busy()) return Activity{"Looking for the fewest colours"};
    if (m_measuring.busy()) return Activity{"Measuring the file"};
    return std::nullopt;
}

void ImageExporter::cancel() {
    m_saving.cancel();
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
