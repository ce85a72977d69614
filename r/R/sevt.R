# Exchanges models with the package stagedtrees, and shares some names with it.

as_sevt <- function(model, ...) {
  if (missing(model) || !(inherits(model, "floret_model") || is.character(model))) {
    return(hand_over("as_sevt", model, ...))
  }
  sevt_of_model(model, ...)
}

sevt_of_model <- function(x, frame = NULL, ...) {
  code <- run("convert", list(x, "-", to = "r", data = frame, ...))[["output"]]
  eval(str2expression(rawToChar(code)), new.env(parent = baseenv()))
}

from_sevt <- function(sevt) {
  if (!inherits(sevt, "sevt")) {
    refuse("`sevt` must be a model of the package stagedtrees")
  }
  variables <- names(sevt[["tree"]])
  edges <- lapply(variables, edges_of, sevt)
  call_java("io.sevt.SevtObject", "model", list(variables, edges, sevt[["lambda"]] %||% 0, sevt[["class"]]))
}

edges_of <- function(variable, sevt) {
  levels <- as.character(sevt[["tree"]][[variable]])
  is_root <- variable == names(sevt[["tree"]])[[1]]
  stages <- if (is_root) "1" else as.character(sevt[["stages"]][[variable]])
  edges <- data.frame(level = factor(levels, levels), stage = rep(stages, each = length(levels)))
  edges$stage[edges$stage %in% sevt[["name_unobserved"]][1]] <- NA
  by_stage <- sevt[["prob"]][[variable]]
  edges$probability <- unlist(by_stage[if (is_root) 1 else stages], use.names = FALSE)
  counts <- sevt[["ctables"]][[variable]]
  edges$count <- if (!is.null(counts)) as.double(t(matrix(counts, ncol = length(levels))))
  edges
}

# Where this package masks a function of stagedtrees, that one still gets what is meant for it.
is_theirs <- function(first) missing(first) || inherits(first, "sevt") && isNamespaceLoaded("stagedtrees")

hand_over <- function(name, first, ...) {
  if (!isNamespaceLoaded("stagedtrees")) {
    refuse(name, "() needs a model as its first argument")
  }
  theirs <- getExportedValue("stagedtrees", name)
  if (missing(first)) theirs(...) else theirs(first, ...)
}

.onAttach <- function(libname, pkgname) {
  setHook(packageEvent("stagedtrees", "attach"), function(...) {
    packageStartupMessage("For Floret's models, write floret::prob() and floret::ceg(), or attach floret last.")
  })
}
