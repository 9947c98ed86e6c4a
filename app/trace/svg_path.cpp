#include "app/trace/svg_path.h"

#include <charconv>

namespace lloyd {
namespace {

class PathWriter {
public:
    void add(const Outline& outline) {
        m_at = outline.front().at;
        write('M', {m_at.x(), m_at.y()});
        const auto curve = [&](const Node& first, const Node& second, const Node& to) {
            flushLine();
            const QPoint a = first.at - m_at, b = second.at - m_at, c = to.at - m_at;
            write('c', {a.x(), a.y(), b.x(), b.y(), c.x(), c.y()});
            m_at = to.at;
        };
        forSegments(outline, [&](const Node& to) { line(to.at); }, curve);
        if (m_at != outline.front().at) return flushLine();
        m_line = {};
        write('z', {});
    }

    QByteArray text;

private:
    /// A line is held back, since the next may continue it.
    void line(QPoint to) {
        const QPoint step = to - std::exchange(m_at, to);
        if (qint64{step.x()} * m_line.y() != qint64{step.y()} * m_line.x()) flushLine();
        m_line += step;
    }

    void flushLine() {
        const QPoint step = std::exchange(m_line, {});
        if (step.x() != 0 && step.y() != 0)
            write('l', {step.x(), step.y()});
        else if (!step.isNull())
            write(step.x() != 0 ? 'h' : 'v', {step.x() + step.y()});
    }

    void write(char command, std::initializer_list<int> tenths) {
        static_assert(Node::perUnit == 10);
        text += command;
        for (const int value : tenths) {
            if (value < 0 || text.back() != command) text += value < 0 ? '-' : ' ';
            const auto [whole, tenth] = std::div(std::abs(value), 10);
            char digits[12];
            if (whole > 0 || tenth == 0)
                text.append(digits, std::to_chars(digits, std::end(digits), whole).ptr - digits);
            if (tenth > 0) text.append('.').append(static_cast<char>('0' + tenth));
        }
    }

    QPoint m_at, m_line;
};

} // namespace

QByteArray svgPathData(std::span<const Outline> outlines) {
    PathWriter writer;
    for (const Outline& outline : outlines) writer.add(outline);
    return writer.text;
}

} // namespace lloyd
