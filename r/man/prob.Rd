\name{prob}
\alias{prob}
\alias{distribution}
\alias{effect}
\alias{forecast}
\title{Probabilities, Effects and Forecasts}
\description{
\code{prob} gives the probability of some events, or the distribution of some variables. From data it comes with an
interval. \code{distribution} gives one variable's as a plain data frame.

\code{effect} estimates the effect of a treatment, adjusted for the columns before it or for those in \code{adjust}.

\code{forecast} gives the shares of a panel's levels over time, or the time \code{until} one is reached.
}
\usage{
prob(subject, ...)

distribution(model, variable, given = NULL, ...)

effect(subject, outcome, treatment, ...)

forecast(model, variable = NULL, ...)
}
\arguments{
  \item{subject}{\link[=floret-data]{Data}, or a model.}
  \item{model}{A model.}
  \item{variable, treatment}{The name of a variable.}
  \item{outcome, given}{An event, such as \code{c(Survived = "Yes")}, \code{list(Class = c("1st", "2nd"))} for either
    level, or text such as \code{"Class!=Crew"}.}
  \item{\dots}{Options, which \code{\link{arguments}} lists. For \code{prob}, those without a name are the events or
    variables. For \code{effect}, \code{plot = TRUE} draws a forest plot.}
}
\value{A \code{\link{floret_result}}, except from \code{distribution}.}
\examples{
model <- learn(Titanic)
prob(model, c(Survived = "Yes"), given = list(Class = c("1st", "2nd")))
distribution(model, "Class", given = c(Survived = "Yes"))
effect(Titanic, c(Survived = "Yes"), treatment = "Sex", plot = TRUE)

truth <- random(variables = 5, seed = 1)
panel <- learn(simulate(truth, 300, seed = 1), waves = c(state = "X1..X5"))
forecast(panel, ahead = 2)
}
