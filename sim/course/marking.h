// Marks one answer sheet, by running the lesson again with that student's numbers. Answers are put
// to the questions, moves are made, and code is compiled and run. What a sheet says was right
// counts for nothing.
//
// Each sheet is marked in a process of its own. So a sheet that brings down the sandbox's last
// resort, or runs the host out of memory, costs no other student a mark.
#ifndef SIM_COURSE_MARKING_H
#define SIM_COURSE_MARKING_H

#include "sim/course/answer_sheet.h"
#include "sim/lua/lesson.h"

enum { MARK_TEXT_BYTES = 1024 };

// It holds no pointer, so that it can pass from one process to another.
typedef struct {
    char label[LABEL_BYTES], text[MARK_TEXT_BYTES];
    char fault[MARK_TEXT_BYTES]; // Why it is not right.
    bool is_right, is_first_try, has_score;
    int64_t score;
} Mark;

typedef VECTOR(Mark) Marks;

// Adds a mark for each card that asks for something. An Error says why the rest have none.
void mark_sheet(const char *lesson_path, const AnswerSheet *sheet, Marks *marks, Error *error);

#endif
