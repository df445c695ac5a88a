import java.util.Scanner;

public class Echo {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextLine())
            System.out.println("<" + in.nextLine() + ">");
        for (int i = 0; args.length > 0; i++)
            System.out.println(i);
    }
}
