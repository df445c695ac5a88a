// Prints a month with GregorianCalendar, and counts days with java.time.
import java.text.SimpleDateFormat;
import java.time.*;
import java.time.format.*;
import java.time.temporal.ChronoUnit;
import java.util.*;

public class MonthCalendar {
    public static void main(String[] args) throws Exception {
        Calendar day = new GregorianCalendar(2024, Calendar.FEBRUARY, 1);
        System.out.println(new SimpleDateFormat("MMMM yyyy").format(day.getTime()));
        System.out.print("    ".repeat(day.get(Calendar.DAY_OF_WEEK) - 1));
        for (; day.get(Calendar.MONTH) == Calendar.FEBRUARY; day.add(Calendar.DATE, 1))
            System.out.printf(day.get(Calendar.DAY_OF_WEEK) == Calendar.SATURDAY ? "%4d%n" : "%4d", day.get(Calendar.DATE));
        System.out.printf("%nNext: %tA, %<tb %<te%n", day);
        LocalDate born = LocalDate.parse("07/20/2005", DateTimeFormatter.ofPattern("MM/dd/yyyy")), now = LocalDate.of(2024, 2, 29);
        System.out.println(Period.between(born, now) + " " + ChronoUnit.DAYS.between(born, now) + " " + born.getDayOfWeek());
        System.out.println(born.format(DateTimeFormatter.ofLocalizedDate(FormatStyle.FULL)));
        try {
            LocalDate.of(2023, 2, 29);
        } catch (DateTimeException e) {
            System.out.println(e.getMessage());
        }
    }
}
