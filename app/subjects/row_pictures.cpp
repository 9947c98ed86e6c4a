#include "app/subjects/row_pictures.h"

#include "app/formats/images/image_format.h"
#include "app/formats/images/pixel_limit.h"
#include "app/quantize/downscale.h"
#include "app/subjects/pixel_grid.h"
#include "compute/analysis/examples.h"
#include "compute/core/limits.h"
#include "compute/core/parallel.h"

#include <QDir>
#include <QFileInfo>

#include <mutex>

namespace lloyd {
namespace {

class PixelPictures : public RowPictures {
public:
    PixelPictures(std::shared_ptr<const Table> table, PixelGrid grid)
        : m_table(std::move(table)), m_grid(std::move(grid)) {}

    bool averages() const override { return true; }
    bool isPixel(std::size_t column) const override { return std::ranges::binary_search(m_grid.columns, column); }

    QImage ofRow(std::size_t inputRow, Pacer&) const override {
        if (inputRow >= m_table->rowMap.inputRows()) return {};
        return m_grid.picture(m_grid.levels(*m_table, inputRow, 1));
    }

    std::vector<QImage> ofClusters(const Subject& subject, const Partition& partition, Pacer& pacer) const override {
        const Table& table = *subject.tableFile();
        const std::size_t width = m_grid.columns.size(), clusters = partition.clusters;
        requireHostMemory(static_cast<double>(clusters * width * sizeof(std::uint64_t)), "the clusters' pictures");
        std::vector<std::uint64_t> sums(clusters * width), sizes(clusters);
        std::mutex mutex;
        parallelFor(table.rowMap.inputRows(), divideUp(std::size_t{16'384}, width), pacer,
                    [&](std::size_t begin, std::size_t end) {
                        const std::vector<std::uint8_t> levels = m_grid.levels(table, begin, end - begin);
                        const std::scoped_lock lock(mutex);
                        for (std::size_t inputRow = begin; inputRow < end; ++inputRow) {
                            const std::optional<std::size_t> row = table.rowMap.clusteredRow(inputRow);
                            const int cluster = row ? partition.clusterOf(*row) : -1;
                            if (cluster < 0) continue;
                            ++sizes[cluster];
                            std::uint64_t* sum = &sums[cluster * width];
                            for (const std::uint8_t level : std::span(&levels[(inputRow - begin) * width], width))
                                *sum++ += level;
                        }
                    });
        std::vector<QImage> pictures(clusters);
        std::vector<std::uint8_t> mean(width);
        for (std::size_t cluster = 0; cluster < clusters; ++cluster) {
            if (sizes[cluster] == 0) continue;
            for (std::size_t j = 0; j < width; ++j)
                mean[j] = static_cast<std::uint8_t>((sums[cluster * width + j] + sizes[cluster] / 2) / sizes[cluster]);
            pictures[cluster] = m_grid.picture(mean);
            pacer.poll();
        }
        return pictures;
    }

private:
    std::shared_ptr<const Table> m_table;
    PixelGrid m_grid;
};

/// Returns the local file that a cell names, or an empty string unless that is a regular file of a sensible size.
/// Nothing else is ever opened, since a pipe would block and opening a device can have effects.
QString fileNamedBy(const std::string& cell, const QDir& folder) {
    constexpr qint64 mostBytes = 64 << 20;
    const QString name = QString::fromStdString(cell);
    if (name.isEmpty() || name.contains("://")) return {};
    for (const QString& path : {name, QString(name).replace('\\', '/')})
        if (const QFileInfo file(folder, path); file.isFile() && file.size() > 0 && file.size() <= mostBytes)
            return file.absoluteFilePath();
    return {};
}

class FilePictures : public RowPictures {
public:
    FilePictures(std::shared_ptr<const Table> table, std::size_t column, const QDir& folder)
        : m_table(std::move(table)), m_column(column), m_folder(folder.absolutePath()) {}

    bool averages() const override { return false; }

    QImage ofRow(std::size_t inputRow, Pacer& pacer) const override try {
        if (inputRow >= m_table->rowMap.inputRows()) return {};
        const QString path = fileNamedBy(m_table->cells->row(inputRow).cells[m_column], m_folder);
        if (path.isEmpty()) return {};
        const PixelLimit limit(64'000'000);
        return downscaled(readImage(path, pacer, {.allFrames = false}), {longestSide, longestSide}, pacer).image;
    } catch (const Error&) {
        return {};
    }

    std::vector<QImage> ofClusters(const Subject& subject, const Partition& partition, Pacer& pacer) const override {
        constexpr std::size_t mostTries = 4; // The most typical row's file may be missing.
        std::vector<QImage> pictures;
        for (const ClusterExamples& examples : examplesOf(subject.dataset()->view(), partition, mostTries, pacer)) {
            QImage& picture = pictures.emplace_back();
            for (const std::size_t row : examples.typical)
                if (picture.isNull()) picture = ofRow(subject.tableFile()->rowMap.inputRow(row), pacer);
        }
        return pictures;
    }

private:
    std::shared_ptr<const Table> m_table;
    std::size_t m_column;
    QString m_folder;
};

/// Returns the first column in which one of the sampled cells has an image's suffix and names a file.
std::optional<std::size_t> findPathColumn(const Table& table, const QDir& folder, Pacer& pacer) {
    std::vector<std::size_t> texts;
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        if (table.columns[column].kind == ColumnKind::Text) texts.push_back(column);
    const auto isPicture = [&](const std::string& cell) {
        const QString suffix = QString::fromStdString(cell.substr(cell.rfind('.') + 1)).toLower();
        const auto hasSuffix = [&](const ImageFormat& format) { return format.suffixes.contains(suffix); };
        return std::ranges::any_of(imageFormats(), hasSuffix) && !fileNamedBy(cell, folder).isEmpty();
    };
    const std::size_t all = table.rowMap.inputRows(), count = std::min<std::size_t>(all, 200);
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < count && !texts.empty(); ++i) {
        pacer.poll();
        const std::vector<std::string> cells = table.cells->row(i * all / count).cells;
        const auto first = std::ranges::find_if(texts, [&](std::size_t column) { return isPicture(cells[column]); });
        if (first != texts.end()) found = *first;
        texts.erase(first, texts.end());
    }
    return found;
}

} // namespace

std::shared_ptr<const RowPictures> RowPictures::find(const Subject& subject, Pacer& pacer) {
    if (!subject.tableFile()) return nullptr;
    const std::shared_ptr<const Table>& table = std::get<LoadedTable>(subject.content).file;
    if (std::optional<PixelGrid> grid = findPixelGrid(*table, pacer))
        return std::make_shared<const PixelPictures>(table, std::move(*grid));
    const QDir folder = QFileInfo(fileOf(subject.recipe)->path).absoluteDir();
    const std::optional<std::size_t> column = findPathColumn(*table, folder, pacer);
    return column ? std::make_shared<const FilePictures>(table, *column, folder) : nullptr;
}

} // namespace lloyd
