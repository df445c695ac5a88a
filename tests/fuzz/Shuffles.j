; A seed for the fuzzers, with what javac never writes: subroutines, swap, wide forms, and values
; that stay on the stack across a loop.
.class Shuffles
.super java/lang/Object
.field static result J

.method public static main([Ljava/lang/String;)V
    .limit stack 8
    .limit locals 6
    .catch all from Try to Tried using Caught
    iconst_3
    istore_1
    lconst_1
    iload_1
Loop:
    dup_x2
    i2l
    ladd
    dup2_x1
    pop2
    iload_1
    swap
    isub
    iinc 1 -1
    iload_1
    ifgt Loop
    pop
    lstore_2
Try:
    jsr Twice
    aload_0
    arraylength
    istore_1
    jsr Twice
Tried:
    lload_2
    putstatic Shuffles/result J
    return
Caught:
    astore_0
    jsr Twice
    goto_w Tried
Twice:
    astore 4
    lload_2
    dup2
    dup2_x2
    ladd
    lmul
    lstore_2
    iinc 1 300
    ret 4
.end method
