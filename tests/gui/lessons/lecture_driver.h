#pragma once

#include "compute/analysis/cross_table.h"
#include "gui/pages/page_tabs.h"
#include "tests/gui/hand_driver.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QScreen>

namespace lloyd::test {

/// A window in Present mode. These functions work only what the class can see, and fail the test otherwise.
class LectureDriver : public HandDriver {
public:
    explicit LectureDriver(BackendChoice backend, const QString& path = {}) : HandDriver(backend, path) {
        press(Qt::Key_F5);
        // The test's screen is square. The type is sized by its height, so this is 1280 x 720 to scale.
        window.setWindowState(Qt::WindowNoState);
        window.setFixedSize(window.screen()->size().height() * 16 / 9, window.screen()->size().height());
    }

    /// The widget with this name or text, if all of it is in view.
    template <typename T = QWidget>
    T* inView(const QString& name) const {
        QCoreApplication::processEvents(); // For the layouts.
        for (T* widget : window.findChildren<T*>())
            if (QStringList{widget->objectName(), widget->accessibleName(), widget->property("text").toString()}
                    .contains(name) &&
                widget->isVisible() && widget->visibleRegion().boundingRect() == widget->rect())
                return widget;
        return nullptr;
    }

    [[nodiscard]] bool push(const QString& name) {
        auto* button = inView<QAbstractButton>(name);
        if (!button || !button->isEnabled()) return false;
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {},
                          button->mapTo(&window, QPoint(8, button->height() / 2)));
        return settle();
    }

    /// Types into a spin box or chooses from a combo box, and plays the new run to its end.
    [[nodiscard]] bool set(const QString& name, const QString& value) {
        if (auto* box = inView<QAbstractSpinBox>(name)) {
            box->selectAll();
            QTest::keyClicks(box, value);
            QTest::keyClick(box, Qt::Key_Enter);
        } else if (auto* combo = inView<QComboBox>(name); combo && combo->findText(value) >= 0) {
            combo->setCurrentText(value);
        } else {
            return false;
        }
        return playOn();
    }

    [[nodiscard]] bool playOn() {
        if (!settle()) return false;
        press(Qt::Key_End);
        return settle() && &frame() == &lastFrame();
    }

    /// Returns false at the end of the run.
    [[nodiscard]] bool step() {
        const int before = moment().index;
        press(Qt::Key_Right);
        document.playback().seek(moment().index); // This ends the glide.
        return moment().index == before + 1;
    }

    /// Drags a centroid to a place in the data.
    [[nodiscard]] bool dragCentroid(int index, const Vec3& to) {
        const auto* view = inView<ScatterView>("Points");
        if (!view) return false;
        drag("Points", pin(index), view->viewport().projection.map(to).toPoint() + view->viewportRect().topLeft());
        return settle() && !run().edits.empty();
    }

    const Display& display() const {
        for (const QObject* child : window.children())
            if (const auto* context = dynamic_cast<const PageContext*>(child)) return context->display.value();
        qFatal("The window has no context.");
    }

    /// The rows, in the user's units. They must have two columns.
    std::vector<QPointF> points() const {
        const std::vector<double> values = run().subject->info.toUser(allRowsOf(run().subject->dataset()->view()));
        std::vector<QPointF> rows;
        for (std::size_t i = 0; i < values.size(); i += 2) rows.emplace_back(values[i], values[i + 1]);
        return rows;
    }

    /// The group that each row was drawn from: its blob or its stroke. The lessons' tables take three groups in turn.
    std::vector<std::int32_t> truth() const {
        Pacer pacer;
        const DataRecipe& recipe = run().subject->recipe;
        if (const auto* blobs = std::get_if<BlobRecipe>(&recipe)) return widened(blobComponents(*blobs, pacer));
        std::vector<std::int32_t> groups;
        for (int index = 0; const Stroke& stroke : strokesOf(recipe))
            groups.insert(groups.end(), stroke.pointCount(), index++);
        while (groups.size() < run().subject->info.rows) groups.push_back(static_cast<int>(groups.size() % 3));
        return groups;
    }

    Labels labels() {
        Pacer pacer;
        return run().subject->partitionOfItems(*frame().labelledBy, pacer).labels;
    }

    /// The shown clusters, with noise as the last, against the truth.
    CrossTable crossed() {
        Pacer pacer;
        const std::vector<std::int32_t> groups = truth();
        return {labels(), frame().shown->labelCount(), groups, std::ranges::max(groups) + 1, pacer};
    }

    /// The adjusted Rand index.
    double agreement() { return crossed().adjustedRandIndex().value_or(0); }

    /// The label that most of a true group has, and its share of the group.
    std::pair<int, double> homeOf(int group) {
        const CrossTable table = crossed();
        int best = 0;
        for (int label = 1; label < table.clusters(); ++label)
            if (table.count(label, group) > table.count(best, group)) best = label;
        return {best, static_cast<double>(table.count(best, group)) / static_cast<double>(table.categoryTotal(group))};
    }

    /// The share of the rows that are of their cluster's commonest group.
    double purity() {
        const CrossTable table = crossed();
        double pure = 0;
        for (int label = 0; label < table.clusters(); ++label) {
            std::uint64_t most = 0;
            for (int group = 0; group < table.categories(); ++group) most = std::max(most, table.count(label, group));
            pure += static_cast<double>(most);
        }
        return pure / static_cast<double>(table.total());
    }
};

} // namespace lloyd::test
