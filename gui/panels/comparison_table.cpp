#include "gui/panels/comparison_table.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "gui/paint/theme.h"
#include "gui/widgets/controls.h"

#include <QLabel>

#include <limits>

namespace lloyd {
namespace {

enum Column { Name, Time, Ratio, Inertia, ColumnCount };

} // namespace

ComparisonTable::ComparisonTable(Document& document, QWidget* parent)
    : QWidget(parent), m_document(&document), m_grid(new QGridLayout(this)) {
    setFont(Theme(palette(), font()).smallFont);
    m_grid->setContentsMargins({});
    m_grid->setVerticalSpacing(2);
    connect(&document.comparer(), &Comparer::changed, this, &ComparisonTable::fill);
    fill();
}

QWidget* ComparisonTable::addCell(int row, int column, const QString& text, int span) {
    QLabel* label = makeTextLabel({});
    label->setFont(font());
    label->setText(text);
    label->setWordWrap(span > 1);
    if (span == 1) label->setMinimumWidth(label->sizeHint().width());
    label->setAlignment(Qt::AlignTop | (column == Name || span > 1 ? Qt::AlignLeft : Qt::AlignRight));
    m_grid->addWidget(label, row, column, 1, span);
    return label;
}

void ComparisonTable::fill() {
    const Comparer& comparer = m_document->comparer();
    qDeleteAll(findChildren<QLabel*>());
    setVisible(!comparer.contenders().empty());
    if (comparer.contenders().empty()) return;

    double fastest = std::numeric_limits<double>::infinity();
    for (const Contender& contender : comparer.contenders())
        if (contender.entry) fastest = std::min(fastest, contender.entry->milliseconds);

    const QStringList headings{"", "Time", "Ratio",
                               m_document->run()->subject->info.space == ColorSpace::Srgb
                                   ? "Inertia, " + m_document->run()->subject->squaredUnit()
                                   : "Inertia in sRGB"};
    for (int column = Time; column < ColumnCount; ++column)
        addCell(0, column, headings[column])->setForegroundRole(QPalette::PlaceholderText);
    QString footnote = formatCount(comparer.updates(), "update") + " from the same start, transfers included.";
    int row = 1;
    for (const Contender& contender : comparer.contenders()) {
        addCell(row, Name, contender.name)->setToolTip(contender.description);
        if (const auto& entry = contender.entry) {
            addCell(row, Time, formatDuration(entry->milliseconds));
            addCell(row, Ratio, formatNumber(entry->milliseconds / fastest, 3) + "×");
            addCell(row, Inertia, formatNumber(entry->inertia, 7));
            if (entry->updates != comparer.updates())
                footnote += ' ' + contender.name + " stopped after " + formatCount(entry->updates) + '.';
        } else {
            const bool itsTurn = comparer.busy() && &comparer.current() == &contender;
            addCell(row, Time, !contender.failure.isEmpty() ? contender.failure : (itsTurn ? "Running…" : "Waiting"),
                    ColumnCount - Time);
        }
        ++row;
    }
    addCell(row, Name, footnote, ColumnCount)->setForegroundRole(QPalette::PlaceholderText);
}

} // namespace lloyd
