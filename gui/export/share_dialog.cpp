#include "gui/export/share_dialog.h"

#include "gui/export/exporter.h"
#include "gui/export/page_recording.h"
#include "gui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>

namespace lloyd {
namespace {

void showProgress(QWidget& window, Exporter& exporter) {
    constexpr int steps = 1000;
    // A modal `QProgressDialog` would run an event loop within the exporter's signal.
    auto* dialog = new QDialog(&window);
    dialog->setWindowTitle("Recording the Run");
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress of the recording");
    bar->setRange(0, steps);
    bar->setMinimumWidth(20 * bar->fontMetrics().height());
    auto* cancel = new QPushButton("Cancel");
    auto* row = new QHBoxLayout(dialog);
    row->addWidget(bar);
    row->addWidget(cancel);
    QObject::connect(&exporter, &Exporter::progressed, bar,
                     [bar](double fraction) { bar->setValue(qRound(fraction * steps)); });
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::rejected, &exporter, &Exporter::cancel);
    QObject::connect(&exporter, &Task::activityChanged, dialog, &QObject::deleteLater);
    dialog->open();
}

} // namespace

void openShareDialog(QWidget& window, Document& document, Exporter& exporter, const PageRecording& recording) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Share as Web Page",
                                "The page is one file that plays this run in any browser, offline.\n"
                                "Anyone who gets it can see:\n\n• " +
                                    recording.contents().join("\n• ") + "\n\n" + recording.exclusions(),
                                QMessageBox::Cancel, &window);
    box->setObjectName("page contents");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* save = box->addButton("&Save…", QMessageBox::AcceptRole);
    save->setAccessibleName("Save the page");
    box->setDefaultButton(save);

    const auto record = [&, recording](const QString& path) {
        recording.start(exporter, path, [&document](const QByteArray&, const QString& omissions) {
            if (!omissions.isEmpty()) Q_EMIT document.noted(omissions);
        });
        if (exporter.activity()) showProgress(window, exporter);
    };
    QObject::connect(save, &QPushButton::clicked, &window, [&, record] {
        chooseSavePath(&window, document, {"Share as Web Page", "Web page (*.html)", "-run", "html", {}, {"htm"}},
                       record);
    });
    box->open();
}

} // namespace lloyd
