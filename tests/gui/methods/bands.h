#pragma once

#include "compute/cluster/method.h"
#include "compute/cluster/parameter_table.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lloyd::test {

/// A small method with noise, no centres and no objective, written against the contracts alone. It cuts the first
/// column into bands of one width. Each band that has enough rows becomes a cluster, in a step of its own.
class Bands : public Method {
public:
    Bands() {
        id = "bands";
        name = "Bands";
        parameters = m_table.parameters();
    }

    Outcome run(const Points& points, const RunRequest& request, Pacer& pacer) const override {
        const Options options = m_table.read(request.settings);
        std::map<double, double> sizeOfBand;
        for (const double band : bandsOf(points, options.width)) ++sizeOfBand[band];

        State state;
        state.width = options.width;
        state.hasNoise = true;
        Frame frame{.step = &start,
                    .shown = std::make_shared<const State>(state),
                    .noise = static_cast<double>(points.info().rows),
                    .caption = "Every row is noise."};
        frame.labelledBy = frame.shown;
        if (request.frames) request.frames(frame);
        for (const auto& [band, size] : sizeOfBand) {
            if (size < options.leastRows) continue;
            state.ids.push_back(state.count());
            state.bands.push_back(band);
            frame.step = &admit;
            frame.iteration = state.count();
            frame.shown = frame.labelledBy = std::make_shared<const State>(state);
            frame.sizes.push_back(size);
            frame.noise -= size;
            frame.caption = "Band " + std::to_string(state.count()) + " became a cluster.";
            if (request.frames) request.frames(frame);
        }
        return {{.iterations = frame.iteration, .converged = true}, frame, state.rowLabels(points, pacer)};
    }

private:
    static constexpr Step start{"Start", Step::Role::Start}, admit{"Admit", Step::Role::Assign};

    struct Options {
        double width = 10;
        int leastRows = 2;
        double unused = 7;
    };

    struct State : Clusters {
        double width = 0;
        std::vector<double> bands;

        Labels rowLabels(const Points& points, Pacer&) const override {
            Labels labels(points.info().rows, labelCount());
            for (std::size_t row = 0; const double band : bandsOf(points, width))
                labels.view().set(row++, static_cast<int>(std::ranges::find(bands, band) - bands.begin()));
            return labels;
        }
    };

    static std::vector<double> bandsOf(const Points& points, double width) {
        std::vector<double> bands(points.info().rows);
        for (std::size_t row = 0; row < bands.size(); ++row)
            bands[row] = std::floor(points.info().toUser(points.rows({&row, 1})).front() / width);
        return bands;
    }

    ParameterTable<Options> m_table{
        {},
        {{&Options::width, {.key = "width", .label = "Band width", .help = "How wide a band is.", .least = 0.001}},
         {&Options::unused, {.key = "tol", .label = "Slack", .help = "It shares its key with k-means.", .most = 9}},
         {&Options::leastRows,
          {.key = "min_rows", .label = "Least rows", .help = "Smaller bands are noise.", .least = 1}}}};
};

} // namespace lloyd::test
