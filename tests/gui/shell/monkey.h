#pragma once

#include "tests/app/scratch_folder.h"
#include "tests/gui/fake_gpu.h"
#include "tests/gui/window_driver.h"

#include <QRandomGenerator>

class QFileDialog;

namespace lloyd::test {

/// Works a window at random, with the menus, the mouse and the keys, as far as a user could: while a dialog is open, it
/// works that alone. It seldom waits, so most actions meet work in progress. Its files stay in a folder of its own.
///
/// The seed decides the actions, but what they meet depends on timing too.
class Monkey {
public:
    /// It breaks and mends `gpu` too, which matters only if the window uses that.
    Monkey(WindowDriver& driver, FakeGpu gpu, quint32 seed);

    /// Does one thing, and returns what that was.
    QString act();

    /// Lets go of the mouse, closes all dialogs, and stops all work.
    void leaveOff();

private:
    int below(qsizetype count) { return static_cast<int>(m_random.bounded(count)); }
    bool oneIn(int count) { return below(count) == 0; }
    template <typename T>
    T oneOf(const QList<T>& choices) {
        return choices[below(choices.size())];
    }

    void makeInputs();
    QString anyInput(const QString& patterns = "*");
    QWidget& front() const;
    QPoint placeIn(const QWidget& widget);
    void letGo();

    QString actOnWindow();
    QString actOnDialog();
    QString answer(QFileDialog& dialog);
    QString answerPopup(QWidget& popup);
    QString chooseEntry();
    QString choosePage();
    QString chooseMethod();
    QString useControl();
    QString typeText();
    QString use(QWidget* control);
    QString useMouse();
    QString pressKey();
    QString bringFile();
    QString disturb();

    WindowDriver* m_driver;
    FakeGpu m_gpu;
    quint32 m_seed, m_count = 0;
    QRandomGenerator m_random;
    ScratchFolder m_inputs, m_outputs;
    QTimer m_rescue;
    Qt::MouseButton m_held = Qt::NoButton;
};

} // namespace lloyd::test
