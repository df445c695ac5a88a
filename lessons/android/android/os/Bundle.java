package android.os;

import java.util.HashMap;
import java.util.Map;

/** What an Activity hands on to the one that replaces it when the screen turns. */
public final class Bundle {
    private final Map<String, Object> mMap = new HashMap<>();

    public void putInt(String key, int value) {
        mMap.put(key, value);
    }

    public int getInt(String key) {
        return mMap.get(key) instanceof Integer value ? value : 0;
    }

    public void putString(String key, String value) {
        mMap.put(key, value);
    }

    public String getString(String key) {
        return mMap.get(key) instanceof String value ? value : null;
    }
}
