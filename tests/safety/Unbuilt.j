; A finalizer gets hold of a VarHandle whose constructor never ran, and uses it.
.class public Unbuilt
.super java/lang/invoke/VarHandle

.method public <init>()V
    .limit stack 1
    aconst_null
    athrow
.end method

.method protected finalize()V
    .limit stack 2
    aload_0
    aload_0
    invokevirtual java/lang/invoke/VarHandle/get(Ljava/lang/Object;)I
    return
.end method

.method public static main([Ljava/lang/String;)V
    .limit stack 2
    .catch java/lang/NullPointerException from Make to Made using Made
Make:
    new Unbuilt
    invokespecial Unbuilt/<init>()V
    return
Made:
    pop
    invokestatic java/lang/System/gc()V
    ldc2_w 100
    invokestatic java/lang/Thread/sleep(J)V
    return
.end method
