#pragma once

#include "app/io/replacing.h"
#include "app/quantize/image_quantizer.h"

namespace lloyd {

struct FileJob {
    QString input, output;
};

/// Returns a job for each input, with an output of the same name in `folder`. Repeated names get "-2", "-3" and so on.
std::vector<FileJob> jobsInFolder(const QStringList& inputs, const QString& folder, const ImageFormat& format);

/// One file or many, quantized with the same settings.
struct Batch {
    std::vector<FileJob> jobs = {};
    QuantizeSettings settings = {};
    ImageFormat format = pngFormat();
    /// Whether all images share one palette. It is chosen from a sample of at most a megapixel from each.
    bool sharedPalette = false;
    QString masksFolder = {}; ///< See `ImageFiles::addMasks`. Empty for none.
    ImageQuantizer::StartFor startFor = {};
    Replacing replacing = {};
    bool allFrames = true; ///< See `ImageReading::allFrames`.
};

/// The outcome for one file that was written.
struct FileResult : QuantizeFacts {
    QSize size = {};
    double psnr = 0;
    Losses losses = {};
    qint64 inputBytes = 0, outputBytes = 0;
    ImageReading reading = {};
    QStringList masks = {};
    double readMilliseconds = 0, writeMilliseconds = 0;
    std::size_t frames = 1;
};

/// Receives a batch's progress, on the thread that runs it. `job` is an index into `Batch::jobs`.
class BatchObserver {
public:
    enum class Step { Sampling, Reading, Clustering, Writing };

    virtual ~BatchObserver() = default;

    /// With a shared palette, every file goes through `Sampling` before the first goes through `Reading`.
    virtual void began(std::size_t job, Step step) = 0;
    virtual void finished(std::size_t job, const FileResult& result) = 0;
    virtual void failed(std::size_t job, const std::string& message) = 0;

    /// Returns another backend for the rest of the batch, or null to let the error end it.
    virtual Backend* replacementAfter(const DeviceError&) { return nullptr; }
};

/// Throws an `Error` for settings that no file could meet, such as too many colours for the format.
void checkBatch(const Batch& batch);

/// Returns the existing outputs that `Batch::replacing` protects. Inputs are not listed, as they are never replaced.
QStringList outputsInTheWay(const Batch& batch);

/// Quantizes the batch. Before writing anything, it throws `NamesTaken` if a protected file would get other bytes: at
/// once if the file cannot be an earlier output of ours, and otherwise after making the new output to compare.
///
/// Each job ends as finished, or as failed with no output; the rest go on either way. Throws what `checkBatch` does, a
/// `DeviceError`, or `Cancelled`, which leaves the files that were finished.
void quantizeFiles(const Batch& batch, Backend& backend, BatchObserver& observer, Pacer& pacer);

} // namespace lloyd
