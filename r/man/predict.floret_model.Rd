\name{predict.floret_model}
\alias{predict.floret_model}
\alias{simulate.floret_model}
\title{Predict and Simulate}
\description{
\code{predict} predicts a variable in each row. Missing values and absent columns are averaged over. For a panel, it
predicts each person's next level. \code{simulate} draws rows, or a panel's histories.
}
\usage{
\method{predict}{floret_model}(object, newdata = NULL, frame = NULL, ..., target = NULL, type = "frame")

\method{simulate}{floret_model}(object, nsim = 1000, seed = NULL, ..., rows = nsim)
}
\arguments{
  \item{object}{A model.}
  \item{newdata}{The rows to predict.}
  \item{frame}{The rows, in the form \code{predict(model, target, frame)}.}
  \item{target}{What to predict. By default the model's own target, or else its last variable.}
  \item{type}{\code{"frame"} for everything, \code{"class"} for a factor of the likeliest levels, or \code{"prob"} for a
    matrix of probabilities. \code{"response"} is \code{"prob"}, but of two levels it gives only the second.}
  \item{nsim, rows}{The number of rows to draw.}
  \item{seed}{By default one is drawn by R, so that \code{\link{set.seed}} applies.}
  \item{\dots}{Options, which \code{\link{arguments}} lists.}
}
\value{
By default \code{predict} gives a data frame with the level \code{predicted} and \code{P(level)} for each level. Its
flags are \code{impossible} (1 if the model rules the row out), \code{unknown} (how many levels were new, and so taken
as missing) and \code{standardError} (if the answer was sampled).

\code{simulate} gives a data frame of factors, with the attribute \code{seed}.
}
\examples{
model <- learn(Titanic)
people <- data.frame(Class = c("1st", "Crew"), Sex = c("Female", NA))
predict(model, people)
predict(model, people, type = "class")
simulate(model, 5, seed = 1)
}
