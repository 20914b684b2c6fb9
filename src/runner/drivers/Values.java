package gridcheck;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.StringJoiner;

/** Values to and from their JSON, by the types that a solution declares. */
final class Values {
    /** A result with more nodes than this has a cycle. */
    private static final int MOST_NODES = 1000000;

    private final String line;
    private int at;

    private Values(String line) {
        this.line = line;
    }

    /** A value and a type that do not go together. */
    static final class Misfit extends Exception {
        private static final long serialVersionUID = 1;

        Misfit(String why) {
            super(why, null, false, false);
        }
    }

    /** JSON without spaces, as a List, a String, a Long, or a StringBuilder for any other word. */
    static Object parse(String line) {
        return new Values(line).next();
    }

    private boolean take(char letter) {
        boolean isThere = at < line.length() && line.charAt(at) == letter;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private Object next() {
        if (take('[')) {
            List<Object> items = new ArrayList<>();
            while (take(',') || !take(']')) {
                items.add(next());
            }
            return items;
        }
        if (take('"')) {
            StringBuilder word = new StringBuilder();
            while (!take('"')) {
                boolean isCode = take('\\') && take('u');
                word.append(isCode ? (char) Integer.parseInt(line.substring(at, at + 4), 16) : line.charAt(at));
                at += isCode ? 4 : 1;
            }
            return word.toString();
        }
        int start = at;
        boolean isNegative = take('-');
        boolean isWhole = true;
        long number = 0;
        for (char letter; at < line.length() && (letter = line.charAt(at)) != ',' && letter != ']'; at++) {
            isWhole &= letter >= '0' && letter <= '9' && at - start < 18;
            number = 10 * number + letter - '0';
        }
        return isWhole ? (Object) (isNegative ? -number : number) : new StringBuilder(line.substring(start, at));
    }

    static Object[] decodeAll(List<?> values, Type[] types) throws Misfit, ReflectiveOperationException {
        Object[] decoded = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            decoded[at] = decode(values.get(at), types[at]);
        }
        return decoded;
    }

    private static Class<?> classOf(Type type) {
        if (type instanceof GenericArrayType) {
            return Array.newInstance(classOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        Type raw = type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type;
        return raw instanceof Class ? (Class<?>) raw : Object.class;
    }

    private static Object decode(Object value, Type type) throws Misfit, ReflectiveOperationException {
        Class<?> kind = classOf(type);
        Object decoded = value instanceof List ? decodeList((List<?>) value, type, kind) : decodePlain(value, kind);
        if (decoded == Misfit.class) {
            throw new Misfit("the case has no value of the type " + type.getTypeName());
        }
        return decoded;
    }

    private static Object decodePlain(Object value, Class<?> kind) {
        String word = value.toString();
        if (value instanceof String) {
            boolean isLetter = (kind == char.class || kind == Character.class) && word.length() == 1;
            return kind == String.class ? word : isLetter ? (Object) word.charAt(0) : Misfit.class;
        }
        try {
            if (kind == int.class || kind == Integer.class) {
                return (int) Long.parseLong(word);
            } else if (kind == long.class || kind == Long.class) {
                return Long.valueOf(word);
            } else if (kind == double.class || kind == Double.class) {
                return Double.valueOf(word);
            } else if (kind == float.class || kind == Float.class) {
                return Float.valueOf(word);
            }
        } catch (NumberFormatException other) {
            return Misfit.class;
        }
        boolean isTruth = (kind == boolean.class || kind == Boolean.class) && word.endsWith("e");
        return isTruth ? Boolean.valueOf(word) : Misfit.class;
    }

    private static Object decodeList(List<?> items, Type type, Class<?> kind) throws Misfit, ReflectiveOperationException {
        if (kind == int[].class) {
            // The commonest by far, and reflection is slow.
            int[] array = new int[items.size()];
            for (int at = 0; at < array.length; at++) {
                Object item = items.get(at);
                array[at] = item instanceof Long ? ((Long) item).intValue() : (Integer) decode(item, int.class);
            }
            return array;
        }
        if (kind.isArray()) {
            Type item = type instanceof Class ? kind.getComponentType() : ((GenericArrayType) type).getGenericComponentType();
            Object array = Array.newInstance(kind.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) {
                Array.set(array, at, decode(items.get(at), item));
            }
            return array;
        }
        List<Object> list = kind == LinkedList.class ? new LinkedList<>() : new ArrayList<>();
        if (kind.isInstance(list) && type instanceof ParameterizedType) {
            for (Object item : items) {
                list.add(decode(item, ((ParameterizedType) type).getActualTypeArguments()[0]));
            }
            return list;
        }
        Field[] links = linksOf(kind);
        if (links.length == 0) {
            return Misfit.class;
        }
        Field val = field(kind, "val");
        for (Object item : items) {
            Object node = item.toString().equals("null") ? null : newNode(kind);
            if (node != null) {
                val.set(node, decode(item, int.class));
            }
            list.add(node);
        }
        int next = 1;
        for (Object node : list) {
            for (int side = 0; node != null && side < links.length && next < list.size(); side++) {
                links[side].set(node, list.get(next++));
            }
        }
        return list.isEmpty() ? null : list.get(0);
    }

    /** A solution may define its own node, with either constructor. */
    private static Object newNode(Class<?> kind) throws Misfit, ReflectiveOperationException {
        for (Constructor<?> constructor : kind.getDeclaredConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            constructor.setAccessible(true);
            if (types.length == 0) {
                return constructor.newInstance();
            } else if (types.length == 1 && types[0] == int.class) {
                return constructor.newInstance(0);
            }
        }
        throw new Misfit(kind.getName() + " has no constructor of the judge's: leave its definition out");
    }

    private static Field field(Class<?> kind, String name) throws NoSuchFieldException {
        Field field = kind.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** The fields that lead to other nodes, or none if it is no node. */
    private static Field[] linksOf(Class<?> kind) throws NoSuchFieldException {
        if (kind.getName().endsWith("TreeNode")) {
            return new Field[] {field(kind, "left"), field(kind, "right")};
        }
        return kind.getName().endsWith("ListNode") ? new Field[] {field(kind, "next")} : new Field[0];
    }

    /** What has no JSON is given as Java shows it. */
    static String encode(Object value) throws ReflectiveOperationException {
        StringJoiner items = new StringJoiner(",", "[", "]");
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            StringBuilder text = new StringBuilder("\"");
            for (char letter : value.toString().toCharArray()) {
                if (letter < ' ' || letter == '"' || letter == '\\') {
                    text.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
                } else {
                    text.append(letter);
                }
            }
            return text.append('"').toString();
        } else if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) {
                items.add(encode(item));
            }
        } else if (value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) {
                items.add(encode(Array.get(value, at)));
            }
        } else {
            Field[] links = linksOf(value.getClass());
            return links.length == 0 ? value.toString() : encodeNodes(value, links);
        }
        return items.toString();
    }

    private static String encodeNodes(Object first, Field[] links) throws ReflectiveOperationException {
        List<Object> nodes = new ArrayList<>();
        nodes.add(first);
        for (int at = 0; at < nodes.size(); at++) {
            if (at > MOST_NODES) {
                return links.length == 1 ? "a list with a cycle" : "a tree with a cycle";
            }
            for (int side = 0; nodes.get(at) != null && side < links.length; side++) {
                nodes.add(links[side].get(nodes.get(at)));
            }
        }
        while (nodes.get(nodes.size() - 1) == null) {
            nodes.remove(nodes.size() - 1);
        }
        Field val = field(first.getClass(), "val");
        for (int at = 0; at < nodes.size(); at++) {
            nodes.set(at, nodes.get(at) == null ? null : val.get(nodes.get(at)));
        }
        return encode(nodes);
    }
}
