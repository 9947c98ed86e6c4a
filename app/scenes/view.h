#pragma once

#include "app/io/json_field.h"
#include "app/scenes/camera_pose.h"
#include "compute/maps/map_settings.h"

#include <lloyd/distances.h>

#include <map>
#include <optional>

// A scene's "view" section. None of it changes a result, and what it leaves out stays as the window has it.

namespace lloyd {

/// How a table is plotted. Columns go by the names that `namesOf` gives them, so that this suits changed data too.
struct TableView {
    std::vector<int> components = {};    ///< The principal components on the axes, from 0; or empty.
    std::vector<std::string> axes = {};  ///< The columns on the axes, where there are no components.
    std::string grouping = {};           ///< The column that the clusters are compared with; or empty.
    bool colored = false;                ///< Whether that column colours the points, in place of the clusters.
    std::optional<MapSettings> map = {}; ///< Set if the axes are those of a map.
    std::string shading = {};            ///< Another column that colours the points; or empty.

    bool operator==(const TableView&) const = default;
};

struct SceneView {
    QString page = {}; ///< Such as "points". A page that the window does not have is passed over.
    std::optional<TableView> table = {};
    std::map<QString, bool> switches = {};      ///< The options of the View menu, such as "trails".
    std::map<QString, CameraPose> cameras = {}; ///< By the view that they belong to, such as "image".
    std::optional<Metric> metric = {};          ///< Of the Distances page.
    std::optional<double> divider = {};         ///< Between an image and its quantized form, as a share of the width.
    QJsonObject pages = {}; ///< Further choices, under the id of the page that writes and checks them.

    bool operator==(const SceneView&) const = default;
};

QJsonObject viewToJson(const SceneView& view);
SceneView viewFrom(const JsonField& json);

} // namespace lloyd
