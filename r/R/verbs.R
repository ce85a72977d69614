# A function for each verb of the command line. None knows any option: all are passed on as they come.

learn <- function(frame, learner = NULL, reader = NULL, ...) {
  frame <- input(frame)
  if (is.null(learner) && is.null(reader)) {
    return(model_of("learn", list(frame, ...)))
  }
  if (!inherits(learner %||% reader, "floret_java")) {
    refuse("give each option its name, as in learn(frame, target = \"y\"); see arguments(\"learn\")")
  }
  if (...length() > 0 || !is_data(frame)) {
    refuse("`learner` and `reader` are for a data frame, and take the place of all options")
  }
  call_java(frame, "learn", list(learner %||% Learner$defaults(), reader %||% DataFrame$reader()))
}

edit.floret_model <- function(name, ...) model_of("edit", list(name, ...))

random <- function(...) model_of("random", list(...))

read_model <- function(path) ask(open = path)

write_model <- function(model, path, ...) {
  run("convert", list(input(model), path, ...))
  invisible(model)
}

stages <- function(model, ...) {
  if (is_theirs(model)) hand_over("stages", model, ...) else stages_of_model(model, ...)
}

stages_of_model <- function(object) tidy("stages", object)

situations <- function(model, variable) tidy("situations", model, variable)

risk_points <- function(model) tidy("points", model)

prob <- function(subject, ...) {
  if (is_theirs(subject)) hand_over("prob", subject, ...) else result_of("prob", list(input(subject), ...))
}

distribution <- function(model, variable, given = NULL, ...) {
  as.data.frame(result_of("prob", list(input(model), variable, given = given, ...)))
}

effect <- function(subject, outcome, treatment, ...) {
  result_of("effect", list(input(subject), outcome, treatment = treatment, ...))
}

forecast <- function(model, variable = NULL, ...) result_of("forecast", list(input(model), variable, ...))

score <- function(model, data, ...) result_of("score", list(input(model), input(data), ...))

check <- function(model, data, ...) result_of("check", list(input(model), input(data), ...))

drivers <- function(model, variable = NULL, ...) result_of("drivers", list(input(model), variable, ...))

evaluate <- function(data, ...) result_of("evaluate", list(input(data), ...))

compare <- function(first, second, ...) result_of("compare", list(input(first), input(second), ...))

bootstrap <- function(data, ...) result_of("bootstrap", list(input(data), ...))

posterior <- function(data, ...) result_of("posterior", list(input(data), ...))

graph <- function(model, variable = NULL, ...) result_of("graph", list(input(model), variable, ...))

orders <- function(model, ...) result_of("order", list(input(model), ...))

ceg <- function(model, ...) {
  if (is_theirs(model)) hand_over("ceg", model, ...) else result_of("ceg", list(input(model), ...))
}

geometry <- function(model = NULL, ...) result_of("geometry", list(model, ...))

report <- function(model, output, ...) {
  run("report", list(input(model), output = output, ...))
  invisible(output)
}

arguments <- function(verb) {
  if (is.function(verb)) {
    verb <- sub(".*::", "", deparse(substitute(verb)))
  }
  verbs <- c(distribution = "prob", orders = "order", simulate = "sample", summary = "show", write_model = "convert")
  ask(help = if (verb %in% names(verbs)) verbs[[verb]] else verb)
}

# What a verb reads: a table, a model or a file. A plain list of columns is a table too.
input <- function(value) {
  if (is_data(value) || inherits(value, c("floret_model", "sevt"))) {
    return(value)
  }
  if (is.list(value) && !is.object(value) && !is.null(names(value))) {
    return(data.frame(value, check.names = FALSE))
  }
  if (!is.character(value) || length(value) != 1) {
    refuse(why_not_input(value, deparse(substitute(value))))
  }
  unname(value)
}

why_not_input <- function(value, name) {
  if (inherits(value, "formula")) {
    "give the data in place of a formula, and name its columns in the arguments, such as `order` and `target`"
  } else if (inherits(value, "survey.design")) {
    "give the design's data frame, and name its columns as `weight`, `strata` and `cluster`"
  } else {
    paste0("`", name, "` must be a data frame, a table, a model or the name of a file, and not ", class(value)[[1]])
  }
}

# The values that have names are options, and the others are the verb's own arguments.
run <- function(verb, values) {
  named <- nzchar(names(values) %||% character(length(values)))
  measured <- measured_by(Find(function(value) inherits(value, "floret_model"), values), values[named])
  values <- lapply(values, function(value) if (is_data(value)) plain_frame(value, measured) else value)
  ask(verb = verb, arguments = unname(values[!named]), options = values[named])
}

model_of <- function(verb, values) {
  saving <- values[names(values) %in% c("output", "force")]
  values[["output"]] <- "-"
  model <- new_model(run(verb, values)[["output"]])
  if (!is.null(saving[["output"]])) {
    write_model(model, saving[["output"]], force = saving[["force"]])
  }
  model
}

result_of <- function(verb, values) {
  if (is.logical(values[["plot"]])) {
    values[["plot"]] <- if (isTRUE(values[["plot"]])) device_file()
  }
  reply <- run(verb, values)
  if (!is.null(reply[["picture"]])) {
    draw(reply[["picture"]])
  }
  new_result(reply)
}

tidy <- function(table, model, ...) {
  if (is_data(input(model))) {
    refuse("a model is needed in place of the data frame; learn() makes one")
  }
  call_java("io.frame.Tidy", table, list(if (is.character(model)) read_model(model) else model, ...))
}
