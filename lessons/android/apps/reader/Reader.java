package apps.reader;

import android.app.Activity;
import android.os.Bundle;
import android.widget.Button;
import twinvm.StoredFile;

/** Opens one 4 MB book in each of the ways that there are. */
public class Reader extends Activity {
    private final StoredFile book = new StoredFile("book", 4 << 20);
    private byte[] text;

    @Override
    protected void onCreate(Bundle savedState) {
        setContentView(
            new Button(this, "read", view -> text = book.read()),
            new Button(this, "mmap", view -> book.map()),
            new Button(this, "write shared", view -> book.writeShared()),
            new Button(this, "write private", view -> book.writePrivate()),
            new Button(this, "msync", view -> book.sync()));
    }
}
