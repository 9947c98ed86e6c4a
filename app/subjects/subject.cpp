#include "app/subjects/subject.h"

#include "app/io/number_text.h"
#include "app/subjects/image_subject.h"
#include "app/subjects/mapped_rows.h"

#include <QFileInfo>

namespace lloyd {

std::unique_ptr<const Subject> Subject::load(DataRecipe recipe, Content content, const ImageForm& form,
                                             std::shared_ptr<Backend> backend, Pacer& pacer) {
    if (isImage(recipe))
        return std::make_unique<ImageSubject>(std::move(recipe), std::move(content), form, std::move(backend), pacer);
    if (clusteredMap(recipe)) return std::make_unique<MappedTable>(recipe, std::move(content), backend, pacer);
    if (isTable(recipe))
        return std::make_unique<TableSubject>(std::move(recipe), std::move(content), form, std::move(backend), pacer);
    return std::unique_ptr<Subject>(
        new Subject(std::move(recipe), std::move(content), form, std::move(backend), pacer));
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
    info.columns = 2; // An empty canvas is a plane.
    info.userLow = info.userHigh = info.units.shift = {0, 0};
    if (dataset()) adopt(m_backend->load(dataset(), pacer));
}

void Subject::adopt(std::unique_ptr<Points> points) {
    m_points = std::move(points);
    info = m_points->info();
    loadTimings = m_points->loadTimings();
}

QStringList Subject::notes() const {
    QStringList all = empty() ? QStringList() : textsOf(dataset()->notes());
    if (hasUnitRows())
        all << "For the cosine metric, each " + QString(words.row).toLower() +
                   " is scaled to length 1, and is drawn so.";
    return all;
}

QString Subject::description() const {
    return formatCount(static_cast<double>(info.rows), "painted point");
}

QString Subject::columnName(std::size_t column) const {
    return column < 3 ? QString("xyz"[column]) : QString("dimension %1").arg(column + 1);
}

QString Subject::pointText(std::span<const float> point, bool) const {
    const std::vector<double> values = info.toUser(point);
    QStringList parts;
    for (std::size_t j = 0; j < std::min(values.size(), mostCoordinates); ++j) parts << formatNumber(values[j], 3);
    if (values.size() > mostCoordinates) parts << "…";
    return parts.join(", ");
}

bool Subject::sharesAxesWith(const Subject& other) const {
    return typeid(other) == typeid(*this) && other.info.columns == info.columns && other.hasUnitRows() == hasUnitRows();
}

std::shared_ptr<const Dataset> Subject::dataset() const {
    const auto* rows = std::get_if<LoadedTable>(&content);
    return rows ? rows->dataset : nullptr;
}

bool Subject::hasUnitRows() const {
    const auto* rows = std::get_if<LoadedTable>(&content);
    return rows && rows->unitRows;
}

const Points& Subject::points() const {
    if (empty()) throw Error("There are no points to cluster. Paint some with the brush.");
    return *m_points;
}

std::shared_ptr<const Dataset> Subject::hostPoints(Pacer&) const {
    points(); // This call throws for an empty canvas.
    return dataset();
}

RowSource Subject::exactRows(Pacer& pacer) const {
    const auto read = [host = hostPoints(pacer)](std::size_t first, std::size_t count, double* out) {
        const PointsView view = host->view();
        const Units& units = host->info().units;
        const double unit = std::ldexp(1.0, -units.exponent);
        for (std::size_t row = first; row < first + count; ++row)
            for (int j = 0; j < view.columns; ++j) *out++ = units.shift[j] + unit * view.at(row, j);
    };
    return {info.rows, info.columns, read};
}

Partition Subject::partitionOfItems(const Clusters& clusters, Pacer& pacer) const {
    return clusters.partition(points(), pacer);
}

Outcome Subject::run(const RunRequest& request, const ImageSettings&, Pacer& pacer) const {
    request.settings.method().requireMemory(request.settings, info, onGpu);
    return request.settings.method().run(points(), request, pacer);
}

bool sameRows(const Subject& first, const Subject& second) {
    const Table *own = first.tableFile(), *other = second.tableFile();
    if (!own || !other || own == other) return own && other;
    return fileOf(first.recipe)->path == fileOf(second.recipe)->path && first.modified == second.modified &&
           own->dialect == other->dialect && own->preparation.codings == other->preparation.codings &&
           own->sheet == other->sheet && first.info.rows == second.info.rows &&
           std::get<TableFile>(first.recipe).setAside == std::get<TableFile>(second.recipe).setAside;
}

} // namespace lloyd
