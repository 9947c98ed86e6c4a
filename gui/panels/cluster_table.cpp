#include "gui/panels/cluster_table.h"

#include "app/document/document.h"
#include "app/document/naming.h"
#include "app/io/color_text.h"
#include "app/io/number_text.h"
#include "app/runs/cluster_names.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/display.h"
#include "gui/views/image_colors.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QColorDialog>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QStyledItemDelegate>

namespace lloyd {
namespace {

class ClusterModel : public QAbstractTableModel {
public:
    ClusterModel(Document& document, QObject* parent) : QAbstractTableModel(parent), m_document(&document) {}

    void show(const Moment& moment, const Display& display) {
        const int rows = moment.frame() ? moment.frame()->shown->labelCount() : 0;
        const bool resetting = rows != rowCount({}) || moment.run != m_moment.run;
        if (resetting) beginResetModel();
        m_moment = moment;
        m_styles = display.annotations.styles;
        m_colors =
            rows > 0 ? frameColors(*moment.run, *moment.frame(), display.labelMap, m_styles) : std::vector<Argb>();
        m_targets.clear();
        m_palette.clear();
        m_sizes = rows > 0 ? moment.frame()->sizes : std::vector<double>();
        if (rows > 0 && moment.subject()->image()) takePalette(display);
        if (resetting)
            endResetModel();
        else if (rows > 0)
            Q_EMIT dataChanged(index(0, 0), index(rows - 1, ClusterTable::ColumnCount - 1));
    }

    /// Whether the row is an entry of a palette that has given its pixels to another.
    bool isMerged(int row) const { return !m_targets.empty() && m_targets[row] != row; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_colors.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : ClusterTable::ColumnCount;
    }

    QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal) return {};
        if (role == Qt::TextAlignmentRole) return alignment(column);
        if (role != Qt::DisplayRole) return {};
        const Subject::Words words = m_moment.subject() ? m_moment.subject()->words : Subject::Words();
        const bool hasCenters = !m_moment.run || m_moment.run->settings.method().hasCenters;
        return QStringList{"Cluster", words.sizes, hasCenters ? words.center : ""}[column];
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (!cell.isValid()) return {};
        if (role == Qt::TextAlignmentRole) return alignment(cell.column());
        if (role == Qt::DecorationRole && cell.column() == ClusterTable::Cluster)
            return QColor::fromRgba(m_colors[cell.row()]);
        const Frame& frame = *m_moment.frame();
        const QString name = clusterName(m_styles, *frame.shown, cell.row());
        if (role == Qt::EditRole) return name;
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
        if (role == Qt::ToolTipRole && flags(cell).testFlag(Qt::ItemIsEditable))
            return plainToolTip(clusterTitle(m_styles, *frame.shown, cell.row()) +
                                "\nDouble-click to rename it, or right-click for more.");
        const bool noise = cell.row() == frame.shown->count();
        if (cell.column() == ClusterTable::Cluster)
            return noise ? "Noise" : (QString::number(cell.row()) + "  " + name).trimmed();
        if (cell.column() == ClusterTable::Size)
            return !noise && m_sizes.empty() ? "–" : formatCount(noise ? frame.noise : m_sizes[cell.row()]);
        if (noise || frame.shown->centers.empty()) return {};
        if (!m_palette.empty()) return hexOf(m_palette[cell.row()]);
        const std::size_t columns = m_moment.subject()->info.columns;
        const auto center = std::span(frame.shown->centers).subspan(cell.row() * columns, columns);
        const QString text = m_moment.subject()->pointText(center, role == Qt::ToolTipRole);
        return role == Qt::ToolTipRole ? plainToolTip(text) : text;
    }

    Qt::ItemFlags flags(const QModelIndex& cell) const override {
        const bool nameable = cell.column() == ClusterTable::Cluster && m_document->canName() &&
                              cell.row() < m_moment.frame()->shown->count();
        return QAbstractTableModel::flags(cell).setFlag(Qt::ItemIsEditable, nameable);
    }

    bool setData(const QModelIndex& cell, const QVariant& name, int /*role*/) override {
        if (!flags(cell).testFlag(Qt::ItemIsEditable)) return false;
        renameClusters(*m_document, {{m_moment.frame()->shown->ids[cell.row()], name.toString()}});
        return true;
    }

private:
    /// Lists an image's entries as the palette strip shows them: recoloured and merged.
    void takePalette(const Display& display) {
        m_colors = shownColorsAt(m_moment, display);
        m_palette = srgbPaletteAt(m_moment, display);
        m_targets = mergeTargetsAt(m_moment, display);
        for (int row = 0; row < std::ssize(m_sizes); ++row)
            if (isMerged(row)) m_sizes[m_targets[row]] += m_sizes[row];
    }

    static QVariant alignment(int column) {
        return static_cast<int>(Qt::AlignVCenter | (column == ClusterTable::Cluster ? Qt::AlignLeft : Qt::AlignRight));
    }

    Document* m_document;
    Moment m_moment;
    ClusterStyles m_styles;
    std::vector<Argb> m_colors;
    std::vector<double> m_sizes;
    std::vector<Argb> m_palette; ///< It is empty unless the subject is an image, and so is `m_targets`.
    std::vector<int> m_targets;
};

/// Edits a name in a field as wide as the whole row.
class NameDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& cell) const override {
        auto* field = new QLineEdit(parent);
        field->setAccessibleName("Cluster name");
        field->setPlaceholderText("A name for cluster " + QString::number(cell.row()));
        field->setMaxLength(longestName);
        return field;
    }

    /// The model may change while the user types.
    void setEditorData(QWidget* editor, const QModelIndex& cell) const override {
        if (!static_cast<QLineEdit*>(editor)->isModified()) QStyledItemDelegate::setEditorData(editor, cell);
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const override {
        constexpr int swatch = 18;
        editor->setGeometry(swatch, option.rect.top(), editor->parentWidget()->width() - swatch, option.rect.height());
    }
};

/// Drops whole coordinates where there is no room, since a clipped number would be misread.
class CentroidDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& cell) const override {
        QStyledItemDelegate::initStyleOption(option, cell);
        QStringList parts = option->text.split(' ');
        while (parts.size() > 1 && option->fontMetrics.horizontalAdvance(option->text) > option->rect.width() - 8) {
            parts.removeLast();
            option->text = parts.join(' ') + " …";
        }
    }
};

} // namespace

ClusterTable::ClusterTable(Document& document, const DisplayModel& display, Commands& commands)
    : m_document(&document), m_display(&display) {
    const Playback& playback = document.playback();
    auto* clusters = new ClusterModel(document, this);
    setModel(clusters);
    makePlain(*this, "Clusters");
    setFrameShape(QFrame::NoFrame);
    setAlternatingRowColors(true);
    setIconSize({12, 12});
    verticalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    setColumnWidth(Centroid, 1); // The last column stretches from this minimum.
    setItemDelegateForColumn(Centroid, new CentroidDelegate(this));
    setItemDelegateForColumn(Cluster, new NameDelegate(this));
    setEditTriggers(NoEditTriggers);
    connect(&playback, &Playback::runReplaced, this, [this, &playback] {
        const QString most = formatCount(static_cast<double>(playback.run()->subject->info.totalWeight));
        setColumnWidth(Size,
                       std::max(fontMetrics().horizontalAdvance(most), fontMetrics().horizontalAdvance("Points")) + 12);
    });

    const auto refresh = [this, clusters, &playback, &display] {
        clusters->show(playback.moment(), display.value());
        for (int row = 0; row < clusters->rowCount({}); ++row) setRowHidden(row, clusters->isMerged(row));
        fitFirstColumn();
    };
    connect(&playback, &Playback::frameChanged, this, refresh);
    connect(&display, &DisplayModel::changed, this, refresh);

    const auto canName = [this] {
        return m_document->canName() && m_document->run()->frames.back().shown->count() > 0;
    };
    commands.tableMenu->addSeparator();
    m_rename = commands.add(commands.tableMenu, "Ren&ame Cluster", Qt::Key_F2, [this] { rename(); }, canName);
    m_rename->setToolTip("Names the current cluster of the Clusters panel, for the plot, the exports and scenes.");
    m_recolor = commands.add(commands.tableMenu, "Rec&olour Cluster…", {}, [this] { recolor(); }, canName);
    m_recolor->setToolTip("Chooses a colour for the current cluster of the Clusters panel.");
    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& cell) {
        if (model()->flags(cell.siblingAtColumn(Cluster)).testFlag(Qt::ItemIsEditable)) m_rename->trigger();
    });
}

QModelIndex ClusterTable::currentInResult() {
    Playback& playback = m_document->playback();
    const std::vector<int>&shown = playback.moment().frame()->shown->ids,
          &last = playback.run()->frames.back().shown->ids;
    const int row = currentIndex().row();
    const auto found = row >= 0 && row < std::ssize(shown) ? std::ranges::find(last, shown[row]) : last.end();
    playback.seek(playback.lastIndex());
    setCurrentIndex(model()->index(found == last.end() ? 0 : static_cast<int>(found - last.begin()), Cluster));
    return currentIndex();
}

void ClusterTable::rename() {
    if (state() == EditingState) return;
    parentWidget()->show(); // The user may have closed the dock.
    const QModelIndex cell = currentInResult();
    setFocus();
    scrollTo(cell);
    edit(cell);
}

void ClusterTable::recolor() {
    const int row = currentInResult().row();
    const std::shared_ptr<const Clusters> result = m_document->run()->frames.back().shown;
    const ClusterStyles& styles = m_document->annotations().styles;
    auto* dialog = new QColorDialog(colorOfCluster(m_document->run()->colors, styles, result->ids[row]), window());
    dialog->setWindowTitle(literalTitle("Colour of " + clusterTitle(styles, *result, row)));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this, result, row](const QColor& color) {
        if (m_document->canName() && m_document->run()->frames.back().shown == result)
            recolorCluster(*m_document, result->ids[row], color.rgb());
    });
    dialog->open();
}

void ClusterTable::fitFirstColumn() {
    const Frame* frame = m_document->playback().moment().frame();
    const int least = fontMetrics().horizontalAdvance(frame && frame->shown->hasNoise ? "Noise " : "0000") + 28;
    int widest = least;
    for (const auto& [id, style] : m_display->value().annotations.styles)
        if (!style.name.isEmpty()) widest = std::max(widest, fontMetrics().horizontalAdvance("00  " + style.name) + 28);
    setColumnWidth(Cluster, std::max(least, std::min(widest, viewport()->width() * 3 / 5)));
}

void ClusterTable::contextMenuEvent(QContextMenuEvent* event) {
    const QModelIndex cell = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (!cell.isValid() || !isTable(m_document->run()->subject->recipe)) return;
    setCurrentIndex(cell);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const std::vector<int>& ids = m_document->playback().moment().frame()->shown->ids;
        cell.row() < std::ssize(ids)) {
        const int id = ids[cell.row()];
        menu->addActions({m_rename, m_recolor});
        if (const ClusterStyles& styles = m_document->annotations().styles; styles.contains(id) && styles.at(id).color)
            menu->addAction("&Usual Colour", this, [this, id] { recolorCluster(*m_document, id, {}); });
        menu->addSeparator();
    }
    Q_EMIT menuOpening(menu, cell.row());
    if (menu->isEmpty()) return menu->deleteLater();
    menu->popup(event->globalPos());
}

void ClusterTable::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitFirstColumn();
}

} // namespace lloyd
