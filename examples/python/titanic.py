import pandas as pd

import floret

titanic = pd.read_csv("examples/titanic.csv")  # Freq holds the counts
titanic["Age"] = pd.Categorical(titanic["Age"], ["Child", "Adult"])
model = floret.learn(titanic)

print(floret.stages(model).query("variable == 'Sex'"))
print(floret.distribution(model, "Survived", given={"Class": "3rd", "Sex": "Female"}))
print(floret.predict(model, "Survived", pd.DataFrame({"Class": ["1st", "Crew"], "Sex": ["Female", None]})))

classical = floret.Learner.defaults().withSearch(floret.Search.backwardMerging())
print(floret.learn(titanic, classical).bic())
