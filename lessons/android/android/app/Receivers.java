package android.app;

import android.content.BroadcastReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import java.util.ArrayList;
import java.util.List;

/** The registered receivers of this process. It holds each until it is unregistered. */
public final class Receivers {
    private record Registration(BroadcastReceiver receiver, IntentFilter filter) {}

    private final List<Registration> mRegistered = new ArrayList<>();

    Receivers() {}

    public void register(BroadcastReceiver receiver, IntentFilter filter) {
        mRegistered.add(new Registration(receiver, filter));
    }

    public void unregister(BroadcastReceiver receiver) {
        if (!mRegistered.removeIf(registration -> registration.receiver == receiver))
            throw new IllegalArgumentException("Receiver not registered: " + receiver);
    }

    int count() {
        return mRegistered.size();
    }

    void deliver(Intent intent) {
        for (Registration registration : new ArrayList<>(mRegistered))
            if (registration.filter.hasAction(intent.getAction()))
                registration.receiver.onReceive(ActivityThread.currentApplication(), intent);
    }
}
