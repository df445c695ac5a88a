import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.MethodEntryEvent;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.StepRequest;

// Stepper CLASSPATH MAIN STEPS: single-steps a program on HotSpot, as a debugger does, and prints
// the seconds that the steps took.
public class Stepper {
    static VirtualMachine launch(String classPath, String main) throws Exception {
        var connector = Bootstrap.virtualMachineManager().defaultConnector();
        var arguments = connector.defaultArguments();
        arguments.get("options").setValue("-cp \"" + classPath + "\"");
        arguments.get("main").setValue(main);
        return connector.launch(arguments);
    }

    // Lets the machine run up to an event of this kind, where it then waits.
    static <T extends Event> T runTo(VirtualMachine machine, Class<T> kind) throws Exception {
        while (true) {
            machine.resume();
            EventSet events = machine.eventQueue().remove();
            for (Event event : events)
                if (kind.isInstance(event)) return kind.cast(event);
        }
    }

    public static void main(String[] args) throws Exception {
        VirtualMachine machine = launch(args[0], args[1]);
        machine.eventQueue().remove(); // It has started, and waits.
        var requests = machine.eventRequestManager();
        var entry = requests.createMethodEntryRequest();
        entry.addClassFilter(args[1]);
        entry.enable();
        var thread = runTo(machine, MethodEntryEvent.class).thread();
        entry.disable();

        var step = requests.createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_INTO);
        step.addClassFilter(args[1]);
        step.enable();
        long began = System.nanoTime();
        for (int i = Integer.parseInt(args[2]); i > 0; i--) runTo(machine, StepEvent.class).location();
        System.out.println((System.nanoTime() - began) / 1e9);
        machine.exit(0);
    }
}
