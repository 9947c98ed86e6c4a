#pragma once

#include <QWidget>

class QLabel;

namespace lloyd {

class Document;

/// The device, the measured times of the run that is shown, and the comparison with the other backend and OpenCV.
class TimingPanel : public QWidget {
    Q_OBJECT
public:
    TimingPanel(Document& document, QAction* compare);

private:
    void showRun();

    Document* m_document;
    QLabel* m_device;
    QLabel* m_details;
    QLabel* m_outcome;
};

} // namespace lloyd
