# Keeps one Java process, and puts requests to it. Java ends when its connection closes, and holds nothing that the
# next one lacks.

state <- new.env(parent = emptyenv())

seconds_to_answer <- 30 * 24 * 60 * 60

refuse <- function(...) {
  stop(errorCondition(paste0(...), class = "floret_error"))
}

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

# Gives the value of a request, as the Java class Requests describes them.
ask <- function(...) {
  request <- encode(list(folder = getwd(), ...))
  process <- take_process()
  # After an interrupt, a reply is still on its way, so only a new process can go on.
  on.exit(hang_up(process))
  failure <- tryCatch(send(request, process$connection), error = identity, warning = identity)
  # If it is Java that has failed, its reply says why.
  if (!is.null(failure) && !socketSelect(list(process$connection), timeout = 1)) {
    stop(failure)
  }
  reply <- tryCatch(await(process$connection), floret_end = function(end) stopped(process))
  on.exit()
  hang_up(state$idle)
  state$idle <- process
  if (!is.null(reply[["error"]])) {
    refuse(reply[["error"]])
  }
  reply[["value"]]
}

await <- function(connection) {
  shown <- ""
  on.exit(redraw(shown, ""))
  repeat {
    reply <- decode(connection)
    if (!is.null(reply[["note"]])) {
      message(reply[["note"]])
    } else if (!is.null(reply[["progress"]])) {
      shown <- redraw(shown, reply[["progress"]])
    } else {
      return(reply)
    }
  }
}

redraw <- function(old, new) {
  if (interactive() && old != new) {
    cat("\r", format(new, width = nchar(old, "width")), if (new == "") "\r", sep = "", file = stderr())
    utils::flush.console()
  }
  new
}

take_process <- function() {
  command <- java_command()
  process <- state$idle
  state$idle <- NULL
  # A fork must leave its parent's process alone. An idle one has nothing to say, unless it has ended.
  usable <- is_connected(process) &&
    process$owner == Sys.getpid() &&
    identical(process$command, command) &&
    !socketSelect(list(process$connection), timeout = 0)
  if (usable) {
    return(process)
  }
  hang_up(process)
  start_process(command)
}

java_command <- function() {
  home <- Sys.getenv("JAVA_HOME")
  program <- paste0("java", if (.Platform$OS.type == "windows") ".exe")
  folders <- if (nzchar(home)) file.path(home, "bin") else strsplit(Sys.getenv("PATH"), .Platform$path.sep)[[1]]
  found <- Filter(function(file) utils::file_test("-f", file), file.path(folders, program))
  if (length(found) == 0) {
    refuse("cannot find Java", if (nzchar(home)) paste(" in", home), "; install version 17 or later, or set JAVA_HOME")
  }
  # Java refuses to start with two collectors, so the user's choice replaces ours.
  chosen <- Sys.getenv(c("FLORET_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"))
  c(
    found[[1]],
    c("-Xlog:disable", "-XX:+DisplayVMOutputToStderr"),
    if (!any(grepl("-XX:\\+Use\\w*GC", chosen))) "-XX:+UseParallelGC",
    scan(text = Sys.getenv("FLORET_JAVA_OPTS"), what = "", quiet = TRUE),
    c("-cp", system.file("java", "floret.jar", package = "floret"), "dev.floret.cli.bridge.Bridge", "r")
  )
}

start_process <- function(command) {
  process <- list(command = command, owner = Sys.getpid(), log = tempfile("java", tempdir(check = TRUE)))
  output <- pipe(in_background(paste(c(shQuote(command), "2>", shQuote(process$log)), collapse = " ")), "r")
  on.exit(close(output))
  line <- ""
  while (!grepl("^[0-9]+ [0-9a-f-]+$", line)) {
    line <- readLines(output, 1)
    if (length(line) == 0) {
      stopped(process)
    }
  }
  address <- strsplit(line, " ")[[1]]
  process$connection <- socketConnection(
    "127.0.0.1",
    as.integer(address[[1]]),
    blocking = TRUE,
    open = "r+b",
    timeout = seconds_to_answer,
    options = "no-delay"
  )
  writeBin(charToRaw(address[[2]]), process$connection)
  process
}

# In the background, Java does not hear a Ctrl-C that was meant for other code, and R never has to wait for it to end.
in_background <- function(command) {
  if (.Platform$OS.type == "windows") {
    return(paste("start \"\" /b", command))
  }
  # Under the C locale, Java garbles accented file names.
  paste(if (Sys.getlocale("LC_CTYPE") %in% c("C", "POSIX")) "LC_ALL=C.UTF-8", command, "&")
}

stopped <- function(process) {
  said <- if (file.exists(process$log)) utils::head(readLines(process$log, warn = FALSE), 10)
  ran <- paste("Java stopped. Floret needs version 17 or later, and ran", process$command[[1]])
  refuse(paste(c(ran, said), collapse = "\n"))
}

# After closeAllConnections(), the number of the connection may be another's.
is_connected <- function(process) {
  number <- as.integer(process$connection)
  isTRUE(number %in% getAllConnections()) &&
    identical(attr(getConnection(number), "conn_id"), attr(process$connection, "conn_id"))
}

hang_up <- function(process) {
  if (is_connected(process)) {
    close(process$connection)
  }
}

.onUnload <- function(libpath) {
  hang_up(state$idle)
}
