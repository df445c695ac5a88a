// The terminal, on a pseudo-terminal, with signals at moments that a screen test cannot choose.
#include "heap-viz/terminal.h"

#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <cmocka.h>

enum { PATIENCE_SECONDS = 20 };

static void resize(unsigned short columns, unsigned short rows)
{
    ioctl(STDOUT_FILENO, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = columns});
}

static bool is_echoing(void)
{
    struct termios modes;
    return tcgetattr(STDOUT_FILENO, &modes) == 0 && (modes.c_lflag & ECHO) != 0;
}

static bool sit_at(int side, bool (*check)(Terminal *))
{
    alarm(PATIENCE_SECONDS);
    dup2(side, STDIN_FILENO);
    dup2(side, STDOUT_FILENO);
    setenv("TERM", "screen-256color", true);
    unsetenv("COLUMNS");
    unsetenv("LINES");
    resize(80, 24);
    Terminal *terminal = terminal_open(&(Error){0});
    terminal_blank_canvas(terminal);
    terminal_show(terminal);
    bool holds = !is_echoing() && check(terminal);
    terminal_close(terminal);
    return holds && is_echoing();
}

// ncurses takes over the standard streams, so it runs in a process of its own.
static void expect_at_a_terminal(bool (*check)(Terminal *))
{
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    int side = open(ptsname(master), O_RDWR | O_NOCTTY);
    fflush(stdout);
    pid_t child = fork();
    if (child == 0)
        _exit(sit_at(side, check) ? 0 : 1);
    close(side);
    for (char shown[256]; read(master, shown, sizeof shown) > 0;)
        continue;
    int status = -1;
    waitpid(child, &status, 0);
    close(master);
    assert_int_equal(status, 0);
}

static bool sees_an_earlier_resize(Terminal *terminal)
{
    resize(100, 30);
    raise(SIGWINCH);
    return terminal_key(terminal, WAIT_FOREVER) == KEY_RESIZED &&
           terminal_blank_canvas(terminal)->width == 100;
}

static void a_resize_between_a_drawing_and_the_wait_ends_the_wait(void **state)
{
    (void)state;
    expect_at_a_terminal(sees_an_earlier_resize);
}

// Both the kernel and the shell send one.
static bool is_closed_by_two_hang_ups(Terminal *terminal)
{
    raise(SIGHUP);
    raise(SIGHUP);
    return terminal_key(terminal, WAIT_FOREVER) == KEY_CLOSED;
}

static void a_hang_up_is_a_key_and_does_not_kill(void **state)
{
    (void)state;
    expect_at_a_terminal(is_closed_by_two_hang_ups);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resize_between_a_drawing_and_the_wait_ends_the_wait),
        cmocka_unit_test(a_hang_up_is_a_key_and_does_not_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
