import java.util.List;
import java.util.function.Function;

/** Prints the message of every kind of NullPointerException that the VM raises. */
public class NullMessages {
    static NullMessages shared;
    static int[][][][][][][] deep = new int[1][1][1][1][1][1][];
    static String[] names = new String[40000];
    NullMessages next;
    int count;
    long total;
    int[] indices = {0};

    static class Inner {
        Object value;
    }

    static NullMessages nothing(String text, Object[] all, StringBuilder builder, List<?> list) {
        return null;
    }

    static int zero() {
        return 0;
    }

    void take(long a, double b, int[][] c) {}

    void viaThis() {
        next.next.count = 1;
    }

    static int parameter(long skipped, int[] array) {
        return array[0];
    }

    static int reassigned(int[] array) {
        array = null;
        return array.length;
    }

    static int sometimesReassigned(boolean flag, int[] array) {
        if (flag) array = null;
        return array.length;
    }

    static int reassignedInOneArm(boolean flag, int[] array) {
        if (flag) array = null;
        else flag = true;
        return array.length;
    }

    static int reassignedLaterInLoop(int[] array) {
        for (int i = 0; i < 2; i++) {
            i += array.length;
            array = null;
        }
        return 0;
    }

    static int incremented(int index, String[] array) {
        index++;
        return array[index].length();
    }

    static int inHandler(int[] array) {
        array = null;
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            return array.length;
        }
    }

    static void fail(int which, boolean flag) {
        NullMessages none = null, one = new NullMessages(), ring = new NullMessages();
        ring.next = ring;
        int at = 2;
        switch (which) {
            case 0 -> at = none.count;
            case 1 -> none.total = 1;
            case 2 -> shared.count++;
            case 3 -> one.viaThis();
            case 4 -> none.take(1, 2, null);
            case 5 -> nothing("", null, null, null).count = 1;
            case 6 -> at = ((byte[]) null)[0];
            case 7 -> ((boolean[]) null)[0] = true;
            case 8 -> ((long[]) null)[0] = 1;
            case 9 -> ((double[]) null)[0]++;
            case 10 -> ((Object[]) null)[0] = one;
            case 11 -> at = ((char[]) null)[0] + ((short[]) null)[0];
            case 12 -> ((float[]) null)[0] = 1;
            case 13 -> throw null;
            case 14 -> {
                synchronized (none) {
                    at++;
                }
            }
            case 15 -> names[at].length();
            case 16 -> names[at + 1].length();
            case 17 -> names[100].concat(names[3000]);
            case 18 -> names[3000].hashCode();
            case 19 -> names[39999].isEmpty();
            case 20 -> names[zero()].length();
            case 21 -> names[one.indices[0]].length();
            case 22 -> deep[0][0][0][0][0][0][0] = 1;
            case 23 -> {
                ring.indices = null;
                at = ring.next.next.next.next.next.next.indices.length;
            }
            case 24 -> (flag ? none : shared).count = 1;
            case 25 -> (flag ? one : ring).next.count = 1;
            case 26 -> new Inner().value.toString();
            case 27 -> ((String) new Inner().value).length();
            case 28 -> at = (Integer) new Inner().value;
            case 29 -> ((List<?>) null).size();
            case 30 -> ((int[]) null).clone();
            case 31 -> ((String[][]) null).clone();
            case 32 -> parameter(0, null);
            case 33 -> reassigned(new int[1]);
            case 34 -> sometimesReassigned(true, null);
            case 35 -> reassignedInOneArm(true, null);
            case 36 -> reassignedLaterInLoop(new int[0]);
            case 37 -> incremented(0, names);
            case 38 -> inHandler(null);
            case 39 -> ((Function<String, Integer>) String::length).apply(null);
            case 40 -> (one.next = none).count = 1;
            case 41 -> {
                for (String name : (String[]) null) at++;
            }
            case 42 -> {
                switch (names[0]) {
                    case "a" -> at++;
                }
            }
            case 43 -> List.of(one).get(0).next.count = 1;
            default -> throw new NullPointerException();
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 44; which++) {
            try {
                fail(which, true);
                System.out.println(which + ": nothing was thrown");
            } catch (NullPointerException e) {
                System.out.println(which + ": " + e.getMessage());
            }
        }
    }
}
