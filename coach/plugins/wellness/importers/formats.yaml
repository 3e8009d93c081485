# What the importer knows about tables. Names match without regard to case, accents, punctuation or a unit.

# The names by which any table may call a column.
columns:
  date: [date, day, datum, tag, fecha, data, jour, dato, дата, 日付, date time, datetime, timestamp, date of measurement,
    päivämäärä, tarih, 日期, 날짜]
  time: [time, zeit, uhrzeit, temps, tiempo, tid, heure, hora, ora, tijd, time of day]
  start: [start time, start, from, bedtime, bed time, went to bed, von, de, desde, da, van, från, fra]
  end: [end time, end, to, wake time, wake up, wakeup, wake up time, woke up, bis, à, hasta, até, tot, till, til]
  weight: [weight, body weight, bodyweight, body mass, weigh in, wt, gewicht, körpergewicht, poids, peso, vikt, vægt,
    vekt, paino, waga, вес, 体重, kg, lb, lbs, pounds, st, stone, stones, st lb, st lbs]
  weight_unit: [weight unit]
  steps: [steps, step count, daily steps, total steps, schritte, pas, pasos, passi, passos, stappen, steg, kroki, шаги]
  sleep: [sleep, asleep, slept, time asleep, sleep duration, sleep time, total sleep, schlaf, schlafdauer, sommeil,
    sueño, sonno, sono, slaap, sömn, сон]
  light: [light, leicht, léger, ligero, leggero, leve, licht]
  deep: [deep, tief, profond, profundo, profondo, diep]
  rem: [rem]
  awake: [awake]
  activity: [activity, activity type, workout, sport, fitness discipline, aktivität, aktivitätstyp, activité, type d'activité,
    actividad, tipo de actividad, tipo di attività, activiteittype, aktivitetstyp, aktivitetstype, tipo de atividade]
  exercise: [exercise, exercise name, exercise title, lift, movement, übung, name der übung, exercice, nom de l'exercice,
    ejercicio, nombre del ejercicio, esercizio, nome dell'esercizio, exercício, nome do exercício, oefening, övning]
  duration: [duration, workout duration, exercise minutes, minutes, dauer, durée, duración, durata, duur]
  seconds: [seconds, sec, secs, duration seconds, sekunden, secondes, segundos]
  distance: [distance, distanz, entfernung, strecke, distancia, distanza, distans, afstand, km, miles]
  distance_unit: [distance unit]
  set: [set order, set index, set, reihenfolge festlegen, ordre de la série, orden de las series]
  set_type: [set type, settype, satztyp, type de série, tipo de serie]
  warmup: [warmup, warm up, is warmup, iswarmup, is warm up]
  workout: [workout name, workout title, title, routine, routine name, session name, workout day, name des workouts,
    trainingsname, nom de l'entraînement, nombre del entrenamiento, nombre de entrenamiento, nome dell'allenamento,
    nome do treino, rutina]
  workout_note: [workout notes, workout note, session notes, description, workout notizen, notes d'entraînement,
    notes de l'entraînement, notas del entrenamiento]
  rpe: [rpe, set rpe, rate of perceived exertion]
  rir: [rir, reps in reserve]
  sets: [sets, sätze]
  reps: [reps, repetitions, reps per set, wiederh, wiederholungen, réps, répétitions, repeticiones, ripetizioni,
    repetições, herhalingen]
  energy: [calories, energy, kcal, kj, kilojoules, kalorien, energie, calorías, energía, calorie, calorieën,
    total calories]
  eaten: [calories in, calories eaten, calories consumed, intake, energy intake]
  burned: [calories burned, exercise calories]
  protein: [protein, eiweiß, protéines, proteína, proteínas, proteine, eiwit]
  carbohydrate: [carbs, carbohydrate, carbohydrates, kohlenhydrate, glucides, carbohidratos]
  fat: [fat, fett, lipides, grasa, grasas]
  fibre: [fibre, fiber, ballaststoffe, fibres, fibra]
  water: [water, water intake, water drunk, water consumed, drinking water, fluids, fluid intake, wasser, eau, agua, acqua]
  waist: [waist, taille, cintura]
  food: [food, food name, lebensmittel, aliment]
  meal: [meal, group, mahlzeit, repas, comida]
  mood: [mood, mood score, mood rating, stimmung, laune, humeur, ánimo, estado de ánimo, umore, humor, stemming, настроение]
  metric: [metric, measurement]
  unit: [unit, units, einheit, unité]
  amount: [amount, value]
  note: [note, notes, comment, comments, exercise notes, notiz, notizen, notas, remarque, set notes, set comment]
  deleted: [deleted, is deleted, isdeleted, deleted at, removed, gelöscht, supprimé, eliminado, eliminato, verwijderd]

# A label that holds this names none of them: it is a share, or the running number of a workout.
no_column: '%|(?i:^workout ?#$)'

# For each column, the kinds of entry that take its value. The preview names a value that none took.
taken_by:
  {sleep: [sleep], light: [sleep], deep: [sleep], rem: [sleep], awake: [], eaten: [food], protein: [food],
  carbohydrate: [food], fat: [food], fibre: [food], food: [food], distance: [activity], burned: [activity],
  activity: [activity, strength_set], load: [strength_set], reps: [strength_set], sets: [strength_set],
  duration: [activity, strength_set], seconds: [activity, strength_set], exercise: [activity, strength_set],
  end: [sleep, activity, strength_set, steps], note: [weight, steps, sleep, food, activity, strength_set, mood, water, waist]}

# What one cell can hold, in kg, m, ml, cm, s or kcal. It settles whether the mark of 1,250 is for thousands.
plausible:
  {weight: [20, 400], load: [0.25, 600], distance: [10, 500000], water: [10, 15000], waist: [30, 300],
  steps: [10, 150000], sleep: [300, 86400], light: &while [20, 43200], deep: *while, rem: *while, awake: *while,
  duration: *while, seconds: *while, energy: &energy [10, 20000], eaten: *energy, burned: *energy,
  breakfast: *energy, lunch: *energy, dinner: *energy, snack: *energy, snack2: *energy, snack3: *energy}
# A program writes 1.044 of these for 1,044, in a table that has decimal points elsewhere.
never_tiny: [steps, energy, eaten, burned, water, breakfast, lunch, dinner, snack, snack2, snack3]

shapes: {number: '-?\d[\d.,''\s]*(e\+?\d+)?', clock: '\d+(:\d\d){1,2}([.,]\d+)?'}

# These count only in a table that has repetitions.
of_sets: [warmup, workout, workout_note, rpe, rir]

# Other words for a unit, after a number in a cell, without their accents.
spellings: {
  rep: reps, x: reps, times: reps, repetition: reps, repetitions: reps, ripetizione: reps, ripetizioni: reps,
  rip: reps, wiederholung: reps, wiederholungen: reps, wdh: reps, repeticion: reps, repeticiones: reps,
  repeticao: reps, repeticoes: reps, herhaling: reps, herhalingen: reps, repetitioner: reps, powtorzen: reps,
  повторении: reps, раз: reps, 回: reps,
  set: sets, satz: sets, satze: sets, serie: sets, series: sets,
  step: steps, schritte: steps, pas: steps, pasos: steps, passi: steps, passos: steps, stappen: steps, steg: steps,
  secondo: s, secondi: s, sekunde: s, sekunden: s, sek: s, seconde: s, secondes: s, seconden: s, segundo: s,
  segundos: s, seg: s, sekunder: s,
  minuto: min, minuti: min, minutos: min, minuten: min, minuut: min, minuter: min,
  ora: h, ore: h, stunde: h, stunden: h, std: h, heure: h, heures: h, hora: h, horas: h, uur: h,
  metro: m, metri: m, metros: m}

words:
  total: [total, totals, daily total, day total, sum, summe, gesamt, totale, totaal, suma, итого]
  summary: [average, avg, mean, median, min, max, subtotal, weekly total, week total, monthly total, grand total,
    weekly average, goal, target, goals, targets, daily goal, daily target, your daily goal, budget, remaining,
    ziel, objectif, objetivo, mittelwert, durchschnitt, moyenne, promedio, media, gemiddelde]
  deleted: [deleted, removed]
  # The columns whose cells may say that a row is a total, a target or deleted.
  row_labels: [type, kind, status, entry type, record type, row type]
  # In the name of a sheet, a file or a column, these say that its figures are not what was done or measured.
  targets: [target, targets, goal, goals, budget, settings, trend, ziel, ziele, objectif, objectifs, objetivo, objetivos]
  units: [unit, units, einheit, einheiten, unité, unités, unidad, unidades, weight, weights, distance, distances, values]
  # A column's name may carry one of these. A device's calories may be those of a workout or of the day, so they are not read.
  devices: [garmin connect, garmin, apple health, apple watch, healthkit, health connect, google fit, google health,
    samsung health, fitbit, withings, nokia, oura ring, oura, whoop, polar, suunto, coros, strava, zepp, amazfit, xiaomi,
    mi fit, mi band, huawei health, huawei, renpho, eufy, qardio, biostrap, eight sleep, ultrahuman, ringconn,
    sleep cycle, autosleep, iphone, phone, watch, manual]
  food_apps: [myfitnesspal, mfp, cronometer, lose it, loseit, macrofactor, yazio, lifesum, fatsecret, mynetdiary]
  # A name with one of these words may well be that of every entry in a file.
  every_food: [total, breakfast, lunch, dinner, snack, snacks]
  every_activity: [yoga, pilates, tennis, golf, football, soccer, climbing, elliptical, laufen, course, correr, corsa]
  every_strength_set: [squat, squats, bench, press, deadlift, row, curl, pullup, pullups, pushup, pushups, up, ups, plank]
  # They stand beside a unit, as in "Water in US fl oz".
  fillers: [in, en, of, fl, fluid, us]
  # The whole name of a meal's column, without its unit or number.
  breakfast: [breakfast, bfast, brunch, frühstück, petit déjeuner, desayuno, colazione, ontbijt]
  lunch: [lunch, mittag, mittagessen, déjeuner, almuerzo, pranzo]
  dinner: [dinner, supper, evening meal, abendessen, abendbrot, dîner, cena, avondeten]
  snack: [snack, snacks, morning snack, afternoon snack, evening snack, am snack, pm snack, dessert, collation, goûter,
    merienda, spuntino, zwischenmahlzeit]
  warmup: [w, warmup, warm up, warmup set, warm up set, aufwärmen, aufwärmsatz, échauffement, série d'échauffement,
    calentamiento, serie de calentamiento, riscaldamento, set di riscaldamento, aquecimento]
  # Timed rows of a lifting app. These are activities, beside runs, walks, rides, swims and rows, unless they are `drills`.
  cardio: [cardio, aerobi, elliptic, ellittic, elíptic, cross trainer, crosstrainer, stair, stepper, step mill, stepmill,
    hiit, zumba, yoga, pilates, stretching, jump rope, skipping, boxing, climbing, skating, skiing, ski erg, skierg,
    snowboard, danc, tennis, football, soccer, basketball, battle rope, laufband, laufen, radfahren, ergometer,
    seilspringen, tapis, vélo, cyclette, corsa, correr, cinta de, esteira]
  drills: [plank, hold, dead hang, wall sit, crunch, lunge, carry, farmer, sled, yoke, wall walk, band walk, monster walk,
    renegade, barbell, dumbbell, kettlebell, cable, inverted]
  assisted: [assisted, assisté, unterstützt, asistid]
  not_a_workout: [calorie adjustment, garmin adjustment, fitbit adjustment, healthkit adjustment, calorie burn bonus]
  mood_1: [awful, terrible, very bad, very low, horrible, horrível, lausig, miserabel]
  mood_2: [bad, low, poor, fugly, schlecht, mal, mauvais]
  mood_3: [ok, okay, meh, neutral, so so, mais ou menos]
  mood_4: [good, gut, bien, bem]
  mood_5: [great, very good, excellent, rad, super, increíble, radiante]
  pool: [swim, schwimm, natation, natación, natação, nuoto, zwem, simning, svøm, uinti, pływan, плаван, 水泳, スイム, 游泳, 수영]
  track: [track run, rowing, rudern]
  # A spreadsheet saves these in its own language.
  "true": ["true", wahr, vrai, verdadero, verdadeiro, vero, waar, sant, sand, sann, tosi, prawda, истина]
  "yes": ["yes", "y", x, deleted, ja, oui, sí, sim, tak, да]
  "false": ["false", falsch, faux, falso, onwaar, falskt, falsk, usann, epätosi, fałsz, ложь]
  # What the other columns of an unknown table say of it. These match the start of any word of a name.
  of_nights: [rem, snor, wake, awake, bed, sleep, asleep, efficiency, deep, nap, schlaf, sommeil, sueño]
  of_lifts: [rep, set, rpe, rir, 1rm, muscle group, equipment, machine]
  of_food: [carb, sugar, sodium, salt, serving, portion, breakfast, lunch, dinner, snack, macro, cholesterol, brand]
  of_scales: [bmi, fat, muscle, bone, hip, chest, neck, waist, trend, change, week, day]
  bedtime: [bed, sleep, asleep, lights out, bett, schlaf, eingeschlafen, coucher, acost, dormir, letto]
  waking: [wak, woke, awake, up, rise, out of bed, aufge, aufsteh, aufwach, lever, réveil, despert, levant, svegli]
  body_weight: [body, körper, weigh in]

# A whole export is known by its `signs`, each of which one of its paths must hold. Only the paths that hold `read` are
# opened. The first that fits counts. All are regular expressions for a path in lower case. A workbook's paths are the
# names of its sheets.
exports:
  - {source: Strava, signs: ['(^|/)activities\.csv', '(^|/)(activities/|bikes\.csv|shoes\.csv)'], read: '(^|/)activities\.csv'}
  - source: Fitbit
    signs: ['(^|/)(steps|sleep|exercise|calories|heart_rate)-[\d-]+\.json']
    read: '(^|/)(steps|sleep|weight|exercise|food_logs)-[\d-]+\.json'
  - {source: Withings, signs: ['(^|/)(aggregates|raw)_\w+'], read: '(^|/)(activities|sleep|weight|aggregates_steps)\.csv'}
  - source: Samsung Health
    signs: ['(^|/)com\.samsung\.s?health\.']
    read: '\.(step_daily_trend|pedometer_day_summary|sleep|exercise|weight|water_intake)(\.\d+)?\.csv'
  - {source: Google Fit, signs: ['(^|/)(google )?fit/.+/'], read: '/[^/\d][^/]*\.csv|\.tcx'}
  - {source: Zepp, signs: ['(^|/)activity(_\d+)?\.csv', '(^|/)(activity|heartrate)_[a-z]'], read: '(^|/)(activity|sleep|body|sport)(_\d+)?\.csv'}
  - {source: Whoop, signs: ['physiological_cycles\.csv'], read: '(physiological_cycles|sleeps|workouts)\.csv'}
  - {source: Cronometer, signs: ['(^|/)(dailysummary|servings)\b'], read: '(dailysummary|servings|biometrics|exercises)[^/]*\.csv'}
  - source: Lose It
    signs: ['(^|/)(food-logs|daily-calorie-summary)\.csv']
    read: '(^|/)(food-logs|exercise-logs|weights|steps|sleep(-hours)?|water-intake)\.csv'
  - source: MacroFactor
    signs: ['^(nutrition program settings|calories & macros|quick export)$',
      '^(expenditure|weight trend|scale weight|food log|micronutrients|muscle groups.*)$']
    read: '^(calories & macros|scale weight|body metrics|steps|quick export|food log|workout log|workouts)$'

# The first format that fits a header reads its table. A name under `columns` or `marks` is a regular expression for a
# whole label, in lower case and with spaces for its punctuation.
#
# To fit, a table has:
#   needs            all of these columns,
#   marks            one of these labels,
#   width            this many columns,
#   row              these shapes in these places of one of its first rows: a number, date, clock, boolean or pattern,
#   file             and this pattern in its file's name, which a workbook follows with ", " and the sheet's name.
# It is then read by:
#   source, kinds    The app, and the kinds of entry that a row may give.
#   columns          Its only columns. Without these, it has all that go by their usual names, after `rename`. Each is a
#                    name, `=` for the usual names, or a place: `#5`, or `#5 again+1` for the column after that name's
#                    second use. Where several fit, a row's first filled one counts.
#   units            Those that the app never states.
#   date_order, utc  How it writes dates, and whether its times are UTC without saying so.
#   decimal          The mark in its own `columns`, where neither the numbers nor semicolons say otherwise.
#   look_up          For a column of ids, the steps to their values. A step names the columns of another section of the
#                    file: the id, the value, and any that tell the section from others.
#   rewrite          For a column, patterns and what replaces them in its cells, in order.
#   layout           The function of layouts.py that gives it a row for each entry.
#   row_kinds        Each row is of one kind: this one for the word in its `kind` column, or else the first of `kinds`.
#   times_each_set   Each set has its own time, so a workout's sets are given that of its first.
#   ragged           Its rows have tails of any length.
#   steps_in_parts   A day's steps are the sum of its rows.
#   span_is_sleep    Without a time asleep, the night lasts from start to end.
#   short_distances  Swims and laps are in metres or yards.
#   note, advice     Shown in the preview, and when there is nothing to import.
formats:
  - source: Strava
    row: {0: number, 1: date, 5: number}
    columns: {date: "#1", activity: "#3", duration: ["#5 again+1", "#5"], distance: "#6 again", burned: "#6 again+17"}
    needs: [distance]
    kinds: [activity]
    units: {duration: s, distance: m, burned: kcal}
    utc: true
  - source: Strava
    columns: {date: activity date, activity: activity type, duration: elapsed time, distance: distance, burned: calories}
    marks: [activity id]
    needs: [date, activity]
    kinds: [activity]
    units: {duration: s, distance: km}
    utc: true
    short_distances: true
  - &garmin
    source: Garmin
    row: {1: date, 2: boolean, 6: clock}
    columns: {activity: "#0", date: "#1", distance: "#4", burned: "#5", duration: "#6"}
    kinds: [activity]
    units: {duration: min, burned: kcal}
    short_distances: true
    decimal: null
    note: Garmin gives track runs and rows in metres, and swims in metres, or in yards beside miles.
  - source: Runkeeper
    columns: {date: date, activity: type, distance: '=', duration: duration, burned: calories burned, note: notes}
    marks: [route name]
    needs: [date, activity, duration]
    kinds: [activity]
    units: {duration: min}

  - source: Fitbit
    file: '(?<![a-z])steps(?![a-z]).*\.json'
    columns: {date: datetime, steps: value}
    needs: [date, steps]
    kinds: [steps]
    steps_in_parts: true
    utc: true
    date_order: mdy
  - source: Fitbit
    file: '^(calories|distance|altitude|heart_rate|resting_heart_rate|\w+_minutes)-\d'
    columns: {date: datetime}
    needs: [date]
    kinds: []
    advice: Of Fitbit's files, those of steps, sleep, weight, exercise and food are read.
  - source: Fitbit
    columns: {date: dateofsleep, start: starttime, end: endtime, sleep: minutesasleep}
    marks: [logid, mainsleep]
    needs: [end, sleep]
    kinds: [sleep]
    units: {sleep: min}
  - source: Fitbit
    columns: {date: starttime, activity: activityname, duration: [activeduration, duration], distance: distance,
      distance_unit: distanceunit, burned: calories}
    marks: [logid]
    needs: [date, activity]
    kinds: [activity]
    units: {duration: ms}
    utc: true
    date_order: mdy
  - source: Fitbit
    columns: {date: logdate, food: loggedfood name, eaten: [loggedfood calories, nutritionalvalues calories],
      protein: nutritionalvalues protein, carbohydrate: nutritionalvalues carbs, fat: nutritionalvalues fat,
      fibre: nutritionalvalues fiber}
    needs: [date, food]
    kinds: [food]
    units: {eaten: kcal}

  - source: Google Fit
    columns:
      date: '='
      steps: ['=', 'schrittzahl|nombre de pas|(recuento|numero|contagem|conteggio) (de |dei |di )?pas(os|sos|si)|aantal stappen']
      weight: '(average weight|durchschnitt\w* ?gewicht|poids moyen|peso (medio|promedio)|gemiddeld gewicht) .*'
    marks: ['move minutes count|heart (points|minutes)|.* duration ms|.*lat\w+ deg|(average|max|min) (weight kg|speed m s)',
      'kardiopunkte|points cardio|puntos cardio|pontos de cardio|punti cardio|(dauer|duree|duracion|duracao|durata) .* ms']
    needs: [date]
    kinds: [steps, weight]
    note: Google Fit's calories are energy burned, and its distance and durations are totals of the day.

  - source: Samsung Health
    columns: {date: day time, steps: count|step count, merged: source type}
    marks: [binning data]
    note: Each day's steps are those merged from all devices.
    needs: [date, steps]
    kinds: [steps]
  - source: Samsung Health
    columns: {start: &start '(com samsung \w+ \w+ )?start time', offset: &offset '(com samsung \w+ \w+ )?time offset',
      activity: '(com samsung \w+ \w+ )?exercise type', duration: '(com samsung \w+ \w+ )?duration',
      distance: '(com samsung \w+ \w+ )?distance', burned: '(com samsung \w+ \w+ )?calorie'}
    needs: [start, offset, activity]
    kinds: [activity]
    units: {duration: ms, distance: m, burned: kcal}
    rewrite:
      activity: {^1001$: Walk, ^1002$: Run, ^11007$: Ride, ^13001$: Hike, ^14001$: Swim, ^9002$: Yoga,
        ^15005$: Treadmill run, '^\d+$': Workout}
  - source: Samsung Health
    columns: {start: *start, end: '(com samsung \w+ \w+ )?end time', offset: *offset, sleep: sleep duration}
    marks: [sleep duration, '(original )?efficiency', com samsung health sleep start time]
    needs: [start, end, offset]
    kinds: [sleep]
    units: {sleep: min}
    span_is_sleep: true
  - {source: Samsung Health, columns: {start: *start, offset: *offset, weight: weight}, needs: [start, offset, weight],
    kinds: [weight], units: {weight: kg}}
  - {source: Samsung Health, columns: {start: *start, offset: *offset, water: amount}, marks: [unit amount],
    needs: [start, offset, water], kinds: [water], units: {water: ml}}
  - source: Samsung Health
    columns: {date: .*time}
    marks: [.*datauuid]
    kinds: []
    advice: Of Samsung Health's files, those of daily steps, sleep, exercise, weight and water are read.

  - source: Withings
    row: {0: date, 1: date, 6: '\{.*'}
    columns: {start: "#0", end: "#1", activity: "#5", packed: "#6"}
    layout: json_in_a_cell
    kinds: [activity]
    units: {distance: m, burned: kcal}
  - source: Withings
    row: {0: '\d{4}-.*T.*', 1: '\d{4}-.*T.*', 2: number, 3: number, 5: number}
    columns: {start: "#0", end: "#1", light: "#2", deep: "#3", rem: "#4"}
    marks: [duration to sleep s, snoring s]
    kinds: [sleep]
    units: {light: s, deep: s, rem: s}
  - {source: Withings, file: aggregates.steps, columns: {date: "#0", steps: "#1"}, kinds: [steps]}
  - source: Withings
    file: '^(aggregates_|raw_(tracker|bed|hr|spo2))'
    columns: {date: "#0"}
    kinds: []
    advice: Of Withings' files, weight.csv, sleep.csv, activities.csv and aggregates_steps.csv are read.

  - &oura
    source: Oura
    columns: {date: date|day, start: bedtime start, end: bedtime end, sleep: total sleep (duration|time), steps: steps,
      light: light sleep (duration|time), deep: deep sleep (duration|time), rem: rem sleep (duration|time)}
    marks: ['(readiness|total sleep|restfulness|stay active|recovery index) score|(activity|total) burn|bedtime (start|end)',
      'total bedtime|equivalent walking distance|non wear time|average met|(total|rem|deep|light) sleep duration']
    needs: [date, light, deep, rem]
    kinds: [sleep, steps]
    units: {sleep: s, light: s, deep: s, rem: s}
  - <<: *oura
    columns: {date: date|day, start: bedtime start, end: bedtime end, sleep: total sleep (duration|time), steps: steps}
    needs: [date]

  - source: Whoop
    columns: {start: sleep onset, end: wake onset, sleep: 'asleep duration( min)?'}
    needs: [end, sleep]
    kinds: [sleep]
    units: {sleep: min}
  - &whoop_workouts
    source: Whoop
    columns: {start: workout start time, activity: activity name, duration: 'duration( min)?', burned: 'energy burned( cal)?',
      distance: distance .*}
    needs: [start, activity]
    kinds: [activity]
    units: {duration: min, distance: m, burned: kcal}
  # In other languages, by their order.
  - {source: Whoop, row: {2: UTC.*, 3: date, 4: date, 17: boolean}, columns: {start: "#3", end: "#4", sleep: "#7"},
    kinds: [sleep], units: {sleep: min}}
  - {source: Whoop, row: {2: UTC.*, 12: date, 13: date}, columns: {start: "#12", end: "#13", sleep: "#16"},
    kinds: [sleep], units: {sleep: min}}
  - <<: *whoop_workouts
    row: {2: UTC.*, 3: date, 4: date, 16: boolean}
    columns: {start: "#3", duration: "#5", activity: "#6", burned: "#8", distance: "#17"}

  - source: Zepp
    columns: {date: date, start: start, end: stop, light: shallowsleeptime, deep: deepsleeptime, rem: remtime}
    needs: [light, deep]
    kinds: [sleep]
    units: {light: min, deep: min, rem: min}
  - {source: Zepp, columns: {date: date, steps: steps}, marks: [rundistance], needs: [date, steps], kinds: [steps]}
  - {source: Zepp, columns: {date: date, time: time, steps: steps}, width: 3, row: {2: '[12]?\d?\d(\.0)?'}, needs: [date, time, steps],
    kinds: [steps], steps_in_parts: true}
  - {source: Zepp, columns: {date: time|timestamp, weight: weight}, marks: [fatrate], needs: [date, weight], kinds: [weight],
    units: {weight: kg}}
  - source: Zepp
    columns: {start: starttime, activity: type, duration: 'sporttime( s)?', distance: 'distance( m)?', burned: 'calories( kcal)?'}
    needs: [start, activity, duration]
    kinds: [activity]
    units: {duration: s, distance: m, burned: kcal}
    rewrite: {activity: {^1$: Run, ^6$: Walk, ^8$: Treadmill run, ^9$: Ride, '^\d+$': Workout}}

  - source: Renpho
    columns: {date: [time of measurement, '=', "#0"], time: '=', weight: '='}
    marks: [time of measurement, '(fat free body weight|subcutaneous fat|metabolic age).*', 'subkutanes fett|grasa subcutanea']
    needs: [date, weight]
    kinds: [weight]
  - source: Sleep Cycle
    columns: {start: start|went to bed, end: end|woke up, sleep: [time asleep.*, time in bed.*]}
    marks: [sleep quality]
    needs: [start, end, sleep]
    kinds: [sleep]
    units: {sleep: h}
    note: Where Sleep Cycle gives no time asleep, its time in bed stands for the night.
  - source: Sleep as Android
    columns: {start: from, end: to, sleep: hours}
    marks: [lenadjust, sched]
    ragged: true
    needs: [start, end, sleep]
    kinds: [sleep]
    units: {sleep: h}
    date_order: dmy
  - {source: Daylio, columns: {date: full date, time: time, mood: mood, note: note}, needs: [date, mood], kinds: [mood]}
  - {source: Daylio, columns: {year: year, date: date, time: time, mood: mood, note: note}, marks: [weekday],
    needs: [year, date, mood], kinds: [mood], layout: year_apart}

  - source: Libra
    columns: {date: date, weight: weight, note: 'log|comments?'}
    marks: [body fat trend]
    needs: [date, weight]
    kinds: [weight]

  - source: Lose It
    columns: {date: date, food: name, activity: name, meal: meal|type, kind: meal|type, eaten: '(calories|kilojoules).*',
      burned: '(calories|kilojoules).*', duration: quantity, protein: '=', carbohydrate: '=', fat: '=', fibre: '=', deleted: '='}
    marks: [units]
    needs: [date, food, meal, eaten, duration]
    kinds: [food, activity]
    row_kinds: {exercise: activity}
    rewrite: {meal: {'.+ Snacks?$': Snacks}}
    units: {duration: min}
    date_order: mdy
  - {source: Lose It, columns: {date: date, weight: weight, deleted: '='}, marks: [last updated], width: 4,
    needs: [date, weight, deleted], kinds: [weight], date_order: mdy}
  - &lose_it_values {source: Lose It, file: steps, columns: {date: date, steps: value}, marks: [secondary value],
    needs: [date], kinds: [steps], date_order: mdy}
  - {<<: *lose_it_values, file: sleep, columns: {date: date, sleep: value}, kinds: [sleep], units: {sleep: h}}
  - {<<: *lose_it_values, file: water, columns: {date: date, water: value}, kinds: [water]}
  - source: Lose It
    columns: {date: date}
    marks: [secondary value, budget cals]
    needs: [date]
    kinds: []
    advice: Of Lose It's files, food-logs, exercise-logs, weights, steps, sleep-hours and water-intake are read.

  - source: MacroFactor
    columns: {date: date, workout: workout, exercise: exercise, duration: workout duration, set_type: set type,
      load: 'weight( kgs?| lbs?)?', reps: reps, rir: rir, seconds: duration, distance: [distance long.*, distance short.*],
      note: 'notes?'}
    marks: [exercise base weight.*]
    needs: [date, exercise, reps]
    kinds: [strength_set]
    units: {duration: s}
    rewrite: {exercise: {' ∈ SS\d+$': ''}}
  - &macrofactor {source: MacroFactor, file: ', (calories & macros|quick export)$', needs: [date, energy],
    kinds: [food, weight, steps, sleep, water, waist]}
  - {<<: *macrofactor, file: '', marks: [serving qty], needs: [date, food, energy]}
  - {<<: *macrofactor, file: '', marks: [expenditure], needs: [date, weight, energy, protein]}
  - {<<: *macrofactor, file: '', marks: [fat percent], width: 3, needs: [date, weight]}

  - source: Peloton
    columns: {date: workout timestamp, activity: title, exercise: fitness discipline, duration: length.*, distance: distance.*,
      burned: calories burned}
    needs: [date, activity, exercise]
    rewrite: {date: {' \(.*\)$': ''}}  # The time is local, whatever zone follows it.
    kinds: [activity]
    units: {duration: min}

  - source: GymBook
    columns: {date: "#0", workout: "#1", time: "#2", exercise: "#3", set_type: "#7", reps: "#8", load: "#9", note: "#10",
      deleted: "#11"}
    marks: ['(muscle groups|gruppi muscolari|muskelgruppen|groupes musculaires|grupos musculares) (prim|princ).*']
    row: {0: date, 2: '\d+[:.]\d\d.*', 11: '\D+'}
    kinds: [strength_set]
    decimal: null
    times_each_set: true
  - source: Liftosaur
    columns: {date: 'workout date ?time', workout: day name, exercise: exercise, warmup: is warmup set,
      reps: completed reps, seconds: completed set time seconds, note: notes,
      rpe: '(completed )?rpe', load: '(completed )?weight value', weight_unit: '(completed )?weight unit'}
    needs: [date, exercise, reps, load]
    kinds: [strength_set]
  - source: RepCount
    columns: {start: workout start, end: workout end, workout: name, exercise: exercise, load: weight, reps: reps,
      seconds: duration, distance: distance, burned: kcal, category: category, note: notes}
    needs: [start, end, exercise, reps]
    kinds: [strength_set]
  - source: FitNotes
    columns: {date: date, exercise: exercise, category: category, load: 'weight( kgs?| lbs?)?', weight_unit: weight unit,
      reps: reps, distance: distance, distance_unit: distance unit, seconds: time, note: comment|notes}
    needs: [date, exercise, category, reps, distance_unit]
    kinds: [strength_set]
  - source: Fitbod
    columns: {date: date, exercise: exercise, reps: reps, load: weight.*, seconds: duration.*, distance: distance.*,
      warmup: iswarmup, note: note}
    needs: [date, exercise, warmup]
    kinds: [strength_set]
    units: {load: kg, distance: m}
    utc: true
  - source: JEFIT
    columns: {date: mydate, exercise: ename, packed: logs, workout: belongsession}
    needs: [date, exercise, packed]
    kinds: [strength_set]
    layout: jefit
    look_up: {workout: [[_id, day_id, starttime], [_id, name, package]]}
    # A timed set is packed like five: its calories, distance, speed, laps and seconds. No fifth set has so many reps.
    rewrite:
      packed: {'(?<![\d.])0x[\d.]+,0x[\d.]+,0x[\d.]+,(?:0x0(?:\.0)?,0x([2-9]\d|\d{3,})|0x[\d.]+,0x(\d{3,}))(?:\.0)?(?![\d.])': '0x\1\2 s'}
    note: JEFIT's cardio is read with its time only.
  - {source: JEFIT, columns: {date: mydate, weight: weight}, marks: [fatpercent], needs: [date, weight], kinds: [weight],
    layout: jefit}
  - source: StrongLifts
    columns: {date: date.*, time: start time.*, weight: body weight.*, duration: duration.*, note: 'notes?',
      workout: [workout name, workout]}
    marks: ['set 1( reps)?']
    needs: [date, weight]
    kinds: [strength_set, weight]
    layout: sets_in_columns
  - source: Cronometer
    columns: {date: day, time: time, activity: exercise, duration: minutes, burned: calories burned}
    marks: [group]
    needs: [date, activity, duration, burned]
    kinds: [activity]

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
    marks: [net carbs, b1 thiamine.*]
    kinds: [food]
  - source: Cronometer
    needs: [date, food, amount]
    marks: [category]
    kinds: [food]
    advice: It names foods but gives no nutrients. Export Daily Nutrition (dailysummary.csv) and attach that.
  - source: Cronometer
    needs: [date, metric, unit, amount]
    marks: [group]
    kinds: [weight, sleep, steps, waist]
  - source: Fitbit
    needs: [date, weight]
    marks: [logid]
    kinds: [weight]
    units: {weight: lb}
    date_order: mdy
    note: Fitbit writes this file in pounds and with the month first, whatever the account's settings.
  - {source: Fitbit, needs: [date, steps], marks: [sedentary], kinds: [steps]}
  - {source: Fitbit, needs: [end, sleep], marks: [number of awakenings], kinds: [sleep]}
  - <<: *garmin
    row: {}
    columns: {activity: '=', date: '=', distance: '=', burned: '(total )?[ck]alori\w+( kcal)?',
      duration: 'time|zeit|temps|tiempo|tempo|tid|tijd|czas|durata|duree'}
    needs: [activity, date, duration]
    marks: [favorite, favorit, favori, favorito, preferito, favoriet]
  - {source: Garmin, needs: [time, weight], marks: [skeletal muscle mass, skelettmuskelmasse], kinds: [weight]}
  - {source: Withings, needs: [start, end, light, deep], kinds: [sleep]}
  - {source: Withings, needs: [date, weight], kinds: [weight],
    marks: [fat mass, fettmasse, masse grasse, masa grasa, massa grassa, massa gorda, vetmassa]}
  - {source: Withings, needs: [start, end, activity], marks: [from manual], kinds: [activity],
    rename: {date: data, energy: burned}}
  - {source: FitNotes, needs: [date, time, metric, unit, amount], marks: [measurement], kinds: [weight, waist]}
  - {source: Spreadsheet, kinds: [weight, steps, sleep, food, activity, mood, water, waist], times_each_set: true}
