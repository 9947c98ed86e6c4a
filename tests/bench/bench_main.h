#pragma once

#include "app/jobs/worker.h"

#include <lloyd/error.h>

#include <QApplication>

#include <cstdio>

namespace lloyd::test {

/// The `main` of a benchmark that opens the window, offscreen unless QT_QPA_PLATFORM says otherwise. `run` says whether
/// its targets were met.
[[noreturn]] inline void runWithWindows(int& argc, char** argv, bool (*run)()) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    bool met = false;
    try {
        const QApplication application(argc, argv);
        met = run();
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
    }
    exitProcess(met ? 0 : 1);
}

} // namespace lloyd::test
