# The classes of the Java library, for what the verbs do not offer. An object is the recipe that makes it.

new_java <- function(source, text) structure(list(source = source, text = text), class = "floret_java")

java <- function(class) new_java(class, paste0("<class dev.floret.", class, ">"))

DataFrame <- java("io.frame.DataFrame")
Learner <- java("learn.Learner")
Search <- java("learn.Search")

# A name in capitals is a constant, and any other is a method.
`$.floret_java` <- function(x, name) {
  if (name == toupper(name)) call_java(x, name, NULL) else function(...) call_java(x, name, unname(list(...)))
}

`$.floret_model` <- `$.floret_java`

print.floret_java <- function(x, ...) {
  writeLines(x[["text"]])
  invisible(x)
}

new_call <- function(on, member, arguments) structure(list(on, member, arguments), class = "floret_call")

call_java <- function(on, member, arguments) {
  recipe <- new_call(on, member, arguments)
  with_recipe(ask(call = recipe), recipe)
}

with_recipe <- function(value, recipe) {
  if (inherits(value, "floret_java")) {
    new_java(recipe, value[["text"]])
  } else if (is.list(value) && !is.object(value)) {
    Map(function(item, place) with_recipe(item, new_call(recipe, "get", list(place))), value, seq_along(value) - 1)
  } else {
    value
  }
}

# For scripts that write floret$learn(...): every function of the package, and a predict() with the target first.
floret <- structure(
  list(predict = function(model, target, frame, ...) stats::predict(model, frame, target = target, ...)),
  class = "floret_functions"
)

`$.floret_functions` <- function(x, name) x[[name]] %||% getExportedValue("floret", name)
