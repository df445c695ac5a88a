// Compiled against the classes below, and run against those of ../after.
public class Stale {
    interface Action { void run(); }

    static void attempt(String what, boolean showsMessage, Action action) {
        try {
            action.run();
            System.out.println(what + ": ok");
        } catch (LinkageError e) {
            System.out.println(what + ": " + (showsMessage ? e : e.getClass().getName()));
        }
    }

    public static void main(String[] args) {
        attempt("method gone", true, () -> Parts.removed(1, new String[0]));
        attempt("field gone", true, () -> System.out.println(Parts.removedField));
        attempt("class gone", true, () -> new Gone());
        attempt("class gone, again", true, () -> new Gone());
        attempt("now static", false, () -> new Parts().becomesStatic());
        attempt("now not static", false, () -> System.out.println(Parts.losesStatic));
        attempt("now private", false, () -> Parts.becomesPrivate());
        attempt("now final", false, () -> Parts.becomesFinal = 1);
        attempt("now abstract", true, () -> new Concrete());
        attempt("now an interface", false, () -> Kind.make().name());
        attempt("not implemented", false, () -> ((Shape) new Square()).area());
        attempt("no longer implements", true, () -> { Shape shape = new Circle(); shape.area(); });
        attempt("parent now final", false, () -> new Child());
        attempt("parent now sealed", false, () -> new Outcast());
        attempt("parent now an interface", false, () -> new Variety());
        attempt("interface now a class", false, () -> new Worker());
        attempt("method now final", false, () -> new Overrider());
        attempt("native", true, () -> Parts.inC(2));
        attempt("unchanged", true, () -> new Parts());
    }
}

class Parts {
    static int removedField, losesStatic, becomesFinal;
    static void removed(int count, String[] names) { }
    void becomesStatic() { }
    static void becomesPrivate() { }
    static native long inC(int value);
}

class Gone { }
class Concrete { }
class Kind { static Kind make() { return null; } void name() { } }
interface Shape { int area(); }
class Square implements Shape { public int area() { return 1; } }
class Circle implements Shape { public int area() { return 3; } }
class Parent { }
class Child extends Parent { }
class Family { }
class Outcast extends Family { }
class Variety extends Kind { }
interface Role { }
class Worker implements Role { }
class Base { void fixed() { } }
class Overrider extends Base { void fixed() { } }
