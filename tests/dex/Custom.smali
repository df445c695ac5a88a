# As d8 leaves it without desugaring:
#     int a = 20; IntUnaryOperator add = b -> a + b; System.out.println("sum " + add.applyAsInt(7));
.class public LCustom;
.super Ljava/lang/Object;

.method private static add(II)I
    .registers 2
    add-int/2addr p0, p1
    return p0
.end method

.method public static main([Ljava/lang/String;)V
    .registers 3
    const/16 v0, 20
    invoke-custom {v0}, lambda("applyAsInt", (I)Ljava/util/function/IntUnaryOperator;, (I)I, invoke-static@LCustom;->add(II)I, (I)I)@Ljava/lang/invoke/LambdaMetafactory;->metafactory(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    move-result-object v0
    const/4 v1, 7
    invoke-interface {v0, v1}, Ljava/util/function/IntUnaryOperator;->applyAsInt(I)I
    move-result v1
    invoke-custom/range {v1 .. v1}, join("makeConcatWithConstants", (I)Ljava/lang/String;, "sum \u0001")@Ljava/lang/invoke/StringConcatFactory;->makeConcatWithConstants(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;
    move-result-object v1
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    invoke-custom {}, other("other", ()V)@LCustom;->link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;
    return-void
.end method
