source("examples/r/floret.R")

model <- floret$learn(Titanic)  # a table, or any data frame

print(subset(floret$stages(model), variable == "Sex"))
print(floret$distribution(model, "Survived", given = c(Class = "3rd", Sex = "Female")))
print(floret$predict(model, "Survived", data.frame(Class = c("1st", "Crew"), Sex = c("Female", NA))))

classical <- floret$Learner$defaults()$withSearch(floret$Search$backwardMerging())
print(floret$learn(Titanic, classical)$bic())
