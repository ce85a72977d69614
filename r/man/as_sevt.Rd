\name{as_sevt}
\alias{as_sevt}
\alias{from_sevt}
\title{Exchange Models with stagedtrees}
\description{
Converts a model to and from the class \code{sevt} of the package \pkg{stagedtrees}, with its stages, probabilities and
counts. Neither direction needs that package.
}
\usage{
as_sevt(model, ...)

from_sevt(sevt)
}
\arguments{
  \item{model}{A model of Floret's. One with skips, impossible edges, stages that span variables, or over 1,048,576
    paths is refused.}
  \item{\dots}{First \code{frame}, the complete rows that the model was fitted to, and then any options for reading them.
    Without the rows, each stage's counts are shared among its situations. That is exact for joining stages, but not for
    splitting them.}
  \item{sevt}{A model of \pkg{stagedtrees}. A stage for which it has no probabilities gets the variable's overall
    shares. How its stages were found is unknown, so intervals take them as given.}
}
\details{
Both packages have \code{stages}, \code{prob}, \code{ceg} and \code{as_sevt}. If \pkg{floret} is attached last, each works
on the models of both. Otherwise write \code{floret::prob} and \code{floret::ceg} for Floret's models.
}
\value{A \code{sevt}, or a \code{\link{floret_model}}.}
\examples{
sevt <- as_sevt(learn(Titanic, search = "bhc"), Titanic)
sevt$stages$Sex
BIC(from_sevt(sevt))
}
