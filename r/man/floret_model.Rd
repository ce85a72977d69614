\name{floret_model}
\alias{floret_model}
\alias{print.floret_model}
\alias{summary.floret_model}
\alias{logLik.floret_model}
\alias{nobs.floret_model}
\alias{coef.floret_model}
\alias{confint.floret_model}
\title{Read a Model}
\description{
A model is an ordinary R value, which \code{\link{saveRDS}} saves and parallel workers can be sent. It holds the counts
of its stages, but not its rows. \code{\link{AIC}} and \code{\link{BIC}} work on it too.
}
\usage{
\method{print}{floret_model}(x, ...)

\method{summary}{floret_model}(object, variable = NULL, ...)

\method{logLik}{floret_model}(object, ...)

\method{nobs}{floret_model}(object, ...)

\method{coef}{floret_model}(object, ...)

\method{confint}{floret_model}(object, parm = NULL, level = 0.95, ...)
}
\arguments{
  \item{x, object}{A model.}
  \item{variable}{The one variable to describe.}
  \item{parm}{Some variables, or the names or numbers of some probabilities. By default, all.}
  \item{level}{The intervals' level.}
  \item{\dots}{For \code{summary} and \code{confint}, the options of \code{arguments("summary")}, such as
    \code{interval = "wilson"}. By default the intervals allow for the search.}
}
\details{
For a panel, \code{nobs} counts people, and \code{coef} and \code{confint} give the stages after the first wave.
\code{logLik} is that of the first wave and of the stages' counts. It takes missed waves as they were filled in, and
leaves out any scaling of hazards by wave. \code{\link{score}} gives the likelihood of just what was recorded.
}
\value{
\code{summary} gives a \code{\link{floret_result}} with a row for each level of each stage. \code{coef} gives those
probabilities, and \code{confint} a matrix of their bounds, named as in \code{Survived=Yes|2} for stage 2.
}
\examples{
model <- learn(Titanic)
summary(model, "Survived")
confint(model, "Sex")
BIC(model, learn(Titanic, search = "bhc"))
}
