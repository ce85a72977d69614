# Brings R's many kinds of table and column down to a frame of plain vectors and factors.

is_data <- function(value) is.data.frame(value) || is.table(value) || is.array(value) && length(dim(value)) > 1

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
  if (inherits(data, "stslist")) {
    sequence_rows(data)
  } else if (is.data.frame(data)) {
    data
  } else if (is.matrix(data) && !inherits(data, c("table", "ftable")) && is.null(names(dimnames(data)))) {
    matrix_rows(data)
  } else {
    cell_rows(without_margins(as.table(data)))
  }
}

# TraMineR spells a missed wave, and the time after a sequence has ended, as levels.
sequence_rows <- function(sequences) {
  if (!is.null(attr(sequences, "weights"))) {
    message("The weights of the sequences are not used. To use them, give the original data frame and `weight`.")
  }
  list2DF(lapply(sequences, factor, attr(sequences, "alphabet")))
}

# With no more rows than this, a matrix of whole numbers may well be a cross-tabulation.
most_tabulated <- 10

matrix_rows <- function(cells) {
  whole <- is.numeric(cells) && isTRUE(all(cells >= 0 & cells == round(cells)))
  if (whole && nrow(cells) %in% 2:most_tabulated && any(cells > nrow(cells))) {
    refuse("the matrix may hold counts; if so, use as.table(), and if its rows are observations, use as.data.frame()")
  }
  as.data.frame(cells)
}

# The totals from addmargins() are no level.
without_margins <- function(table) {
  levels_to_keep <- function(labels, along) {
    is_sum <- labels %in% "Sum"
    totals <- marginSums(table, along)
    !(is_sum & length(labels) > 1 & isTRUE(all.equal(sum(totals[is_sum]), sum(totals[!is_sum]))))
  }
  table <- provideDimnames(table)
  do.call(`[`, c(list(table), unname(Map(levels_to_keep, dimnames(table), seq_along(dim(table)))), drop = FALSE))
}

cell_rows <- function(table) {
  given <- names(dimnames(table))
  frame <- as.data.frame.table(table, responseName = if ("Freq" %in% given) "count" else "Freq")
  # as.data.frame() turns "Age group" into "Age.group".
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
    formatC(as.double(values), digits = 15, format = "fg", width = 1)
  } else {
    as.character(values)
  }
}
