// Numbers, money, dates and text in other locales, from the JDK's own data.
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

public class Locales {
    public static void main(String[] args) throws Exception {
        for (Locale locale : new Locale[] {Locale.US, Locale.ROOT, Locale.GERMANY, Locale.FRANCE, Locale.CHINA, Locale.forLanguageTag("sv-SE")}) {
            System.out.println(String.format(locale, "%,.2f %,d", -1234567.891, 1000000) + " | " + NumberFormat.getCurrencyInstance(locale).format(1999.5));
            System.out.println(LocalDate.of(2021, 3, 14).format(DateTimeFormatter.ofPattern("EEEE d MMMM", locale)) + " | " + locale.getDisplayName());
        }
        // Our short cut for the US must give what the data gives for English.
        DecimalFormatSymbols quick = DecimalFormatSymbols.getInstance(Locale.US);
        DecimalFormatSymbols slow = DecimalFormatSymbols.getInstance(Locale.ENGLISH);
        for (DecimalFormatSymbols symbols : List.of(quick, slow))
            for (String pattern : List.of("#,##0.###", "0.0E0", "0%", "0‰", "¤¤ #,##0.00;(#)"))
                for (double number : new double[] {-1234.5, Double.NaN, 1 / 0.0})
                    System.out.print(new DecimalFormat(pattern, symbols).format(number) + " ");
        System.out.println("\n" + NumberFormat.getNumberInstance(Locale.US).equals(NumberFormat.getInstance(Locale.US)));
        System.out.println(new Scanner("3,5").useLocale(Locale.GERMANY).nextDouble() + " " + "title".toUpperCase(Locale.forLanguageTag("tr")));
        System.out.println(MessageFormat.format("{0} has {1,number,integer} {1,choice,1#file|1<files}", "disk", 1273));
        System.out.println(Currency.getInstance(Locale.JAPAN) + " " + NumberFormat.getCompactNumberInstance().format(2_500_000));
        List<String> words = new ArrayList<>(List.of("zebra", "Äpfel", "apple", "Zoo", "éclair"));
        words.sort(Collator.getInstance());
        System.out.println(words + " " + Normalizer.normalize("é", Normalizer.Form.NFD).length());
        BreakIterator sentences = BreakIterator.getSentenceInstance();
        sentences.setText("One. Two more! Three?");
        System.out.println(sentences.next() + " " + sentences.next() + " " + Arrays.toString("中é".getBytes("GBK")));
    }
}
