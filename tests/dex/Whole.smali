# A sound file, for damaged.txt to damage. The comments give each instruction's offset in bytes
# from the start of main's code_item.
.class public LWhole;
.super Ljava/lang/Object;
.implements Ljava/lang/Cloneable;

.field static first:I = 0x1234
.field static second:I
.field third:I

.method public static main([Ljava/lang/String;)V
    .registers 2
    const v0, 0x5eed5eed                            # 16
    sparse-switch v0, :keys                         # 22
    :try
    const/4 v0, 1                                   # 28
    new-array v0, v0, [B                            # 30
    :middle
    fill-array-data v0, :elements                   # 34
    invoke-static {v0}, LWhole;->take([B)V          # 40
    :end
    .catch Ljava/lang/Error; {:try .. :middle} :done
    .catchall {:middle .. :end} :done
    goto :done                                      # 46
    :done
    return-void                                     # 48
    :keys                                           # 52, after a nop
    .sparse-switch
        1 -> :done
        2 -> :done
    .end sparse-switch
    :elements                                       # 72. The tries are at 84, their lists at 100.
    .array-data 1
        7t
    .end array-data
.end method

.method static take([B)V
    .registers 1
    return-void
.end method
