\name{plot.floret_model}
\alias{plot.floret_model}
\alias{report}
\title{Draw a Model, or Write Its Report}
\description{
\code{plot} draws the chain event graph, or another picture, scaled to fit the current device. \code{report} writes one
HTML file to read in a browser.
}
\usage{
\method{plot}{floret_model}(x, kind = NULL, ..., output = NULL)

report(model, output, ...)
}
\arguments{
  \item{x, model}{A model.}
  \item{kind}{\code{"ceg"}, \code{"tree"}, \code{"bars"}, \code{"points"} or \code{"dag"}, among others, and
    \code{"dynamic"} or \code{"curves"} for a panel.}
  \item{output}{The file to write. For \code{plot}, it takes the place of the device, and its name ends in
    \file{.pdf}, \file{.svg}, \file{.png}, \file{.dot}, \file{.tikz} or \file{.tex}. A PDF written in this way keeps its
    labels as text, while the device \code{\link{pdf}} is given their outlines.}
  \item{\dots}{Options, which \code{\link{arguments}} lists. With \code{data}, the report also checks the model.}
}
\value{Invisibly, \code{plot} gives the model and \code{report} the name of the file.}
\examples{
model <- learn(Titanic)
plot(model, risk = c(Survived = "No"))
plot(model, kind = "bars", variable = "Survived")
report(model, tempfile(fileext = ".html"), data = Titanic)
}
