#include "sim/course/grade.h"

#include "sim/course/answer_sheet.h"
#include "sim/course/catalogue.h"
#include "sim/course/tap.h"
#include "sim/report/table.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_MOVES = 20000, FOLDER_DEPTH = 3 };

typedef struct {
    const char *label, *text;
    const char *fault; // NULL when it is right.
    bool is_first_try, has_score;
    int64_t score;
} Mark;

typedef struct {
    const char *file;
    AnswerSheet sheet;
    Error fault; // Of the sheet as a whole.
    VECTOR(Mark) marks;

    // For the card that is being marked.
    bool is_marked;
    const char *moves; // Those still to be made.
    const TaskMove *move;
    uint64_t repeats;
} Grade;

// ---- One card

// From "step x3, line". NULL at the end, or at a word that is no move.
static const TaskMove *next_move(Grade *grade)
{
    if (grade->repeats == 0) {
        const char *word = grade->moves + strspn(grade->moves, ", ");
        int length = (int)strcspn(word, ", ");
        grade->move = task_move_find(arena_printf(&grade->sheet.arena, "%.*s", length, word));
        char *rest = (char *)word + length + strspn(word + length, " ");
        grade->repeats = *rest == 'x' || *rest == 'X' ? strtoull(rest + 1, &rest, 10) : 1;
        grade->moves = rest;
    }
    return grade->repeats-- > 0 ? grade->move : NULL;
}

static Reply mark(Grade *grade, const Card *card, const SheetItem *item, const char *fault)
{
    Arena *arena = &grade->sheet.arena;
    VECTOR_PUSH(&grade->marks,
                (Mark){arena_string(arena, card->label), arena_string(arena, card->text), fault,
                       fault == NULL && item->earlier == NULL, card->has_score && fault == NULL,
                       card->score});
    grade->is_marked = true;
    return (Reply){.kind = card_is_settled(card) ? REPLY_NEXT : REPLY_SKIP};
}

static const char *describe_fault(Grade *grade, const Card *card, const char *answer)
{
    Arena *arena = &grade->sheet.arena;
    if (card->kind == CARD_TASK)
        return "these moves do not do it";
    if (card->kind == CARD_EDIT || card->is_experiment)
        return arena_string(arena, card->feedback);
    return arena_printf(arena, "answered %s, where the machine gives %s", answer,
                        card_answer(card));
}

static Reply show(void *context, const Card *card)
{
    Grade *grade = context;
    if (card->kind == CARD_SAY || (card->reply_count > 0 && grade->is_marked))
        return (Reply){.kind = REPLY_NEXT};
    const SheetItem *item = answer_sheet_find(&grade->sheet, card->label);
    const char *answer = NULL;
    if (item != NULL)
        answer = card->kind == CARD_EDIT ? item->code : item->answer;
    if (item_has_result(item, RESULT_SHOWN))
        return mark(grade, card, item, "the student asked to be shown the answer");
    if (answer == NULL || card_is_settled(card))
        return mark(grade, card, item, answer == NULL ? "no answer" : NULL);
    if (card->reply_count == 0) {
        grade->is_marked = false;
        grade->moves = answer;
        grade->repeats = 0;
        if (card->kind != CARD_TASK)
            return (Reply){REPLY_ANSWER, .answer = answer};
    }
    bool may_move = card->kind == CARD_TASK && card->reply_count < MAX_MOVES;
    const TaskMove *move = may_move ? next_move(grade) : NULL;
    return move != NULL ? (Reply){REPLY_MOVE, .move = move}
                        : mark(grade, card, item, describe_fault(grade, card, answer));
}

// ---- One sheet

static void run_lesson(Grade *grade, Sitting sitting)
{
    sitting.student = grade->sheet.student;
    lesson_run(sitting, (Face){.context = grade, .show = show}, &grade->fault);
}

// A sheet for another version is still marked, as the change may have been a word.
static void grade_file(Grade *grade, Sitting sitting, const char *path)
{
    AnswerSheet *sheet = &grade->sheet;
    if (!answer_sheet_read(sheet, path, &grade->fault))
        return;
    const char *hash = catalogue_hash(&sheet->arena, sitting.path);
    if (sheet->hash == NULL || strcasecmp(sheet->hash, hash) != 0)
        error_set(&grade->fault, "the sheet is for another lesson or version: %s, hash %s, not %s",
                  sheet->title ? sheet->title : "untitled", sheet->hash ? sheet->hash : "none",
                  hash);
    if (sitting.student != NULL && !students_equal(sitting.student, sheet->student))
        error_set(&grade->fault, "the sheet is not that of %s", sitting.student);
    if (sheet->items.count == 0)
        error_set(&grade->fault, "the sheet is empty");
    run_lesson(grade, sitting);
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
        tap_report(&report, each->fault == NULL, "%s %s", each->label, each->text);
        if (each->fault != NULL)
            tap_comment(&report, "%s", each->fault);
        if (each->has_score)
            tap_comment(&report, "score %" PRId64, each->score);
    }
    grade_free(&grade);
    return tap_end(&report);
}

// ---- A folder

typedef VECTOR(Grade) Grades;

// A column for each card that any sheet met, and then one for its score if it has any.
static void gather_columns(const Grades *grades, Grade *all)
{
    VECTOR_FOR_EACH (grade, grades) {
        VECTOR_FOR_EACH (each, &grade->marks) {
            Mark *column = all->marks.items;
            size_t i = 0;
            while (i < all->marks.count && strcmp(column[i].label, each->label) != 0)
                i++;
            if (i == all->marks.count)
                VECTOR_PUSH(&all->marks, *each);
            all->marks.items[i].has_score |= each->has_score;
        }
    }
}

static void add_heading(Table *table, const Grade *all)
{
    static const char *const names[] = {"file", "student", "right", "out_of", "first_try"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        table_text(table, "%s", names[i]);
    VECTOR_FOR_EACH (column, &all->marks) {
        table_text(table, "item_%s", column->label);
        if (column->has_score)
            table_text(table, "score_%s", column->label);
    }
    table_text(table, "problem");
    table_end_row(table);
}

static void add_marks(Table *table, const Grade *grade, const Mark *column)
{
    const Mark *found = NULL;
    VECTOR_FOR_EACH (each, &grade->marks)
        found = strcmp(each->label, column->label) == 0 ? each : found;
    table_count(table, found != NULL && found->fault == NULL);
    if (column->has_score && found != NULL && found->has_score && found->score >= 0)
        table_count(table, (uint64_t)found->score);
    else if (column->has_score)
        table_blank(table);
}

// Gives whether all of it is right.
static bool add_row(Table *table, const Grade *grade, const Grade *all)
{
    size_t right = 0, first_try = 0;
    VECTOR_FOR_EACH (each, &grade->marks) {
        right += each->fault == NULL;
        first_try += each->is_first_try;
    }
    table_text(table, "%s", grade->file);
    table_text(table, "%s", grade->sheet.student ? grade->sheet.student : "");
    table_count(table, right);
    table_count(table, all->marks.count);
    table_count(table, first_try);
    VECTOR_FOR_EACH (column, &all->marks)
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
    Grade all = {0};
    gather_columns(grades, &all);
    note_shared_ids(grades);
    Table table = {.style.format = REPORT_CSV};
    add_heading(&table, &all);
    bool is_all_right = true;
    VECTOR_FOR_EACH (grade, grades)
        is_all_right &= add_row(&table, grade, &all);
    text_add_table(csv, &table);
    grade_free(&all);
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
