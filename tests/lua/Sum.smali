# A hand-written twin of the first lesson's Sum. With an argument, it prints another number.
.class public LSum;
.super Ljava/lang/Object;

.method static sum(II)I
    .registers 2
    add-int/2addr p0, p1
    return p0
.end method

.method public static main([Ljava/lang/String;)V
    .registers 3
    array-length v1, p0
    add-int/lit8 v0, v1, 20
    const/4 v1, 7
    invoke-static {v0, v1}, LSum;->sum(II)I
    move-result v0
    sget-object v1, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v1, v0}, Ljava/io/PrintStream;->println(I)V
    return-void
.end method
