#include "gui/pages/image/batch_dialog.h"

#include "app/document/document.h"
#include "app/formats/output_name.h"
#include "app/io/number_text.h"
#include "app/quantize/gamut_choice.h"
#include "gui/pages/image/export_dialog.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/dialogs.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace lloyd {
namespace {

/// Makes each row tall enough for its wrapped text, which QTreeWidget does not do.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeWidget* tree) : QStyledItemDelegate(tree), m_tree(tree) {
        connect(tree->header(), &QHeaderView::sectionResized, this, [this] { Q_EMIT sizeHintChanged({}); });
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem wrapped = option;
        wrapped.rect = {0, 0, m_tree->columnWidth(index.column()), 1};
        return QStyledItemDelegate::sizeHint(wrapped, index) + QSize(0, 4);
    }

private:
    const QTreeWidget* m_tree;
};

} // namespace

BatchDialog::BatchDialog(QWidget* window, Document& document, QStringList inputs)
    : QDialog(window),
      m_document(&document),
      m_inputs(std::move(inputs)),
      m_runner(document.engine()),
      m_files(new QTreeWidget),
      m_folder(new QLineEdit(QFileInfo(m_inputs.value(0)).dir().filePath("quantized"))),
      m_format(makeFormatBox()),
      m_limit(makeSpinBox(0, 1'000'000)),
      m_shared(new QCheckBox("One palette for all")),
      m_progress(new QProgressBar),
      m_status(makeTextLabel("batch status")) {
    setWindowTitle("Quantize Many Files");
    setAttribute(Qt::WA_DeleteOnClose);
    layOut();
    document.watch(m_runner);

    connect(&m_runner, &BatchRunner::began, this,
            [this](int job) { m_files->topLevelItem(job)->setText(1, "Working…"); });
    connect(&m_runner, &BatchRunner::finished, this, [this](int job, const ExportFacts& facts) {
        ++m_written;
        showResult(job,
                   formatCount(facts.colors, "colour") + ", " + formatQuality(facts) + ", " + formatFileSize(facts),
                   facts.notes.join(' '));
    });
    connect(&m_runner, &BatchRunner::failed, this, [this](int job, const QString& message) {
        ++m_failed;
        showResult(job, "Failed", message);
    });
    connect(&m_runner, &BatchRunner::stopped, this, [this](const QString& message) { m_stopped = message; });
    connect(&m_runner, &BatchRunner::activityChanged, this, &BatchDialog::showActivity);
    connect(this, &QDialog::finished, &m_runner, &BatchRunner::cancel);
    m_status->setText(formatCount(static_cast<double>(m_inputs.size()), "file") + " will get up to " +
                      formatCount(document.settings().k(), "colour") + " each, with the settings of the window.");
}

void BatchDialog::layOut() {
    m_files->setAccessibleName("Files");
    m_files->setHeaderLabels({"File", "Result"});
    m_files->setRootIsDecorated(false);
    m_files->setWordWrap(true);
    m_files->setItemDelegate(new WrappingDelegate(m_files));
    m_files->setColumnWidth(0, fontMetrics().height() * 11);
    for (const QString& input : m_inputs) m_files->addTopLevelItem(new QTreeWidgetItem({QFileInfo(input).fileName()}));
    m_folder->setAccessibleName("Folder");
    m_folder->setToolTip("Where the files go. It is made if need be. You are asked before any file in it is replaced.");
    m_shared->setAccessibleName(m_shared->text());
    m_shared->setToolTip("Clusters the pixels of all the images together.");
    m_progress->setRange(0, static_cast<int>(m_inputs.size()));
    m_progress->setValue(0);
    m_progress->setFormat("%v of %m");
    auto* browse = new QPushButton("C&hoose…");
    browse->setAutoDefault(false);
    auto* folder = new QHBoxLayout;
    folder->addWidget(m_folder);
    folder->addWidget(browse);
    auto* buttons = new QDialogButtonBox;
    m_start = buttons->addButton("&Start", QDialogButtonBox::AcceptRole);
    m_start->setAccessibleName("Start Batch");
    m_close = buttons->addButton("Close", QDialogButtonBox::RejectRole);

    auto* form = new QFormLayout;
    form->addRow("Folder", folder);
    addField(form, "Format", m_format, "The format of every file written.");
    m_limit->setSuffix(" kB");
    m_limit->setSpecialValueText("Any size");
    addField(form, "Stay under", m_limit,
             "A file that would be larger gets fewer colours. That needs a palette for each.");
    connect(m_shared, &QCheckBox::toggled, m_limit, &QWidget::setDisabled);
    form->addRow(m_shared);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_files, 1);
    column->addLayout(form);
    for (QWidget* widget : QList<QWidget*>{m_progress, m_status, buttons}) column->addWidget(widget);
    m_start->setDefault(true);
    resize(QSize(42, 28) * fontMetrics().height());

    connect(browse, &QPushButton::clicked, this, &BatchDialog::chooseFolder);
    connect(buttons, &QDialogButtonBox::accepted, this, &BatchDialog::askToStart);
    connect(buttons, &QDialogButtonBox::rejected, this, [this] { m_runner.activity() ? m_runner.cancel() : reject(); });
}

void BatchDialog::chooseFolder() {
    auto* dialog = new QFileDialog(this, "Folder for the Results", QFileInfo(m_folder->text()).path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::fileSelected, m_folder, &QLineEdit::setText);
    dialog->open();
}

void BatchDialog::askToStart() {
    const QString folder = m_folder->text();
    if (folder.isEmpty()) return m_status->setText("Name a folder for the results.");
    if (const QString refusal = suffixRefusal(folder, suffixesOf(OutputKind::Folder)); !refusal.isEmpty())
        return m_status->setText(refusal);

    const RunSettings settings = m_document->settings();
    const auto format = formatOfChoice(m_format->currentIndex());
    // Recolouring and merging carry over only for locked colours, since other entries differ from image to image.
    const auto isFree = [&](Argb color) { return std::ranges::count(settings.image.locked, color) == 0; };
    FinishSettings finishing = m_document->finishing();
    std::erase_if(finishing.recolored, [&](const auto& pair) { return isFree(pair.first); });
    std::erase_if(finishing.merged, [&](const auto& pair) { return isFree(pair.first) || isFree(pair.second); });
    Batch batch{jobsInFolder(m_inputs, folder, format), quantizeSettingsOf(settings, finishing), format,
                m_shared->isChecked()};
    const LoadedImage* shown = m_document->run() ? m_document->run()->subject->image() : nullptr;
    if (shown) batch.settings = namedInSrgb(batch.settings, shown->gamut);
    batch.settings.srgb = settings.image.form.srgb;
    if (m_limit->isEnabled() && m_limit->value() > 0) batch.settings.maxBytes = qint64{1000} * m_limit->value();
    const QStringList taken = outputsInTheWay(batch);
    batch.replacing = {.agreed = {taken.begin(), taken.end()}, .advice = "Start again to be asked about replacing."};
    askToReplace(this, taken, [this, batch] { start(batch); });
}

void BatchDialog::start(const Batch& batch) {
    m_written = m_failed = 0;
    m_stopped.clear();
    m_progress->setValue(0);
    for (int job = 0; job < m_inputs.size(); ++job) m_files->topLevelItem(job)->setText(1, {});
    m_runner.start(batch, m_document->settings().backend);
}

void BatchDialog::showResult(int job, const QString& text, const QString& details) {
    QTreeWidgetItem* item = m_files->topLevelItem(job);
    item->setText(1, details.isEmpty() ? text : text + ". " + details);
    item->setToolTip(1, "<p>" + item->text(1).toHtmlEscaped() + "</p>");
    m_files->scrollToItem(item);
    m_progress->setValue(m_written + m_failed);
}

void BatchDialog::showActivity() {
    const std::optional<Activity> activity = m_runner.activity();
    for (QWidget* widget : QList<QWidget*>{m_start, m_folder, m_format, m_shared}) widget->setEnabled(!activity);
    m_limit->setEnabled(!activity && !m_shared->isChecked());
    m_close->setText(activity ? "Stop" : "Close");
    if (activity) return m_status->setText(activity->text);
    const QString failures = m_failed > 0 ? QString("; %1 failed. ").arg(m_failed) : ". ";
    m_status->setText(("Wrote " + formatCount(m_written, "file") + failures + m_stopped).trimmed());
}

} // namespace lloyd
