/** The types of the random programs. */
enum Kind {
    BOOLEAN("boolean"), BYTE("byte"), CHAR("char"), SHORT("short"), INT("int"), LONG("long"),
    FLOAT("float"), DOUBLE("double"), NODE("Node"), OBJECT("Object"), STRING("String"),
    INTS("int[]");

    final String source;

    Kind(String source) {
        this.source = source;
    }

    boolean isPrimitive() {
        return compareTo(DOUBLE) <= 0;
    }

    boolean isNumber() {
        return this != BOOLEAN && isPrimitive();
    }

    boolean isIntegral() {
        return isNumber() && compareTo(LONG) <= 0;
    }

    /** The name of Node's field, and of the program's static field, of this type. */
    String field() {
        return name().toLowerCase(java.util.Locale.ROOT) + "Field";
    }

    /** The name of the program's static array of this type. */
    String array() {
        return name().toLowerCase(java.util.Locale.ROOT) + "Array";
    }
}
