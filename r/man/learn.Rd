\name{learn}
\alias{learn}
\alias{random}
\alias{edit.floret_model}
\title{Learn, Change or Invent a Model}
\description{
\code{learn} finds the stages of a table, or of a panel. \code{edit} changes a model by hand, with the edits made in the
order given. \code{random} draws a model at random.
}
\usage{
learn(frame, learner = NULL, reader = NULL, ...)

\method{edit}{floret_model}(name, ...)

random(...)
}
\arguments{
  \item{frame}{A data frame, a contingency table, or the name of a CSV or xlsx file. See \link{floret-data}.}
  \item{learner, reader}{Objects of the \link[=java]{Java library}, which take the place of all options.}
  \item{name}{A model.}
  \item{\dots}{Options, which \code{\link{arguments}} lists. The usual ones of \code{learn} are:
    \describe{
      \item{\code{order}, \code{drop}}{The columns to use, from the root down, or those to leave out.}
      \item{\code{search}}{Such as \code{"bhc"}. The default, \code{"auto"}, predicts well.}
      \item{\code{target}}{A variable to learn for predicting.}
      \item{\code{cut}, \code{bin}, \code{recode}, \code{missing}, \code{where}}{How to prepare columns and rows.}
      \item{\code{weight}, \code{strata}, \code{cluster}}{The columns of a survey's design.}
      \item{\code{waves}, or \code{id} and \code{time}}{The layout of a wide or a long panel.}
      \item{\code{seed}}{It is 1 by default, whatever \code{\link{set.seed}} was given, so that results repeat.}
    }}
}
\value{A \code{\link{floret_model}}.}
\examples{
model <- learn(Titanic)
model
edit(model, join = c("Sex", 1, 2), rename = c("Sex", 1, "upper"))

learn(mtcars, order = c("cyl", "wt", "am"), cut = list(wt = 3))
random(variables = 3, seed = 2)
}
