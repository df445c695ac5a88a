.class LParent;
.super Ljava/lang/Object;

.method constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public getAsInt()I
    .registers 2
    const/4 v0, 1
    return v0
.end method
