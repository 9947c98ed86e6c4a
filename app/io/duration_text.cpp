#include "app/io/duration_text.h"

#include "compute/core/text.h"

#include <QString>

#include <cmath>

namespace lloyd {

std::string duration(double milliseconds) {
    const auto rounded = [](double value) { return QString::number(value, 'g', 3).toStdString(); };
    if (milliseconds == 0) return "0 ms";
    if (milliseconds < 0.9995) return rounded(milliseconds * 1000) + " µs";
    if (milliseconds < 999.5) return rounded(milliseconds) + " ms";
    return (milliseconds < 999'500 ? rounded(milliseconds / 1000) : grouped(std::llround(milliseconds / 1000))) + " s";
}

} // namespace lloyd
