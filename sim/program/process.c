#include "sim/program/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become(const char *const *words, const char *folder, int output)
{
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    // Java spells file names and messages in the locale's character set.
    setenv("LC_ALL", "C.UTF-8", true);
    // Each of these would change what a Java tool does, or make it print a notice.
    unsetenv("CLASSPATH");
    unsetenv("JAVA_TOOL_OPTIONS");
    unsetenv("_JAVA_OPTIONS");
    unsetenv("JDK_JAVA_OPTIONS");
    unsetenv("JDK_JAVAC_OPTIONS");
    alarm(MAX_PROCESS_SECONDS);
    if (chdir(folder) == 0)
        execv(words[0], (char *const *)words);
    perror(words[0]);
    _exit(EXIT_FAILURE);
}

static void collect(int input, Text *output)
{
    char block[4096];
    for (ssize_t count; (count = read(input, block, sizeof block)) != 0;) {
        if (count < 0 && errno != EINTR)
            return;
        if (count > 0 && output->length < MAX_PROCESS_OUTPUT_BYTES)
            text_add_bytes(output, block, (size_t)count);
    }
}

static bool await(pid_t child, const char *name, Error *error)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return error_set(error, "lost track of %s: %s", name, strerror(errno));
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return error_set(error, "%s took more than %d seconds", name, MAX_PROCESS_SECONDS);
    return status == 0;
}

bool process_run(const char *const *words, const char *folder, Text *output, Error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return error_set(error, "cannot start %s: %s", words[0], strerror(errno));
    pid_t child = fork();
    if (child == 0)
        become(words, folder, ends[1]);
    if (child < 0)
        error_set(error, "cannot start %s: %s", words[0], strerror(errno));
    close(ends[1]);
    collect(ends[0], output);
    close(ends[0]);
    return child > 0 && await(child, words[0], error);
}
