# What the importer may ask a person, and the answers that they may give.

# What a column of an unknown table may be. The word after an underscore is its unit, unless the header states one.
meanings:
  ignore: Do not import
  date: Date
  time: Time of day
  start: Start, or bedtime
  end: End, or time of waking
  weight: Body weight
  waist_cm: Waist, in cm
  waist_in: Waist, in inches
  steps: Steps of the whole day
  steps_part: Steps of a part of the day
  sleep: Time asleep
  activity: Name of a workout
  duration: Length of a workout
  distance: Distance
  burned: Energy burned in a workout
  exercise: Name of a lift
  load: Load lifted
  reps: Repetitions
  sets: Number of sets
  rpe: Effort of a set (RPE)
  workout: Title of a workout of lifts
  food: Name of a food
  meal: Meal
  eaten: Energy eaten
  breakfast: Energy of breakfast
  lunch: Energy of lunch
  dinner: Energy of dinner
  snack: Energy of snacks
  snack2: Energy of a second snack
  snack3: Energy of a third snack
  protein: Protein
  carbohydrate: Carbohydrate
  fat: Fat eaten
  fibre: Fibre
  water: Water
  water_ml: Water, in ml
  mood: Mood
  note: Note

# For each field of `Answers`.
choices:
  weight_unit: {kg: kilograms, lb: pounds}
  distance_unit: {km: kilometres, mi: miles}
  date_order: {DMY: day before month, MDY: month before day, YMD: year first}
  energy_unit: {kcal: kilocalories, kJ: kilojoules}
  duration_unit: {h: hours, min: minutes, s: seconds}
  decimal_mark: {point: "a point, as in 1,250.5", comma: "a comma, as in 1.250,5"}
  mood_scale: {"5": out of 5, "10": out of 10}
  water_unit: {ml: millilitres, l: litres, oz: fluid ounces, cups: US cups, glasses: glasses of 250 ml}
  waist_unit: {cm: centimetres, in: inches}

# The columns that each answer settles, and the units that they may be in.
units:
  weight_unit: {columns: [weight, load], either: kg or lb}
  distance_unit: {columns: [distance], either: km or miles}
  energy_unit: {columns: [energy, eaten, burned, breakfast, lunch, dinner, snack, snack2, snack3], either: kcal or kJ}
  duration_unit: {columns: [sleep, light, deep, rem, duration], either: "hours, minutes or seconds"}
  water_unit: {columns: [water], either: "ml, litres, ounces, cups or glasses"}
  waist_unit: {columns: [waist], either: cm or inches}

# Bare numbers need no question if their median lies in one unit's range.
usual:
  sleep: {h: [3, 14], min: [180, 840], s: [10800, 50400]}
  duration: {h: [0.166, 3], min: [10, 180], s: [600, 10800]}
  water: {ml: [150, 15000]}
  waist: {in: [20, 55], cm: [65, 250]}
  breakfast: &meal {kcal: [30, 1200]}
  lunch: *meal
  dinner: *meal
  snack: *meal
  snack2: *meal
  snack3: *meal

# What a profile answers, by its units and its country. Countries where both orders of a date are common, such as Canada,
# or where the year comes first, settle nothing.
by_units:
  metric: {weight_unit: kg, distance_unit: km}
  imperial: {weight_unit: lb, distance_unit: mi}
date_orders:
  MDY: US
  DMY: AR AT AU BD BE BG BR CH CL CO CZ DE DK EG ES FI FR GB GR HR ID IE IL IN IT MX NL NO NZ PE PK PL PT RO RU SK TR UA VN

# Beyond these, the person is asked before an import is saved.
plausible:
  # The least and the most of a typical day, in kcal, hours, kg and ml. Many log only a part of their food.
  day: {intake: [30, 6000], sleep: [1, 13], weight: [35, 250], water: [150, 10000]}
  # With this many days on both sides, intake is judged by the person's own, which shows kilojoules taken for calories.
  few_days: 5
  # No body weight changes by this factor from one weigh-in to the next.
  leap: 1.4
  # So many entries seldom have one name.
  many_alike: {food: 5, activity: 10, strength_set: 12}
