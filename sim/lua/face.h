// How a lesson meets whoever takes it. The engine (lesson.h) holds all the rules; a face only shows
// a card and gives back a reply. So the full screen, plain text and the self-test run the same file
// in the same way.
#ifndef SIM_LUA_FACE_H
#define SIM_LUA_FACE_H

#include "sim/session/moves.h"

typedef enum { CARD_SAY, CARD_ASK, CARD_TASK } CardKind;
typedef enum { FOCUS_CODE, FOCUS_FRAMES, FOCUS_HEAP, FOCUS_COUNTS } Focus;
typedef enum { VERDICT_OPEN, VERDICT_WRONG, VERDICT_RIGHT, VERDICT_REVEALED } Verdict;

enum { MAX_CHOICES = 6 };

// A card is shown again after every reply, until it is settled and the reply is REPLY_NEXT.
// Its text is the lesson's, and is not yet safe for a terminal.
typedef struct {
    const char *title;         // Of the lesson.
    uint32_t step, step_count; // From 1.
    Session *session;          // What to show beside it, or NULL.
    Focus focus;

    CardKind kind;
    const char *text;
    const char *choices[MAX_CHOICES]; // Answered by their letters, from a.
    uint32_t choice_count;
    const char *key; // A question's right answer, for faces that have no student.

    uint32_t reply_count; // 0 when the card is new.
    bool has_hint;        // That has not been given yet.
    Verdict verdict;
    const char *feedback; // Or NULL.
} Card;

static inline bool card_is_settled(const Card *card)
{
    return card->kind == CARD_SAY || card->verdict >= VERDICT_RIGHT;
}

// A face must then not say what the machine does next.
static inline bool card_is_asking(const Card *card)
{
    return card->kind == CARD_ASK && !card_is_settled(card);
}

typedef enum {
    REPLY_NEXT,
    REPLY_AGAIN,    // Nothing: the card is shown again.
    REPLY_ANSWER,   // To a question.
    REPLY_MOVE,     // In a task.
    REPLY_HELP,     // Gives the hint, and after that the answer.
    REPLY_REVEAL,   // Gives the answer, or does the task.
    REPLY_PREVIOUS, // Back to the step before.
    REPLY_QUIT,
} ReplyKind;

typedef struct {
    ReplyKind kind;
    const char *answer; // Good until the face is next called.
    Move move;
} Reply;

typedef struct {
    void *context;
    // It may move the card's session about. The engine puts that back.
    Reply (*show)(void *context, const Card *card);
    void (*let_go)(void *context); // Or NULL. The last session shown may now be freed.
    Pulse pulse; // While the lesson or its machines are busy. Stopping ends the lesson.
} Face;

#endif
