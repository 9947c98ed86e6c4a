#include "compute/backend/picture_rules.h"

#include <algorithm>

namespace lloyd {

PictureProjection projectionOf(const PictureRequest& request, const PointsInfo& info) {
    const auto narrowed = [](double value) { return static_cast<float>(std::clamp(value, -1e38, 1e38)); };
    const auto weightOf = [](const PictureAxis& axis, std::size_t column) {
        return column < axis.weights.size() ? axis.weights[column] : 0;
    };
    PictureProjection projection;
    projection.space = info.space;
    double originX = request.x.offset, originY = request.y.offset;
    for (std::size_t j = 0; j < info.columns; ++j) {
        const double x = weightOf(request.x, j), y = weightOf(request.y, j);
        if (x == 0 && y == 0) continue;
        originX += x * info.units.shift[j];
        originY += y * info.units.shift[j];
        projection.terms.push_back({static_cast<int>(j), narrowed(std::ldexp(x, -info.units.exponent)),
                                    narrowed(std::ldexp(y, -info.units.exponent))});
    }
    projection.x = narrowed(originX);
    projection.y = narrowed(originY);
    return projection;
}

} // namespace lloyd
