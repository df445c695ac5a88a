package leaks.cursor;

import android.app.Activity;
import android.database.Cursor;
import android.os.Bundle;

/** Closes its Cursor, whatever happens. */
public class Fixed extends Activity {
    private int contacts;

    @Override
    protected void onCreate(Bundle savedState) {
        try (Cursor cursor = new Cursor(10)) {
            while (cursor.moveToNext())
                contacts++;
        }
    }
}
