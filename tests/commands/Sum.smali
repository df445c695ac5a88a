.class public LSum;
.super Ljava/lang/Object;

.method static sum(II)I
    .registers 3
    add-int v0, p0, p1
    return v0
.end method

.method public static main([Ljava/lang/String;)V
    .registers 4
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    const/16 v1, 20
    const/4 v2, 7
    invoke-static {v1, v2}, LSum;->sum(II)I
    move-result v1
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(I)V
    return-void
.end method
