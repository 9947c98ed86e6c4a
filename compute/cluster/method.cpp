#include "compute/cluster/method.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

Edit Edit::startingFrom(std::vector<double> centers, int count) {
    Edit edit{-1, std::move(centers), std::vector<int>(count)};
    std::iota(edit.ids.begin(), edit.ids.end(), 0);
    return edit;
}

std::vector<Stage> RunSummary::phases() const {
    std::vector<Stage> all = stages;
    if (all.empty()) all = {{"Seeding", timings.seeding}, {"Iterations", timings.iterations}};
    all.insert(all.begin(), {{"Preparation", timings.preparation}, {"Upload", timings.upload}});
    all.push_back({"Download", timings.download});
    return all;
}

Settings RunSummary::resolved(Settings settings) const {
    for (const Figure& figure : figures)
        if (const Parameter* parameter = settings.method().parameter(figure.key); parameter && parameter->automatic)
            settings.set(figure.key, figure.value);
    return settings;
}

const Parameter* Method::parameter(std::string_view key) const {
    const auto found = std::ranges::find(parameters, key, &Parameter::key);
    return found == parameters.end() ? nullptr : &*found;
}

void Method::resume(const Points&, const Settings&, const std::shared_ptr<const Clusters>&, int, Pacer&,
                    const FrameSink&) const {
    throw std::logic_error(name + " has Update steps, but cannot resume.");
}

std::shared_ptr<const Clusters> Method::predictor(const Settings&, std::vector<float>&&, const ModelArrays&,
                                                  const PointsInfo&) const {
    throw Error(name + " cannot label new rows.");
}

} // namespace lloyd
