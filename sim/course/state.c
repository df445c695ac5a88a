#include "sim/course/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *state_path(Arena *arena, const char *name)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state != NULL && *state != '\0')
        return arena_printf(arena, "%s/twinvm/%s", state, name);
    if (home == NULL || *home == '\0')
        return NULL;
    return arena_printf(arena, "%s/.local/state/twinvm/%s", home, name);
}

int state_lock(void)
{
    Arena arena = {0};
    const char *path = state_path(&arena, "lock");
    int lock = -1;
    if (path != NULL && folder_make(path_folder(&arena, path), &(Error){0}))
        lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    while (lock >= 0 && fcntl(lock, F_SETLKW, &(struct flock){.l_type = F_WRLCK}) < 0 &&
           errno == EINTR)
        continue;
    arena_free(&arena);
    return lock;
}

void state_unlock(int lock)
{
    if (lock >= 0)
        close(lock);
}

bool state_set_aside(const char *path, const char *reason, Text *notices, Error *error)
{
    Text aside = {0};
    for (unsigned number = 1; number == 1 || access(aside.bytes, F_OK) == 0; number++) {
        text_clear(&aside);
        text_printf(&aside, "%s.old%u", path, number);
    }
    bool is_moved = rename(path, aside.bytes) == 0;
    if (is_moved)
        text_printf(notices, "%s. It is now %s.\n", reason, path_base(aside.bytes));
    else
        error_set(error, "%s, and it cannot be set aside: %s", reason, strerror(errno));
    text_free(&aside);
    return is_moved;
}
