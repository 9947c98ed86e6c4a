#include "gui/tables/open_table_dialog.h"

#include "app/io/number_text.h"
#include "app/tables/column_choice.h"
#include "gui/tables/column_delegate.h"
#include "gui/tables/dialect_bar.h"
#include "gui/tables/preparation_bar.h"
#include "gui/tables/sheet_bar.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/message_bar.h"
#include "gui/widgets/plain_text.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QSplitter>
#include <QTableView>

#include <algorithm>

namespace lloyd {
namespace {

/// Previews the file. The choices about single columns are dropped if the columns' names have changed.
TablePreview previewKeepingColumns(const OpenTableDialog::Previewer& previewer, TableFile& file,
                                   const std::vector<std::string>& namesBefore, Pacer& pacer) {
    TableOptions& options = file.options;
    TablePreview preview = previewer(file, pacer);
    if ((options.columns.empty() && options.roles.empty()) || preview.names() == namesBefore) return preview;
    options.columns.clear();
    options.roles.clear();
    if (options.logs && !options.logs->empty()) options.logs.reset();
    return previewer(file, pacer);
}

} // namespace

OpenTableDialog::OpenTableDialog(QWidget* window, Engine& engine, TableFile file, Previewer previewer,
                                 const std::shared_ptr<const TablePreview>& preview)
    : QDialog(window),
      m_file(std::move(file)),
      m_previewer(std::move(previewer)),
      m_columns(new ColumnList(this)),
      m_sheets(new SheetBar(m_file.options)),
      m_dialect(new DialectBar(m_file.options)),
      m_filter(new QLineEdit),
      m_list(makeTableView("Columns to cluster")),
      m_rows(makeTableView("First rows")),
      m_preparation(new PreparationBar(m_file.options)),
      m_count(makeTextLabel("ticked columns")),
      m_messages(new MessageBar("preview notes")),
      m_lane(engine.worker(), Priority::Drawing, [this](const std::exception_ptr& failure) {
          m_failure = failure ? messageOf(failure) : QString();
          showVerdict();
          if (std::exchange(m_accepting, false)) accept();
      }) {
    setWindowTitle(literalTitle("Open " + titleOf(m_file)));
    setAttribute(Qt::WA_DeleteOnClose);
    m_rows->setModel(new PreviewRows(*m_columns));
    m_rows->setShowGrid(true);
    m_rows->horizontalHeader()->setSectionsClickable(true);

    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeColumnChooser());
    splitter->addWidget(m_rows);
    splitter->setSizes({5200, 4800}); // Only their ratio counts.
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_open = buttons->addButton("Cluster", QDialogButtonBox::AcceptRole);
    m_open->setAccessibleName("Cluster");
    auto* head = new QHBoxLayout;
    head->addWidget(m_sheets, 0, Qt::AlignLeft | Qt::AlignTop);
    head->addWidget(m_dialect, 1);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_preparation, 1);
    foot->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(head);
    layout->addWidget(splitter, 1);
    layout->addWidget(m_messages);
    layout->addLayout(foot);
    resize(QSize(1160, 640).boundedTo(window->size()));
    m_list->setFocus();
    m_open->setDefault(true); // This works only once the button is in the dialog.

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_sheets, &SheetBar::changed, this, &OpenTableDialog::readAgain);
    connect(m_dialect, &DialectBar::changed, this, &OpenTableDialog::readAgain);
    connect(m_columns, &ColumnList::ticksChanged, this, &OpenTableDialog::takeTicks);
    connect(m_columns, &ColumnList::roleChosen, this, &OpenTableDialog::takeRole);
    connect(m_preparation, &PreparationBar::changed, this, &OpenTableDialog::readAgain);
    connect(m_rows->horizontalHeader(), &QHeaderView::sectionClicked, this,
            [this](int column) { m_columns->setTicked({column}, !m_columns->ticked(column)); });
    showPreview(preview);
    showVerdict();
}

QWidget* OpenTableDialog::makeColumnChooser() {
    auto* matching = new QSortFilterProxyModel(this);
    matching->setSourceModel(m_columns);
    matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_list->setModel(matching);
    m_list->verticalHeader()->hide();
    new ColumnDelegate(*m_list, *m_columns);
    const QFontMetrics metrics = m_list->fontMetrics();
    m_list->horizontalHeader()->setDefaultSectionSize(metrics.horizontalAdvance("Identifier ▾") + 18);
    connect(matching, &QAbstractItemModel::modelReset, this, [this, metrics] {
        m_list->setColumnWidth(ColumnList::Reason, metrics.horizontalAdvance("more words than numbers") + 14);
    });
    m_list->horizontalHeader()->setSectionResizeMode(ColumnList::Name, QHeaderView::Stretch);
    m_list->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_list->setSelectionMode(QAbstractItemView::SingleSelection);
    m_filter->setPlaceholderText("Find columns");
    m_filter->setAccessibleName("Find columns");
    m_filter->setToolTip("Lists only the columns whose name holds this text.");
    connect(m_filter, &QLineEdit::textChanged, matching, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, matching](const QModelIndex& cell) {
                m_rows->scrollTo(m_rows->model()->index(m_rows->rowAt(0), matching->mapToSource(cell).row()));
            });

    auto* tools = new QHBoxLayout;
    tools->addWidget(m_filter, 1);
    for (const bool ticking : {true, false}) {
        auto* button = new QPushButton(ticking ? "All" : "None");
        button->setAccessibleName(button->text());
        button->setToolTip(ticking ? "Ticks every listed measure." : "Unticks every listed column.");
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, ticking] { tickMatching(ticking); });
        tools->addWidget(button);
    }
    auto* chooser = new QWidget;
    QVBoxLayout* stack = makeStack(chooser);
    stack->setSpacing(4);
    stack->addLayout(tools);
    stack->addWidget(m_list, 1);
    stack->addWidget(m_count);
    return chooser;
}

void OpenTableDialog::tickMatching(bool ticked) {
    const auto& matching = static_cast<const QSortFilterProxyModel&>(*m_list->model());
    std::vector<int> columns;
    for (int row = 0; row < matching.rowCount(); ++row) {
        const int column = matching.mapToSource(matching.index(row, 0)).row();
        if (!ticked || m_columns->roleOf(column) == Role::Measure) columns.push_back(column);
    }
    m_columns->setTicked(columns, ticked);
}

void OpenTableDialog::takeRole(int column, Role role) {
    m_file.options.roles[namesOf(m_columns->preview().names(), {static_cast<std::size_t>(column)}).front()] = role;
}

void OpenTableDialog::takeTicks() {
    if (auto& logs = m_file.options.logs; logs && !logs->empty()) logs.reset(); // They may name an unticked column.
    m_file.options.columns = namesOf(m_columns->preview().names(), m_columns->tickedColumns());
    if (m_file.options.columns.empty())
        m_lane.cancel(); // The reader would take an empty list to mean all measures.
    else
        readAgain();
    showVerdict();
}

void OpenTableDialog::readAgain() {
    m_lane.start(
        [this, previewer = m_previewer, file = m_file, names = m_columns->preview().names()](Job& job) mutable {
            const auto preview =
                std::make_shared<const TablePreview>(previewKeepingColumns(previewer, file, names, job.pacer));
            job.reply([this, preview, options = file.options] {
                m_file.options = options;
                showPreview(preview);
            });
        });
}

void OpenTableDialog::showPreview(const std::shared_ptr<const TablePreview>& preview) {
    const bool sameColumns = preview->names() == m_columns->preview().names();
    m_columns->setPreview(preview);
    m_sheets->showSheets(*preview);
    m_dialect->setVisible(preview->guesses != TablePreview::Guesses::Nothing);
    m_dialect->showPunctuation(preview->guesses == TablePreview::Guesses::Dialect);
    m_dialect->showDialect(preview->dialect);
    m_preparation->showPreparation(preview->preparation);
    if (!sameColumns) fitColumns();
}

void OpenTableDialog::fitColumns() {
    constexpr int mostFitted = 64; // The rest keep the usual width: measuring thousands would take seconds.
    const int widest = 30 * m_rows->fontMetrics().averageCharWidth();
    for (int column = 0; column < std::min(m_columns->rowCount(), mostFitted); ++column) {
        m_rows->resizeColumnToContents(column);
        m_rows->setColumnWidth(
            column, std::min(m_rows->columnWidth(column) + 8, m_columns->rowCount() > 1 ? widest : 3 * widest));
    }
}

QString OpenTableDialog::problem() const {
    if (!m_failure.isEmpty()) return m_failure;
    QString known = QString::fromStdString(m_columns->preview().problem);
    return known.isEmpty() && m_columns->tickedColumns().empty() ? "Tick at least one column to cluster." : known;
}

void OpenTableDialog::showVerdict() {
    m_count->setText(formatCount(static_cast<double>(m_columns->tickedColumns().size())) + " of " +
                     formatCount(m_columns->rowCount(), "column") + " ticked");
    m_open->setEnabled(problem().isEmpty());
    m_messages->clear();
    if (!problem().isEmpty()) m_messages->showError(problem());
    const TablePreview& preview = m_columns->preview();
    if (!preview.whole && preview.rowMap.inputRows() > 0)
        m_messages->showNote("Judged by the first " +
                             formatCount(static_cast<double>(preview.rowMap.inputRows()), "row") +
                             ". What you do not set here is decided from the whole file.");
    for (const std::string& note : preview.notes) m_messages->showNote(QString::fromStdString(note));
}

void OpenTableDialog::accept() {
    m_accepting = m_lane.busy();
    if (m_accepting || !problem().isEmpty()) return;
    QDialog::accept();
}

void OpenTableDialog::keyPressEvent(QKeyEvent* event) {
    // Enter in a field commits the text, and must not close the dialog.
    const bool typing = m_filter->hasFocus() || qobject_cast<QSpinBox*>(focusWidget());
    if (!typing || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)) QDialog::keyPressEvent(event);
}

} // namespace lloyd
