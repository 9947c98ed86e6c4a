#include "gui/shell/close_guard.h"

#include "app/document/document.h"

#include <QMessageBox>
#include <QPushButton>

namespace lloyd {

void closeAfterWriting(QWidget& window, Document& document) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Export in Progress", "A file is still being written.",
                                QMessageBox::Cancel, &window);
    box->setObjectName("unfinished export");
    box->setInformativeText("The window closes as soon as that is done. If you stop it, the file is not written.");
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box->addButton("Stop and Close", QMessageBox::DestructiveRole), &QPushButton::clicked, &window,
                     [&] {
                         document.cancel();
                         QMetaObject::invokeMethod(&window, &QWidget::close, Qt::QueuedConnection);
                     });
    QObject::connect(&document, &Document::failed, box, &QDialog::reject); // The window stays open to show the error.
    QObject::connect(&document, &Document::activityChanged, box, [&, box] {
        if (document.writing() || !box->isVisible()) return;
        box->reject();
        window.close();
    });
    box->open();
}

} // namespace lloyd
