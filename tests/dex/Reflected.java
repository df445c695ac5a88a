import java.util.Arrays;
import java.util.List;

// What a class file keeps in attributes, and a dex file in annotations.
public class Reflected {
    sealed interface Shape permits Box {}

    record Box<T extends Number>(T width, List<String> labels) implements Shape {}

    static <E extends Exception> Object make(E cause) throws E {
        return new Object() {};
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()));
        System.out.println(Box.class.isRecord() + " " + Box.class.toGenericString());
        System.out.println(Arrays.toString(Box.class.getRecordComponents()));
        System.out.println(Box.class.getDeclaredField("labels").getGenericType());
        System.out.println(make(null).getClass().getEnclosingMethod().toGenericString());
    }
}
