#include "app/scenes/recipe_json.h"

#include "app/scenes/annotations_json.h"
#include "app/scenes/image_json.h"
#include "app/scenes/map_json.h"
#include "app/scenes/table_json.h"
#include "compute/core/limits.h"

#include <lloyd/error.h>

#include <QDir>

namespace lloyd {
namespace {

/// In the order of `Shape`.
QStringList shapeNames() {
    return {"blobs", "stretched", "unequal-variance", "unequal-sizes", "rings", "moons", "uniform", "row", "bytes"};
}

/// The limit on a dab's coordinates and radius, well within the range of float32.
constexpr double farthestDab = 1e30;

struct Writer {
    const QDir& folder;

    QJsonObject operator()(const BlobRecipe& blobs) const {
        return {{"kind", "blobs"},
                {"shape", shapeNames()[static_cast<int>(blobs.shape)]},
                {"points", static_cast<qint64>(blobs.points)},
                {"dimensions", static_cast<qint64>(blobs.dimensions)},
                {"blobs", blobs.blobs},
                {"spread", jsonList(blobs.spread)},
                {"seed", jsonSeed(blobs.seed)}};
    }

    QJsonObject operator()(const Painting& painting) const {
        QJsonArray strokes;
        for (const Stroke& stroke : painting.strokes) {
            QJsonArray dabs;
            for (const auto& [x, y] : stroke.dabs) dabs << x << y;
            strokes.append(
                QJsonObject{{"radius", stroke.radius}, {"points_per_dab", stroke.pointsPerDab}, {"dabs", dabs}});
        }
        QJsonObject json{{"kind", "painting"}, {"strokes", strokes}};
        if (painting.base) json["base"] = (*this)(*painting.base);
        return json;
    }

    QJsonObject operator()(const ImageFile& image) const {
        QJsonObject json = file("image", image);
        json["reading"] = imageReadingToJson(image.reading);
        return json;
    }

    QJsonObject operator()(const TableFile& table) const {
        QJsonObject json = file("table", table);
        if (table.clusteredMap) json["on_map"] = mapToJson(*table.clusteredMap);
        if (!table.setAside.empty()) json["set_aside"] = rowSetToJson(table.setAside);
        addTableOptions(json, table.options);
        return json;
    }

    QJsonObject operator()(const PastedImage& pasted) const {
        return {{"kind", "pasted-image"},
                {"png", QString::fromLatin1(pasted.encoded.toBase64())},
                {"reading", imageReadingToJson(pasted.reading)}};
    }

    QJsonObject file(const char* kind, const DataFile& source) const {
        // Links among the folders are resolved, since the system follows them before it takes "..".
        const QFileInfo info(source.path);
        const QString path = QDir(info.dir().canonicalPath()).filePath(info.fileName());
        const QString stored = source.path.startsWith(":/") ? source.path : folder.relativeFilePath(path);
        if (stored.contains(QChar::ReplacementCharacter) && !folder.exists(stored))
            throw Error("The scene cannot refer to \"" + source.path.toStdString() +
                        "\": the name of a folder between them is not valid UTF-8. Save the scene beside that file.");
        return {{"kind", kind}, {"path", stored}};
    }
};

BlobRecipe blobsFrom(const JsonField& data) {
    return {static_cast<std::size_t>(data["points"].whole(1, maxRows)),
            static_cast<std::size_t>(data["dimensions"].whole(1, maxColumns)),
            static_cast<int>(data["blobs"].whole(1, maxClusters)),
            data["spread"].numbers(),
            data["seed"].seed(),
            static_cast<Shape>(data["shape"].choice(shapeNames()))};
}

Painting paintingFrom(const JsonField& data) {
    Painting painting;
    if (data["base"].present()) painting.base = blobsFrom(data["base"]);
    for (const JsonField& item : data["strokes"].items()) {
        Stroke stroke{item["radius"].number(0, farthestDab),
                      static_cast<int>(item["points_per_dab"].whole(0, 100'000'000))};
        const std::vector<JsonField> values = item["dabs"].items();
        item["dabs"].require(!values.empty() && values.size() % 2 == 0, "a list of x and y in turn");
        const auto at = [&](std::size_t i) { return values[i].number(-farthestDab, farthestDab); };
        for (std::size_t i = 0; i < values.size(); i += 2) stroke.dabs.push_back({at(i), at(i + 1)});
        painting.strokes.push_back(std::move(stroke));
    }
    return painting;
}

DataFile fileFrom(const JsonField& data, const QDir& folder) {
    const QString path = data["path"].text();
    return {path.startsWith(":/") ? path : QDir::cleanPath(folder.filePath(path))};
}

} // namespace

QJsonObject recipeToJson(const DataRecipe& recipe, const QDir& folder) {
    return std::visit(Writer{folder}, recipe);
}

DataRecipe recipeFromJson(const JsonField& data, const QDir& folder) {
    switch (data["kind"].choice({"blobs", "painting", "image", "pasted-image", "table"})) {
    case 0: return blobsFrom(data);
    case 1: return paintingFrom(data);
    case 2: return ImageFile{fileFrom(data, folder), imageReadingFrom(data["reading"])};
    case 3:
        return PastedImage{
            QByteArray::fromBase64(data["png"].text().toLatin1()), {}, imageReadingFrom(data["reading"])};
    default: break;
    }
    TableFile table{fileFrom(data, folder)};
    if (data["on_map"].present()) table.clusteredMap = mapFromJson(data["on_map"]);
    table.setAside = rowSetFrom(data["set_aside"]);
    table.options = tableOptionsFrom(data);
    return table;
}

} // namespace lloyd
