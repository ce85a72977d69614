# A result is its main table, which prints as the whole answer in words for as long as it is unchanged.

new_result <- function(reply) {
  structure(reply[["frame"]], answer = reply, class = c("floret_result", "data.frame"))
}

answer_of <- function(result) {
  attr(result, "answer") %||% refuse("this is not a whole result of Floret's, such as effect() gives")
}

result_tables <- function(result) answer_of(result)[["frames"]]

result_fields <- function(result) {
  connection <- rawConnection(answer_of(result)[["fields"]])
  on.exit(close(connection))
  decode(connection)
}

print.floret_result <- function(x, ...) {
  answer <- attr(x, "answer")
  if (identical(as.data.frame(x), answer[["frame"]])) {
    writeLines(trimws(answer[["text"]], whitespace = "\n"))
  } else {
    print(as.data.frame(x), ...)
  }
  invisible(x)
}

plot.floret_result <- function(x, ...) {
  draw(answer_of(x)[["picture"]] %||% refuse("this result has no picture; ask for it with plot = TRUE"))
  invisible(x)
}

as.data.frame.floret_result <- function(x, ...) structure(x, answer = NULL, class = "data.frame")

`[.floret_result` <- function(x, ...) {
  x <- as.data.frame(x)
  NextMethod()
}
