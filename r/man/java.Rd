\name{java}
\alias{java}
\alias{floret}
\alias{Learner}
\alias{Search}
\alias{DataFrame}
\title{Call the Java Library}
\description{
For what the functions do not offer. \code{$} reaches the methods and constants of a class, of an object, and of a model,
which is a \code{StagedTree}. \code{Learner}, \code{Search} and \code{DataFrame} are three of the classes. Such an object
is the recipe that makes it, so it can be saved, and it never changes. Give files by their full names.

\code{floret$learn} and the like are the package's functions. \code{floret$predict(model, target, frame)} is
\code{\link[=predict.floret_model]{predict}}.
}
\usage{
java(class)

Learner

Search

DataFrame

floret
}
\arguments{
  \item{class}{The name of a class after \code{dev.floret.}, such as \code{"gaps.Gaps"}.}
}
\value{The class. Its methods give numbers, text, data frames and models as R's own, and other objects as recipes.}
\examples{
classical <- Learner$defaults()$withSearch(Search$backwardMerging())$withGaps(java("gaps.Gaps")$DROP)
learn(Titanic, classical)$bic()
learn(airquality[c("Month", "Ozone")], classical, DataFrame$reader()$withBins("Ozone", 3))$order()
}
