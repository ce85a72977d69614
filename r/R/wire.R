# Writes and reads the values that cross the bridge, as the Java class Wire lays them out.

# A value as nested lists of vectors, so that a long column is never copied into a longer message.
encode <- function(value) {
  if (is.null(value)) {
    return(charToRaw("N"))
  }
  if (inherits(value, "sevt")) {
    value <- from_sevt(value)
  }
  if (inherits(value, "floret_model")) {
    return(list(charToRaw("M"), counted(value[["bytes"]])))
  }
  if (inherits(value, "floret_java")) {
    return(encode(value[["source"]]))
  }
  if (inherits(value, "floret_call")) {
    return(list(charToRaw("C"), lapply(value, encode)))
  }
  if (inherits(value, "formula")) {
    value <- columns_named(value)
  }
  if (is_data(value)) encode_frame(plain_frame(value)) else encode_vector(value)
}

columns_named <- function(formula) {
  if (length(formula) != 2 || !all(all.names(formula) %in% c("~", "+", all.vars(formula)))) {
    refuse("a formula can only list columns, as in ~ age + sex")
  }
  all.vars(formula)
}

encode_vector <- function(value) {
  if (!is.atomic(value) && !(is.list(value) && !is.object(value))) {
    refuse("Floret cannot take an object of class ", class(value)[[1]], "; give a data frame, a list or a vector")
  }
  # quantile() names its points, though they are no pairs.
  if (is.numeric(value) && all(grepl("^[0-9.]+%$", names(value)))) {
    names(value) <- NULL
  }
  if (!is.null(names(value))) {
    pairs <- Map(function(name, item) list(text_bytes(name), encode(item)), names(value), as.list(value))
    return(list(charToRaw("O"), length(value), pairs))
  }
  if (is.list(value) || length(value) != 1) {
    return(list(charToRaw("L"), length(value), lapply(value, encode)))
  }
  encode_single(value)
}

encode_single <- function(value) {
  if (is.na(value)) {
    refuse("NA cannot stand in an argument")
  }
  if (is.logical(value)) {
    return(charToRaw(if (value) "T" else "F"))
  }
  if (is.numeric(value)) {
    return(list(charToRaw(if (value == round(value) && abs(value) < 2^53) "I" else "D"), as.double(value)))
  }
  text <- spell(value)
  list(charToRaw("S"), text_bytes(if (startsWith(text, "~/")) path.expand(text) else text))
}

encode_frame <- function(frame) {
  list(charToRaw("X"), length(frame), Map(encode_column, names(frame), frame))
}

encode_column <- function(name, values) {
  head <- function(kind) list(text_bytes(name), charToRaw(kind), length(values))
  if (is.numeric(values)) {
    return(list(head("n"), as.double(values)))
  }
  coded <- if (is.factor(values)) code_factor(values) else code_values(values)
  kind <- if (is.ordered(values)) {
    "o"
  } else if (is.factor(values)) {
    "f"
  } else {
    "t"
  }
  levels <- writeBin(utf8(spell(coded$levels)), raw(), useBytes = TRUE)
  list(head(kind), coded$codes, length(coded$levels), counted(levels))
}

code_factor <- function(values) {
  if (anyNA(levels(values))) {
    values <- factor(values, setdiff(levels(values), NA))
  }
  list(levels = levels(values), codes = as.integer(values))
}

# unique() is slow on a long column, whose first rows mostly hold all its values.
code_values <- function(values) {
  distinct <- function(some) unique(some[!is.na(some)])
  levels <- distinct(utils::head(values, 1000))
  codes <- match(values, levels)
  if (anyNA(codes)) {
    rest <- which(is.na(codes))
    levels <- c(levels, distinct(values[rest]))
    codes[rest] <- match(values[rest], levels)
  }
  list(levels = levels, codes = codes)
}

text_bytes <- function(text) counted(charToRaw(utf8(text)))

counted <- function(bytes) list(length(bytes), bytes)

# A byte that is no letter in its encoding is spelt as in <e9>, so that different values stay different.
utf8 <- function(text) {
  other <- Encoding(text) == "latin1" | !validUTF8(text)
  text[other] <- iconv(enc2utf8(text[other]), "UTF-8", "UTF-8", sub = "byte")
  text
}

send <- function(pieces, connection) {
  if (is.list(pieces)) {
    for (piece in pieces) {
      send(piece, connection)
    }
  } else {
    writeBin(pieces, connection, endian = "little")
  }
}

decode <- function(connection) {
  switch(
    rawToChar(take(connection, "raw")),
    "N" = NULL,
    "T" = TRUE,
    "F" = FALSE,
    "D" = ,
    "I" = take_numbers(connection, 1),
    "B" = take_bytes(connection),
    "S" = take_text(connection),
    "M" = new_model(take_bytes(connection)),
    "J" = new_java(NULL, take_text(connection)),
    "L" = simplified(lapply(seq_len(take(connection, "integer")), function(place) decode(connection))),
    "O" = take_named(connection, decode),
    "X" = list2DF(take_named(connection, take_column))
  )
}

# Single values of one type make a vector.
simplified <- function(items) {
  types <- unique(vapply(items, typeof, ""))
  if (length(types) == 1 && types %in% c("logical", "double", "character") && all(lengths(items) == 1)) {
    return(unlist(items))
  }
  items
}

take_named <- function(connection, take_value) {
  values <- vector("list", take(connection, "integer"))
  for (place in seq_along(values)) {
    names(values)[place] <- take_text(connection)
    values[place] <- list(take_value(connection))
  }
  values
}

take_column <- function(connection) {
  kind <- rawToChar(take(connection, "raw"))
  rows <- take(connection, "integer")
  if (kind == "n") {
    return(take_numbers(connection, rows))
  }
  codes <- take(connection, "integer", rows)
  codes[codes < 1] <- NA
  count <- take(connection, "integer")
  levels <- readBin(take_bytes(connection), "character", count)
  Encoding(levels) <- "UTF-8"
  if (kind == "t") levels[codes] else structure(codes, levels = levels, class = c(if (kind == "o") "ordered", "factor"))
}

take_numbers <- function(connection, count) {
  numbers <- take(connection, "double", count)
  if (anyNA(numbers)) replace(numbers, is.na(numbers), NA) else numbers
}

take_text <- function(connection) {
  bytes <- take_bytes(connection)
  text <- rawToChar(bytes[bytes != 0])
  Encoding(text) <- "UTF-8"
  text
}

take_bytes <- function(connection) take(connection, "raw", take(connection, "integer"))

take <- function(connection, type, count = 1) {
  force(count)
  values <- readBin(connection, type, count, endian = "little")
  if (length(values) < count) {
    stop(errorCondition("the reply was cut short", class = "floret_end"))
  }
  values
}
