// A list too long to analyse within one key. Its first link is the newest.
public class Chain {
    Chain next;
    static Chain head;

    static int scratch() {
        int[] kept = new int[1];
        return kept.length;
    }

    public static void main(String[] args) {
        for (int left = Integer.parseInt(args[0]); left > 0; left--) {
            Chain link = new Chain();
            link.next = head;
            head = link;
        }
        System.out.println(scratch());
    }
}
