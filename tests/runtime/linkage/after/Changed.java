// Later versions of the classes that ../before/Stale.java uses.
class Parts {
    int losesStatic;
    static final int becomesFinal = Integer.parseInt("2");
    static void becomesStatic() { }
    private static void becomesPrivate() { }
    static native long inC(int value);
}

abstract class Concrete { }
interface Kind { static Kind make() { return null; } void name(); }
interface Shape { }
class Square implements Shape { }
class Circle { }
final class Parent { }
sealed class Family permits Favourite { }
final class Favourite extends Family { }
class Role { }
class Base { final void fixed() { } }
