# Reads the value labels and missing values that haven brings from SPSS, Stata and SAS.

# With more values than this that have no label, a column is a measurement.
most_unlabelled <- 10

most_listed <- 6

no_answer <- paste0(
  "refus|^missing|missing$|(n.?t|not) know|unknown|unsure|not sure|no (answer|response|reply)",
  "|not (appl|asked|answ|stated|rec|avail|asc)|inapp|(^|valid |legitimate )skip(ped)?$|^(na|n/a|dk|iap|niu)$"
)

is_labelled <- function(values) {
  inherits(values, "haven_labelled") || (!is.factor(values) && !is.null(names(attr(values, "labels", exact = TRUE))))
}

unlabel_all <- function(columns, measured) {
  read <- Map(function(name, column) unlabel(name, column, measured), names(columns), columns)
  for (topic in c("missing", "number")) {
    codes <- unlist(lapply(read, `[[`, topic))
    if (length(codes) > 0) {
      more <- if (length(codes) > most_listed) paste(" and", length(codes) - most_listed, "more")
      message(
        c(missing = "Taken as missing", number = "Taken as a number")[[topic]],
        " in a labelled measurement: ",
        toString(utils::head(codes, most_listed)),
        more,
        c(missing = ". To keep one, remove its label.", number = ". If one means no answer, add `missing`.")[[topic]]
      )
    }
  }
  lapply(read, `[[`, "values")
}

# Gives the column's `values`, and says which labelled codes of a measurement became `missing` or stayed a `number`.
unlabel <- function(name, column, measured) {
  values <- as.vector(unclass(column))
  values[is_declared_missing(values, column)] <- NA
  labels <- attr(column, "labels", exact = TRUE) %||% stats::setNames(values[0], character())
  labels <- labels[!is_declared_missing(labels, column)]
  seen <- unique(values[!is.na(values)])
  others <- setdiff(seen, labels)
  if (!is.numeric(values) || !is_measurement(measured(name, names(labels)), labels, others)) {
    levels <- sort(union(labels, others), method = "radix")
    words <- names(labels)[match(levels, labels)]
    return(list(values = factor(match(values, levels), seq_along(levels), ifelse(is.na(words), spell(levels), words))))
  }
  labels <- labels[labels %in% seen]
  lacking <- means_no_answer(labels, others)
  described <- sprintf("%s = %s (%s)", name, spell(labels), names(labels))
  values[values %in% labels[lacking]] <- NA
  list(values = values, missing = described[lacking], number = described[!lacking])
}

# A tagged missing value is an NA already.
is_declared_missing <- function(values, column) {
  range <- attr(column, "na_range")
  within <- if (is.null(range)) FALSE else values >= range[[1]] & values <= range[[2]]
  is.na(values) | values %in% attr(column, "na_values") | within
}

is_measurement <- function(known, labels, others) {
  if (!is.na(known)) {
    return(known)
  }
  length(others) > max(most_unlabelled, length(labels)) || (length(others) > 0 && all(means_no_answer(labels, others)))
}

# 99 for "Refused" is no age, but 0 for "None" is a count, and 99 for "99 or older" is an age.
means_no_answer <- function(labels, others) {
  digits <- spell(labels)
  names_itself <- vapply(seq_along(labels), function(i) grepl(digits[[i]], names(labels)[[i]], fixed = TRUE), NA)
  far_above <- if (length(others) > 2) labels - max(others) > diff(range(others)) else FALSE
  like_a_code <- grepl("^(9+[5-9]|66+|77+|88+)$", digits) |
    (labels < 0 & all(others >= 0)) |
    (labels %in% 7:9 & far_above)
  grepl(no_answer, names(labels), ignore.case = TRUE) | (like_a_code & !names_itself)
}

# A few new rows cannot show whether a column is a measurement, so the options and the model are asked first.
measured_by <- function(model, options) {
  cut <- c(names(options[["cut"]]), names(options[["bin"]]))
  delayedAssign("levels", if (!is.null(model)) ask(facts = model)[["levels"]])
  function(name, labels) {
    if (name %in% cut) {
      return(TRUE)
    }
    own <- setdiff(levels[[name]], "(not recorded)")
    if (length(own) == 0) NA else !any(labels %in% own) && all(grepl("^<?-?[0-9]", own))
  }
}
