package dev.floret.cli.bridge;

import dev.floret.data.FloretException;
import dev.floret.data.check.Names;
import dev.floret.io.ModelSource;
import dev.floret.io.frame.DataFrame;
import dev.floret.io.json.Fields;
import dev.floret.model.StagedTree;
import dev.floret.panel.PanelModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls the library's own methods by name, with arguments converted as a caller with one kind of number expects. */
final class LibraryCalls {
    /** A value as some parameter takes it. Of several methods, the one whose arguments change least is called. */
    private record Fit(@Nullable Object value, int changes) {}

    private record Candidate(Method method, List<Fit> arguments) {
        int changes() {
            return arguments.stream().mapToInt(Fit::changes).sum() + (method.isVarArgs() ? 1 : 0);
        }
    }

    private LibraryCalls() {}

    /** The result as the wire takes it. */
    static @Nullable Object run(Wire.Call call, Session session) {
        Object result = evaluate(call);
        if (result instanceof DataFrame.Learnt learnt) {
            learnt.notes().forEach(session::note);
            return plain(learnt.model());
        }
        return plain(result);
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value == null
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof String
                || value instanceof DataFrame) {
            return value;
        }
        if (value instanceof StagedTree model) {
            return Models.saved(model);
        }
        return WireWriter.items(value)
                .<Object>map(items -> items.stream().map(LibraryCalls::plain).toList())
                .orElseGet(() -> new Wire.Opaque(value.toString()));
    }

    private static @Nullable Object evaluate(Wire.Call call) {
        // Other methods go to the tree that a panel unrolls to, which was never fitted.
        if (call.on() instanceof Wire.SavedModel model && isPanel(model) && ModelFacts.OF_FIT.contains(call.member())) {
            return ModelFacts.of(Models.open(model)).get(call.member());
        }
        try {
            Object target = call.on() instanceof String ? null : target(call.on());
            Class<?> type = target == null ? Class.forName("dev.floret." + call.on()) : target.getClass();
            List<?> given = call.arguments();
            if (given == null) {
                return type.getField(call.member()).get(target);
            }
            List<?> arguments = given.stream()
                    .map(value -> value instanceof Wire.Call inner ? evaluate(inner) : value)
                    .toList();
            Candidate best = choose(type, call.member(), arguments, target == null);
            return best.method.invoke(
                    target, best.arguments.stream().map(Fit::value).toArray());
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new FloretException(String.valueOf(e.getCause()), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("the library has no " + e.getMessage(), e);
        }
    }

    private static Object target(Object on) {
        Object target = on instanceof Wire.Call inner
                ? Objects.requireNonNull(evaluate(inner))
                : on instanceof Wire.SavedModel model ? Models.open(model).model() : on;
        // An item of any sequence is reached by get.
        return WireWriter.items(target).<Object>map(ArrayList::new).orElse(target);
    }

    private static Candidate choose(Class<?> type, String name, List<?> arguments, boolean isStatic) {
        List<Method> methods = publicTypes(type)
                .flatMap(visible -> Stream.of(visible.getMethods()))
                .filter(method -> method.getDeclaringClass() != Object.class)
                .filter(method -> Modifier.isStatic(method.getModifiers()) == isStatic)
                .sorted(Comparator.comparing(Method::toString))
                .toList();
        String known = Names.choice(
                name, methods.stream().map(Method::getName).distinct().sorted().toList(), String::valueOf, "method");
        List<Method> named = methods.stream()
                .filter(method -> method.getName().equals(known))
                .toList();
        // A panel can be too large to unroll, so it is not tried as a tree where a method takes it as it is.
        boolean asPanel = named.stream().anyMatch(LibraryCalls::takesPanel)
                && arguments.stream().anyMatch(LibraryCalls::isPanel);
        return named.stream()
                .filter(method -> !asPanel || takesPanel(method))
                .flatMap(method -> candidate(method, arguments).stream())
                .min(Comparator.comparingInt(Candidate::changes))
                .orElseThrow(() -> new IllegalArgumentException(known + " takes "
                        + named.stream().map(LibraryCalls::signature).distinct().collect(Collectors.joining(" or "))));
    }

    private static boolean takesPanel(Method method) {
        return List.of(method.getParameterTypes()).contains(PanelModel.class);
    }

    private static boolean isPanel(@Nullable Object value) {
        return value instanceof Wire.SavedModel model
                && Models.open(model).panel().isPresent();
    }

    private static Stream<Class<?>> publicTypes(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                ? Stream.of(type)
                : Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                        .flatMap(LibraryCalls::publicTypes);
    }

    private static String signature(Method method) {
        return Stream.of(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static Optional<Candidate> candidate(Method method, List<?> given) {
        Type[] types = method.getGenericParameterTypes();
        List<@Nullable Object> arguments = new ArrayList<>(given);
        int last = types.length - 1;
        if (method.isVarArgs()
                && given.size() >= last
                && !(given.size() == types.length && given.get(last) instanceof List)) {
            arguments.subList(last, given.size()).clear();
            arguments.add(given.subList(last, given.size()));
        }
        return arguments.size() == types.length
                ? fitAll(arguments, place -> types[place]).map(fits -> new Candidate(method, fits))
                : Optional.empty();
    }

    private static Optional<List<Fit>> fitAll(List<?> values, IntFunction<Type> types) {
        List<Fit> fits = IntStream.range(0, values.size())
                .mapToObj(place -> fit(values.get(place), types.apply(place)))
                .flatMap(Optional::stream)
                .toList();
        return fits.size() == values.size() ? Optional.of(fits) : Optional.empty();
    }

    private static Optional<Fit> fit(@Nullable Object value, Type generic) {
        Class<?> type = generic instanceof ParameterizedType with
                ? (Class<?>) with.getRawType()
                : generic instanceof Class<?> plain ? plain : Object.class;
        Type[] parts = generic instanceof ParameterizedType with
                ? with.getActualTypeArguments()
                : new Type[] {Object.class, Object.class};
        if (value == null) {
            return type.isPrimitive() ? Optional.empty() : Optional.of(new Fit(null, 0));
        }
        if (type.isArray() || type == List.class || type == Collection.class) {
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            return fitAll(items, place -> type.isArray() ? type.getComponentType() : parts[0])
                    .map(fits -> new Fit(sequence(fits, type), value instanceof List ? 0 : 2));
        }
        if (value instanceof Wire.Pairs pairs && type == Map.class) {
            return fitAll(pairs.all().stream().map(Wire.Pair::value).toList(), place -> parts[1])
                    .map(fits -> {
                        Fields map = new Fields();
                        IntStream.range(0, fits.size())
                                .forEach(place -> map.put(pairs.all().get(place).name(), fits.get(place).value));
                        return new Fit(map, 0);
                    });
        }
        if (value instanceof Wire.SavedModel model) {
            ModelSource source = Models.open(model);
            return type == StagedTree.class
                    ? Optional.of(new Fit(source.model(), 1))
                    : source.panel().filter(type::isInstance).map(panel -> new Fit(panel, 0));
        }
        return single(value, MethodType.methodType(type).wrap().returnType());
    }

    private static Object sequence(List<Fit> fits, Class<?> type) {
        if (!type.isArray()) {
            return fits.stream().map(Fit::value).toList();
        }
        Object array = Array.newInstance(type.getComponentType(), fits.size());
        IntStream.range(0, fits.size()).forEach(place -> Array.set(array, place, fits.get(place).value));
        return array;
    }

    private static Optional<Fit> single(Object value, Class<?> type) {
        if (type.isInstance(value)) {
            return Optional.of(new Fit(value, 0));
        }
        Object changed = null;
        if (value instanceof Number number) {
            double exact = number.doubleValue();
            if (type == Double.class) {
                changed = exact;
            } else if (type == Integer.class && exact == number.intValue()) {
                changed = number.intValue();
            } else if (type == Long.class && exact == (double) number.longValue()) {
                changed = number.longValue();
            }
        } else if (value instanceof String text) {
            if (type == Path.class) {
                changed = Path.of(text);
            } else if (type == Character.class && text.length() == 1) {
                changed = text.charAt(0);
            }
        }
        return Optional.ofNullable(changed).map(converted -> new Fit(converted, 1));
    }
}
