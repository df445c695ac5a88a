return dofile("shared/leak.lua").scenario {
    folder = "inner",
    title = "Inner class",
    summary = "A long-lived inner object holds its outer one, by this$0.",
    fix = "The fix makes the class static.",
}
