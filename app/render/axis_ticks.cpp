#include "app/render/axis_ticks.h"

#include "app/io/number_text.h"
#include "app/render/plot_space.h"
#include "app/render/ticks.h"
#include "app/tables/prepare/cell_values.h"

#include <QDate>

#include <algorithm>

namespace lloyd {
namespace {

QString labelOf(double value) {
    return formatNumber(value, 14);
}

/// Returns ticks at 0 and the powers of ten, and then at five and two times those, as far as there is room.
std::vector<Tick> logarithmicTicks(const FeatureMap& features, std::size_t feature, double low, double high,
                                   double step) {
    const double least = features.decoded(feature, low), most = features.decoded(feature, high);
    std::vector<Tick> ticks;
    const auto offer = [&](double value) {
        const double position = features.encoded(feature, value);
        const auto crowds = [&](const Tick& other) { return std::abs(other.position - position) < 0.8 * step; };
        if (position >= low && position <= high && std::ranges::none_of(ticks, crowds))
            ticks.push_back({position, labelOf(value)});
    };
    offer(0);
    constexpr int mostDecades = 30;
    const int top = static_cast<int>(std::clamp(std::log10(std::max(-least, most)), -300.0, 300.0));
    for (const double multiple : {1, -1, 5, -5, 2, -2})
        for (int power = top; power > top - mostDecades; --power) offer(multiple * std::pow(10.0, power));
    // At a high zoom few such ticks are in view, and the axis is nearly linear.
    if (ticks.size() < 3 && std::isfinite(most - least))
        for (const double value : ticksBetween(least, most, tickStep(most - least, 10))) offer(value);
    return ticks;
}

} // namespace

std::vector<Tick> timeTicks(double low, double high, double step) {
    constexpr double minute = 60, hour = 3600, day = 86'400, month = 30.44 * day, farthest = 2e11;
    static constexpr std::array shortSteps{1.0,      5.0,      15.0, minute,  5 * minute, 15 * minute, hour,
                                           3 * hour, 6 * hour, day,  2 * day, 7 * day,    14 * day};
    std::vector<Tick> ticks;
    if (low < -farthest || high > farthest) return ticks;
    if (const auto* seconds = std::ranges::lower_bound(shortSteps, step); seconds != shortSteps.end()) {
        for (const double time : ticksBetween(low, high, *seconds))
            ticks.push_back({time, QString::fromStdString(timeText(time))});
        return ticks;
    }
    const double wanted = step / month;
    const double months = wanted <= 1   ? 1
                          : wanted <= 3 ? 3
                          : wanted <= 6 ? 6
                                        : 12 * tickStep(std::max(wanted / 12, 1.0), 1);
    const QDate epoch(1970, 1, 1);
    for (const double count : ticksBetween(low / month - 1, high / month + 1, months)) {
        const QDate date = epoch.addMonths(static_cast<int>(count));
        const double time = static_cast<double>(epoch.daysTo(date)) * day;
        if (time >= low && time <= high) ticks.push_back({time, date.toString(months < 12 ? "yyyy-MM" : "yyyy")});
    }
    return ticks;
}

std::vector<Tick> ticksOf(double low, double high, double step) {
    return ticksOf(PlotAxis(), low, high, step);
}

std::vector<Tick> ticksOf(const PlotAxis& axis, double low, double high, double step) {
    std::vector<Tick> ticks;
    const Coding* coding = axis.table ? &axis.table->codingOf(axis.first) : nullptr;
    if (coding && coding->logScale > 0) return logarithmicTicks(axis.table->features, axis.first, low, high, step);
    if (coding && coding->form == Coding::Form::Time) return timeTicks(low, high, step);
    if (coding && (coding->form == Coding::Form::Levels || coding->form == Coding::Form::Boolean)) {
        if (low <= 0 && high >= 0) ticks.push_back({0, "no"});
        if (low <= 1 && high >= 1) ticks.push_back({1, "yes"});
        return ticks;
    }
    for (const double position : ticksBetween(low, high, step))
        ticks.push_back({position, labelOf(coding ? axis.table->features.decoded(axis.first, position) : position)});
    return ticks;
}

} // namespace lloyd
