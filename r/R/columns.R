# Brings R's many kinds of table and column down to a frame of plain vectors and factors.

is_data <- function(value) is.data.frame(value) || length(dim(value)) > 1 || is.table(value)

# `measured` tells by its name and labels whether a labelled column holds numbers, or gives NA if it cannot.
plain_frame <- function(data, measured = function(name, labels) NA) {
  columns <- flat_columns(as_frame(data))
  labelled <- vapply(columns, is_labelled, NA)
  if (any(labelled)) {
    columns[labelled] <- unlabel_all(columns[labelled], measured)
  }
  list2DF(columns)
}

as_frame <- function(data) {
  if (is.data.frame(data)) {
    return(data)
  }
  if (is.matrix(data) && !inherits(data, c("table", "ftable")) && is.null(names(dimnames(data)))) {
    return(as.data.frame(data))
  }
  table <- as.table(data)
  frame <- as.data.frame(table)
  # as.data.frame() turns "Age group" into "Age.group".
  given <- names(dimnames(table))
  names(frame)[which(nzchar(given))] <- given[nzchar(given)]
  frame
}

# A column that is a matrix or a frame gives a column for each of its own, named as print() shows them.
flat_columns <- function(frame) {
  flatten <- function(name, values) {
    if (length(dim(values)) < 2) {
      return(stats::setNames(list(plain_column(values)), name))
    }
    inner <- flat_columns(as.data.frame(if (is.data.frame(values)) values else unclass(values)))
    own <- colnames(values) %||% seq_along(inner)
    stats::setNames(inner, if (length(inner) == 1) name else paste(name, own, sep = "."))
  }
  do.call(c, c(list(list()), unname(Map(flatten, names(frame), frame))))
}

plain_column <- function(values) {
  if (inherits(values, "POSIXlt")) {
    as.POSIXct(values)
  } else if (inherits(values, "hms")) {
    sub("^1970-01-01 ", "", spell(.POSIXct(as.double(values), "UTC")))
  } else if (inherits(values, "difftime")) {
    as.double(values)
  } else if (inherits(values, "integer64") && requireNamespace("bit64")) {
    as.character(values)
  } else if (is.list(values)) {
    vapply(values, function(cell) if (all(is.na(as.list(cell)))) NA_character_ else toString(cell), "")
  } else {
    values
  }
}

# Floret brings each of these to the spelling that it has in a file.
spell <- function(values) {
  if (inherits(values, "POSIXct")) {
    # format() cuts fractions off, where 0.1 is stored as 0.0999...
    sub("[.]?0*$", "", format(values + 5e-4, "%Y-%m-%d %H:%M:%OS3"))
  } else if (is.numeric(values)) {
    formatC(values, digits = 15, format = "fg", width = 1)
  } else {
    as.character(values)
  }
}
