// A loan's repayment table, with Scanner, printf and NumberFormat.
import java.text.NumberFormat;
import java.util.Scanner;

public class Mortgage {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Amount: ");
        double amount = input.nextDouble();
        System.out.print("Years: ");
        int years = input.nextInt();
        System.out.print("Rate: ");
        double monthly = input.nextDouble() / 1200;
        input.close();
        double payment = amount * monthly / (1 - 1 / Math.pow(1 + monthly, years * 12));
        NumberFormat money = NumberFormat.getCurrencyInstance();
        System.out.println("\nMonthly payment: " + money.format(payment));
        System.out.println("Rate: " + NumberFormat.getPercentInstance().format(monthly * 12));
        System.out.printf("%-8s%12s%12s%14s%n", "Month", "Interest", "Principal", "Balance");
        for (int month = 1; month <= years * 12; month++) {
            double interest = monthly * amount;
            amount -= payment - interest;
            System.out.printf("%-8d%12.2f%12.2f%,14.2f%n", month, interest, payment - interest, Math.abs(amount));
        }
    }
}
