#include "app/io/file_keeper.h"

#include <cerrno>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lloyd {

FileKeeper::FileKeeper(int descriptor) {
    int ends[2] = {};
    if (pipe2(ends, O_CLOEXEC) != 0) return;
    m_leash = ends[1];

    // Not by QProcess, whose fork would copy the page tables of all our data.
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, descriptor, STDOUT_FILENO);
    // In the background it needs no reaping, and Ctrl-C passes it by. Its standard input must be asked for again there.
    char shell[] = "/bin/sh", option[] = "-c", script[] = "exec 2>/dev/null 3<&0; read -r line <&3 &";
    char* const arguments[] = {shell, option, script, nullptr};
    char* const noEnvironment[] = {nullptr};
    if (pid_t child = 0; posix_spawn(&child, shell, &files, nullptr, arguments, noEnvironment) == 0)
        while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
        }
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
}

FileKeeper::~FileKeeper() {
    if (m_leash >= 0) close(m_leash);
}

} // namespace lloyd
