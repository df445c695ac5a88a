// Each class is named for what becomes of its one object.
public class Escapes {
    static class Lent { Object inner; }
    static class HeldByLent {}
    static class Returned { Object inner; }
    static class HeldByReturned {}
    static class Thrown extends RuntimeException {}
    static class InStatic {}
    static class InCallersArray {}
    static class Hashed {}

    static Object kept;

    static void borrow(Object object) {}

    static Object make(Object[] callers) {
        Lent lent = new Lent();
        lent.inner = new HeldByLent();
        borrow(lent);
        Returned returned = new Returned();
        returned.inner = new HeldByReturned();
        kept = new InStatic();
        callers[0] = new InCallersArray();
        System.gc();
        new Hashed().hashCode();
        return returned;
    }

    static void fail() { throw new Thrown(); }

    public static void main(String[] args) {
        make(new Object[1]);
        try {
            fail();
        } catch (Thrown thrown) {
            System.out.println("end");
        }
    }
}
