#include "sim/course/grade.h"

#include "sim/course/catalogue.h"
#include "sim/course/marking.h"
#include "sim/course/tap.h"
#include "sim/report/table.h"

#include <inttypes.h>
#include <string.h>

enum { FOLDER_DEPTH = 3 };

typedef struct {
    const char *file;
    AnswerSheet sheet;
    Error fault; // Of the sheet as a whole.
    Marks marks;
} Grade;

// ---- One sheet

// A sheet for another version is still marked, as the change may have been a word.
static void grade_file(Grade *grade, Sitting sitting, const char *path)
{
    AnswerSheet *sheet = &grade->sheet;
    Edition edition;
    if (!answer_sheet_read(sheet, path, &grade->fault) ||
        !edition_read(&edition, &sheet->arena, sitting.path, &grade->fault))
        return;
    if (!edition_takes(&edition, sheet->hash))
        error_set(&grade->fault, "the sheet is for another lesson or version: %s, hash %s, not %s",
                  sheet->title ? sheet->title : "untitled", sheet->hash ? sheet->hash : "none",
                  edition.hash);
    if (sitting.student != NULL && !students_equal(sitting.student, sheet->student))
        error_set(&grade->fault, "the sheet is not that of %s", sitting.student);
    if (sheet->items.count == 0)
        error_set(&grade->fault, "the sheet is empty");
    mark_sheet(sitting.path, sheet, &grade->marks, &grade->fault);
}

static void grade_free(Grade *grade)
{
    answer_sheet_free(&grade->sheet);
    VECTOR_FREE(&grade->marks);
}

bool grade_sheet(Sitting sitting, const char *path, Text *tap, Error *error)
{
    if (!path_is_file(path))
        return error_set(error, "%s: no such sheet or folder", path);
    Grade grade = {0};
    grade_file(&grade, sitting, path);
    Tap report = {.text = tap};
    if (grade.fault.failed)
        tap_report(&report, false, "%s", grade.fault.message);
    else
        tap_report(&report, true, "the sheet is for this lesson, by %s",
                   grade.sheet.student ? grade.sheet.student : "a student with no ID");
    VECTOR_FOR_EACH (each, &grade.marks) {
        tap_report(&report, each->is_right, "%s %s", each->label, each->text);
        if (!each->is_right)
            tap_comment(&report, "%s", each->fault);
        if (each->has_score)
            tap_comment(&report, "score %" PRId64, each->score);
    }
    grade_free(&grade);
    return tap_end(&report);
}

// ---- A folder

typedef VECTOR(Grade) Grades;

static Mark *find_mark(const Marks *marks, const char *label)
{
    VECTOR_FOR_EACH (mark, marks)
        if (strcmp(mark->label, label) == 0)
            return mark;
    return NULL;
}

// A column for each card that any sheet met, and then one for its score if it has any.
static Marks gather_columns(const Grades *grades)
{
    Marks columns = {0};
    VECTOR_FOR_EACH (grade, grades) {
        VECTOR_FOR_EACH (mark, &grade->marks) {
            Mark *column = find_mark(&columns, mark->label);
            if (column == NULL)
                VECTOR_PUSH(&columns, *mark);
            else
                column->has_score |= mark->has_score;
        }
    }
    return columns;
}

static void add_heading(Table *table, const Marks *columns)
{
    static const char *const names[] = {"file", "student", "right", "out_of", "first_try"};
    table_texts(table, names, COUNT_OF(names));
    VECTOR_FOR_EACH (column, columns) {
        table_text(table, "item_%s", column->label);
        if (column->has_score)
            table_text(table, "score_%s", column->label);
    }
    table_text(table, "problem");
    table_end_row(table);
}

static void add_marks(Table *table, const Grade *grade, const Mark *column)
{
    const Mark *mark = find_mark(&grade->marks, column->label);
    table_count(table, mark != NULL && mark->is_right);
    if (!column->has_score)
        return;
    if (mark == NULL || !mark->has_score)
        table_blank(table);
    else if (mark->score < 0)
        table_change(table, mark->score);
    else
        table_count(table, (uint64_t)mark->score);
}

// Gives whether all of it is right.
static bool add_row(Table *table, const Grade *grade, const Marks *columns)
{
    size_t right = 0, first_try = 0;
    VECTOR_FOR_EACH (each, &grade->marks) {
        right += each->is_right;
        first_try += each->is_first_try;
    }
    table_text(table, "%s", grade->file);
    table_text(table, "%s", grade->sheet.student ? grade->sheet.student : "");
    table_count(table, right);
    table_count(table, columns->count);
    table_count(table, first_try);
    VECTOR_FOR_EACH (column, columns)
        add_marks(table, grade, column);
    table_text(table, "%s", grade->fault.message);
    table_end_row(table);
    return !grade->fault.failed && right == grade->marks.count;
}

// A copied sheet passes only under the ID that it was copied from.
static void note_shared_ids(const Grades *grades)
{
    VECTOR_FOR_EACH (grade, grades)
        VECTOR_FOR_EACH (other, grades)
            if (other != grade && grade->sheet.student != NULL &&
                students_equal(grade->sheet.student, other->sheet.student))
                error_set(&grade->fault, "%s has the same ID", other->file);
}

static bool add_grades(Text *csv, const Grades *grades)
{
    Marks columns = gather_columns(grades);
    note_shared_ids(grades);
    Table table = {.style.format = REPORT_CSV};
    add_heading(&table, &columns);
    bool is_all_right = true;
    VECTOR_FOR_EACH (grade, grades)
        is_all_right &= add_row(&table, grade, &columns);
    text_add_table(csv, &table);
    VECTOR_FREE(&columns);
    return is_all_right;
}

static bool is_hidden(const char *name)
{
    return *name == '.' || strstr(name, "/.") != NULL;
}

bool grade_folder(Sitting sitting, const char *folder, Text *csv, Error *error)
{
    Arena arena = {0};
    Strings names = {0};
    Grades grades = {0};
    folder_list(&arena, folder, FOLDER_DEPTH, &names, error);
    VECTOR_FOR_EACH (name, &names) {
        const char *path = path_join(&arena, folder, *name);
        if (is_hidden(*name) || !path_is_file(path))
            continue;
        VECTOR_PUSH(&grades, (Grade){.file = *name});
        grade_file(&grades.items[grades.count - 1], sitting, path);
    }
    if (grades.count == 0)
        error_set(error, "%s holds no sheets", folder);
    bool is_all_right = !error->failed && add_grades(csv, &grades);
    VECTOR_FOR_EACH (grade, &grades)
        grade_free(grade);
    VECTOR_FREE(&grades);
    VECTOR_FREE(&names);
    arena_free(&arena);
    return is_all_right;
}
