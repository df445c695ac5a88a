/** The switches of Java 21, which use SwitchBootstraps. */
public class PatternSwitches {
    sealed interface Card permits Suit, Joker {}

    enum Suit implements Card {
        CLUBS,
        HEARTS {},
        SPADES
    }

    record Joker(int rank) implements Card {}

    static String ofType(Object value) {
        return switch (value) {
            case null -> "null";
            case Integer i when i > 10 -> "big";
            case Integer i -> "small";
            case int[] array -> "array of " + array.length;
            case Joker(int rank) when rank == 0 -> "lowest joker";
            case CharSequence text -> "text";
            default -> "other";
        };
    }

    static String ofConstants(String text, Integer number, Character letter) {
        return switch (text) {
            case "a" -> "A";
            case String other -> "?";
        } + switch (number) {
            case 100000 -> "N";
            case Integer other -> "?";
        } + switch (letter) {
            case 'x' -> "X";
            case Character other -> "?";
        };
    }

    static String ofSuit(Suit suit) {
        return switch (suit) {
            case HEARTS -> "red";
            case Suit other when other.ordinal() == 0 -> "first";
            case Suit other -> "last";
        };
    }

    static String ofCard(Card card) {
        return switch (card) {
            case Suit.HEARTS -> "hearts";
            case Suit other -> "black";
            case Joker joker -> "joker";
        };
    }

    public static void main(String[] args) {
        for (Object value : new Object[] {null, 11, 1, new int[2], new Joker(0), new Joker(1), ""})
            System.out.println(ofType(value));
        System.out.println(ofConstants("a", 100000, 'x') + ofConstants("b", 1, 'y'));
        for (Suit suit : Suit.values()) System.out.println(ofSuit(suit) + " " + ofCard(suit));
        System.out.println(ofCard(new Joker(1)));
    }
}
