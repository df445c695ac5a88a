# Each method breaks one rule. After "=>" is the pc, the instruction and the start of the complaint.
.class LUnsound;
.super Ljava/lang/Object;

.field count:I

# => 0000, add-int: needs int in v1, but found float
.method static float_as_int(F)I
    .registers 2
    add-int v0, p0, p0
    return v0
.end method

# => 0000, return: needs int in v0, but found no usable value
.method static never_set()I
    .registers 1
    return v0
.end method

# => 0003, return: needs int in v0, but found no usable value
.method static set_on_one_path(I)I
    .registers 2
    if-eqz p0, :skip
    const/4 v0, 1
    :skip
    return v0
.end method

# => 0001, throw: needs java.lang.Throwable in v0, but found a 32-bit constant
.method static number_as_reference()V
    .registers 1
    const/4 v0, 1
    throw v0
.end method

# => 0000, throw: needs java.lang.Throwable in v0, but found java.lang.String
.method static wrong_class(Ljava/lang/String;)V
    .registers 1
    throw p0
.end method

# => 0000, return: needs int in v1, but found half of a long or double
.method static half_of_a_pair(J)I
    .registers 2
    return p1
.end method

# => 0001, return-wide: needs long in v0, but found no usable value
.method static broken_pair(J)J
    .registers 2
    const/4 p1, 0
    return-wide p0
.end method

# => 0000, const-wide/16: uses v2, but the method has only 2 registers
.method static past_the_frame()V
    .registers 2
    const-wide/16 v1, 0
    return-void
.end method

# => 0000, move: needs int or float in v1, but found java.lang.Object
.method static wrong_move(Ljava/lang/Object;)V
    .registers 2
    move v0, p0
    return-void
.end method

# => 0000, if-eq: needs int in v1, but found java.lang.Object
.method static int_equals_object(ILjava/lang/Object;)V
    .registers 2
    if-eq p0, p1, :end
    :end
    return-void
.end method

# => 0000, nop: the code runs off its end
.method static no_return()V
    .registers 1
    nop
.end method

# => 0000, return-void: does not match the method, which returns int
.method static wrong_return()I
    .registers 1
    return-void
.end method

# => 0001, move-result: needs to come straight after a call
.method static lone_result()V
    .registers 1
    nop
    move-result v0
    return-void
.end method

# => 0005, move-result: needs to come straight after a call
.method static jump_to_result(I)V
    .registers 2
    if-eqz p0, :take
    invoke-static {}, LUnsound;->never_set()I
    :take
    move-result v0
    return-void
.end method

# => 0003, move-result-object: is the wrong move for a result of type int
.method static wrong_result()V
    .registers 1
    invoke-static {}, LUnsound;->never_set()I
    move-result-object v0
    return-void
.end method

# => 0000, nop: goes on to the move-exception at pc 0001
.method static nothing_caught()V
    .registers 1
    nop
    move-exception v0
    return-void
.end method

# => 0001, return: needs int in v0, but found no usable value
.method static set_by_what_threw([I)I
    .registers 2
    :try
    array-length v0, p0
    :end
    .catchall {:try .. :end} :end
    return v0
.end method

# => 0000, invoke-static: needs 2 registers for the arguments of too_few_arguments, but found 1
.method static too_few_arguments(J)V
    .registers 2
    invoke-static {p0}, LUnsound;->too_few_arguments(J)V
    return-void
.end method

# => 0000, invoke-static: needs the pair v1, v2 for a long, but found v1, v0
.method static split_pair(J)V
    .registers 3
    invoke-static {p0, v0}, LUnsound;->split_pair(J)V
    return-void
.end method

# => 0002, return-object: needs java.lang.Object in v0, but found an unconstructed Unsound
.method static unconstructed()Ljava/lang/Object;
    .registers 1
    new-instance v0, LUnsound;
    return-object v0
.end method

# => 0002, invoke-virtual: cannot call <init>: use invoke-direct
.method static virtual_constructor()V
    .registers 1
    new-instance v0, Ljava/lang/Object;
    invoke-virtual {v0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

# => 0001, aget-wide: needs an array of long or double, but found byte[]
.method static wrong_element([B)V
    .registers 2
    const/4 v0, 0
    aget-wide v0, p0, v0
    return-void
.end method

# => 0000, fill-array-data: needs an array of int or float, but found java.lang.Object[]
.method static data_for_references([Ljava/lang/Object;)V
    .registers 1
    fill-array-data p0, :data
    return-void
    :data
    .array-data 4
        1
    .end array-data
.end method

# => 0000, filled-new-array: makes arrays of ints or references, not of long
.method static array_of_longs(J)V
    .registers 2
    filled-new-array {p0, p1}, [J
    return-void
.end method

# => 0000, new-instance: cannot make int[]: use new-array
.method static array_by_new_instance()V
    .registers 1
    new-instance v0, [I
    return-void
.end method

# => 0000, sget: is the wrong instruction for a field of type java.io.PrintStream
.method static wrong_field_move()V
    .registers 1
    sget v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    return-void
.end method

# => 0000, iget: needs Unsound as its object, but found java.lang.String
.method static foreign_field(Ljava/lang/String;)V
    .registers 1
    iget p0, p0, LUnsound;->count:I
    return-void
.end method

# => 0000, fill-array-data: runs on into a payload
.method static into_a_payload([I)V
    .registers 1
    fill-array-data p0, :data
    :data
    .array-data 4
        1
    .end array-data
    return-void
.end method

# => 0000, move-exception: cannot start a method
.method static caught_at_once()V
    .registers 1
    move-exception v0
    return-void
.end method

# => 0002, move-exception: catches java/lang/String, which is not a Throwable
.method static catches_a_string([I)V
    .registers 1
    :try
    array-length v0, p0
    :end
    .catch Ljava/lang/String; {:try .. :end} :caught
    return-void
    :caught
    move-exception v0
    return-void
.end method

# => 0000, new-array: needs an array type, but found java/lang/String
.method static no_array_type(I)V
    .registers 1
    new-array p0, p0, Ljava/lang/String;
    return-void
.end method

# => 0001, neg-long: uses v2, but the method has only 2 registers
.method static unreached_pair()V
    .registers 2
    return-void
    neg-long v0, v1
.end method

# => 0001, invoke-static: uses v3, but the method has only 1 register
.method static unreached_argument()V
    .registers 1
    return-void
    invoke-static {v3}, LUnsound;->no_array_type(I)V
.end method
