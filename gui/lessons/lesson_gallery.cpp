#include "gui/lessons/lesson_gallery.h"

#include "gui/lessons/lesson_picture.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace lloyd {
namespace {

constexpr QSize pictureSize(176, 112);
constexpr int columns = 6, rows = 3, mostFaults = 4;

/// The picture in a frame, or the frame alone. The grey suits both light and dark.
QIcon framed(const QImage& picture, double pixelRatio) {
    QPixmap pixmap(pictureSize * pixelRatio);
    pixmap.fill(QColor(128, 128, 128, 22));
    QPainter painter(&pixmap);
    painter.drawImage(pixmap.rect().center() - picture.rect().center(), picture);
    painter.end();
    pixmap.setDevicePixelRatio(pixelRatio);
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected); // Qt would tint it.
    return icon;
}

} // namespace

LessonGallery::LessonGallery(QWidget& window, Engine& engine, const QList<QAction*>& buttons, QList<QIcon>& pictures)
    : QDialog(&window),
      m_engine(&engine),
      m_pictures(&pictures),
      m_list(new QListWidget),
      m_faults(makeTextLabel("course faults")),
      m_lane(engine.worker(), Priority::Survey,
             [&engine](const std::exception_ptr& failure) { engine.report(failure); }) {
    setObjectName("lesson gallery");
    setAttribute(Qt::WA_DeleteOnClose);
    const QSize cell = pictureSize + QSize(14, 2 * fontMetrics().lineSpacing() + 18);
    m_list->setAccessibleName("Lessons");
    m_list->setViewMode(QListView::IconMode);
    m_list->setMovement(QListView::Static);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->setWordWrap(true);
    m_list->setIconSize(pictureSize);
    m_list->setGridSize(cell);
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated})
        connect(m_list, signal, this, [this](const QModelIndex& index) {
            if (isHidden()) return; // Some desktops send both signals for one click.
            accept();
            Q_EMIT chosen(index.row());
        });

    auto* row = new QDialogButtonBox(QDialogButtonBox::Close);
    for (QAction* action : buttons) row->addButton(makeButton(action), QDialogButtonBox::ResetRole);
    for (QPushButton* button : row->findChildren<QPushButton*>()) button->setAutoDefault(false);
    connect(row, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_faults);
    layout->addWidget(m_list, 1);
    layout->addWidget(row);
    resize(QSize(columns * cell.width() + 56, rows * cell.height() + 130).boundedTo(window.size()));
}

void LessonGallery::setCourse(const Course& course) {
    m_lane.cancel();
    setWindowTitle(course.folder.isEmpty() ? "Lessons" : literalTitle(QFileInfo(course.folder).fileName()));
    QStringList faults = course.faults.mid(0, mostFaults);
    if (course.faults.size() > mostFaults) faults << "Rest the pointer here to see the other files that were left out.";
    m_faults->setText(faults.join('\n'));
    m_faults->setToolTip(plainToolTip(course.faults.join('\n')));
    m_faults->setVisible(!faults.isEmpty());
    m_list->clear();
    m_paths.clear();
    const QIcon blank = framed({}, devicePixelRatioF());
    for (const auto& [path, lesson] : course.entries) {
        m_paths << path;
        auto* item = new QListWidgetItem(m_pictures->value(m_paths.size() - 1, blank),
                                         QString::number(m_paths.size()) + ". " + lesson.title, m_list);
        item->setSizeHint(m_list->gridSize() - QSize(6, 6));
        item->setToolTip("<p><b>" + lesson.title.toHtmlEscaped() + "</b><br>" + lesson.tryThis.toHtmlEscaped() +
                         "</p>");
    }
    if (isVisible()) makePictures();
}

void LessonGallery::openAt(int place) {
    m_list->setCurrentRow(std::max(place, 0));
    m_list->setFocus();
    open();
    m_list->scrollToItem(m_list->currentItem());
}

void LessonGallery::makePictures() {
    m_lane.start([this, paths = m_paths.mid(m_pictures->size()), ratio = devicePixelRatioF(),
                  backends = m_engine->backends()](Job& job) {
        for (const QString& path : paths) {
            QImage picture;
            try {
                picture = lessonPicture(path, pictureSize * ratio, backends->get(BackendChoice::Cpu), job.pacer);
            } catch (const Error&) {
                picture = {}; // The lesson says what is wrong when it is opened.
            }
            job.reply([this, picture, ratio] {
                m_pictures->append(framed(picture, ratio));
                m_list->item(static_cast<int>(m_pictures->size()) - 1)->setIcon(m_pictures->last());
            });
        }
    });
}

void LessonGallery::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    makePictures();
}

void LessonGallery::hideEvent(QHideEvent* event) {
    QDialog::hideEvent(event);
    m_lane.cancel();
}

} // namespace lloyd
