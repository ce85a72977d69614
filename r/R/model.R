# A model is the bytes of its file, so that it can be saved and sent to workers as any other value.

# R loads a namespace that it finds in a saved value, so the methods work wherever the model is read.
new_model <- function(bytes) structure(list(bytes = bytes, home = topenv()), class = "floret_model")

print.floret_model <- function(x, ...) {
  print(new_result(ask(overview = x)))
  invisible(x)
}

summary.floret_model <- function(object, variable = NULL, ...) result_of("show", list(object, variable, ...))

plot.floret_model <- function(x, kind = NULL, ..., output = NULL) {
  reply <- run("plot", list(x, kind = kind, ..., output = output %||% device_file()))
  if (is.null(output)) {
    draw(reply[["picture"]])
  }
  invisible(x)
}

predict.floret_model <- function(object, newdata = NULL, frame = NULL, ..., target = NULL, type = "frame") {
  # predict(model, target, frame) has the target first.
  if (!is.null(frame)) {
    if (is_data(newdata) || !is.null(target) && !is.null(newdata)) {
      refuse("give the rows once, and name the other arguments, as in predict(model, newdata, type = \"prob\")")
    }
    target <- target %||% newdata
    newdata <- frame
  }
  if (is.null(newdata)) {
    refuse("a model does not hold its data, so give the rows to predict as `newdata`")
  }
  shape <- prediction_shape(type)
  rows <- run("predict", list(object, input(newdata), target = target, ...))[["rows"]]
  if (is.null(rows)) invisible() else shape(if (is.data.frame(newdata)) aligned(rows, newdata) else rows)
}

prediction_shape <- function(type) {
  shapes <- list(frame = identity, class = likeliest, probs = probabilities, response = response)
  shapes[[pmatch(type[1], names(shapes))]] %||% refuse("`type` is \"frame\", \"class\", \"prob\" or \"response\"")
}

# Predictions with the names of their rows, and with copied columns, such as IDs, in their own types.
aligned <- function(rows, data) {
  # A long panel has a prediction for each person, and not for each row.
  each_row <- nrow(data) == nrow(rows)
  copied <- utils::head(names(rows), min(grep("^predicted", names(rows))) - 1)
  for (name in setdiff(intersect(copied, names(data)), "wave")) {
    places <- if (each_row) seq_len(nrow(data)) else match(rows[[name]], spell(data[[name]]))
    if (!anyNA(places)) {
      rows[[name]] <- data[[name]][places]
    }
  }
  if (each_row) structure(rows, row.names = .row_names_info(data, 0)) else rows
}

likeliest <- function(rows) rows[[max(grep("^predicted", names(rows)))]]

probabilities <- function(rows) {
  levels <- levels(likeliest(rows))
  `colnames<-`(as.matrix(rows[paste0("P(", levels, ")")]), levels)
}

# As from glm(), two levels give the probability of the second.
response <- function(rows) {
  all <- probabilities(rows)
  if (ncol(all) == 2) stats::setNames(all[, 2], rownames(all)) else all
}

simulate.floret_model <- function(object, nsim = 1000, seed = NULL, ..., rows = nsim) {
  seed <- seed %||% sample.int(.Machine$integer.max, 1)
  drawn <- run("sample", list(object, rows = rows, seed = seed, ...))[["rows"]]
  if (is.null(drawn)) invisible() else structure(drawn, seed = seed)
}

logLik.floret_model <- function(object, ...) {
  fit <- fit_of(object)
  structure(fit[["logLikelihood"]], df = fit[["df"]], nobs = fit[["n"]], class = "logLik")
}

nobs.floret_model <- function(object, ...) fit_of(object)[["n"]]

fit_of <- function(model) {
  facts <- ask(facts = model)
  if (is.null(facts[["n"]])) {
    refuse("the model was not fitted to data; edit(model, refit = TRUE, data = ) fits it")
  }
  facts
}

coef.floret_model <- function(object, ...) {
  rows <- parameters(object, ...)
  stats::setNames(rows$probability, rownames(rows))
}

confint.floret_model <- function(object, parm = NULL, level = 0.95, ...) {
  rows <- parameters(object, level = level, ...)
  if (is.character(parm)) {
    unknown <- setdiff(parm, c(as.character(rows$variable), rownames(rows)))
    if (length(unknown) > 0) {
      refuse("`parm` takes variables, or names as coef() gives them, and not ", toString(unknown))
    }
    parm <- rows$variable %in% parm | rownames(rows) %in% parm
  }
  bounds <- as.matrix(rows[parm %||% TRUE, c("lower", "upper")])
  `colnames<-`(bounds, paste(format(50 + c(-50, 50) * level, trim = TRUE, digits = 3), "%"))
}

# The table of stages, with rows named as in "Survived=Yes|2".
parameters <- function(model, ...) {
  rows <- as.data.frame(summary(model, ...))
  from <- rows[["from"]] %||% ""
  stage <- paste0(ifelse(is.na(from) | from == "", "", paste0(from, ":")), rows$stage)
  `rownames<-`(rows, make.unique(paste0(rows$variable, "=", rows$level, "|", stage)))
}
