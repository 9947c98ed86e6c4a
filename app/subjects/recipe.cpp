#include "app/subjects/recipe.h"

#include "app/formats/images/image_reader.h"
#include "app/formats/images/qt_images.h"
#include "app/formats/table_reader.h"
#include "app/io/input_file.h"
#include "app/subjects/whole_table.h"
#include "app/tables/directions.h"
#include "app/tables/prepare/set_aside.h"
#include "compute/core/parallel.h"
#include "compute/data/row_filters.h"

#include <QColorSpace>
#include <QFileInfo>

namespace lloyd {
namespace {

/// Whether the file of a scene has been written to since the scene was opened.
bool isOutdated(const DataFile& file) {
    return file.verified && *file.verified != QFileInfo(file.path).lastModified();
}

/// Returns a reader over a copy of the values, which distances need with all their digits. Returns null if the copy
/// would take over 32 MB.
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

/// Does all that follows the reading of a table.
Content contentOf(Table whole, const TableFile& file, bool asUnitRows, Pacer& pacer) {
    const auto table = std::make_shared<Table>(std::move(whole));
    setRowsAside(*table, file.setAside, file.options, pacer);
    if (asUnitRows) leaveOutZeroRows(*table, pacer);
    LoadedTable loaded{std::make_shared<const Dataset>(table->source, pacer), table, asUnitRows};
    if (asUnitRows)
        loaded.unscaled =
            std::exchange(loaded.dataset, std::make_shared<const Dataset>(unitRows(table->source), pacer));
    table->source.read = keptIfSmall(table->source, pacer);
    return loaded;
}

Content tableContent(const TableFile& file, bool asUnitRows, Pacer& pacer) {
    return contentOf(readTable(file.path, asUnitRows ? keepingAngles(file.options) : file.options, pacer), file,
                     asUnitRows, pacer);
}

Content blobContent(const BlobRecipe& blobs, bool asUnitRows, Pacer& pacer) {
    const RowSource rows = blobRows(blobs);
    if (asUnitRows && !zeroRowsOf(rows, pacer).empty())
        throw Error("Some of these points lie at the origin, but a cosine needs a direction.");
    return LoadedTable{std::make_shared<const Dataset>(asUnitRows ? unitRows(rows) : rows, pacer), nullptr, asUnitRows};
}

/// Returns a loaded image as a pasted one. Its pixels are converted already, so only the gamut and the cut-out decision
/// are kept.
PastedImage pixelsOf(const LoadedImage& loaded) {
    PastedImage pasted{.image = loaded.image, .reading = ImageReading::asStored()};
    pasted.reading.alpha = AlphaReading{.cutOut = loaded.reading.alpha.value_or(AlphaReading()).cutOut};
    pasted.reading.keepsGamut = loaded.gamut.isWide();
    if (loaded.gamut.isWide()) pasted.image.setColorSpace(QColorSpace::fromIccProfile(loaded.gamut.profile()));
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

bool isImage(const DataRecipe& recipe) {
    return std::holds_alternative<ImageFile>(recipe) || std::holds_alternative<PastedImage>(recipe);
}

bool isTable(const DataRecipe& recipe) {
    return std::holds_alternative<TableFile>(recipe);
}

bool hasDirections(const DataRecipe& recipe) {
    const auto* table = std::get_if<TableFile>(&recipe);
    return table ? !table->clusteredMap : std::holds_alternative<BlobRecipe>(recipe);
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

Content makeContent(const DataRecipe& recipe, Pacer& pacer, bool asUnitRows) {
    if (const auto* blobs = std::get_if<BlobRecipe>(&recipe)) return blobContent(*blobs, asUnitRows, pacer);
    if (const auto* painting = std::get_if<Painting>(&recipe)) {
        const RowSource rows = paintedRows(*painting, pacer);
        return LoadedTable{rows.rows > 0 ? std::make_shared<const Dataset>(rows, pacer) : nullptr};
    }
    if (const DataFile* file = fileOf(recipe)) {
        const auto* table = std::get_if<TableFile>(&recipe);
        if (isOutdated(*file) && table && !table->setAside.empty())
            throw readError(file->path, "it has changed or moved since its rows were chosen. Open it again first");
        if (isOutdated(*file)) return makeContent(withoutDecisions(recipe), pacer, asUnitRows);
        // A cosine map is made of the table as it is prepared. If that was for angles, it starts from unit rows.
        if (table && table->clusteredMap)
            asUnitRows = table->clusteredMap->cosine && table->options == keepingAngles(table->options);
        return table ? tableContent(*table, asUnitRows, pacer)
                     : readImage(file->path, pacer, std::get<ImageFile>(recipe).reading);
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
    if (auto* table = std::get_if<TableFile>(&recipe)) {
        table->options = table->options.withoutDecisions();
        table->setAside = {};
    }
    return recipe;
}

bool WholeTable::holds(const DataRecipe& recipe, bool asUnitRows) const {
    const auto* wanted = std::get_if<TableFile>(&recipe);
    return wanted && wanted->path == file.path && wanted->options == file.options && asUnitRows == content.unitRows &&
           wanted->verified.value_or(modified) == modified && !(wanted->clusteredMap && wanted->clusteredMap->cosine);
}

Content WholeTable::contentFor(const DataRecipe& recipe, Pacer& pacer) const {
    const auto& wanted = std::get<TableFile>(recipe);
    return wanted.setAside.empty() ? content : contentOf(*content.file, wanted, content.unitRows, pacer);
}

} // namespace lloyd
