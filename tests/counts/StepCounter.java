import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

// Single-steps programs on HotSpot, and prints how many instructions of their own each one ran:
//     java StepCounter CLASS_PATH MAIN_CLASS...
//
// HotSpot hides the steps of a class initialiser from a debugger, so the programs have none.
public class StepCounter {
    static VirtualMachine launch(String classPath, String mainClass) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("options").setValue("-Xint -XX:+UseSerialGC -cp \"" + classPath + "\"");
        arguments.get("main").setValue(mainClass);
        return connector.launch(arguments);
    }

    // The programs are in the unnamed package, and the JDK has nothing there.
    static boolean isOwn(Location location) {
        return !location.declaringType().name().contains(".");
    }

    static void startStepping(EventRequestManager requests, ThreadReference thread) {
        StepRequest step =
                requests.createStepRequest(thread, StepRequest.STEP_MIN, StepRequest.STEP_INTO);
        step.setSuspendPolicy(EventRequest.SUSPEND_NONE);
        step.enable();
    }

    static long count(VirtualMachine machine, String mainClass) throws Exception {
        EventRequestManager requests = machine.eventRequestManager();
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter(mainClass);
        prepare.enable();
        // The machine must outlive our questions about where its steps were.
        requests.createVMDeathRequest().enable();
        long steps = 0;
        while (true) {
            EventSet events = machine.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent prepared) {
                    Method main = prepared.referenceType().methodsByName("main").get(0);
                    requests.createBreakpointRequest(main.location()).enable();
                } else if (event instanceof BreakpointEvent first) {
                    steps++;
                    first.request().disable();
                    startStepping(requests, first.thread());
                } else if (event instanceof StepEvent step && isOwn(step.location())) {
                    steps++;
                } else if (event instanceof VMDeathEvent) {
                    machine.process().destroy();
                    return steps;
                }
            }
            events.resume();
        }
    }

    public static void main(String[] args) throws Exception {
        for (int i = 1; i < args.length; i++)
            System.out.println(args[i] + " " + count(launch(args[0], args[i]), args[i]));
    }
}
