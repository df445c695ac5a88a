// A switch in a loop: a little stack machine that counts down.
public class Switches {
    static final int PUSH = 0, ADD = 1, DUP = 2, MIX = 3, JUMP_IF = 4, HALT = 5;
    static int mixed;

    static void run(int[] code) {
        int[] stack = new int[8];
        int top = 0, pc = 0;
        while (true) {
            switch (code[pc++]) {
                case PUSH -> stack[top++] = code[pc++];
                case ADD -> stack[--top - 1] += stack[top];
                case DUP -> stack[top] = stack[top++ - 1];
                case MIX -> mixed = mixed * 31 + stack[--top];
                case JUMP_IF -> pc = stack[--top] != 0 ? code[pc] : pc + 1;
                default -> { return; }
            }
        }
    }

    public static void main(String[] args) {
        run(new int[] {PUSH, 4_000_000, DUP, MIX, PUSH, -1, ADD, DUP, JUMP_IF, 2, HALT});
        System.out.println(mixed);
    }
}
