#include "app/subjects/subject.h"

#include "app/formats/images/qt_images.h"
#include "app/formats/table_reader.h"
#include "app/io/input_file.h"
#include "app/quantize/downscale.h"
#include "compute/core/parallel.h"

#include <QFileInfo>

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// Whether the file of a scene has been written to since the scene was opened.
bool isOutdated(const DataFile& file) {
    return file.verified && *file.verified != QFileInfo(file.path).lastModified();
}

/// Reads from a copy of the values, which distances need with all their digits. Null where that would pass 32 MB.
decltype(RowSource::read) keptIfSmall(const RowSource& source, Pacer& pacer) {
    if (source.rows * source.columns > 4'000'000) return nullptr;
    const auto values = std::make_shared<std::vector<double>>(source.rows * source.columns);
    parallelFor(source.rows, divideUp(std::size_t{8192}, source.columns), pacer,
                [&](std::size_t begin, std::size_t end) {
                    source.read(begin, end - begin, values->data() + begin * source.columns);
                });
    return [values, columns = source.columns](std::size_t first, std::size_t count, double* out) {
        std::copy_n(values->data() + first * columns, count * columns, out);
    };
}

Content tableContent(const TableFile& file, Pacer& pacer) {
    const auto table = std::make_shared<Table>(readTable(file.path, file.options, pacer));
    auto dataset = std::make_shared<const Dataset>(table->source, pacer);
    table->source.read = keptIfSmall(table->source, pacer);
    return LoadedTable{std::move(dataset), table};
}

/// The pixels have been converted already, so all that is left of their reading is whether they are a cut-out.
PastedImage pixelsOf(const LoadedImage& loaded) {
    PastedImage pasted{.image = loaded.image, .reading = ImageReading::asStored()};
    pasted.reading.alpha = AlphaReading{.cutOut = loaded.reading.alpha.value_or(AlphaReading()).cutOut};
    if (loaded.resolution && loaded.resolution->perMetre) {
        pasted.image.setDotsPerMeterX(qRound(loaded.resolution->x));
        pasted.image.setDotsPerMeterY(qRound(loaded.resolution->y));
    }
    return pasted;
}

} // namespace

DataFile* fileOf(DataRecipe& recipe) {
    if (auto* image = std::get_if<ImageFile>(&recipe)) return image;
    return std::get_if<TableFile>(&recipe);
}

const DataFile* fileOf(const DataRecipe& recipe) {
    return fileOf(const_cast<DataRecipe&>(recipe));
}

const BlobRecipe* blobsOf(const DataRecipe& recipe) {
    const auto* painting = std::get_if<Painting>(&recipe);
    return painting && painting->base ? &*painting->base : std::get_if<BlobRecipe>(&recipe);
}

const std::vector<Stroke>& strokesOf(const DataRecipe& recipe) {
    static const std::vector<Stroke> none;
    const auto* painting = std::get_if<Painting>(&recipe);
    return painting ? painting->strokes : none;
}

QString titleOf(const DataRecipe& recipe) {
    if (const DataFile* file = fileOf(recipe)) return QFileInfo(file->path).fileName();
    if (std::holds_alternative<Painting>(recipe)) return "Painted points";
    return std::holds_alternative<BlobRecipe>(recipe) ? "Gaussian blobs" : "Pasted image";
}

Content makeContent(const DataRecipe& recipe, Pacer& pacer) {
    if (const auto* blobs = std::get_if<BlobRecipe>(&recipe))
        return LoadedTable{std::make_shared<const Dataset>(blobRows(*blobs), pacer)};
    if (const auto* painting = std::get_if<Painting>(&recipe)) {
        const RowSource rows = paintedRows(*painting, pacer);
        return LoadedTable{rows.rows > 0 ? std::make_shared<const Dataset>(rows, pacer) : nullptr};
    }
    if (const DataFile* file = fileOf(recipe)) {
        if (isOutdated(*file)) return makeContent(withoutDecisions(recipe), pacer);
        const auto* table = std::get_if<TableFile>(&recipe);
        return table ? tableContent(*table, pacer) : readImage(file->path, pacer, std::get<ImageFile>(recipe).reading);
    }
    const auto& pasted = std::get<PastedImage>(recipe);
    if (!pasted.encoded.isEmpty()) return readPastedImage(pasted.encoded, pacer, pasted.reading);
    if (pasted.image.isNull())
        throw Error("The pasted image is damaged or too large. Try saving it and opening the file.");
    return adoptImage(pasted.image, pacer, pasted.reading);
}

DataRecipe withDecisions(DataRecipe recipe, const Content& content) {
    if (auto* table = std::get_if<TableFile>(&recipe))
        table->options = table->options.withDecisionsOf(*std::get<LoadedTable>(content).file);
    if (auto* image = std::get_if<ImageFile>(&recipe)) image->reading = std::get<LoadedImage>(content).reading;
    if (auto* pasted = std::get_if<PastedImage>(&recipe)) *pasted = pixelsOf(std::get<LoadedImage>(content));
    return recipe;
}

DataRecipe withoutDecisions(DataRecipe recipe) {
    if (DataFile* file = fileOf(recipe)) file->verified.reset();
    if (auto* image = std::get_if<ImageFile>(&recipe)) image->reading = {};
    if (auto* table = std::get_if<TableFile>(&recipe)) table->options = table->options.withoutDecisions();
    return recipe;
}

Subject::Subject(DataRecipe source, Content host, const ImageForm& imageForm, std::shared_ptr<Backend> backend,
                 Pacer& pacer)
    : recipe(std::move(source)),
      content(std::move(host)),
      form(imageForm),
      onGpu(backend->name() == "cuda"),
      deviceName(QString::fromStdString(backend->deviceName())),
      deviceDetails(QString::fromStdString(backend->details())),
      m_backend(std::move(backend)) {
    if (const DataFile* file = fileOf(recipe)) modified = QFileInfo(file->path).lastModified();
    if (table() && !table()->dataset) {
        info.columns = 2;
        info.userLow = info.userHigh = info.units.shift = {0, 0};
        return;
    }
    if (image()) m_image = downscaled(std::get<LoadedImage>(content), form.fitWithin, pacer);
    m_points =
        image() ? m_backend->loadImage(m_image.pixels(), pacer, form.space) : m_backend->load(table()->dataset, pacer);
    info = m_points->info();
    loadTimings = m_points->loadTimings();
}

const Points& Subject::points() const {
    if (empty()) throw Error("There are no points to cluster. Paint some with the brush.");
    return *m_points;
}

std::shared_ptr<const Dataset> Subject::hostPoints(Pacer& pacer) const {
    const Points& held = points();
    if (table()) return table()->dataset;
    if (m_colors) return m_colors;
    std::vector<float> values;
    values.reserve(info.rows * info.columns);
    for (std::vector<std::size_t> rows; values.size() < info.rows * info.columns; pacer.poll()) {
        const std::size_t first = values.size() / info.columns;
        rows.resize(std::min<std::size_t>(info.rows - first, 1 << 18));
        std::iota(rows.begin(), rows.end(), first);
        std::ranges::copy(held.rows(rows), std::back_inserter(values));
    }
    const auto read = [&](std::size_t first, std::size_t count, double* out) {
        std::ranges::copy(info.toUser(std::span(values).subspan(first * info.columns, count * info.columns)), out);
    };
    const RowSource colors{
        .rows = info.rows, .columns = info.columns, .read = read, .centered = false, .units = info.units};
    auto made = std::make_shared<const Dataset>(colors, pacer);
    if (!m_colors) m_colors = std::move(made); // A job that ran inside this one may have been first.
    return m_colors;
}

RowSource Subject::fileRows(Pacer& pacer) const {
    const auto& file = std::get<TableFile>(recipe);
    const auto refusal = [&] {
        return readError(file.path, "it has changed or moved since it was opened. Open it again first");
    };
    if (QFileInfo(file.path).lastModified() != modified) throw refusal();
    if (m_fileRows) return *m_fileRows;
    RowSource rows = readTable(file.path, file.options.withDecisionsOf(*tableFile()), pacer).source;
    if (rows.rows != info.rows || rows.columns != info.columns) throw refusal();
    return m_fileRows.emplace(std::move(rows));
}

QStringList Subject::notes() const {
    if (image()) return image()->notes;
    QStringList result;
    if (empty()) return result;
    const auto add = [&](const std::vector<std::string>& notes) {
        for (const std::string& note : notes) result << QString::fromStdString(note);
    };
    if (tableFile()) add(tableFile()->notes);
    add(table()->dataset->notes());
    return result;
}

bool sameRows(const Subject& first, const Subject& second) {
    const Table *own = first.tableFile(), *other = second.tableFile();
    if (!own || !other || own == other) return own && other;
    return fileOf(first.recipe)->path == fileOf(second.recipe)->path && first.modified == second.modified &&
           own->dialect == other->dialect && own->preparation.codings == other->preparation.codings &&
           own->sheet == other->sheet && first.info.rows == second.info.rows;
}

} // namespace lloyd
