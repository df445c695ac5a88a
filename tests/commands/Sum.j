.class public Sum
.super java/lang/Object

.method static sum(II)I
    .limit stack 2
    .limit locals 2
    iload_0
    iload_1
    iadd
    ireturn
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    .limit locals 1
    getstatic java/lang/System/out Ljava/io/PrintStream;
    bipush 20
    bipush 7
    invokestatic Sum/sum(II)I
    invokevirtual java/io/PrintStream/println(I)V
    return
.end method
