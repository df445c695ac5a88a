package leaks.cursor;

import android.app.Activity;
import android.database.Cursor;
import android.os.Bundle;

/** Never closes its Cursor, whose native window stays until a finalizer runs. */
public class Leaky extends Activity {
    private int contacts;

    @Override
    protected void onCreate(Bundle savedState) {
        Cursor cursor = new Cursor(10);
        while (cursor.moveToNext())
            contacts++;
    }
}
