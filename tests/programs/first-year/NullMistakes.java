// The mistakes of a first course, and what Java says about each.
import java.util.*;

public class NullMistakes {
    static class Student { String name; int[] marks; Student partner; }

    static Student[] students = new Student[2];
    static Map<String, Integer> ages = new HashMap<>();

    static void attempt(Runnable mistake) {
        try {
            mistake.run();
        } catch (RuntimeException e) {
            StackTraceElement top = e.getStackTrace()[0];
            System.out.println(e + (top.getClassName().equals("NullMistakes") ? " at line " + top.getLineNumber() : " in " + top.getClassName()));
        }
    }

    public static void main(String[] args) {
        students[0] = new Student();
        attempt(() -> students[1].name = "Ada");
        attempt(() -> students[0].name.length());
        attempt(() -> students[0].marks[0]++);
        attempt(() -> System.out.println(students[0].partner.partner));
        attempt(() -> { int age = ages.get("Ada"); });
        attempt(() -> students[2] = null);
        attempt(() -> System.out.println(7 / ages.size()));
        attempt(() -> Arrays.asList(1, 2).add(3));
        attempt(() -> new ArrayList<String>().get(0));
        attempt(() -> System.out.printf("%d", 2.5));
        attempt(() -> {
            List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
            for (Integer i : list) list.remove(i);
        });
    }
}
