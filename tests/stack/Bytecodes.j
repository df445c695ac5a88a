; What javac never writes: subroutines, every form of every shuffle, and wide.
.class public Bytecodes
.super java/lang/Object

; Prints an int.
.method static show(I)V
    .limit stack 8
    .limit locals 4
    getstatic java/lang/System/out Ljava/io/PrintStream;
    iload_0
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method

; Prints a long.
.method static show(J)V
    .limit stack 8
    .limit locals 4
    getstatic java/lang/System/out Ljava/io/PrintStream;
    lload_0
    invokevirtual java/io/PrintStream/println(J)V
    return
.end method

; pop2 on int, int, int
.method static pop2_III()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    iconst_3
    pop2
    invokestatic Bytecodes/show(I)V
    return
.end method

; pop2 on int, long
.method static pop2_IJ()V
    .limit stack 8
    .limit locals 0
    iconst_1
    ldc2_w 20000000001
    pop2
    invokestatic Bytecodes/show(I)V
    return
.end method

; swap on int, int
.method static swap_II()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    swap
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup_x1 on int, int
.method static dup_x1_II()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    dup_x1
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup_x2 on int, int, int
.method static dup_x2_III()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    iconst_3
    dup_x2
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup_x2 on long, int
.method static dup_x2_JI()V
    .limit stack 8
    .limit locals 0
    ldc2_w 10000000000
    iconst_2
    dup_x2
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup2 on int, int
.method static dup2_II()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    dup2
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup2 on long
.method static dup2_J()V
    .limit stack 8
    .limit locals 0
    ldc2_w 10000000000
    dup2
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(J)V
    return
.end method

; dup2_x1 on int, int, int
.method static dup2_x1_III()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    iconst_3
    dup2_x1
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup2_x1 on int, long
.method static dup2_x1_IJ()V
    .limit stack 8
    .limit locals 0
    iconst_1
    ldc2_w 20000000001
    dup2_x1
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(J)V
    return
.end method

; dup2_x2 on int, int, int, int
.method static dup2_x2_IIII()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    iconst_3
    iconst_4
    dup2_x2
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup2_x2 on int, int, long
.method static dup2_x2_IIJ()V
    .limit stack 8
    .limit locals 0
    iconst_1
    iconst_2
    ldc2_w 30000000002
    dup2_x2
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(J)V
    return
.end method

; dup2_x2 on long, int, int
.method static dup2_x2_JII()V
    .limit stack 8
    .limit locals 0
    ldc2_w 10000000000
    iconst_2
    iconst_3
    dup2_x2
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/show(I)V
    return
.end method

; dup2_x2 on long, long
.method static dup2_x2_JJ()V
    .limit stack 8
    .limit locals 0
    ldc2_w 10000000000
    ldc2_w 20000000001
    dup2_x2
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(J)V
    invokestatic Bytecodes/show(J)V
    return
.end method

; Locals past 255.
.method static wideLocals()V
    .limit stack 8
    .limit locals 304
    bipush 7
    istore 300
    iinc 300 -1000
    iload 300
    invokestatic Bytecodes/show(I)V
    ldc2_w 50000000000
    lstore 301
    jsr Sub
    lload 301
    invokestatic Bytecodes/show(J)V
    return
Sub:
    astore 303
    ret 303
.end method

; Local 0 is a reference for one caller and an int for the other, across a collection.
.method static twoCallers()V
    .limit stack 8
    .limit locals 4
    ldc "kept"
    astore_0
    jsr Sub
    aload_0
    invokevirtual java/lang/String/length()I
    invokestatic Bytecodes/show(I)V
    bipush 9
    istore_0
    jsr Sub
    iload_0
    invokestatic Bytecodes/show(I)V
    return
Sub:
    astore_1
    invokestatic java/lang/System/gc()V
    ret 1
.end method

; Subroutines in a subroutine in a loop, with a switch.
.method static nested()V
    .limit stack 8
    .limit locals 4
    iconst_0
    istore_0
Loop:
    jsr Outer
    jsr Outer
    iload_0
    bipush 50
    if_icmplt Loop
    iload_0
    invokestatic Bytecodes/show(I)V
    return
Outer:
    astore_1
    jsr Inner
    iinc 0 10
    jsr Inner
    ret 1
Inner:
    astore_2
    iload_0
    lookupswitch
    0 : First
    default : Later
First:
    iinc 0 2
Later:
    iinc 0 1
    ret 2
.end method

; One exception is caught inside a subroutine, and one leaves it.
.method static throwing()V
    .limit stack 8
    .limit locals 4
    .catch java/lang/ArithmeticException from Try to EndTry using Inside
    .catch all from Start to End using Outside
Start:
    jsr Sub
    iconst_2
    invokestatic Bytecodes/show(I)V
    jsr Thrower
    return
Sub:
    astore_0
Try:
    iconst_1
    iconst_0
    idiv
    pop
EndTry:
    ret 0
Inside:
    pop
    iconst_1
    invokestatic Bytecodes/show(I)V
    goto EndTry
Thrower:
    astore_0
    aconst_null
    athrow
End:
Outside:
    pop
    iconst_3
    invokestatic Bytecodes/show(I)V
    return
.end method

; A subroutine that never returns, but falls into the main code.
.method static leaving()V
    .limit stack 8
    .limit locals 4
    iconst_1
    istore_1
    iload_1
    ifeq After
    jsr Sub
    return
Sub:
    pop
    iinc 1 4
After:
    iload_1
    invokestatic Bytecodes/show(I)V
    return
.end method

; ireturn cuts a result down to the type of the method.
.method static unfitZ()Z
    ldc 98690
    ireturn
.end method

.method static unfitB()B
    ldc 98690
    ireturn
.end method

.method static unfitC()C
    ldc 98690
    ireturn
.end method

.method static unfitS()S
    ldc 98690
    ireturn
.end method

; Runs them all.
.method public static main([Ljava/lang/String;)V
    .limit stack 8
    .limit locals 4
    invokestatic Bytecodes/pop2_III()V
    invokestatic Bytecodes/pop2_IJ()V
    invokestatic Bytecodes/swap_II()V
    invokestatic Bytecodes/dup_x1_II()V
    invokestatic Bytecodes/dup_x2_III()V
    invokestatic Bytecodes/dup_x2_JI()V
    invokestatic Bytecodes/dup2_II()V
    invokestatic Bytecodes/dup2_J()V
    invokestatic Bytecodes/dup2_x1_III()V
    invokestatic Bytecodes/dup2_x1_IJ()V
    invokestatic Bytecodes/dup2_x2_IIII()V
    invokestatic Bytecodes/dup2_x2_IIJ()V
    invokestatic Bytecodes/dup2_x2_JII()V
    invokestatic Bytecodes/dup2_x2_JJ()V
    invokestatic Bytecodes/wideLocals()V
    invokestatic Bytecodes/twoCallers()V
    invokestatic Bytecodes/nested()V
    invokestatic Bytecodes/throwing()V
    invokestatic Bytecodes/leaving()V
    invokestatic Bytecodes/unfitZ()Z
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/unfitB()B
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/unfitC()C
    invokestatic Bytecodes/show(I)V
    invokestatic Bytecodes/unfitS()S
    invokestatic Bytecodes/show(I)V
    return
.end method
