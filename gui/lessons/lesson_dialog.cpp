#include "gui/lessons/lesson_dialog.h"

#include "app/document/document.h"
#include "app/io/output_file.h"
#include "app/scenes/course.h"
#include "gui/scenes/scene_commands.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/message_bar.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace lloyd {
namespace {

QPlainTextEdit* makeTextBox(const QString& text, const QString& hint) {
    auto* box = new QPlainTextEdit(text);
    box->setPlaceholderText(hint);
    box->setTabChangesFocus(true);
    box->setFixedHeight(4 * box->fontMetrics().lineSpacing() + 12);
    return box;
}

/// Such as "03-two-moons.lloyd", which sorts after the folder's two other lessons.
QString suggestedPath(const QString& folder, const QString& title) {
    static const QRegularExpression between(R"([^\p{L}\p{M}\p{N}]+)");
    const qsizetype number = folder.isEmpty() ? 1 : QDir(folder).entryList({"*.lloyd"}, QDir::Files).size() + 1;
    const QStringList words = title.left(60).toLower().split(between, Qt::SkipEmptyParts);
    const QString name = QString::number(number).rightJustified(2, '0') + '-' + words.join('-') + ".lloyd";
    return folder.isEmpty() ? name : QDir(folder).filePath(name);
}

} // namespace

LessonDialog::LessonDialog(const Classroom& room, SceneCommands& scenes, bool edits, QString folder)
    : QDialog(&room.commands.window()),
      m_room(room),
      m_scenes(&scenes),
      m_folder(std::move(folder)),
      m_original(edits ? scenes.lessonPath() : QString()),
      m_controls(new QListWidget),
      m_opening(new QComboBox),
      m_keepData(new QCheckBox("Copy the data file, with all that it holds, into the lesson's folder")),
      m_writer(room.document.engine()) {
    setObjectName("lesson dialog");
    setWindowTitle(edits ? "Edit This Lesson" : "Make a Lesson");
    setAttribute(Qt::WA_DeleteOnClose);
    const Lesson start = edits ? scenes.lesson() : Lesson();
    m_compares = start.compare;
    m_title = new QLineEdit(start.title);
    m_try = makeTextBox(start.tryThis, "What the class should guess, and what to do to find out.");
    m_notice = makeTextBox(start.notice, "The answer. It stays hidden until it is asked for.");
    fillControls(controlsOf(start));
    if (!m_original.isEmpty()) m_opening->addItem("As it was saved", static_cast<int>(Opening::AsSaved));
    m_opening->addItem("As on screen, paused at the first step", static_cast<int>(Opening::Paused));
    m_opening->addItem("As on screen, playing from the first step", static_cast<int>(Opening::Playing));
    m_opening->addItem("As on screen, paused at this step", static_cast<int>(Opening::AtThisStep));
    m_keepData->setToolTip(
        "The folder then works on any machine. Without a copy, the lesson names the file where it is.");

    auto* messages = new MessageBar("lesson message");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    QPushButton* saving = buttons->button(QDialogButtonBox::Save);
    saving->setAccessibleName("Save Lesson");
    if (m_original.startsWith(':')) saving->setText("Save a Copy…");
    auto* form = new QFormLayout;
    addField(form, "Title", m_title, "Names the lesson above the picture and in the gallery.");
    addField(form, "Try", m_try, m_try->placeholderText());
    addField(form, "Notice", m_notice, m_notice->placeholderText());
    addField(form, "Controls", m_controls, "What Present mode shows beside the picture.");
    addField(form, "Opens", m_opening, "A lesson keeps the data, the settings, your edits and the view.");
    auto* column = new QVBoxLayout(this);
    column->addWidget(messages);
    column->addLayout(form, 1);
    column->addWidget(m_keepData);
    column->addWidget(buttons);
    const DataFile* file = fileOf(room.document.recipe());
    // A lesson that was saved without its data does not get a copy unasked.
    m_keepData->setChecked(!file || m_original.isEmpty() || m_original.startsWith(':') ||
                           QFileInfo(file->path).dir() == QFileInfo(m_original).dir());
    m_keepData->setVisible(file && !file->path.startsWith(':'));
    resize(QSize(44, 34) * fontMetrics().height());

    const auto refresh = [this, saving] { saving->setEnabled(!lesson().title.isEmpty() && !m_writer.writing()); };
    refresh();
    room.document.watch(m_writer);
    connect(m_title, &QLineEdit::textChanged, this, refresh);
    connect(&m_writer, &Task::activityChanged, this, refresh);
    connect(&room.document, &Document::failed, messages, &MessageBar::showError);
    connect(buttons, &QDialogButtonBox::accepted, messages, &MessageBar::clear);
    connect(buttons, &QDialogButtonBox::accepted, this, &LessonDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_writer, &FileWriter::saved, this, [this](const QString& path) {
        if (opening() != Opening::AsSaved) m_scenes->markSaved();
        accept();
        // New words alone leave the screen as it is. Otherwise the teacher sees what the class will.
        opening() == Opening::AsSaved&& path == m_original ? m_scenes->setLesson(lesson()) : m_scenes->openScene(path);
        Q_EMIT saved(path);
    });
}

void LessonDialog::fillControls(const QStringList& ticked) {
    m_controls->setWrapping(true);
    m_controls->setResizeMode(QListView::Adjust);
    for (const auto& [id, label, applies] : controlOffers(m_room)) {
        if (!applies && !ticked.contains(id)) continue;
        auto* item = new QListWidgetItem(label, m_controls);
        item->setData(Qt::UserRole, id);
        item->setCheckState(ticked.contains(id) ? Qt::Checked : Qt::Unchecked);
    }
}

Lesson LessonDialog::lesson() const {
    QStringList ids;
    for (int row = 0; row < m_controls->count(); ++row)
        if (const QListWidgetItem* item = m_controls->item(row); item->checkState() == Qt::Checked)
            ids << item->data(Qt::UserRole).toString();
    return {m_title->text().trimmed(), m_try->toPlainText().trimmed(), m_notice->toPlainText().trimmed(), m_compares,
            ids};
}

LessonDialog::Opening LessonDialog::opening() const {
    return static_cast<Opening>(m_opening->currentData().toInt());
}

void LessonDialog::save() {
    if (!m_original.isEmpty() && !m_original.startsWith(':')) return write(m_original);
    const FileKind kind{"Save Lesson", "Scenes (*.lloyd)", "", "lloyd", suggestedPath(m_folder, lesson().title)};
    chooseSavePath(this, m_room.document, kind, [this](const QString& path) { write(path); });
}

void LessonDialog::write(const QString& path) {
    const SceneCommands::Snapshot source =
        opening() == Opening::AsSaved ? std::bind_front(readSceneWithData, m_original) : m_scenes->snapshot();
    const auto fill = [source, path, words = lesson(), how = opening(),
                       keepsData = m_keepData->isChecked()](OutputFile& output, Pacer& pacer) {
        Scene scene = source(pacer);
        scene.lesson = words;
        if (how == Opening::Paused || how == Opening::Playing) {
            scene.setup.position = 0;
            scene.setup.playing = how == Opening::Playing;
        }
        if (keepsData) keepDataIn(QFileInfo(path).absolutePath(), scene, pacer);
        output.write(encodeScene(scene, path, pacer));
        return std::vector<std::string>();
    };
    const DataFile* file = fileOf(m_room.document.recipe());
    m_writer.write(path, {file ? file->path : QString()}, fill);
}

} // namespace lloyd
