# What the importer knows about tables. Names match without regard to case, accents, punctuation or a unit.
columns:
  date: [date, day, datum, tag, fecha, data, jour, dato, дата, 日付, date time, datetime, timestamp, date of measurement]
  time: [time, zeit, uhrzeit, heure, hora, ora, tijd, time of day]
  start: [start time, start, from, bedtime]
  end: [end time, end, to, wake time]
  weight: [weight, body weight, bodyweight, body mass, weigh in, wt, gewicht, körpergewicht, poids, peso, vikt, vægt,
    vekt, paino, waga, вес, 体重, kg, lb, lbs, pounds, st, stone, stones, st lb, st lbs]
  weight_unit: [weight unit]
  steps: [steps, step count, daily steps, total steps, schritte, pas, pasos, passi, passos, stappen, steg, kroki, шаги]
  sleep: [sleep, asleep, slept, time asleep, sleep duration, sleep time, total sleep, schlaf, schlafdauer, sommeil,
    sueño, sonno, sono, slaap, sömn, сон]
  light: [light]
  deep: [deep]
  rem: [rem]
  awake: [awake]
  activity: [activity, activity type, workout, sport, aktivität, aktivitätstyp, activité, type d'activité, actividad,
    tipo de actividad, tipo di attività, activiteittype]
  exercise: [exercise, exercise name, exercise title, lift, übung, name der übung, exercice, nom de l'exercice,
    ejercicio, nombre del ejercicio]
  duration: [duration, workout duration, exercise minutes, minutes, dauer, durée, duración, durata, duur]
  seconds: [seconds, sekunden, secondes, segundos]
  distance: [distance, distanz, entfernung, strecke, distancia, distanza, afstand, km, miles]
  distance_unit: [distance unit]
  set: [set order, set index, set, reihenfolge festlegen, ordre de la série, orden de las series]
  set_type: [set type]
  sets: [sets, sätze]
  reps: [reps, repetitions, reps per set, wiederh, wiederholungen, réps, répétitions, repeticiones]
  energy: [calories, energy, kcal, kj, kilojoules, kalorien, energie, calorías, energía, calorie, calorieën,
    total calories]
  eaten: [calories in, calories eaten, calories consumed, intake, energy intake]
  burned: [calories burned, exercise calories]
  protein: [protein, eiweiß, protéines, proteína, proteínas, proteine, eiwit]
  food: [food, food name, lebensmittel, aliment]
  meal: [meal, group, mahlzeit, repas, comida]
  mood: [mood, mood score, mood rating, stimmung, laune, humeur, ánimo, estado de ánimo, umore, humor, stemming, настроение]
  metric: [metric, measurement]
  unit: [unit, units, einheit, unité]
  amount: [amount, value]
  note: [note, notes, comment, comments, exercise notes, notiz, notizen, notas, remarque]

words:
  total: [total, totals, daily total, day total, sum, summe, gesamt, totale, totaal, suma, итого]
  summary: [average, avg, mean, median, min, max, subtotal, weekly total, week total, monthly total, grand total,
    weekly average, goal, target, mittelwert, durchschnitt, moyenne, promedio, media, gemiddelde]
  warmup: [w, warmup, warm up]
  assisted: [assisted, assisté, unterstützt, asistid]
  not_a_workout: [calorie adjustment]
  mood_1: [awful, terrible, very bad, very low]
  mood_2: [bad, low, poor]
  mood_3: [ok, okay, meh, neutral, so so]
  mood_4: [good]
  mood_5: [great, very good, excellent, rad]
  pool: [swim, schwimm, natation, natación, nuoto, zwem]
  track: [track run, rowing, rudern]

# The first format that fits a header reads its table. It fits when the header has every column in `needs` and, if there
# are `marks`, one of those. `rename` gives a column another meaning, and `units` are those that the app never states.
# `note` is shown in the preview, and `advice` when there is nothing to import.
formats:
  - source: Hevy
    needs: [start, exercise, set]
    marks: [exercise title]
    kinds: [strength_set]
    rename: {weight: load}
  - source: Strong
    needs: [date, exercise, set, reps, seconds]
    kinds: [strength_set]
    rename: {weight: load}
  - source: MyFitnessPal
    needs: [date, exercise]
    marks: [exercise calories]
    kinds: [activity, steps, strength_set]
    rename: {weight: load}
  - source: MyFitnessPal
    needs: [date, meal, energy]
    marks: [polyunsaturated fat]
    kinds: [food]
  - source: Cronometer
    needs: [date, energy]
    marks: [net carbs, b1 thiamine]
    kinds: [food]
  - source: Cronometer
    needs: [date, food, amount]
    marks: [category]
    kinds: [food]
    advice: It names foods but gives no nutrients. Export Daily Nutrition (dailysummary.csv) and attach that.
  - source: Cronometer
    needs: [date, metric, unit, amount]
    marks: [group]
    kinds: [weight, sleep, steps]
  - source: Fitbit
    needs: [date, weight]
    marks: [logid]
    kinds: [weight]
    units: {weight: lb}
    date_order: mdy
    note: Fitbit writes this file in pounds and with the month first, whatever the account's settings.
  - {source: Fitbit, needs: [date, steps], marks: [sedentary], kinds: [steps]}
  - {source: Fitbit, needs: [end, sleep], marks: [number of awakenings], kinds: [sleep]}
  - source: Garmin
    needs: [activity, date, time]
    marks: [favorite, favorit, favori, favorito, preferito, favoriet]
    kinds: [activity]
    rename: {time: duration, energy: burned}
    units: {duration: min}
    short_distances: true
    note: Garmin gives track runs and rows in metres, and swims in metres, or in yards beside miles.
  - {source: Garmin, needs: [time, weight], marks: [skeletal muscle mass, skelettmuskelmasse], kinds: [weight]}
  - {source: Withings, needs: [start, end, light, deep], kinds: [sleep]}
  - {source: Withings, needs: [date, weight], marks: [fat mass], kinds: [weight]}
  - {source: Withings, needs: [start, end, activity], marks: [from manual], kinds: [activity],
    rename: {date: data, energy: burned}}
  - {source: Spreadsheet, needs: [exercise, reps], kinds: [strength_set], rename: {weight: load}}
  - {source: Spreadsheet, needs: [], kinds: [weight, steps, sleep, food, activity, mood]}
