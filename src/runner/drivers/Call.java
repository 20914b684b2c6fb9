package gridcheck;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Calls a solution's function for each case of the input. Arguments: its class, and its entry point. Given no class, it
 * prints those that have the entry point, the likeliest first.
 *
 * <p>The entry point is empty for `main`, `new` for a class that is driven by a list of calls, or else a method's
 * name, its number of arguments and the place of the one that holds the result (or -1), with spaces between them.
 */
public final class Call {
    private static OutputStream results;

    private Call() {}

    public static void main(String[] args) throws Throwable {
        if (args[0].isEmpty()) {
            printEntryClass(args[1]);
        } else {
            enter(Class.forName(args[0]), args[1], new String[0]);
        }
    }

    /** Runs `main` with the arguments, or the entry point with each case of standard input. */
    static void enter(Class<?> owner, String entry, String[] args) throws Throwable {
        try {
            if (entry.isEmpty()) {
                Method main = mainOf(owner);
                main.setAccessible(true);
                main.invoke(receiver(owner, main), main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
                return;
            }
            String[] words = entry.split(" ");
            List<Object> lines = inputLines();
            int count = words.length == 1 ? 2 : Integer.parseInt(words[1]);
            for (int at = 0; at < lines.size(); at += count) {
                List<Object> values = lines.subList(at, at + count);
                report((words.length == 1 ? drive(owner, values) : call(owner, words, values)) + "\n");
            }
        } catch (InvocationTargetException thrown) {
            throw withoutDriverFrames(thrown.getCause());
        } catch (Values.Misfit misfit) {
            System.err.println("[it cannot be called] " + misfit.getMessage());
            Serve.exit(1);
        }
    }

    private static String call(Class<?> owner, String[] entry, List<?> values) throws Exception {
        Bound bound = new Bound(owner, entry[0], values);
        Method method = (Method) bound.target;
        Object result = method.invoke(receiver(owner, method), bound.arguments);
        int place = Integer.parseInt(entry[2]);
        return Values.encode(place < 0 ? result : bound.arguments[place]);
    }

    private static String drive(Class<?> owner, List<?> values) throws Exception {
        List<?> names = (List<?>) values.get(0);
        List<?> arguments = (List<?>) values.get(1);
        Bound first = new Bound(owner, "", (List<?>) arguments.get(0));
        Object object = ((Constructor<?>) first.target).newInstance(first.arguments);
        StringJoiner results = new StringJoiner(",", "[", "]").add("null");
        for (int at = 1; at < names.size(); at++) {
            Bound bound = new Bound(owner, (String) names.get(at), (List<?>) arguments.get(at));
            results.add(Values.encode(((Method) bound.target).invoke(object, bound.arguments)));
        }
        return results.toString();
    }

    /** The first method of a name, or constructor if that is empty, whose types the values have. */
    private static final class Bound {
        private Executable target;
        private Object[] arguments;

        Bound(Class<?> owner, String name, List<?> values) throws Values.Misfit, ReflectiveOperationException {
            Values.Misfit misfit = null;
            for (Executable candidate : overloads(owner, name, values.size())) {
                try {
                    arguments = Values.decodeAll(values, candidate.getGenericParameterTypes());
                    target = candidate;
                    target.setAccessible(true);
                    return;
                } catch (Values.Misfit other) {
                    misfit = misfit == null ? other : misfit;
                }
            }
            String wanted = name.isEmpty() ? "constructor" : "method `" + name + "`";
            throw misfit != null ? misfit : new Values.Misfit("it has no " + wanted + " with " + values.size() + " parameters");
        }
    }

    /** The public ones first. */
    private static List<Executable> overloads(Class<?> owner, String name, int count) {
        List<Executable> found = new ArrayList<>();
        for (Executable it : name.isEmpty() ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
            boolean isNamed = name.isEmpty() || it.getName().equals(name);
            if (isNamed && it.getParameterCount() == count && !Modifier.isAbstract(it.getModifiers())) {
                found.add(Modifier.isPublic(it.getModifiers()) ? 0 : found.size(), it);
            }
        }
        return found;
    }

    /** The names of the solution's classes, which are in no package. */
    static List<String> classNames(File folder) {
        List<String> names = new ArrayList<>();
        for (String file : folder.list()) {
            if (file.endsWith(".class")) {
                names.add(file.substring(0, file.length() - ".class".length()));
            }
        }
        names.sort(null);
        return names;
    }

    private static void printEntryClass(String entry) throws ClassNotFoundException {
        String usual = entry.isEmpty() ? "Main" : "Solution";
        String[] words = entry.split(" ");
        List<String> owners = new ArrayList<>();
        for (String name : classNames(new File("."))) {
            Class<?> owner = Class.forName(name, false, Call.class.getClassLoader());
            if (entry.isEmpty() ? mainOf(owner) != null : !overloads(owner, words[0], Integer.parseInt(words[1])).isEmpty()) {
                boolean isUsual = owner.getSimpleName().equals(usual) && !owners.contains(usual);
                owners.add(isUsual ? 0 : owners.size(), name);
            }
        }
        owners.forEach(System.out::println);
    }

    private static Method mainOf(Class<?> owner) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            Class<?>[] types = method.getParameterTypes();
            if (method.getName().equals("main")) {
                if (Arrays.equals(types, new Class<?>[] {String[].class})) {
                    return method;
                }
                found = types.length == 0 ? method : found;
            }
        }
        return found;
    }

    private static Object receiver(Class<?> owner, Method method) throws ReflectiveOperationException {
        return Modifier.isStatic(method.getModifiers()) ? null : instance(owner);
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(instance(outer));
    }

    private static List<Object> inputLines() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        List<Object> lines = new ArrayList<>();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            lines.add(Values.parse(line));
        }
        return lines;
    }

    private static void report(String result) throws IOException {
        if (results == null) {
            results = new FileOutputStream("/proc/self/fd/" + System.getenv("GRIDCHECK_RESULT"), true);
        }
        results.write(result.getBytes(StandardCharsets.UTF_8));
    }

    private static Throwable withoutDriverFrames(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int count = frames.length;
        while (count > 0 && frames[count - 1].getClassName().contains(".")) {
            count--;
        }
        thrown.setStackTrace(Arrays.copyOf(frames, count));
        return thrown;
    }
}
