// The programs that StepCounter steps through.

class Looping {
    public static void main(String[] args) {
        long[] table = new long[40];
        double total = 0;
        for (int i = 0; i < table.length; i++) {
            switch (i % 5) {
                case 0: table[i] += i;
                case 1: table[i] <<= 2; break;
                case 4: continue;
                default: table[i] = -i;
            }
            for (int j = 0; j < i && j != 7; j++) total += j > 3 ? table[j] : 0.5;
        }
        int[][] grid = new int[3][(int) Math.abs(total) % 4 + 1];
        grid[2][0]++;
    }
}

class Calling {
    interface Shape {
        int area();

        default int twice() { return 2 * area(); }
    }

    static class Square implements Shape {
        int side = 3;

        public synchronized int area() { return side * side; }
    }

    static class Cube extends Square {
        public int area() { return 6 * super.area(); }
    }

    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

    public static void main(String[] args) {
        int total = fibonacci(9);
        for (Shape shape : new Shape[] {new Square(), new Cube(), new Square()})
            total += shape instanceof Cube ? shape.area() : shape.twice();
    }
}

// Each exception leaves a basic block half done.
class Throwing {
    int field;

    static int risky(int[] values, Throwing object, int n) {
        int a = n * 3 + 1;
        int b = a / (n % 4);
        int c = values[n % 6] + b;
        object.field += a + c;
        return a + b + c;
    }

    public static void main(String[] args) {
        int total = 0;
        for (int n = 0; n < 14; n++) {
            try {
                total = total * 2 + risky(new int[5], n == 7 ? null : new Throwing(), n) + n;
            } catch (ArithmeticException | NullPointerException e) {
                total--;
            } catch (RuntimeException e) {
                total++;
            } finally {
                total ^= n;
            }
        }
    }
}

// The library calls back into the program.
class CalledBack implements Comparable<CalledBack> {
    final int key;

    CalledBack(int key) { this.key = key; }

    public int compareTo(CalledBack other) { return key < other.key ? -1 : key - other.key; }

    public static void main(String[] args) {
        CalledBack[] items = new CalledBack[12];
        for (int i = 0; i < items.length; i++) items[i] = new CalledBack(i * 7 % 12);
        java.util.Arrays.sort(items);
    }
}
