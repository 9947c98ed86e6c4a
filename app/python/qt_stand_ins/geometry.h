#pragma once

#include <algorithm>
#include <cmath>

class QPoint {
public:
    constexpr QPoint() = default;
    constexpr QPoint(int x, int y) : m_x(x), m_y(y) {}

    constexpr int x() const { return m_x; }
    constexpr int y() const { return m_y; }
    constexpr QPoint operator+(QPoint other) const { return {m_x + other.m_x, m_y + other.m_y}; }
    constexpr QPoint operator-(QPoint other) const { return {m_x - other.m_x, m_y - other.m_y}; }
    bool operator==(const QPoint&) const = default;

private:
    int m_x = 0, m_y = 0;
};

class QSize {
public:
    constexpr QSize() = default;
    constexpr QSize(int width, int height) : m_width(width), m_height(height) {}

    constexpr int width() const { return m_width; }
    constexpr int height() const { return m_height; }
    constexpr bool isEmpty() const { return m_width < 1 || m_height < 1; }
    constexpr QSize expandedTo(QSize other) const {
        return {std::max(m_width, other.m_width), std::max(m_height, other.m_height)};
    }
    QSize operator*(double factor) const {
        return {static_cast<int>(std::lround(m_width * factor)), static_cast<int>(std::lround(m_height * factor))};
    }
    bool operator==(const QSize&) const = default;

private:
    int m_width = -1, m_height = -1;
};

/// As in Qt, `right` and `bottom` lie inside the rectangle.
class QRect {
public:
    constexpr QRect() = default;
    constexpr QRect(QPoint topLeft, QPoint bottomRight) : m_first(topLeft), m_last(bottomRight) {}
    constexpr QRect(QPoint topLeft, QSize size)
        : QRect(topLeft, topLeft + QPoint(size.width() - 1, size.height() - 1)) {}

    constexpr int x() const { return left(); }
    constexpr int y() const { return top(); }
    constexpr int left() const { return m_first.x(); }
    constexpr int top() const { return m_first.y(); }
    constexpr int right() const { return m_last.x(); }
    constexpr int bottom() const { return m_last.y(); }
    constexpr int width() const { return right() - left() + 1; }
    constexpr int height() const { return bottom() - top() + 1; }
    constexpr QPoint topLeft() const { return m_first; }
    constexpr QPoint topRight() const { return {right(), top()}; }
    constexpr QPoint bottomLeft() const { return {left(), bottom()}; }
    constexpr QPoint bottomRight() const { return m_last; }

    constexpr bool isNull() const { return width() == 0 && height() == 0; }
    constexpr bool isEmpty() const { return width() < 1 || height() < 1; }
    constexpr bool contains(QPoint point) const {
        return point.x() >= left() && point.x() <= right() && point.y() >= top() && point.y() <= bottom();
    }

    constexpr QRect adjusted(int dx1, int dy1, int dx2, int dy2) const {
        return {m_first + QPoint(dx1, dy1), m_last + QPoint(dx2, dy2)};
    }
    constexpr void adjust(int dx1, int dy1, int dx2, int dy2) { *this = adjusted(dx1, dy1, dx2, dy2); }

    constexpr QRect operator&(QRect other) const {
        const QRect common(QPoint(std::max(left(), other.left()), std::max(top(), other.top())),
                           QPoint(std::min(right(), other.right()), std::min(bottom(), other.bottom())));
        return common.isEmpty() ? QRect() : common;
    }
    constexpr QRect& operator|=(QRect other) {
        if (isNull() || other.isNull()) return *this = isNull() ? other : *this;
        return *this = {QPoint(std::min(left(), other.left()), std::min(top(), other.top())),
                        QPoint(std::max(right(), other.right()), std::max(bottom(), other.bottom()))};
    }

private:
    QPoint m_first, m_last{-1, -1};
};
