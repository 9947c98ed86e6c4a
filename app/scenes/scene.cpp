#include "app/scenes/scene.h"

#include "app/formats/images/qt_images.h"
#include "app/io/checksum.h"
#include "app/io/input_file.h"
#include "app/io/number_text.h"
#include "app/scenes/annotations_json.h"
#include "app/scenes/image_json.h"
#include "app/scenes/migration.h"
#include "app/scenes/preparation_json.h"
#include "app/scenes/recipe_json.h"
#include "app/scenes/settings_json.h"
#include "app/scenes/table_json.h"
#include "app/subjects/mapped_rows.h"

#include <QDir>
#include <QJsonDocument>

#include <algorithm>
#include <set>

namespace lloyd {
namespace {

constexpr const char* formatName = "lloydscope-scene";
constexpr qint64 mostCounted = 1'000'000'000;

QDir folderOf(const QString& path) {
    const QFileInfo file(path);
    const QDir real = file.exists() ? file.canonicalPath() : file.dir().canonicalPath();
    return real.exists() ? real : file.dir(); // A name that is not valid UTF-8 does not survive in a QString.
}

int countFrom(const JsonField& field, qint64 least, qint64 most = mostCounted) {
    return static_cast<int>(field.whole(least, most));
}

QJsonArray toJson(const std::vector<Edit>& edits) {
    QJsonArray list;
    for (const Edit& edit : edits) {
        QJsonObject json{{"kind", edit.improves() ? "improve" : "centroids"}, {"after", edit.after}};
        if (!edit.improves()) {
            json["centroids"] = jsonList(edit.centers);
            json["ids"] = jsonList(edit.ids);
        }
        list.append(json);
    }
    return list;
}

std::vector<Edit> editsFrom(const JsonField& list) {
    std::vector<Edit> edits;
    for (const JsonField& json : list.items()) {
        const bool improves = json["kind"].choice({"centroids", "improve"}) == 1;
        const int earliest = edits.empty() ? (improves ? 0 : -1) : edits.back().after + 1;
        Edit& edit = edits.emplace_back(Edit{countFrom(json["after"], earliest)});
        if (improves) continue;
        edit.centers = json["centroids"].numbers();
        for (const JsonField& id : json["ids"].items()) edit.ids.push_back(countFrom(id, 0));
        json["ids"].require(!edit.ids.empty() && std::set(edit.ids.begin(), edit.ids.end()).size() == edit.ids.size(),
                            "a list of different numbers");
        json["centroids"].require(!edit.centers.empty() && edit.centers.size() % edit.ids.size() == 0,
                                  "a row of numbers for each id");
    }
    return edits;
}

QJsonObject toJson(const Lesson& lesson) {
    QJsonObject json{
        {"title", lesson.title}, {"try", lesson.tryThis}, {"notice", lesson.notice}, {"compare", lesson.compare}};
    if (lesson.controls) json["controls"] = QJsonArray::fromStringList(*lesson.controls);
    return json;
}

Lesson lessonFrom(const JsonField& json) {
    const auto text = [&](const char* key) { return json[key].present() ? json[key].text() : QString(); };
    Lesson lesson{text("title"), text("try"), text("notice"), json["compare"].present() && json["compare"].flag()};
    if (json["controls"].present()) lesson.controls = textsOf(json["controls"].texts());
    return lesson;
}

QJsonObject toJson(const FittedModel& model, const ModelColumns& columns) {
    QJsonObject json{{"centroids", jsonList(model.centroids)},
                     {"shift", jsonList(model.units.shift)},
                     {"exponent", model.units.exponent}};
    if (!columns.empty()) json["columns"] = modelColumnsToJson(columns);
    QJsonObject arrays;
    for (const auto& [name, values] : model.arrays) arrays[QString::fromStdString(name)] = jsonList(values);
    if (!arrays.isEmpty()) json["arrays"] = arrays;
    return json;
}

FittedModel modelFrom(const JsonField& json, const Method& method) {
    FittedModel model{json["centroids"].numbers(), {json["shift"].numbers(), countFrom(json["exponent"], -2200, 2200)}};
    json["shift"].require(!model.units.shift.empty(), "a number for each column");
    json["centroids"].require(model.centroids.empty() != method.hasCenters &&
                                  model.centroids.size() % model.units.shift.size() == 0,
                              method.hasCenters ? "rows as long as the shift" : "empty for this method");
    for (const QString& name : json["arrays"].keys())
        model.arrays[name.toStdString()] = json["arrays"][qUtf8Printable(name)].numbers();
    return model;
}

QString checksumFrom(const JsonField& data) {
    if (data["path"].text().startsWith(":/") && !data["sha256"].present()) return {};
    data["sha256"].require(data["sha256"].text().size() == 64, "64 hexadecimal digits");
    return data["sha256"].text().toLower();
}

/// The keys that a scene shares with each of the setups that it is a part of.
QJsonObject toJson(const Setup& setup, const QDir& folder) {
    QJsonObject json{{"data", recipeToJson(setup.recipe, folder)}, {"settings", settingsToJson(setup.settings)}};
    if (!setup.edits.empty()) json["edits"] = toJson(setup.edits);
    addAnnotations(json, setup.annotations);
    return json;
}

Setup setupFrom(const JsonField& json, int version, const QDir& folder) {
    Setup setup{recipeFromJson(json["data"], folder), RunSettings(settingsFrom(json["settings"])),
                editsFrom(json["edits"]), Setup::atEnd, false};
    json["edits"].require(setup.edits.empty() || setup.settings.method().editing(), "empty for this method");
    auto* table = std::get_if<TableFile>(&setup.recipe);
    if (table && storesTableReading(version)) {
        const TableReading& reading = table->options.reading.emplace(tableReadingFrom(json["data"]["reading"]));
        table->options.preparation = preparationFrom(json["data"]["preparation"], reading);
    }
    if (table) setup.annotations = annotationsFrom(json);
    return setup;
}

/// `list` has the innermost setup first.
std::shared_ptr<const Setup> parentsFrom(const JsonField& list, const QDir& folder) {
    constexpr std::size_t deepest = 1000;
    std::vector<JsonField> items = list.items();
    std::ranges::reverse(items);
    list.require(items.size() <= deepest, QString("a list of at most %1").arg(deepest));
    std::shared_ptr<const Setup> parent;
    for (const JsonField& item : items) {
        Setup setup = setupFrom(item, sceneVersion, folder);
        item.require(!setup.annotations.selection.empty(), "a table's setup with a selection");
        setup.parent = parent;
        parent = std::make_shared<const Setup>(std::move(setup));
    }
    return parent;
}

/// `json` is in today's format, but for the reading of a table if the file's `version` is older.
Scene sceneFrom(const JsonField& json, int version, const QDir& folder) {
    Scene scene{setupFrom(json, version, folder), lessonFrom(json["lesson"]), viewFrom(json["view"])};
    scene.version = version;
    if (fileOf(scene.setup.recipe)) scene.checksum = checksumFrom(json["data"]);
    const auto* table = std::get_if<TableFile>(&scene.setup.recipe);
    const Preparation* preparation = table && table->options.preparation ? &*table->options.preparation : nullptr;
    if (table) scene.setup.parent = parentsFrom(json["part_of"], folder);
    if (isImage(scene.setup.recipe)) readImageSection(json["image"], scene.setup);
    scene.setup.playing = !json["position"].present();
    if (!json["position"].is("end")) scene.setup.position = scene.setup.playing ? 0 : countFrom(json["position"], 0);
    if (json["model"].present()) {
        scene.model = modelFrom(json["model"], scene.setup.settings.method());
        if (clusteredMap(scene.setup.recipe)) return scene; // Its model has the map's two columns, and labels no table.
        const std::size_t features = scene.model->units.shift.size();
        json["model"]["shift"].require(!preparation || preparation->features().size() == features,
                                       "a number for each feature");
        scene.columns =
            modelColumnsFrom(json["model"]["columns"], preparation ? preparation->codings.size() : features, features);
    }
    return scene;
}

} // namespace

Scene readScene(const QString& path) {
    QFile file(path);
    openInput(file);
    const QString notAScene = "it is not a Lloydscope scene";
    if (file.peek(3) == "\xef\xbb\xbf") file.read(3);
    if (file.atEnd()) throw readError(path, "the file is empty");
    if (!file.peek(4096).trimmed().startsWith('{')) throw readError(path, notAScene);
    const QByteArray bytes = file.readAll();
    QJsonParseError fault{};
    const QJsonObject root = QJsonDocument::fromJson(bytes, &fault).object();
    if (fault.error != QJsonParseError::NoError)
        throw readError(path, QString("the scene is damaged or cut short (%1 in line %2)")
                                  .arg(fault.errorString())
                                  .arg(bytes.left(fault.offset).count('\n') + 1));
    if (root["format"] != formatName) throw readError(path, notAScene);
    try {
        const int version = countFrom(JsonField(root)["version"], 1);
        if (version > sceneVersion)
            throw readError(path, QString("it was saved by a newer Lloydscope, in format %1, and this one reads up to "
                                          "format %2. Update Lloydscope to open it")
                                      .arg(version)
                                      .arg(sceneVersion));
        return sceneFrom(JsonField(migrated(root, version)), version, folderOf(path));
    } catch (const FieldError& error) {
        throw readError(path, QString("the scene is damaged: ") + error.what());
    }
}

QByteArray encodeScene(Scene scene, const QString& path, Pacer& pacer) {
    Setup& setup = scene.setup;
    const DataFile* file = fileOf(setup.recipe);
    const QString checksum = file ? checksumOf(file->path, pacer) : QString();
    if (auto* pasted = std::get_if<PastedImage>(&setup.recipe)) pasted->encoded = encodePng(pasted->image, pacer);
    QJsonObject root = toJson(setup, folderOf(path)), data = root["data"].toObject();
    if (file) data["sha256"] = checksum;
    root["data"] = data;
    root["format"] = formatName;
    root["version"] = sceneVersion;
    QJsonArray parents;
    for (const Setup* parent = setup.parent.get(); parent; parent = parent->parent.get())
        parents.append(toJson(*parent, folderOf(path)));
    if (!parents.isEmpty()) root["part_of"] = parents;
    if (isImage(setup.recipe)) root["image"] = imageSectionOf(setup);
    if (!setup.playing) root["position"] = setup.position == Setup::atEnd ? QJsonValue("end") : setup.position;
    if (scene.lesson != Lesson()) root["lesson"] = toJson(scene.lesson);
    if (scene.view != SceneView()) root["view"] = viewToJson(scene.view);
    if (scene.model) root["model"] = toJson(*scene.model, scene.columns);
    return QJsonDocument(root).toJson();
}

QStringList lessonPaths() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) paths << file.filePath();
    return paths;
}

} // namespace lloyd
