package twinvm;

/** Makes arrays whose every page has been written, as a decoded picture's has. */
public final class Pixels {
    private Pixels() {}

    public static byte[] painted(int size, int colour) {
        return paint(new byte[size], colour);
    }

    public static byte[] paint(byte[] pixels, int colour) {
        if (pixels.length > 0)
            pixels[0] = (byte) colour;
        for (int done = 1; done < pixels.length; done *= 2)
            System.arraycopy(pixels, 0, pixels, done, Math.min(done, pixels.length - done));
        return pixels;
    }
}
