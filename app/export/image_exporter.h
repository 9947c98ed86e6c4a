#pragma once

#include "app/formats/images/image_format.h"
#include "app/jobs/engine.h"
#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "app/quantize/palette_search.h"

namespace lloyd {

/// One frame of a run on an image, as a file.
struct ImageExport {
    Moment moment;
    FinishSettings finishing = {};
    std::vector<Argb> colors = {}; ///< One for each cluster of the frame.
    ImageFormat format = pngFormat();
};

/// The size and quality of an exported image.
struct ExportFacts {
    qint64 bytes = 0;
    qint64 originalBytes = 0; ///< 0 for an image that came from no file.
    double psnr = 0;
    QStringList notes = {};
    int colors = 0;
    Losses losses = {};
};

/// Converts a run's settings to those that the command line's quantizer takes.
QuantizeSettings quantizeSettingsOf(const RunSettings& settings, const FinishSettings& finishing);

/// Encodes and writes quantized images on the worker. Failures go to the engine's `failed`.
class ImageExporter : public Task {
    Q_OBJECT
public:
    /// `measuring` is the priority of `measure`.
    explicit ImageExporter(Engine& engine, Priority measuring = Priority::Foreground);

    /// Encodes an image without writing it, and emits `measured` or `refused`. A later call cancels an earlier one.
    void measure(const ImageExport& what);

    /// Writes an image and, with `masks`, a mask for each colour in a folder beside it. If the masks would replace
    /// files that are not `replaceable`, it writes nothing, and calls `ask` with their paths.
    void save(const ImageExport& what, const QString& path, bool masks, const QStringList& replaceable = {},
              const std::function<void(const QStringList&)>& ask = {});

    /// Whether a file is being saved. Another `save` would cancel it.
    bool writing() const override { return m_saving.busy(); }

    /// Looks for the fewest colours, up to 256, at which the settings of `run` reach `targetPsnr`.
    void findFewest(const Run& run, const FinishSettings& finishing, const ImageFormat& format, double targetPsnr);

    /// Looks for the k, up to 256, whose file is the best that has at most `maxBytes`. Emits `fitted` or `fitsNothing`.
    void findWithin(const Run& run, const FinishSettings& finishing, const ImageFormat& format, qint64 maxBytes);

    /// Cancels all but a file that is being saved.
    void stopLooking();

    std::optional<Activity> activity() const override;
    void cancel() override;

Q_SIGNALS:
    void measured(const lloyd::ExportFacts& facts);
    void refused(const QString& message);
    void found(const lloyd::FewestColors& fewest);
    void fitted(int k);
    void fitsNothing(const QString& message);
    void saved(const QString& path, qint64 bytes);
    void noted(const QString& message);

private:
    void start(Lane& lane, Work work);
    void ended(const std::exception_ptr& failure);

    Engine* m_engine;
    QString m_path;                                ///< The path of the latest `save`.
    std::function<void(const QStringList&)> m_ask; ///< The `ask` of the `save` in progress.
    Lane m_measuring, m_searching, m_saving;
};

} // namespace lloyd
