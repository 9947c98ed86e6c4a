#include "app/tables/preparation.h"

#include <algorithm>

namespace lloyd {

std::vector<Feature> Preparation::features() const {
    std::vector<Feature> all;
    for (std::size_t index = 0; index < codings.size(); ++index) {
        const std::size_t count = codings[index].form == Coding::Form::Levels ? codings[index].levels.size() : 1;
        for (std::size_t level = 0; level < count; ++level) all.push_back({index, level});
    }
    const auto latitude = std::ranges::find(codings, Coding::Form::Latitude, &Coding::form);
    if (onGlobe()) all.push_back({static_cast<std::size_t>(latitude - codings.begin()), 1});
    return all;
}

Preparation Preparation::plain(const std::vector<std::size_t>& columns) {
    Preparation preparation;
    for (const std::size_t column : columns) preparation.codings.push_back({column});
    return preparation;
}

} // namespace lloyd
