#include "app/render/default_axes.h"

#include "app/subjects/mapped_rows.h"
#include "compute/maps/principal_components.h"

#include <numeric>

namespace lloyd {

std::vector<int> defaultColumns(const Subject& subject) {
    if (const Table* table = subject.tableFile();
        table && !clusteredMap(subject) && table->preparation.origin && table->used.size() == 2)
        return table->codingOf(0).form == Coding::Form::Longitude ? std::vector{0, 1} : std::vector{1, 0};
    std::vector<int> columns(subject.info.columns > 3 ? 0 : subject.info.columns);
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

PlotSpace defaultAxes(const Subject& subject, Pacer& pacer) {
    if (clusteredMap(subject)) return mapAxes(subject.info);
    if (const std::vector<int> columns = defaultColumns(subject); !columns.empty()) return columnAxes(subject, columns);
    return componentAxes(subject, principalComponents(subject.points(), pacer), std::array{0, 1});
}

} // namespace lloyd
