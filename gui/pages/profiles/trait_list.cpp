#include "gui/pages/profiles/trait_list.h"

#include "app/portrait/traits.h"
#include "gui/paint/theme.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lloyd {
namespace {

enum TraitColumn { Words, Chart, Strength };

void paintDistribution(QPainter& painter, const QRectF& area, const Distribution& chart, const QColor& color,
                       const Theme& theme) {
    const QFontMetricsF metrics(painter.font());
    const QRectF bars = area.adjusted(0, 0, 0, -metrics.height()), labels(bars.bottomLeft(), area.bottomRight());
    const double each = area.width() / static_cast<double>(chart.own.size());
    const auto paintBars = [&](const std::vector<double>& shares, double from, double to, const QColor& ink) {
        for (double left = area.left(); const double share : shares) {
            const double tall = share > 0 ? std::max(share * bars.height(), 1.0) : 0;
            painter.fillRect(QRectF(left + from * each, bars.bottom() - tall, (to - from) * each, tall), ink);
            left += each;
        }
    };
    const bool paired = chart.labelsEachBar;
    paintBars(chart.rest, paired ? 0.5 : 0, paired ? 0.85 : 1, blend(theme.paper, theme.ink, 0.22F));
    paintBars(chart.own, paired ? 0.15 : 0.18, paired ? 0.5 : 0.82, color);
    painter.fillRect(QRectF(bars.bottomLeft(), QSizeF(bars.width(), 1)), theme.rule);
    painter.setPen(theme.mutedInk);
    const double room = area.width() / static_cast<double>(chart.labels.size());
    for (int index = 0; index < chart.labels.size(); ++index)
        painter.drawText(QRectF(labels.left() + index * room, labels.top(), room, labels.height()),
                         paired       ? Qt::AlignHCenter
                         : index == 0 ? Qt::AlignLeft
                                      : Qt::AlignRight,
                         metrics.elidedText(chart.labels[index], Qt::ElideRight, room - 2));
    if (chart.logarithmic) painter.drawText(labels, Qt::AlignHCenter, "log");
}

} // namespace

class TraitList::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void show(const PortraitsShown& shown, int index) {
        const PortraitsShown::Entry next = index < 0 ? PortraitsShown::Entry() : shown.entry(index);
        if (next.portrait == entry.portrait && next.group == entry.group && next.color == entry.color) return;
        beginResetModel();
        m_shown = shown;
        entry = next;
        traits = entry.portrait ? traitsOf(*entry.portrait, entry.group) : std::vector<Trait>();
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(traits.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Strength + 1; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical) return {};
        if (role == Qt::DisplayRole)
            return QStringList{"What sets it apart", "Against the rest, in grey", "Strength"}.value(section);
        if (role != Qt::ToolTipRole || section != Strength) return {};
        return "From 0, where the column is the same as in the rest, to 1, where it alone tells these rows apart.";
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (!cell.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
        const Trait& trait = traits[cell.row()];
        const QString words = trait.column->title + ": " + leanText(trait, entry.group) + '\n' +
                              evidenceText(*entry.portrait, trait, entry.group);
        if (role == Qt::ToolTipRole)
            return plainToolTip(words + (trait.column->form ? "" : "\nThis column was not clustered."));
        return QStringList{words, "", QString::number(trait.contrast.strength, 'f', 2)}[cell.column()];
    }

    PortraitsShown::Entry entry;
    std::vector<Trait> traits;

private:
    PortraitsShown m_shown; ///< Keeps alive what the entry and the traits point into.
};

class TraitList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model* model) : QStyledItemDelegate(model), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override {
        if (cell.column() == Strength) return QStyledItemDelegate::paint(painter, option, cell);
        const Theme theme(option.palette, option.font);
        const QRect area = option.rect.adjusted(4, 4, -6, -2);
        painter->save();
        painter->setFont(option.font);
        if (cell.column() == Chart) {
            paintDistribution(*painter, area, distributionOf(m_model->traits[cell.row()], m_model->entry.group),
                              m_model->entry.color, theme);
        } else {
            const QStringList lines = cell.data().toString().split('\n');
            const int line = option.fontMetrics.height();
            painter->setPen(theme.mutedInk);
            painter->drawText(area.adjusted(0, line, 0, 0), Qt::TextWordWrap, lines.last());
            QFont bold = option.font;
            bold.setBold(true);
            painter->setFont(bold);
            painter->setPen(theme.ink);
            painter->drawText(area, 0, QFontMetrics(bold).elidedText(lines.first(), Qt::ElideMiddle, area.width()));
        }
        painter->restore();
    }

private:
    const Model* m_model;
};

TraitList::TraitList() : m_model(new Model(this)) {
    makePlain(*this, "What sets it apart");
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(3 * fontMetrics().height() + 8);
    QHeaderView* header = horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setSectionResizeMode(QHeaderView::Stretch);
    header->setSectionResizeMode(Strength, QHeaderView::Fixed);
    header->resizeSection(Strength, fontMetrics().horizontalAdvance("Strength") + 14);
}

void TraitList::showEntry(const PortraitsShown& shown, int index) {
    m_model->show(shown, index);
}

} // namespace lloyd
