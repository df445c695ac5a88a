package android.app;

/** The home screen, which is an app like any other. */
public class Launcher extends Activity {}
