; Shapes of code that javac never writes.
.class public Shapes
.super java/lang/Object

.method static print(I)V
    .limit stack 2
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

; Every shuffle, on values that are all still locals, which are then overwritten.
.method static shuffles(IIII)V
    .limit stack 20
    .limit locals 4
    iload_0
    iload_1
    iload_2
    iload_3
    dup2_x2
    dup_x2
    swap
    istore_0
    dup2_x1
    iinc 2 100
    dup_x1
    istore_1
    dup2
    istore_3
    pop2
    dup
    iload_0
    iload_1
    iload_2
    iload_3
    invokestatic Shapes/digits(IIIIIIIIIIII)V
    return
.end method

.method static digits(IIIIIIIIIIII)V
    .limit stack 2
    .limit locals 12
    iload_0
    invokestatic Shapes/print(I)V
    iload_1
    iload_2
    isub
    invokestatic Shapes/print(I)V
    iload_3
    iload 4
    ishl
    iload 5
    imul
    iload 6
    isub
    iload 7
    imul
    invokestatic Shapes/print(I)V
    iload 8
    iload 9
    ishl
    iload 10
    imul
    iload 11
    isub
    invokestatic Shapes/print(I)V
    return
.end method

; The forms of the shuffles that take wide values.
.method static wideShuffles(JJI)I
    .limit stack 12
    .limit locals 5
    lload_0
    lload_2
    dup2_x2
    lsub
    iload 4
    dup_x2
    lshl
    dup2_x1
    lstore_0
    pop
    iload 4
    iconst_1
    dup2_x2
    isub
    lshl
    dup2_x2
    lstore_2
    isub
    i2l
    lsub
    lmul
    lload_0
    lload_2
    lsub
    lxor
    l2i
    ireturn
.end method

; Fibonacci, with both numbers on the stack and swapped at each turn.
.method static fibonacci(I)I
    .limit stack 4
    iconst_0
    iconst_1
Again:
    dup_x1
    iadd
    swap
    iinc 0 -1
    swap
    iload_0
    ifgt Again
    isub
    ireturn
.end method

; The loop is entered in its middle, and the old top of the stack is used after it.
.method static enteredTwice(I)I
    .limit stack 4
    iconst_3
    iconst_5
    goto Test
Again:
    swap
    iinc 0 -1
Test:
    iload_0
    ifne Again
    isub
    ireturn
.end method

.method static testsItself(I)V
    .limit stack 1
Again:
    iload_0
    ifne Again
    return
.end method

; The ranges overlap, one handler is also fallen into and jumped to, and another covers itself.
.method static handlers(I)I
    .limit stack 3
    .limit locals 2
    .catch java/lang/ArithmeticException from A to C using Shared
    .catch java/lang/RuntimeException from B to D using Late
    .catch all from Late to End using Late
    iconst_1
    istore_1
A:
    iconst_1
    iload_0
    idiv
    pop
    iinc 1 2
B:
    iconst_1
    iload_0
    iconst_1
    isub
    irem
    iload_0
    iconst_2
    isub
    iinc 1 4
C:
    idiv
    pop
    iinc 1 8
D:
    aconst_null
    iload_0
    iconst_3
    if_icmpeq Shared
    iinc 1 16
Shared:
    instanceof java/lang/Throwable
    bipush 100
    imul
    iload_1
    iadd
    ireturn
Late:
    pop
    iinc 0 -1
    iinc 1 1000
    iconst_1
    iload_0
    iconst_1
    isub
    idiv
End:
    iload_1
    iadd
    ireturn
.end method

.method static subroutines(I)I
    .limit stack 3
    .limit locals 3
    iload_0
    jsr Double
    jsr Double
    iload_0
    isub
    ireturn
Double:
    astore_1
    iload_0
    iconst_2
    imul
    istore_0
    iload_0
    ifeq Done
    jsr Add
Done:
    ret 1
Add:
    astore_2
    iinc 0 1
    ret 2
.end method

; The debug information names a slot that is not yet set, and then holds another type.
.method static lies(I)I
    .limit stack 2
    .limit locals 2
    .var 1 is text Ljava/lang/String; from Start to End
    .var 0 is big J from Start to End
Start:
    iload_0
    invokestatic Shapes/print(I)V
    ldc "text"
    astore_1
    invokestatic java/lang/System/gc()V
    sipush 12345
    istore_1
    invokestatic java/lang/System/gc()V
    iload_1
End:
    ireturn
.end method

; An initialiser that is too long for its array, with values that do not fit its elements.
.method static narrowElements()I
    .limit stack 4
    .limit locals 1
    .catch java/lang/ArrayIndexOutOfBoundsException from Start to End using End
    iconst_3
    newarray boolean
    dup
    iconst_0
    iconst_2
    bastore
    dup
    iconst_1
    iconst_3
    bastore
    invokestatic java/util/Arrays/hashCode([Z)I
    istore_0
Start:
    iconst_2
    newarray byte
    dup
    iconst_0
    sipush 300
    bastore
    dup
    iconst_1
    iconst_1
    bastore
    dup
    iconst_2
    iconst_1
    bastore
    arraylength
    ireturn
End:
    iload_0
    ireturn
.end method

; Nothing can throw to these handlers, so they may lead to any code at all.
.method static idleHandlers()I
    .catch all from Dead to End using Start
    .catch all from Dead to End using Sum
    .limit stack 2
    nop
Start:
    iconst_3
    iconst_4
Sum:
    iadd
    ireturn
Dead:
    aconst_null
    athrow
End:
    nop
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 6
    .limit locals 2
    iconst_2
    iconst_3
    iconst_5
    bipush 7
    invokestatic Shapes/shuffles(IIII)V
    invokestatic Shapes/idleHandlers()I
    invokestatic Shapes/print(I)V
    ldc2_w 4294967299
    ldc2_w 17
    iconst_3
    invokestatic Shapes/wideShuffles(JJI)I
    invokestatic Shapes/print(I)V
    iconst_0
    invokestatic Shapes/testsItself(I)V
    invokestatic Shapes/narrowElements()I
    invokestatic Shapes/print(I)V
    iconst_0
    istore_1
Again:
    iload_1
    invokestatic Shapes/fibonacci(I)I
    invokestatic Shapes/print(I)V
    iload_1
    invokestatic Shapes/enteredTwice(I)I
    invokestatic Shapes/print(I)V
    iload_1
    invokestatic Shapes/handlers(I)I
    invokestatic Shapes/print(I)V
    iload_1
    invokestatic Shapes/subroutines(I)I
    invokestatic Shapes/lies(I)I
    invokestatic Shapes/print(I)V
    iinc 1 1
    iload_1
    bipush 6
    if_icmplt Again
    return
.end method
