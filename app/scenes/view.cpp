#include "app/scenes/view.h"

#include "app/distances/metric_names.h"
#include "app/scenes/map_json.h"

#include <numbers>

namespace lloyd {
namespace {

QJsonObject toJson(const TableView& table) {
    QJsonArray components;
    for (const int component : table.components) components.append(component + 1);
    QJsonObject json{{"grouping", QString::fromStdString(table.grouping)}, {"colored", table.colored}};
    if (components.isEmpty())
        json["axes"] = jsonTexts(table.axes);
    else
        json["components"] = components;
    if (table.map) json["map"] = mapToJson(*table.map);
    if (!table.shading.empty()) json["shading"] = QString::fromStdString(table.shading);
    return json;
}

TableView tableViewFrom(const JsonField& json) {
    TableView table{{}, json["axes"].texts(), json["grouping"].text().toStdString(), json["colored"].flag()};
    for (const JsonField& number : json["components"].items())
        table.components.push_back(static_cast<int>(number.whole(1, 3)) - 1);
    if (json["map"].present()) table.map = mapFromJson(json["map"]);
    if (json["shading"].present()) table.shading = json["shading"].text().toStdString();
    return table;
}

QJsonObject toJson(const CameraPose& pose) {
    return {
        {"yaw", pose.yaw}, {"pitch", pose.pitch}, {"zoom", pose.zoom}, {"x", pose.shift.x()}, {"y", pose.shift.y()}};
}

CameraPose poseFrom(const JsonField& json) {
    constexpr double upright = std::numbers::pi / 2;
    return {json["yaw"].number(),
            json["pitch"].number(-upright, upright),
            json["zoom"].number(0),
            {json["x"].number(), json["y"].number()}};
}

} // namespace

QJsonObject viewToJson(const SceneView& view) {
    QJsonObject json, switches, cameras;
    for (const auto& [name, on] : view.switches) switches[name] = on;
    for (const auto& [name, pose] : view.cameras) cameras[name] = toJson(pose);
    if (!view.page.isEmpty()) json["page"] = view.page;
    if (view.table) json["table"] = toJson(*view.table);
    if (!switches.isEmpty()) json["show"] = switches;
    if (!cameras.isEmpty()) json["cameras"] = cameras;
    if (view.metric) json["metric"] = metricNames()[static_cast<int>(*view.metric)];
    if (view.divider) json["divider"] = *view.divider;
    if (!view.pages.isEmpty()) json["pages"] = view.pages;
    return json;
}

SceneView viewFrom(const JsonField& json) {
    SceneView view;
    if (json["page"].present()) view.page = json["page"].text();
    if (json["table"].present()) view.table = tableViewFrom(json["table"]);
    for (const QString& name : json["show"].keys()) view.switches[name] = json["show"][qUtf8Printable(name)].flag();
    for (const QString& name : json["cameras"].keys())
        view.cameras[name] = poseFrom(json["cameras"][qUtf8Printable(name)]);
    if (json["metric"].present()) view.metric = static_cast<Metric>(json["metric"].choice(metricNames()));
    if (json["divider"].present()) view.divider = json["divider"].number(0, 1);
    view.pages = json["pages"].object();
    return view;
}

} // namespace lloyd
