// The methods that read a device. Memory is counted in pages, and a heap in bytes.
#include "sim/lua/device.h"

#include "sim/device/code/cost_model.h"
#include "sim/instruction_text.h"
#include "sim/lua/table.h"

static void set_number(lua_State *lua, const char *key, double value)
{
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_signed(lua_State *lua, const char *key, int32_t value)
{
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static const AppPicture *check_app(lua_State *lua)
{
    const Device *device = device_check(lua, 1);
    return &device_picture(device)->apps[device_check_app(lua, device, 2)];
}

static const char *ending_name(Ending ending)
{
    static const char *const names[] = {NULL,   "low memory", "out of memory", "crash",
                                        "exit", "user",       "not responding"};
    return names[ending];
}

static void set_page_use(lua_State *lua, const PageUse *use)
{
    set_integer(lua, "rss", use->rss);
    set_number(lua, "pss", use->pss);
    set_integer(lua, "uss", use->uss);
    set_integer(lua, "zram", use->in_zram);
    set_integer(lua, "clean", use->shared_clean + use->private_clean);
    set_integer(lua, "dirty", use->shared_dirty + use->private_dirty);
}

static void set_areas(lua_State *lua, const AppPicture *app)
{
    static const char *const names[AREA_COUNT] = {"zygote", "heap", "tables", "records",
                                                  "native", "code", "files"};
    lua_newtable(lua);
    for (Area area = 0; area < AREA_COUNT; area++) {
        lua_newtable(lua);
        set_page_use(lua, &app->areas[area]);
        lua_setfield(lua, -2, names[area]);
    }
    lua_setfield(lua, -2, "areas");
}

static void push_app(lua_State *lua, const AppPicture *app)
{
    lua_newtable(lua);
    set_string(lua, "name", app->manifest->name);
    set_integer(lua, "pid", app->pid);
    set_boolean(lua, "running", app_is_running(app));
    set_string(lua, "ending", ending_name(app->ending));
    set_string(lua, "state", app_is_running(app) ? state_name(app->rank.state) : NULL);
    set_signed(lua, "adj", app->rank.score_adj);
    set_signed(lua, "old_adj", app->rank.oom_adj);
    set_page_use(lua, &app->pages);
    set_areas(lua, app);
    set_integer(lua, "copied", app->copies);
    set_integer(lua, "faults", app->faults);
    set_integer(lua, "swapped_in", app->swapped_in);
    set_integer(lua, "heap", app->heap_bytes);
    set_integer(lua, "native", app->native_bytes);
    set_integer(lua, "collections", app->collections);
    set_integer(lua, "instructions", app->instructions);
    set_integer(lua, "classes", app->loaded_classes);
    set_string(lua, "start", app->start.kind);
    set_integer(lua, "start_instructions", app->start.instructions);
}

static int read_app(lua_State *lua)
{
    push_app(lua, check_app(lua));
    return 1;
}

static int read_processes(lua_State *lua)
{
    const Device *device = device_check(lua, 1);
    lua_newtable(lua);
    for (uint32_t i = 0; i < device_app_count(device); i++) {
        if (app_is_running(&device_picture(device)->apps[i])) {
            push_app(lua, &device_picture(device)->apps[i]);
            append(lua);
        }
    }
    return 1;
}

static void set_reclaimed(lua_State *lua, const char *key, Reclaimed reclaimed)
{
    lua_newtable(lua);
    set_integer(lua, "dropped", reclaimed.dropped);
    set_integer(lua, "written", reclaimed.written_back);
    set_integer(lua, "compressed", reclaimed.compressed);
    lua_setfield(lua, -2, key);
}

static int read_memory(lua_State *lua)
{
    const Device *device = device_check(lua, 1);
    const Picture *picture = device_picture(device);
    const Memory *memory = device_memory(device);
    uint32_t anonymous = picture->frames.shared_anonymous;
    for (uint32_t i = 0; i < device_app_count(device); i++)
        anonymous += picture->frames.own[i];
    lua_newtable(lua);
    set_integer(lua, "total", memory->frames);
    set_integer(lua, "kernel", memory->kernel_frames);
    set_integer(lua, "free", picture->frames.free);
    set_integer(lua, "anonymous", anonymous);
    set_integer(lua, "cache", picture->frames.clean_file + picture->frames.dirty_file);
    set_integer(lua, "dirty", picture->frames.dirty_file);
    set_integer(lua, "mapped", picture->frames.mapped);
    set_integer(lua, "zram", picture->frames.zram);
    set_integer(lua, "zram_stored", picture->zram_stored);
    set_integer(lua, "min", memory->min);
    set_integer(lua, "low", memory->low);
    set_integer(lua, "high", memory->high);
    set_integer(lua, "read", picture->pages_read);
    set_integer(lua, "written", picture->pages_written);
    set_reclaimed(lua, "kswapd", picture->by_kswapd);
    set_reclaimed(lua, "direct", picture->by_direct_reclaim);
    return 1;
}

static int read_log(lua_State *lua)
{
    const Device *device = device_check(lua, 1);
    lua_newtable(lua);
    for (size_t i = 0; i < device_picture(device)->log_count; i++) {
        const LogLine *line = &device_log(device)[i];
        lua_newtable(lua);
        set_number(lua, "time", (double)line->time_ms / 1e3);
        set_string(lua, "source", line->source);
        set_string(lua, "text", line->text);
        append(lua);
    }
    return 1;
}

static void set_candidates(lua_State *lua, const Device *device, const Kill *kill)
{
    lua_newtable(lua);
    for (uint32_t i = 0; i < device_app_count(device); i++) {
        if (!kill->apps[i].is_running)
            continue;
        lua_newtable(lua);
        set_string(lua, "name", device_picture(device)->apps[i].manifest->name);
        set_signed(lua, "adj", kill->apps[i].score_adj);
        set_integer(lua, "rss", kill->apps[i].rss);
        set_integer(lua, "zram", kill->apps[i].in_zram);
        set_integer(lua, "tables", kill->apps[i].table_pages);
        append(lua);
    }
    lua_setfield(lua, -2, "candidates");
}

static int read_kills(lua_State *lua)
{
    const Device *device = device_check(lua, 1);
    lua_newtable(lua);
    for (size_t i = 0; i < device_picture(device)->kill_count; i++) {
        const Kill *kill = &device_kills(device)[i];
        lua_newtable(lua);
        set_string(lua, "victim", device_picture(device)->apps[kill->victim].manifest->name);
        set_string(lua, "ending", ending_name(kill->ending));
        set_integer(lua, "free", kill->free_pages);
        set_integer(lua, "cache", kill->file_pages);
        set_candidates(lua, device, kill);
        append(lua);
    }
    return 1;
}

static int read_leaks(lua_State *lua)
{
    const AppPicture *app = check_app(lua);
    const Picture *picture = device_picture(device_check(lua, 1));
    lua_newtable(lua);
    for (const Leak *leak = picture->leaks; leak < picture->leaks + picture->leak_count; leak++) {
        if (&picture->apps[leak->app] != app)
            continue;
        lua_newtable(lua);
        set_string(lua, "class", leak->class_name);
        set_integer(lua, "count", leak->count);
        set_string(lua, leak->is_unclosed ? "opened" : "path", leak->path);
        set_string(lua, "trace", leak->trace);
        append(lua);
    }
    return 1;
}

static const AppPicture *check_installed(lua_State *lua)
{
    const AppPicture *app = check_app(lua);
    if (app->package == NULL)
        luaL_error(lua, "%s is not installed", app->manifest->name);
    return app;
}

static void set_listing(lua_State *lua, const char *key, const Code *code)
{
    lua_newtable(lua);
    for (uint32_t i = 0; i < code->count; i++) {
        Text *text = script_scratch(lua);
        text_add_instruction(text, code, i);
        lua_pushstring(lua, text_string(text));
        append(lua);
    }
    lua_setfield(lua, -2, key);
}

static int read_methods(lua_State *lua)
{
    const AppPicture *app = check_installed(lua);
    lua_newtable(lua);
    for (uint32_t i = 0; i < app->package->method_count; i++) {
        const PackageMethod *method = &app->package->methods[i];
        Text *name = script_scratch(lua);
        text_add_method_name(name, method->verified->method);
        lua_pushstring(lua, text_string(name));
        lua_newtable(lua);
        set_integer(lua, "calls", app->profile[i].calls);
        set_integer(lua, "back_edges", app->profile[i].back_edges);
        set_integer(lua, "hotness", hotness(&app->profile[i]));
        set_integer(lua, "executed", app->profile[i].executed);
        set_integer(lua, "quickened", method->quickened);
        set_integer(lua, "bytes", method->installed->size_bytes);
        set_listing(lua, "before", method->verified);
        set_listing(lua, "after", method->installed);
        lua_settable(lua, -3);
    }
    return 1;
}

static int read_costs(lua_State *lua)
{
    static const char *const names[] = {"interpreter", "jit", "aot", "hybrid", "profiled"};
    const AppPicture *app = check_installed(lua);
    lua_newtable(lua);
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        Cost cost = cost_of(strategy, app->package, app->start_profile, app->profile);
        lua_newtable(lua);
        set_integer(lua, "install", cost.install_ns);
        set_integer(lua, "storage", cost.storage_bytes);
        set_integer(lua, "start", cost.start_ns);
        set_integer(lua, "run", cost.run_ns);
        set_integer(lua, "steady", cost.steady_ns);
        set_integer(lua, "energy", cost.energy_nj);
        lua_setfield(lua, -2, names[strategy]);
    }
    return 1;
}

const luaL_Reg device_reading_methods[] = {
    {"app", read_app},         {"processes", read_processes}, {"memory", read_memory},
    {"log", read_log},         {"kills", read_kills},         {"leaks", read_leaks},
    {"methods", read_methods}, {"costs", read_costs},         {0},
};
