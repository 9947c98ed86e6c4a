#pragma once

#include <QObject>

#include <memory>

namespace lloyd::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

template <typename Suite>
std::unique_ptr<QObject> makeSuite() {
    return std::make_unique<Suite>();
}

bool registerSuite(const char* sourceFile, SuiteFactory factory) noexcept;

/// Runs `PROGRAM [SUITE [Qt Test arguments]]`, or every suite if none is named, and returns the exit status. Call it
/// from `main` once the application object exists.
int runSuites();

} // namespace lloyd::test

/// Registers a suite under the name of its file, without "_test.cpp". The variable is named after its line, since
/// clang-tidy reads several suites as one source.
#define LLOYD_SUITE(Class)                                                                                             \
    static const bool LLOYD_NUMBERED(registered, __LINE__) =                                                           \
        lloyd::test::registerSuite(__FILE__, lloyd::test::makeSuite<Class>);
#define LLOYD_NUMBERED(name, number) LLOYD_PASTED(name, number)
#define LLOYD_PASTED(name, number) name##number
