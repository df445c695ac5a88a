# Each use of null gets ART's message, which follows "=>".
.class public LNulls;
.super Ljava/lang/Object;

.field count:I

.method public static main([Ljava/lang/String;)V
    .registers 3
    const/4 v1, 0
    :next
    invoke-static {v1}, LNulls;->fail(I)V
    :caught
    .catch Ljava/lang/NullPointerException; {:next .. :caught} :show
    return-void
    :show
    move-exception v0
    invoke-virtual {v0}, Ljava/lang/Throwable;->getMessage()Ljava/lang/String;
    move-result-object v0
    sget-object p0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {p0, v0}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    add-int/lit8 v1, v1, 1
    goto :next
.end method

.method static fail(I)V
    .registers 2
    const/4 v0, 0
    packed-switch p0, :cases
    return-void
    :read
    iget p0, v0, LNulls;->count:I # => Attempt to read from field 'int Nulls.count' on a null object reference
    :write
    iput p0, v0, LNulls;->count:I # => Attempt to write to field 'int Nulls.count' on a null object reference
    :get
    aget p0, v0, p0 # => Attempt to read from null array
    :put
    aput p0, v0, p0 # => Attempt to write to null array
    :length
    array-length p0, v0 # => Attempt to get length of null array
    return-void
    :cases
    .packed-switch 0
        :read
        :write
        :get
        :put
        :length
    .end packed-switch
.end method
