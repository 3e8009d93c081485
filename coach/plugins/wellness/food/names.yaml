# How people's words for foods differ from USDA's. Plurals, accents and case do not matter.

# Words of a query that say nothing about the food.
fillers: a an the of some my organic homemade leftover
# Words of a USDA name that a person would leave out.
plain: raw cooked plain regular fresh with or in on and prepared commercial commercially enriched type all varieties 100 boiled drained
# First words of a USDA name that are only its shelf, as in "Nuts, almonds".
classes: beverages alcoholic fish nuts seeds spices crustaceans mollusks snacks candies cereals cheese melons squash
# Parts of a USDA name that do not narrow it.
asides: '\((?![A-Z]).*?\)|,? NS as to [^,]*|,? NFS|,? without (added )?salt|, no added fat|, mature seeds|, dry heat|, ready-to-(eat|serve)|, mixed species'

synonyms: {}
defaults: {}
